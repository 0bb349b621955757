import { describe, expect, test } from "vitest";
import { chooseCar } from "../../src/car/choice.ts";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { liveryOf } from "../../src/view/livery.ts";
import { Pose } from "../../src/view/pose.ts";
import { bodyOf, tyreWidthOf } from "../../src/view/shapes/cars/body.ts";
import { pointsOf, reachOf } from "./shapes.ts";

const SIZES = {
  "its own size": {},
  "a toy's size": { length: 1.4, width: 0.9, height: 0.5, wheelbase: 0.9, track: 0.7, wheelRadius: 0.1 },
  "a coach's size": { length: 12, width: 2.8, height: 4.2, wheelbase: 7, track: 2.4, wheelRadius: 0.6 },
  "all wheels": { length: 2, width: 2, height: 1, wheelbase: 2, track: 2, wheelRadius: 0.45 },
};

describe.each(PRESET_NAMES)("the %s", (preset) => {
  test.each(Object.keys(SIZES))("is drawn at %s, near and far", (size) => {
    const model = { ...chooseCar(preset).model, ...SIZES[size] };
    for (const distant of [false, true]) {
      const [x, y, z] = reachOf(bodyOf(preset, model).build(distant));
      // Mirrors and wings stand a little proud.
      expect(Math.abs((2 * x) / model.width - 1)).toBeLessThan(0.11);
      expect(Math.abs(y / model.height - 1)).toBeLessThan(0.05);
      expect(Math.abs((2 * z) / model.length - 1)).toBeLessThan(0.04);
    }
  });

  test("leaves room for its wheels, wherever they are", () => {
    const usual = chooseCar(preset).model;
    const model = {
      ...usual,
      length: 1.2 * usual.length,
      wheelbase: 1.4 * usual.wheelbase,
      wheelRadius: 1.3 * usual.wheelRadius,
    };
    const { track, wheelbase, wheelRadius } = model;
    const isInWheel = ([x, y, z]) =>
      Math.abs(x) > track / 2 - tyreWidthOf(preset, model) / 4 &&
      Math.hypot(y - wheelRadius, Math.abs(z) - wheelbase / 2) < 0.95 * wheelRadius;
    expect(pointsOf(bodyOf(preset, model).build(false)).filter(isInWheel)).toEqual([]);
  });

  test("has round numbers when it is stretched", () => {
    const { model } = chooseCar(preset);
    const [a, b, c] = pointsOf(bodyOf(preset, { ...model, height: 2 * model.height }).buildNumbers());
    const apart = (from, to) => Math.hypot(...from.map((value, axis) => value - to[axis]));
    expect(apart(a, b)).toBeCloseTo(apart(b, c));
  });

  test("is cheap to draw from afar", () => {
    expect(bodyOf(preset, chooseCar(preset).model).build(true).indices.length / 3).toBeLessThan(700);
  });
});

test("no two presets have the same body at one size", () => {
  const { model } = chooseCar("gt");
  const bodies = PRESET_NAMES.map((preset) => bodyOf(preset, model).build(false).indices.length);
  expect(new Set(bodies).size).toBe(PRESET_NAMES.length);
});

test("the first 55 cars all have different liveries", () => {
  const liveries = Array.from({ length: 55 }, (_, index) => JSON.stringify(liveryOf(index)));
  expect(new Set(liveries).size).toBe(55);
});

test("a pose between two ticks turns the shorter way", () => {
  const facing = (degrees) => ({
    x: 0,
    y: Math.sin((degrees * Math.PI) / 360),
    z: 0,
    w: Math.cos((degrees * Math.PI) / 360),
  });
  const { position, forward } = new Pose().blend(
    { x: 0, y: 0, z: 0 },
    facing(170),
    { x: 4, y: 0, z: 0 },
    facing(-170),
    0.5,
  );
  expect(position.x).toBe(2);
  expect(forward.z).toBeCloseTo(-1);
});
