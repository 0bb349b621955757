import { describe, expect, test } from "vitest";
import { factsOf } from "../../src/car/facts.ts";
import { presetSpec } from "../../src/car/presets.ts";
import { measureCar } from "../../src/car/proving-ground.ts";
import { CAR_TUNING_RANGES, tunedSpec } from "../../src/car/tuning.ts";
import { havok } from "../support/havok.ts";
import { createPad } from "../support/pad.ts";

const RANGES = {
  gt: { kph: [235, 255], lateral: [1.1, 1.35] },
  roadster: { zeroTo100: [6.5, 7.7], kph: [203, 225], brakingFrom100: [33, 38], lateral: [0.85, 0.97] },
  supercar: { zeroTo100: [3.1, 3.8], kph: [302, 334], brakingFrom100: [28, 33] },
};

describe.each(Object.keys(RANGES))("the %s on the proving ground", (preset) => {
  const measured = measureCar(havok, presetSpec(preset));

  test("performs like the car it is made after", () => {
    const lateral = measured.envelope.find((row) => row.speed === 20).lateral / 9.81;
    const figures = { ...measured, kph: measured.topSpeed * 3.6, lateral };
    for (const [name, [least, most]] of Object.entries(RANGES[preset])) {
      expect(figures[name], name).toBeGreaterThan(least);
      expect(figures[name], name).toBeLessThan(most);
    }
  });

  test("does what its drivers are told it can", () => {
    const facts = factsOf(presetSpec(preset));
    expect(facts.topSpeed / measured.topSpeed).toBeCloseTo(1, 2);
    for (const row of measured.envelope.slice(1)) {
      const told = facts.envelope.find(({ speed }) => speed === row.speed);
      for (const column of ["accel", "brake", "lateral"]) {
        expect(Math.abs(told[column] - row[column]), `${column} at ${row.speed}`).toBeLessThan(
          0.03 * row[column] + 0.02,
        );
      }
    }
  });
});

test("a bad tuning names the value and its range", () => {
  expect(() => tunedSpec("gt", { mass: 5 })).toThrow("mass must be from 300 to 5000, not 5");
  expect(() => tunedSpec("gt", { grip: Number.NaN })).toThrow("grip");
  expect(() => tunedSpec("gt", { colour: 1 })).toThrow('no setting "colour"');
  expect(() => presetSpec("tractor")).toThrow("gt, roadster, supercar");
});

test("a car at any extreme of its tuning drives, and comes to rest", () => {
  for (const preset of Object.keys(RANGES)) {
    for (let corner = 0; corner < 8; corner++) {
      const tuning = Object.fromEntries(
        ["mass", "power", "grip"].map((name, bit) => [name, CAR_TUNING_RANGES[name][(corner >> bit) & 1]]),
      );
      const pad = createPad();
      const car = pad.addCar({ preset, tuning });
      car.Move(0.05, 1, 0);
      pad.run(3);
      expect(car.position.z, JSON.stringify(tuning)).toBeGreaterThan(0.2);
      car.Move(0, 0, 1);
      pad.run(8);
      expect(car.CurrentSpeed, `${preset} ${JSON.stringify(tuning)}`).toBeLessThan(0.1);
    }
  }
});
