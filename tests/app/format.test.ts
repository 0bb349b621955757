import { expect, test } from "vitest";
import { lapTime, ordinal, signedTime } from "../../src/app/format.ts";

test("times carry into the minute as they round", () => {
  expect([0, 4.25, 59.9996, 64.25, 3600].map((time) => lapTime(time))).toEqual([
    "0:00.000",
    "0:04.250",
    "1:00.000",
    "1:04.250",
    "60:00.000",
  ]);
});

test("gaps always have a sign, and nothing is minus zero", () => {
  expect([1.254, -0.4, -0.001, 75].map((gap) => signedTime(gap))).toEqual(["+1.25", "−0.40", "+0.00", "+1:15.00"]);
});

test("places", () => {
  expect([1, 2, 3, 4, 10, 11, 12, 13, 21, 102, 111].map(ordinal).join(" ")).toBe(
    "1st 2nd 3rd 4th 10th 11th 12th 13th 21st 102nd 111th",
  );
});
