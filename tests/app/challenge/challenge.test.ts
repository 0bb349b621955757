import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import {
  readChallengeFile,
  readChallengeLink,
  writeChallengeFile,
  writeChallengeLink,
} from "../../../src/app/challenge/format.ts";
import { runOf } from "../../../src/app/challenge/run.ts";
import { makeChallenge, verifyChallenge } from "../../../src/app/challenge/run-again.ts";
import { RunStore } from "../../../src/app/challenge/run-store.ts";
import { createRace } from "../../../src/index.ts";
import { Recorder } from "../../../src/race/replay/recorder.ts";
import { RULES_VERSION } from "../../../src/race/rules.ts";
import { buildTrack } from "../../../src/track/build.ts";
import { inWeather } from "../../../src/track/conditions.ts";
import { memoryStore } from "../../support/memory-store.ts";
import { RING } from "../../support/session.ts";
import { keyPlayer } from "../input/key-player.ts";

const ring = buildTrack(RING);
const fixture = (name) => readFileSync(`tests/fixtures/challenges/${name}`, "utf8");

/** A time trial on the keys, with commands by their ticks. Gives the recording as it stood at the end of each lap. */
async function drive({ track = ring, car = "gt", laps = 2, commands = {}, gear = 0 } = {}) {
  const race = await createRace({ track, car, drivers: ["racer"], laps: laps + 1, seed: 77, retireStalled: false });
  const recorder = new Recorder(race);
  const player = keyPlayer({ track: race.track, car: race.senses(0).car });
  const recordings = [];
  race.command({ type: "takeOver", car: 0 });
  while (recordings.length < laps) {
    race.step([{ ...player.drive(race.senses(0)), gear }]);
    recorder.capture();
    if (race.frame.events.some(({ type }) => type === "lap")) recordings.push(recorder.recording());
    if (commands[race.frame.tick]) race.command({ car: 0, ...commands[race.frame.tick] });
  }
  race.dispose();
  return recordings;
}

let laps = [];
let challenge = null;
beforeAll(async () => {
  laps = await drive({ commands: { 300: { type: "reset" }, 400: { type: "handBack" }, 500: { type: "takeOver" } } });
  challenge = { ...(await makeChallenge(runOf(laps[1]), { track: ring, car: "gt", conditions: {} })), from: "<b>Zoë" };
});

function edited(change) {
  const json = JSON.parse(writeChallengeFile(challenge));
  change(json);
  return JSON.stringify(json);
}

test("a flying lap comes through a link and a file, and is driven again to the last bit", async () => {
  const link = await writeChallengeLink(challenge);
  for (const opened of [await readChallengeLink(`${link}).`), readChallengeFile(writeChallengeFile(challenge))]) {
    expect(opened).toMatchObject({ from: "<b>Zoë", lap: 2, rules: RULES_VERSION });
    const { first, best } = await verifyChallenge(opened);
    expect([first.time, best.time]).toEqual(laps[1].header.cars[0].laps);
  }
});

test.each([
  ["a stage", { track: buildTrack({ ...RING, version: 2, closed: false, surface: "gravel" }), car: "rally" }],
  ["a car of one's own, in a held gear", { car: { version: 1, extends: "hatch", mass: 900 }, gear: 2 }],
  ["a lap in the rain", { conditions: { time: "night", weather: "rain" } }],
  ["a car that the road is fitted to", { car: "truck" }],
])("%s can be sent", async (_, options) => {
  const { track = ring, car = "gt", conditions = {} } = options;
  const [recording] = await drive({ ...options, track: inWeather(track, conditions.weather), laps: 1 });
  const made = await makeChallenge(runOf(recording), { track, car, conditions });
  const { best } = await verifyChallenge(readChallengeFile(writeChallengeFile(made)));
  expect(best.time).toBe(recording.header.cars[0].laps[0]);
});

test.each([
  ["time", (json) => (json.time -= 0.5), /its controls give 0:\d\d\.\d{3}, not/],
  ["time, by a hair", (json) => (json.time -= 1e-6), /its controls give 0:\d\d\.\d{9}, not/],
  ["lap", (json) => (json.lap = 1), /its controls give/],
  ["car", (json) => (json.car = "kart"), /its controls/],
  ["track", (json) => (json.track.points[3].x -= 2), /its controls/],
  ["weather", (json) => (json.conditions.weather = "rain"), /its controls/],
  ["commands", (json) => json.commands.splice(1, 1), /its controls/],
  ["controls", (json) => (json.controls = json.controls.slice(0, 400)), /its controls are damaged/],
  ["length", (json) => (json.ticks += 1), /its controls are damaged/],
  ["ghost", (json) => (json.ghost.start += 0.01), /its ghost is not the lap/],
])("a challenge with an edited %s is refused", async (_, change, words) => {
  const refusal = expect(verifyChallenge(readChallengeFile(edited(change)))).rejects;
  await refusal.toThrow(words);
  await refusal.toThrow(/^This challenge is refused: .* altered/);
});

test.each([
  [(json) => (json.version = 2), /version 2, from a newer Whisker/],
  [(json) => (json.format = "other"), /not a Whisker challenge/],
  [(json) => (json.ticks = 1e9), /Its ticks is missing or not allowed/],
  [(json) => (json.commands[0].type = "tuneCar"), /Its commands\[0\]\.type/],
  [(json) => (json.ghost.poses += 1), /Its ghost is damaged/],
  [(json) => (json.car = { version: 1, mass: -1 }), /cannot be opened.*mass/s],
])("what can't be read says why (%#)", (change, words) => {
  expect(() => readChallengeFile(edited(change))).toThrow(words);
});

test("one that is cut short says so", async () => {
  expect(() => readChallengeFile(writeChallengeFile(challenge).slice(0, -40))).toThrow(/cut short/);
  await expect(readChallengeLink((await writeChallengeLink(challenge)).slice(0, -40))).rejects.toThrow(/cut short/);
});

test("only the fastest run is kept, and none in which the car was ever tuned", async () => {
  const { store } = memoryStore();
  const runs = new RunStore(store);
  const [tuned] = await drive({ laps: 1, commands: { 10: { type: "tuneCar", tuning: {} } } });
  runs.offer("key", tuned);
  expect(runs.load("key")).toBeUndefined();
  for (const lap of [0, 1, 0]) runs.offer("key", laps[lap]);
  expect(new RunStore(store).load("key")).toEqual(runOf(laps[1]));
});

describe("version 1", () => {
  test("opens from a file and from a link, and verifies for as long as its rules stand", async () => {
    const file = readChallengeFile(fixture("version-1.whisker-challenge"));
    expect(await readChallengeLink(fixture("version-1.txt"))).toMatchObject({ time: file.time, ghost: file.ghost });
    expect(file).toMatchObject({ from: "Sam", car: "gt", lap: 2, rules: 3, track: { name: "Ring" } });
    if (file.rules === RULES_VERSION) expect((await verifyChallenge(file)).best.time).toBe(file.time);
  });

  test("of a stored run opens", () => {
    const { store, storage } = memoryStore();
    storage.setItem(
      `whisker.run.key.rules-${RULES_VERSION}`,
      readFileSync("tests/fixtures/storage/run-v1.json", "utf8"),
    );
    const { time, controls } = readChallengeFile(fixture("version-1.whisker-challenge"));
    expect(new RunStore(store).load("key")).toMatchObject({ lap: 2, time, controls });
  });
});
