import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/math/errors.ts";
import { afterCommand, NO_SETTINGS, settingsCommands, tuningOf, withValue } from "../../src/race/settings.ts";
import { readSettings, settingsToJson } from "../../src/race/settings-file.ts";

const SAMPLE = readFileSync(new URL("../fixtures/settings/version-1.json", import.meta.url), "utf8");
const read = (source) => readSettings(source).settings;

test("a version 1 file tunes every car, and single cars on top of that", () => {
  expect(settingsCommands(read(SAMPLE), 4)).toEqual([
    { type: "tuneDriver", tuning: { inOutLiking: 0.5, cornerBraking: true } },
    { type: "tuneDriver", car: 1, tuning: { inOutLiking: 0.5, cornerBraking: true, avoidance: false } },
    { type: "tuneCar", tuning: { grip: 0.8 } },
    { type: "tuneCar", car: 1, tuning: { grip: 0.8, mass: 1500, power: 250000 } },
  ]);
});

test("settings for a car that is not on the grid are refused", () => {
  expect(() => settingsCommands(read(SAMPLE), 1)).toThrow("The settings change car 2, but this race has only 1.");
});

test.each([
  ["with a byte-order mark and CRLF", Buffer.from(`\uFEFF${SAMPLE.replaceAll("\n", "\r\n")}`)],
  ["as UTF-16", Buffer.from(`\uFEFF${SAMPLE}`, "utf16le")],
  ["with comments and trailing commas", `// wet\n${SAMPLE.replace("0.8", "0.8, /* rain */")}`],
  ["with keys in capitals", SAMPLE.replace(/"\w+"/g, (key) => key.toUpperCase())],
])("reads a file saved %s", (_, source) => {
  expect(read(source)).toEqual(read(SAMPLE));
});

describe("refuses", () => {
  test.each([
    [
      SAMPLE.replace("inOutLiking", "inOutLinking"),
      'Line 3, driver.inOutLinking: unknown key. Did you mean "inOutLiking"?',
    ],
    [SAMPLE.replace('"grip"', '"earlySteer"'), 'Line 4, car.earlySteer: unknown key. It belongs inside "driver".'],
    [SAMPLE.replace("1500", "15"), "Line 6, cars.2.car.mass: must be a number from 100 to 12000, not 15."],
    [SAMPLE.replace("0.8", '"0,8"'), 'must be a number from 0.1 to 1.5, not the text "0,8".'],
    [SAMPLE.replace("0.8", "1e999"), "not Infinity"],
    [SAMPLE.replace("false", "0"), "avoidance: must be true or false, not 0."],
    [SAMPLE.replace('"2"', '"0"'), 'a car is named by its place on the grid, from "1"'],
    [SAMPLE.replace('"version": 1', '"version": 2'), "version 2, from a newer Whisker"],
    ['{ "car": {} }', '"version": 1 is missing'],
    ['{ "version": 1, "cars": [] }', "cars: must be an object in { }, not a list of 0."],
    ['{ "version": 1, "car": { "constructor": 1 } }', "car.constructor: unknown key."],
    ['{ "version": 1, "points": [] }', "This is a track"],
    ["[1]", "Settings are an object"],
    [SAMPLE.slice(0, 80), "is not valid JSON"],
  ])("%#: with a message that names the cause", (source, message) => {
    expect(() => read(source)).toThrow(InputError);
    expect(() => read(source)).toThrow(message);
  });

  test("and lists every fault", () => {
    expect(() => read(SAMPLE.replace("0.5", "5").replace("mass", "mas"))).toThrow(/2 faults:\n.*\n.*$/);
  });
});

test("after any edits, the commands and the saved file both give each car what was set for it", () => {
  const edit = fc.record({
    name: fc.constantFrom("grip", "towDrag"),
    value: fc.constantFrom(0.5, 0.7, 1),
    slot: fc.constantFrom(undefined, 0, 2),
  });
  const property = fc.property(fc.array(edit), (edits) => {
    const expected = [{}, {}, {}];
    let settings = NO_SETTINGS;
    for (const { name, value, slot } of edits) {
      for (const car of slot === undefined ? expected : [expected[slot]]) car[name] = value;
      settings = settingsCommands(withValue(settings, "car", name, value, slot), 3).reduce(afterCommand, settings);
    }
    for (const form of [settings, read(settingsToJson(settings))]) {
      expect([0, 1, 2].map((slot) => tuningOf(form, "car", slot))).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
