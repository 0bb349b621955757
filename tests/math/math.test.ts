import fc from "fast-check";
import { expect, test } from "vitest";
import { Hash } from "../../src/math/hash.ts";
import { createRandom } from "../../src/math/random.ts";
import { wrap, wrapSigned } from "../../src/math/scalar.ts";
import { atan2, cos, sin } from "../../src/math/trig.ts";

const seeded = { seed: 1, numRuns: 2000 };
const numbers = (most) => fc.integer({ min: -1e9, max: 1e9 }).map((n) => (n / 1e9) * most);
const draw = (random, count) => Array.from({ length: count }, random);

test("the portable trigonometry agrees with the engine's", () => {
  const agrees = (a, b) =>
    [sin(a) - Math.sin(a), cos(a) - Math.cos(a), atan2(a, b) - Math.atan2(a, b)].every(
      (error) => Math.abs(error) < 1e-10,
    );
  fc.assert(fc.property(numbers(100), numbers(100), agrees), seeded);
});

test("it is exactly mirrored, so left and right turns are alike", () => {
  fc.assert(
    fc.property(numbers(10), (a) => sin(-a) === -sin(a) && cos(-a) === cos(a)),
    seeded,
  );
});

test("wrapping stays in range, even a hair below zero", () => {
  expect(wrap(-1e-20, 100)).toBe(0);
  expect([wrap(-1, 100), wrap(250, 100), wrapSigned(99, 100), wrapSigned(-260, 100)]).toEqual([99, 50, -1, 40]);
});

test("a random stream repeats for its seed, differs for any other, and is even", () => {
  expect(draw(createRandom(7, 2), 5)).toEqual(draw(createRandom(7, 2), 5));
  const firsts = [
    [7, 2],
    [7, 3],
    [8, 2],
    [7 + 2 ** 32, 2],
  ].map(([seed, stream]) => createRandom(seed, stream)());
  expect(new Set(firsts).size).toBe(4);
  const tenths = Array(10).fill(0);
  for (const value of draw(createRandom(1), 20_000)) tenths[Math.floor(value * 10)]++;
  expect(Math.max(...tenths.map((count) => Math.abs(count - 2000)))).toBeLessThan(150);
});

test("the hash notices order, and the last bit that Havok keeps", () => {
  const hashOf = (x, y) => {
    const hash = new Hash();
    hash.addVector({ x, y, z: 0 });
    return hash.toString();
  };
  expect(hashOf(1, 2)).toMatch(/^[0-9a-f]{8}$/);
  expect(new Set([hashOf(1, 2), hashOf(2, 1), hashOf(1 + 2 ** -23, 2)]).size).toBe(3);
});
