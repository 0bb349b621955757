import { expect, test } from "vitest";
import { axisOf, gapAhead, gapAlong, nextSample, sampleAt, samplesAhead, valueAt } from "../../src/track/road-axis.ts";

// Both have samples 10 m apart.
const loop = axisOf(40, 4, true);
const open = axisOf(30, 4, false);
const heights = [8, 0, 2, 4];

test("a loop runs on over its seam", () => {
  expect([-5, -1, 4, 9].map((index) => sampleAt(loop, index))).toEqual([3, 3, 0, 1]);
  expect([nextSample(loop, 3), samplesAhead(loop, 3, 1)]).toEqual([0, 2]);
  expect([gapAlong(loop, 35, 5), gapAlong(loop, 5, 35), gapAhead(loop, 5, 35)]).toEqual([10, -10, 30]);
  expect([-5, 35, 45].map((distance) => valueAt(loop, heights, distance))).toEqual([6, 6, 4]);
});

test("an open road stops at its ends", () => {
  expect([-5, -1, 4, 9].map((index) => sampleAt(open, index))).toEqual([0, 0, 3, 3]);
  expect([nextSample(open, 3), samplesAhead(open, 1, 3), samplesAhead(open, 3, 1)]).toEqual([3, 2, Infinity]);
  expect([gapAlong(open, 25, 5), gapAhead(open, 5, 25), gapAhead(open, 25, 5)]).toEqual([-20, 20, Infinity]);
  expect([-5, 25, 45].map((distance) => valueAt(open, heights, distance))).toEqual([8, 3, 4]);
});
