import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError } from "../../../src/math/errors.ts";
import { checkRecording } from "../../../src/race/replay/check.ts";
import { ChunkReader } from "../../../src/race/replay/chunks.ts";
import { pack } from "../../../src/race/replay/packing.ts";
import { readRecording } from "../../../src/race/replay/read.ts";
import { CHUNK_TICKS, chunkShapes } from "../../../src/race/replay/recording.ts";
import { SAMPLE_CHANNELS } from "../../../src/race/replay/sample.ts";
import { writeRecording } from "../../../src/race/replay/write.ts";
import { recordEventfulRace } from "./races.ts";

const fixture = (name) => readRecording(readFileSync(`tests/fixtures/${name}.whisker`));
const [race, partial, eventful] = ["rules-1/race", "rules-1/partial", "recording-v1"].map(fixture);

/** Checks a recording by way of a file, whose checksum is sound. */
function check(recording) {
  const read = readRecording(writeRecording(recording));
  return checkRecording(read, read.track);
}

function edited(recording, edit) {
  const header = structuredClone(recording.header);
  edit(header, header.result.cars);
  return { ...recording, header };
}

function swap(cars, first) {
  cars.splice(first, 2, { ...cars[first + 1], position: first + 1 }, { ...cars[first], position: first + 2 });
}

test("recordings of the first rules agree with their results", () => {
  for (const recording of [race, partial, eventful]) {
    expect(recording.header.rules).toBe(1);
    expect(check(recording)).toEqual(recording.header.result);
  }
});

// Once the rules change again, this check is all that today's recordings will have.
test("so do today's, wherever they are saved or stopped", () => {
  const parts = [];
  const whole = recordEventfulRace(({ frame }, recorder) => {
    const isEventful = frame.events.some(({ type }) => type !== "contact");
    if (isEventful || frame.tick % 121 === 1) parts.push(recorder.recording());
  });
  const limited = recordEventfulRace(undefined, undefined, 12.25);
  for (const part of [...parts, whole.recording, limited.recording]) expect(check(part)).toEqual(part.header.result);
});

const set = (changes) => (_, cars) => Object.assign(cars[2], changes);
test.each([
  ["lap times of Car 3", (_, cars) => (cars[2].laps[1] -= 0.001)],
  ["lap times of Car 3", (header) => (header.cars[2].laps[1] -= 0.01)],
  ["lap times of Car 1", (header) => header.cars[0].laps.pop()],
  [
    "lap times of Car 2",
    (header, [winner]) => {
      for (const { laps } of [header.cars[1], winner]) laps[1] = 14;
      winner.time = 14 + winner.laps[0];
    },
  ],
  ["sector times of Car 1", (header) => (header.cars[0].sectors[4] += 0.01)],
  ["race time of Car 3", (_, cars) => (cars[2].time -= 0.002)],
  ["finish of Car 3", set({ finished: false })],
  ["position of Car 2", (_, cars) => swap(cars, 0)],
  ["position of Car 3", set({ position: 1 })],
  ["name of Car 3", set({ name: "Ace" })],
  ["driver of Car 3", set({ driver: "racer" })],
  ["retirement of Car 3", set({ error: "gave up" })],
  ["resets of Car 3", set({ resets: 1 })],
  ["wall contacts of Car 3", set({ wallContacts: 0 })],
  ["car contacts of Car 3", set({ carContacts: 9 })],
  ["top speed of Car 1", (_, cars) => (cars[1].topSpeed += 3)],
  ["overtakes of Car 3", set({ overtakes: 9 })],
  ["time off the road of Car 3", set({ offRoad: 0 })],
  ["time in a tow of Car 3", set({ slipstream: 20 })],
  ["seed of the race", ({ result }) => result.seed++],
  ["number of laps of the race", ({ result }) => result.laps++],
  ["duration of the race", ({ result }) => result.ticks++],
  ["hash of the race", ({ result }) => (result.hash = "00000000")],
  ["time limit of the race", ({ result }) => (result.timeLimit = 60)],
  ["track of the race", ({ result }) => (result.track.length *= 2)],
  ["end of the race", (header) => (header.complete = false)],
  ["route of Car 2", ({ track }) => track.points.push(...track.points.splice(0, 4))],
  ["each car once", set({ grid: 1 })],
  ["bad result.cars[2].time", set({ time: "fast" })],
])("edit %# is found: %s", (what, edit) => {
  expect(() => check(edited(race, edit))).toThrow(InputError);
  expect(() => check(edited(race, edit))).toThrow(what);
});

test("so is a change to the order of cars still running, or to why one retired", () => {
  expect(() => check(edited(partial, (_, cars) => swap(cars, 1)))).toThrow("position of Car 2");
  expect(() => check(edited(eventful, set({ error: "engine" })))).toThrow("retirement of Car 3");
  expect(() => check(edited(eventful, set({ error: null })))).toThrow("retirement of Car 3");
});

test("poses that were moved, or can't be read, are found", () => {
  const chunk = new ChunkReader(race).chunk(3);
  for (let at = 0; at < chunk.samples.length; at += 3 * SAMPLE_CHANNELS) chunk.samples[at] += 100 * 256;
  const shapes = chunkShapes(CHUNK_TICKS, 3, race.header.chunks[3].events, race.header.controlChannels);
  const moved = pack(shapes.map((shape, i) => ({ ...shape, values: Object.values(chunk)[i] })));
  expect(() => check({ ...race, chunks: race.chunks.with(3, moved) })).toThrow("route of Car 1");
  expect(() => check({ ...race, chunks: race.chunks.with(3, moved.subarray(9)) })).toThrow("part 4 of 11");
});
