import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseCar } from "../../src/car/choice.ts";
import { factsOf } from "../../src/car/facts.ts";
import { GROUP_FIELDS, SHEET_FIELDS } from "../../src/car/file/fields.ts";
import { carJsonSchema } from "../../src/car/file/json-schema.ts";
import { readCar } from "../../src/car/file/parse.ts";
import { carToJson } from "../../src/car/file/save.ts";
import { validateCar } from "../../src/car/file/validate.ts";
import { presetSpec } from "../../src/car/presets.ts";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { InputError } from "../../src/math/errors.ts";
import { createPad } from "../support/pad.ts";

const SAMPLE = readFileSync("tests/fixtures/cars/car-v1.json", "utf8");

test.each(PRESET_NAMES)("cars/%s.json gives every number, and a file that extends it is the same car", (preset) => {
  const { spec, warnings } = readCar(readFileSync(`cars/${preset}.json`));
  const { $schema, version, ...given } = presetSpec(preset);
  expect([spec, warnings]).toEqual([given, []]);
  expect(validateCar({ version: 1, name: spec.name, extends: preset }).spec).toEqual(spec);
});

test("cars/car.schema.json describes the format", async () => {
  await expect(`${JSON.stringify(carJsonSchema(), null, 2)}\n`).toMatchFileSnapshot("../../cars/car.schema.json");
});

test("a file of version 1 opens whole, and is saved as it was read", () => {
  const { file, spec } = readCar(SAMPLE);
  expect(file).toEqual(JSON.parse(SAMPLE));
  expect(spec).toMatchObject({ name: "Hot hatch", extends: "roadster", mass: 1350, frontDrive: 1, steerLock: 28 });
  expect(readCar(carToJson(file)).file).toEqual(file);
  const tricky = { version: 1, name: "[\n 1,  2]", gearbox: { ratios: [3, 1.5] } };
  expect(readCar(carToJson(tricky)).file).toEqual(tricky);
});

test("what is left out follows what is given", () => {
  const { spec } = validateCar({ version: 1, mass: 150, power: 10_000, length: 2, width: 1.3 });
  expect(spec.wheelbase).toBeLessThan(1.5);
  expect(spec.track).toBeLessThan(1.3);
  expect(spec.brakes.force / spec.mass).toBeCloseTo(presetSpec("gt").brakes.force / 1200);
  const torque = [
    [1000, 200],
    [5000, 200],
  ];
  expect(validateCar({ version: 1, engine: { torque } }).spec).toMatchObject({
    power: expect.closeTo(104_720, -1),
    engine: { revLimit: 5000 },
  });
  expect(validateCar({ version: 1, power: 50_000, engine: { torque } }).warnings[0]).toContain("peaks at 105 kW");
});

test("it is read as people save it", () => {
  const typed = '// mine\n{ "Version": 1, "EXTENDS": " Kart", "Assists": { "ABS": false, }, "wieght": 3, "tires": {} }';
  for (const source of [`\uFEFF${typed}`, Buffer.from(`\uFEFF${typed}`, "utf16le")]) {
    const { file, warnings } = readCar(source);
    expect(file).toEqual({ version: 1, extends: "kart", assists: { abs: false } });
    expect(warnings).toEqual([expect.stringContaining('"wieght"'), expect.stringContaining('Did you mean "tyres"?')]);
  }
});

test.each([
  [{ ABS: false }, 'The key "ABS" is ignored. It belongs in "assists".'],
  [{ inertia: 1 }, 'It belongs in "tyres" or "engine".'],
  [{ engine: { power: 90_000 } }, 'The key "power" in engine is ignored. It belongs outside the groups.'],
  [{ gearbox: { ratios: [8.19] } }, "If the ratios are overall ones, give a final drive of 1."],
])("%j is read with a warning", (values, warning) => {
  expect(validateCar({ version: 1, ...values }).warnings).toEqual([expect.stringContaining(warning)]);
});

test.each([
  ['{ "version": 1, "engine": { "torque": 300 } }', "a list of 2 to 64 pairs of rpm and N·m, not 300"],
  ['{ "mass": 900 }', "version: is missing"],
  ['{ "version": 2 }', "from a newer Whisker"],
  ['{ "version": 1,\n "power": 150 }', "Line 2, power: must be from 2000 to 1500000 W, not 150"],
  [
    '{ "version": 1, "mass": "900", "extends": "van" }',
    /2 faults:\n.*extends: must be one of gt.*\n.*mass: must be a number/,
  ],
  ['{ "version": 1, "length": 2, "wheelbase": 3 }', "wheelbase: is 3 m, and must be at most the length, 2 m"],
  ['{ "version": 1, "gearbox": { "ratios": [1, 2] } }', "gearbox.ratios: must fall"],
  ['{ "version": 1, "engine": { "torque": [[5000, 90], [4000, 90]] } }', "rising rpm"],
  ['{ "version": 1, "engine": { "torque": [[0, 0], [4000, 0]] } }', "must give from 2000"],
  ['{ "version": 1, "tyres": 3 }', "tyres: must be an object"],
  ['{ "version": 1, "points": [] }', "This is a track, not a car."],
  ["[]", "must be a car"],
  ['{ "version": 1 "mass": 3 }', "a comma is missing"],
])("%s is refused with its cause", (text, message) => {
  expect(() => readCar(text)).toThrow(message);
});

test("equal files share one car, and a file changed afterwards is another", () => {
  const file = { version: 1, mass: 900 };
  const { spec } = chooseCar(file);
  expect(chooseCar({ ...file }).spec).toBe(spec);
  file.mass = 950;
  expect([chooseCar(file).spec.mass, spec.mass]).toEqual([950, 900]);
});

test("any values in range are refused as a misfit, or make a car that stays finite and comes to rest", () => {
  const anyOf = ({ kind, min, max, choices }) => {
    if (kind === "number") return fc.oneof(fc.constantFrom(min, max), fc.double({ min, max, noNaN: true }));
    return { switch: fc.boolean(), choice: choices && fc.constantFrom(...choices) }[kind];
  };
  const rarely = (value) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 5 }, value);
  const some = (fields) =>
    Object.fromEntries(
      Object.entries(fields).flatMap(([key, field]) => (anyOf(field) ? [[key, rarely(anyOf(field))]] : [])),
    );
  const groups = Object.entries(GROUP_FIELDS).map(([name, fields]) => [name, fc.record(some(fields))]);
  const files = fc.record({
    extends: fc.constantFrom(...PRESET_NAMES),
    ...some(SHEET_FIELDS),
    ...Object.fromEntries(groups),
  });
  const pad = createPad();
  let built = 0;
  const drives = (given) => {
    const file = { version: 1, ...given };
    try {
      validateCar(file);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    const car = pad.addCar({ preset: file, x: 40 * built++ - 3000 });
    expect(JSON.stringify(factsOf(car.vehicle.spec))).not.toContain("null");
    pad.run(8);
    expect(car.CurrentSpeed).toBeLessThan(0.2);
    car.Move(0.3, 1, 0);
    pad.run(2);
    expect(car.CurrentSpeed).toBeLessThan(250);
    pad.stepper.remove(pad.stepper.cars[0]);
    pad.world.remove(car.vehicle.body.id);
  };
  fc.assert(fc.property(files, drives), { seed: 1, numRuns: 150 });
  expect(built).toBeGreaterThan(60);
});
