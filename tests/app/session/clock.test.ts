import { describe, expect, test } from "vitest";
import { Clock } from "../../../src/app/session/clock.ts";

/** The ticks run in each frame. */
function run(frames, clock = new Clock()) {
  return frames.map((seconds) => {
    clock.add(clock.measure(seconds));
    let ticks = 0;
    for (; clock.tickIsDue; ticks++) clock.spendTick();
    return ticks;
  });
}
const sum = (values) => values.reduce((a, b) => a + b);

describe("the clock", () => {
  test.each([5, 24, 60, 144, 240])("keeps real time at %i frames a second", (rate) => {
    expect(Math.abs(sum(run(Array(rate * 10).fill(1 / rate))) - 600)).toBeLessThanOrEqual(1);
  });

  test("counts a stall as one ordinary frame", () => {
    expect(run([0.034, 0.034, 5, 0.034])).toEqual([2, 2, 2, 2]);
  });

  test("still moves on a machine that is always slow", () => {
    expect(sum(run([1, 1, 1, 1, 1]))).toBeGreaterThanOrEqual(60);
  });

  test("forgives ticks that a frame had no time for", () => {
    const clock = new Clock();
    clock.add(2);
    expect(run([0.001], clock)).toEqual([1]);
  });

  test("draws part of the way to the next tick", () => {
    const clock = new Clock();
    run([1.25 / 60], clock);
    expect(clock.blend).toBeCloseTo(0.25);
  });
});
