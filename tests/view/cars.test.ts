import { expect, test } from "vitest";
import { CAR_SHAPES } from "../../src/car/shapes.ts";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { liveryOf } from "../../src/view/livery.ts";
import { Pose } from "../../src/view/pose.ts";
import { buildBody } from "../../src/view/shapes/car.ts";

test.each(PRESET_NAMES)("the %s is drawn the size that it is, near and far", (preset) => {
  const { length, width, height } = CAR_SHAPES[preset];
  for (const distant of [false, true]) {
    const { positions } = buildBody(preset, distant);
    const reach = (axis) => Math.max(...positions.filter((_, i) => i % 3 === axis).map(Math.abs));
    // Mirrors and wings stand a little proud.
    expect(Math.abs(reach(0) - width / 2)).toBeLessThan(0.1);
    expect(Math.abs(reach(1) - height)).toBeLessThan(0.05);
    expect(Math.abs(reach(2) - length / 2)).toBeLessThan(0.08);
  }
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
