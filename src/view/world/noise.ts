import { lerp, smoothStep } from "../../math/scalar.ts";

/** A fixed number from 0 up to 1 for a pair of whole numbers. */
export function hash(x: number, z: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(z + 0x3c6ef372, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 0x1_0000_0000;
}

/** A smooth field from 0 to 1, with features about `size` metres across. Each size gives a different field. */
export function noise(x: number, z: number, size: number): number {
  const u = x / size + size * 1.37;
  const v = z / size - size * 0.61;
  const column = Math.floor(u);
  const row = Math.floor(v);
  const across = smoothStep(0, 1, u - column);
  return lerp(
    lerp(hash(column, row), hash(column + 1, row), across),
    lerp(hash(column, row + 1), hash(column + 1, row + 1), across),
    smoothStep(0, 1, v - row),
  );
}

export function choose<Item>(items: readonly Item[], fraction: number): Item {
  return items[Math.floor(fraction * items.length)];
}

/** One number for a cell of a square grid, for use as a key. It is unique over 32,768 cells each way. */
export function cellKey(column: number, row: number): number {
  return ((column & 0x7fff) << 15) | (row & 0x7fff);
}
