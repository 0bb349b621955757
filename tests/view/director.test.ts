import { expect, test } from "vitest";
import { Director } from "../../src/view/director.ts";

/** Cars in order of their index, at these distances. */
function frameAt(time, progress, statuses = []) {
  return {
    time,
    order: progress.map((_, index) => index),
    cars: progress.map((metres, index) => ({
      speed: 40,
      onTrack: statuses[index] !== "retired",
      standing: { progress: metres, status: statuses[index] ?? "racing" },
    })),
  };
}

test("it follows the chaser in the closest fight", () => {
  expect(new Director().pick(frameAt(0, [900, 800, 795, 600]))).toBe(2);
});

test("of two like fights, it prefers the one for the lead", () => {
  expect(new Director().pick(frameAt(0, [900, 890, 700, 690]))).toBe(1);
});

test("it holds a shot for some seconds, and then cuts only to a clearly better fight", () => {
  const director = new Director();
  director.pick(frameAt(0, [900, 880, 700, 500]));
  expect(director.pick(frameAt(3, [900, 800, 700, 696]))).toBe(1);
  expect(director.pick(frameAt(20, [900, 880, 700, 684]))).toBe(1);
  expect(director.pick(frameAt(21, [900, 800, 700, 696]))).toBe(3);
});

test("it moves on at once when its car retires, the field shrinks or time goes back", () => {
  for (const next of [
    frameAt(51, [900, 890, 700], ["racing", "racing", "retired"]),
    frameAt(51, [900, 890]),
    frameAt(2, [900, 890, 700]),
  ]) {
    const director = new Director();
    expect(director.pick(frameAt(50, [900, 800, 795]))).toBe(2);
    expect(director.pick(next)).toBe(1);
  }
});

test("with no fight left, it follows whoever still races", () => {
  expect(new Director().pick(frameAt(0, [900]))).toBe(0);
  expect(new Director().pick(frameAt(0, [900, 800], ["finished"]))).toBe(1);
  expect(new Director().pick(frameAt(0, [900, 800], ["finished", "finished"]))).toBe(0);
});
