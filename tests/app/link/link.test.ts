import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { describeChanges } from "../../../src/app/link/changes.ts";
import { readLink, writeLink } from "../../../src/app/link/format.ts";
import { sharedRace, ticksOfWaiting } from "../../../src/app/link/shared-race.ts";
import { bundledTrack } from "../../../src/app/tracks/catalogue.ts";
import { InputError } from "../../../src/math/errors.ts";
import { createRandom } from "../../../src/math/random.ts";
import { RULES_VERSION } from "../../../src/race/rules.ts";
import { ringSession } from "../../support/session.ts";

const SAMPLE = readFileSync(new URL("../../fixtures/links/version-1.txt", import.meta.url), "utf8").trim();
const RACE = { mode: "spectate", drivers: ["classic", "racer:easy"], cars: 3, car: "roadster", laps: 2, seed: 77 };
const COMMANDS = [
  { tick: 0, command: { type: "tuneCar", car: 1, tuning: { grip: 0.8 } } },
  { tick: 300, command: { type: "tuneDriver", tuning: { avoidance: false } } },
  { tick: 420, command: { type: "dropObstacle", obstacle: { x: 120.5, y: 0, z: -3, size: [2, 1.4, 2] } } },
];
const linkOf = (text) => `#race=1.${deflateSync(text).toString("base64url")}`;
const linkWith = (changes) => linkOf(JSON.stringify({ ...RACE, track: "oval", commands: [], ...changes }));
const linkDoing = (command) => linkWith({ commands: [{ tick: 0, command }] });

test("a version 1 link opens, with its drawn track", async () => {
  const setup = await readLink(SAMPLE);
  expect(setup).toMatchObject({
    ...RACE,
    rules: 1,
    commands: COMMANDS,
    trackId: undefined,
    track: { name: "Kidney ♥" },
  });
  expect(setup.track.file.points[1]).toEqual({ x: 300.123456789, z: 0, y: 4, bank: 5 });
});

test("a drawn track comes back to the last bit", async () => {
  const setup = await readLink(SAMPLE);
  expect(await readLink(await writeLink(setup))).toEqual({ ...setup, rules: RULES_VERSION });
});

test("a version 2 link opens, with its car", async () => {
  const setup = await readLink(readFileSync("tests/fixtures/links/version-2.txt", "utf8").trim());
  expect(setup.car).toEqual({ version: 1, name: "Hot hatch", extends: "hatch", mass: 1350, assists: { abs: false } });
});

