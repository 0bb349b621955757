import { expect, test } from "vitest";
import { Pid } from "../../src/math/pid.ts";

test("adds the proportional, integral and derivative terms", () => {
  const pid = new Pid(2, 10, 3);
  expect(pid.update(1, -4, 0.5)).toBe(2 + 5 - 12);
  expect(pid.update(1, 0, 0.5)).toBe(2 + 10);
});

test("winds up no farther than its limit, and unwinds at once", () => {
  const pid = new Pid(0, 1, 0, 3);
  for (let step = 0; step < 100; step++) pid.update(1, 0, 1);
  expect(pid.update(1, 0, 1)).toBe(3);
  expect(pid.update(-1, 0, 1)).toBe(2);
});

test("a new integral gain causes no jump, and zero drops the term", () => {
  const pid = new Pid(0, 1, 0);
  pid.update(4, 0, 1);
  pid.gainI = 50;
  expect(pid.update(0, 0, 1)).toBe(4);
  pid.gainI = 0;
  expect(pid.update(0, 0, 1)).toBe(0);
});

test("reset forgets past errors", () => {
  const pid = new Pid(0, 1, 0);
  pid.update(4, 0, 1);
  pid.reset();
  expect(pid.update(0, 0, 1)).toBe(0);
});
