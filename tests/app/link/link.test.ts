import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readLink, writeLink } from "../../../src/app/link/format.ts";
import { sharedRace } from "../../../src/app/link/shared-race.ts";
import { bundledTrack } from "../../../src/app/tracks/catalogue.ts";
import { InputError } from "../../../src/math/errors.ts";
import { createRandom } from "../../../src/math/random.ts";
import { RULES_VERSION } from "../../../src/race/rules.ts";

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
  ["a newer version", SAMPLE.replace("=1.", "=2."), "version 2, from a newer Whisker"],
  ["no version", "#race=abc", "damaged"],
  ["too many characters", `#race=1.${"A".repeat(200_001)}`, "more than Whisker accepts"],
  ["too much once unpacked", linkOf(" ".repeat(5_000_000)), "more than Whisker accepts"],
  ["no race", linkOf("null"), "Its content is missing or not allowed"],
  ["a bot's file as a driver", linkWith({ drivers: ["./bot.js"] }), "Its drivers[0] is missing or not allowed"],
  ["no such rules", linkWith({ rules: 0 }), "Its rules is"],
  ["too many cars", linkWith({ cars: 5000 }), "Its cars is"],
  ["an unknown track", linkWith({ track: "moon" }), 'no track called "moon"'],
  ["a faulty track", linkWith({ track: { version: 1, points: [] } }), "at least 3"],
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
  const share = (setup, commands, tick) =>
    sharedRace({ setup: { ...RACE, ...setup }, commands, race: { seed: 77, frame: { tick } } });
  const takeOver = { tick: 0, command: { type: "takeOver", car: 0 } };
  const handBack = (tick) => ({ tick, command: { type: "handBack", car: 0 } });

  test("keeps the changes that a link opened earlier has still to make", () => {
    const { setup, leftOut } = share({ commands: COMMANDS }, COMMANDS.slice(0, 2), 300);
    expect([setup.commands, leftOut]).toEqual([COMMANDS, []]);
  });

  test("is watched if its player only watched, and says so if they drove", () => {
    expect(share({ mode: "convoy" }, [takeOver, handBack(100)], 900)).toMatchObject({
      setup: { commands: [handBack(0)] },
      leftOut: [],
    });
    expect(share({ mode: "convoy" }, [takeOver, handBack(400)], 900)).toMatchObject({
      setup: { commands: [] },
      leftOut: [expect.stringContaining("Your own driving")],
    });
  });

  test("carries no bot", () => {
    const { setup, leftOut } = share({ drivers: [{ name: "mine", create() {} }, "racer"] }, [], 0);
    expect([setup.drivers, leftOut]).toEqual([["classic", "racer"], [expect.stringContaining("no code")]]);
  });
});
