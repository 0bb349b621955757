import { InputError } from "../../math/errors.ts";
import { type Part, partsOf } from "./gltf-parts.ts";
import { MOST_TRIANGLES, packModel, type Triangles } from "./packing.ts";
import { DAMAGED, readGltf } from "./read-gltf.ts";
import { merge, simplify } from "./simplify.ts";

/** The share of its length that a model must have of width and height. */
const THINNEST = 0.01;

interface Span {
  readonly from: number;
  readonly size: number;
}

function spanOf(values: Iterable<number>): Span {
  let [from, to] = [Infinity, -Infinity];
  for (const value of values) [from, to] = [Math.min(from, value), Math.max(to, value)];
  return { from, size: to - from };
}

function* coordinates(parts: readonly Triangles[], axis: number): Iterable<number> {
  for (const { positions, indices } of parts) for (const vertex of indices) yield positions[3 * vertex + axis];
}

/** The middles of the wheels behind and ahead of the model's own middle, or two zeros if it lacks either. */
function axlesOf(wheels: readonly Part[], axis: number, length: Span): [number, number] {
  const along = [...coordinates(wheels, axis)].map((value) => (value - length.from) / length.size);
  const [rear, front] = [along.filter((z) => z < 0.5), along.filter((z) => z > 0.5)]
    .map(spanOf)
    .map(({ from, size }) => from + size / 2);
  return rear < front ? [rear, front] : [0, 0];
}

async function pack(bytes: Uint8Array): Promise<string> {
  const parts = await partsOf(await readGltf(bytes));
  // The car's own wheels turn and steer, so they take the place of the model's.
  const body = merge(parts.filter((part) => !part.isWheel));
  if (body.colours.length === 0) throw new InputError("This model has no body to draw.");
  const spans = [0, 1, 2].map((axis) => spanOf(coordinates(parts, axis)));
  // glTF asks that a model face +Z, but many a car lies along X.
  const isTurned = spans[0].size > spans[2].size;
  const axes = isTurned ? [2, 1, 0] : [0, 1, 2];
  const length = spans[axes[2]];
  if (spans.some(({ size }) => size <= THINNEST * length.size))
    throw new InputError("This model is flat, so it can't be a car's body.");
  const positions = body.positions.map((_, i) => {
    const axis = axes[i % 3];
    const share = (body.positions[i - (i % 3) + axis] - spans[axis].from) / spans[axis].size;
    return isTurned && i % 3 === 0 ? 1 - share : share;
  });
  const near = await simplify(body, MOST_TRIANGLES.near);
  const distant = await simplify(body, MOST_TRIANGLES.distant);
  if (distant.colours.length === 0) throw new InputError("This model is in too many small pieces to simplify.");
  const wheels = parts.filter((part) => part.isWheel);
  return packModel({
    near: { ...near, positions },
    distant: { ...distant, positions },
    axles: axlesOf(wheels, axes[2], length),
  });
}

/** Turns a .glb, or a .gltf with everything in it, into a car file's `model`. Rejects with an `InputError`. */
export async function packGltf(bytes: Uint8Array): Promise<string> {
  try {
    return await pack(bytes);
  } catch (cause) {
    // The reader trusts a file's numbers, and trips over wrong ones in many ways.
    throw cause instanceof InputError ? cause : new InputError(DAMAGED, { cause });
  }
}
