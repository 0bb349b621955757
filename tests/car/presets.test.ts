import { describe, expect, test } from "vitest";
import { chooseCar } from "../../src/car/choice.ts";
import { factsOf } from "../../src/car/facts.ts";
import { measureCar } from "../../src/car/measures.ts";
import { presetSpec } from "../../src/car/presets.ts";
import { CAR_TUNING_RANGES, tunedSpec } from "../../src/car/tuning.ts";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { havok } from "../support/havok.ts";
import { createPad } from "../support/pad.ts";

const figuresOf = ({ zeroTo100, topSpeed, brakingFrom100, envelope }) => [
  zeroTo100,
  topSpeed * 3.6,
  brakingFrom100,
  envelope.find((row) => row.speed === 20).lateral / 9.81,
];

test.each([
  ["gt", [3.5, 247, 28.6, 1.23]],
  ["roadster", [6.77, 211, 35, 0.93]],
  ["supercar", [3.19, 316, 31.7, 1.09]],
])("the %s is within 3%% of the figures that it was released with", (preset, released) => {
  const figures = figuresOf(measureCar(havok, presetSpec(preset)));
  for (const [i, figure] of figures.entries()) expect(Math.abs(figure / released[i] - 1)).toBeLessThan(0.03);
});

test.each(PRESET_NAMES)("the %s does what its drivers are told it can", (preset) => {
  const spec = tunedSpec(presetSpec(preset), { traction: true });
  const [facts, measured] = [factsOf(spec), measureCar(havok, spec)];
  expect(facts.topSpeed / measured.topSpeed).toBeCloseTo(1, 2);
  for (const row of measured.envelope.slice(2)) {
    const told = facts.envelope.find(({ speed }) => speed === row.speed);
    for (const column of ["accel", "brake", "lateral"]) {
      expect(Math.abs(told[column] - row[column]), `${column} at ${row.speed}`).toBeLessThan(0.03 * row[column] + 0.03);
    }
  }
});

describe("a real car, from its sheet alone", () => {
  const sheet = (base, mass, kW, frontDrive, frontWeight, dragArea, [length, width, height, wheelbase]) => ({
    ...{ version: 1, extends: base, mass, power: kW * 1000, frontDrive, frontWeight, dragArea },
    ...{ length, width, height, wheelbase },
  });

  // Makers' figures, rounded, with a driver aboard. A top speed that is governed is left out.
  test.each([
    ["Fiat 500 1.2", sheet("hatch", 940, 51, 1, 0.62, 0.68, [3.55, 1.63, 1.49, 2.3]), 12.9, 160],
    ["Ford Fiesta ST", sheet("hatch", 1262, 147, 1, 0.61, 0.72, [4.07, 1.74, 1.47, 2.49]), 6.5, 232],
    ["Toyota GR86", sheet("roadster", 1350, 172, 0, 0.53, 0.56, [4.27, 1.78, 1.31, 2.58]), 6.3, undefined],
    ["Mazda MX-5 1.5", sheet("roadster", 1050, 97, 0, 0.5, 0.64, [3.92, 1.74, 1.23, 2.31]), 8.3, 204],
    ["Porsche 718 Cayman", sheet("supercar", 1410, 220, 0, 0.45, 0.6, [4.38, 1.8, 1.3, 2.48]), 5.1, 275],
    ["Subaru WRX STI", sheet("hatch", 1590, 221, 0.41, 0.59, 0.78, [4.6, 1.8, 1.48, 2.65]), 5.2, 255],
    ["Nissan GT-R", sheet("supercar", 1825, 419, 0.4, 0.54, 0.63, [4.71, 1.9, 1.37, 2.78]), 2.9, undefined],
    ["Suzuki Jimny", sheet("hatch", 1165, 75, 0, 0.53, 1.45, [3.48, 1.65, 1.72, 2.25]), 12.6, 145],
  ])("%s", (_, file, seconds, kph) => {
    const { zeroTo100, topSpeed } = measureCar(havok, chooseCar(file).spec);
    expect(Math.abs(zeroTo100 / seconds - 1)).toBeLessThan(0.15);
    if (kph) expect(Math.abs((topSpeed * 3.6) / kph - 1)).toBeLessThan(0.07);
  });
});

test("a bad tuning names the value and its range", () => {
  const gt = presetSpec("gt");
  expect(() => tunedSpec(gt, { mass: 5 })).toThrow("mass must be from 100 to 12000, not 5");
  expect(() => tunedSpec(gt, { grip: Number.NaN })).toThrow("grip");
  expect(() => tunedSpec(gt, { mass: "900" })).toThrow('not the text "900"');
  expect(() => tunedSpec(gt, undefined)).toThrow("tuning must be an object");
  expect(() => tunedSpec(gt, { abs: 0 })).toThrow("abs must be true or false");
  expect(() => tunedSpec(gt, { colour: 1 })).toThrow('no setting "colour"');
  expect(() => presetSpec("tractor")).toThrow("gt, roadster, supercar");
});

test.each(PRESET_NAMES)("the %s at any extreme of its tuning stays finite, and comes to rest", (preset) => {
  for (let corner = 0; corner < 8; corner++) {
    const tuning = Object.fromEntries(
      ["mass", "power", "grip"].map((name, bit) => [name, CAR_TUNING_RANGES[name][(corner >> bit) & 1]]),
    );
    const pad = createPad();
    const car = pad.addCar({ preset, tuning });
    car.Move(0.05, 1, 0);
    pad.run(3);
    // 2 kW can't always move 12 t.
    if ((corner & 3) !== 1) expect(car.position.z, JSON.stringify(tuning)).toBeGreaterThan(0.2);
    car.Move(0, 0, 1);
    pad.run(12);
    expect(car.CurrentSpeed, JSON.stringify(tuning)).toBeLessThan(0.1);
  }
});