test("only a link with a car file is version 2, and it leaves the model out and says so", async () => {
  const car = { version: 1, name: "Mine", mass: 900 };
  const { session } = await ringSession({ car: { ...car, model: "abc" } });
  onTestFinished(() => session.race.dispose());
  const { setup, leftOut } = sharedRace(session);
  const link = await writeLink(setup);
  expect(link).toMatch(/^#race=2\./);
  expect(JSON.parse(inflateSync(Buffer.from(link.slice(8), "base64url"))).car).toEqual(car);
  expect(leftOut.join()).toContain("own body is not in it");
  expect(await writeLink({ ...setup, car: "kart" })).toMatch(/^#race=1\./);
});

test("a link of later rules opens", async () => {
  expect(await readLink(linkWith({ rules: 99 }))).toMatchObject({ ...RACE, rules: 99 });
});

test("a bundled track goes by its name, so the link is short", async () => {
  const link = await writeLink({ ...RACE, track: bundledTrack("oval"), trackId: "oval" });
  expect(link.length).toBeLessThan(200);
  expect((await readLink(link)).track).toBe(bundledTrack("oval"));
});

test("a link still opens when mail has wrapped it or a sentence has ended on it", async () => {
  expect((await readLink(`${SAMPLE.slice(0, 70)}%0A%20${SAMPLE.slice(70)}).`)).seed).toBe(77);
});

test("a link cut short or changed anywhere is refused", async () => {
  for (let at = 8; at < SAMPLE.length - 1; at += 7) {
    const changed = SAMPLE.slice(0, at) + (SAMPLE[at] === "A" ? "B" : "A") + SAMPLE.slice(at + 1);
    await expect(readLink(changed)).rejects.toThrow("damaged or cut short");
    await expect(readLink(SAMPLE.slice(0, at))).rejects.toThrow("damaged or cut short");
  }
});

test.each([
  ["a newer version", SAMPLE.replace("=1.", "=3."), "version 3, from a newer Whisker"],
  ["no version", "#race=abc", "damaged"],
  ["too many characters", `#race=1.${"A".repeat(200_001)}`, "more than Whisker accepts"],
  ["too much once unpacked", linkOf(" ".repeat(5_000_000)), "more than Whisker accepts"],
  ["no race", linkOf("null"), "Its content is missing or not allowed"],
  ["a bot's file as a driver", linkWith({ drivers: ["./bot.js"] }), "Its drivers[0] is missing or not allowed"],
  ["a car with a fault", linkWith({ car: { version: 1, mass: 5 } }), "mass: must be from 100"],
  ["no such rules", linkWith({ rules: 0 }), "Its rules is"],
  ["too many cars", linkWith({ cars: 5000 }), "Its cars is"],
  ["an unknown track", linkWith({ track: "moon" }), 'no track called "moon"'],
  ["a faulty track", linkWith({ track: { version: 1, points: [] } }), "at least 2"],
  ["a setting out of range", linkDoing({ type: "tuneDriver", tuning: { inOutLiking: 9 } }), "from -1 to 1, not 9"],
  ["a car off the grid", linkDoing({ type: "tuneCar", car: 3, tuning: {} }), "no car with index 3"],
  ["a shapeless box", linkDoing({ type: "dropObstacle" }), "An obstacle needs"],
  ["words to show", linkDoing({ type: "retire", car: 0, reason: "Call us" }), "not allowed"],
])("refuses a link with %s", async (_, link, message) => {
  const error = await readLink(link).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test("a track too large for a link is refused when the link is made", async () => {
  const random = createRandom(1);
  const file = { version: 1, points: Array.from({ length: 10_000 }, () => ({ x: random(), z: random() })) };
  await expect(writeLink({ ...RACE, track: { file } })).rejects.toThrow("too large for a link");
});

describe("the race that is shared", () => {
  async function begin(changes) {
    const { session, hands } = await ringSession({ ...RACE, ...changes });
    onTestFinished(() => session.race.dispose());
    return { session, hands };
  }
  const handBack = (tick) => ({ tick, command: { type: "handBack", car: 0 } });
  const DRIVING = expect.stringContaining("Your own driving");

  test("keeps the changes that a link opened earlier has still to make", async () => {
    const { session } = await begin({ commands: COMMANDS });
    await session.advance(300);
    expect(sharedRace(session)).toMatchObject({ setup: { commands: COMMANDS }, leftOut: [] });
  });

  test.each([
    ["convoy", 100, [handBack(0)], []],
    ["convoy", 400, [handBack(400)], [DRIVING]],
    ["trial", 100, [handBack(0)], []],
    ["trial", 400, [], [DRIVING]],
    ["convoy", Infinity, [], [DRIVING]],
  ])("in a %s handed back at tick %d, is watched or driven likewise", async (mode, tick, commands, leftOut) => {
    const { session } = await begin({ mode, commands: [handBack(tick)].filter(() => tick < Infinity) });
    await session.advance(500);
    expect(sharedRace(session)).toMatchObject({ setup: { commands }, leftOut });
  });

  test("is the very same convoy if its leader only waited and then watched, and the wait is skipped", async () => {
    const { session, hands } = await begin({ mode: "convoy" });
    hands.drive = () => ({ steer: 0, accel: 0, brake: 0 });
    await session.advance(600);
    session.command(handBack(600).command);
    await session.advance(180);
    const { setup, leftOut } = sharedRace(session);
    const { hash } = session.race.result();
    const link = await readLink(await writeLink(setup));
    expect([leftOut, ticksOfWaiting(link)]).toEqual([[], 600]);
    await session.start(link);
    await session.advance(780);
    expect(session.race.result().hash).toBe(hash);
    expect(session.frame.cars[0].speed).toBeGreaterThan(5);
  });

  test("carries no bot", async () => {
    const { session } = await begin({ drivers: [{ name: "mine", create: () => ({ drive: () => ({}) }) }, "racer"] });
    const { setup, leftOut } = sharedRace(session);
    expect([setup.drivers, leftOut]).toEqual([["classic", "racer"], [expect.stringContaining("no code")]]);
  });
});

test("what a link changes is put in words, each setting as it ends up", () => {
  const dragged = [0.6, 0.5].map((grip, i) => ({
    tick: 480 + i,
    command: { type: "tuneCar", car: 1, tuning: { grip } },
  }));
  expect(describeChanges([...COMMANDS, ...dragged])).toBe(
    "This link has grip 0.5 for Car 2 from 0:05.0; avoidance off for all cars from 0:02.0; a box on the road.",
  );
  expect(describeChanges([{ tick: 0, command: { type: "tuneCar", tuning: {} } }])).toBe("");
});
