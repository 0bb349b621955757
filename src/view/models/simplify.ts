import { MeshoptSimplifier } from "meshoptimizer/simplifier";
import { type Paint, writeColour } from "../shapes/paint.ts";
import type { Triangles } from "./packing.ts";

/** How much a change of red, green and blue counts against a change of shape. */
const COLOUR_WEIGHTS = [0.5, 0.5, 0.5];
/** The share of the model's size by which its surface may move before a rougher method is used. */
const MOST_ERROR = 0.1;

/** Joins parts into one. Within a part, vertices in one place become one, so that its surface has no seams. */
export function merge(parts: readonly Triangles[]): Triangles {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const part of parts) {
    const known = new Map<string, number>();
    const welded = new Int32Array(part.positions.length / 3).fill(-1);
    for (const vertex of part.indices) {
      if (welded[vertex] < 0) {
        const point = part.positions.subarray(3 * vertex, 3 * vertex + 3);
        const key = point.join();
        welded[vertex] = known.get(key) ?? positions.push(...point) / 3 - 1;
        known.set(key, welded[vertex]);
      }
      indices.push(welded[vertex]);
    }
  }
  const colours = parts.flatMap((part) => part.colours);
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices), colours };
}

/** The same shape in at most so many triangles. Every vertex must be in use, as after `merge`. */
export async function simplify(triangles: Triangles, most: number): Promise<Triangles> {
  const { positions, indices, colours } = triangles;
  if (colours.length <= most) return triangles;
  const paints: Paint[] = new Array(positions.length / 3).fill(0);
  const channels = new Float32Array(positions.length);
  indices.forEach((vertex, i) => {
    paints[vertex] = colours[Math.floor(i / 3)];
    writeColour(paints[vertex], channels, 3 * vertex);
  });
  await MeshoptSimplifier.ready;
  let [kept] = MeshoptSimplifier.simplifyWithAttributes(
    indices,
    positions,
    3,
    channels,
    3,
    COLOUR_WEIGHTS,
    null,
    3 * most,
    MOST_ERROR,
    ["Permissive"],
  );
  // Thousands of separate pieces have no edges left to collapse.
  if (kept.length > 3 * most) [kept] = MeshoptSimplifier.simplifySloppy(kept, positions, 3, null, 3 * most, 1);
  const commonest = (_: unknown, i: number): Paint => {
    const [a, b, c] = [...kept.subarray(3 * i, 3 * i + 3)].map((vertex) => paints[vertex]);
    return b === c ? b : a;
  };
  return { positions, indices: kept, colours: Array.from({ length: kept.length / 3 }, commonest) };
}
