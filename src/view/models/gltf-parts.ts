import { type Document, type Node, Primitive } from "@gltf-transform/core";
import { InputError } from "../../math/errors.ts";
import { painterOf } from "./gltf-colours.ts";
import type { Triangles } from "./packing.ts";
import { DAMAGED, TOO_LARGE } from "./read-gltf.ts";

const MOST_READ = 1_000_000;
const WHEEL = /wheel|tyre|(?<![a-z])tire/i;
const OTHER_WHEEL = /steer|spare|arch|well|base|house/i;

/** One primitive, placed in its scene and turned into our left-handed axes. */
export interface Part extends Triangles {
  readonly isWheel: boolean;
}

function isWheel(node: Node | null): boolean {
  if (!node) return false;
  return (WHEEL.test(node.getName()) && !OTHER_WHEEL.test(node.getName())) || isWheel(node.getParentNode());
}

/** Three vertices for each triangle. Points and lines have none. */
function indicesOf(primitive: Primitive, vertices: number): Uint32Array {
  const order = primitive.getIndices()?.getArray() ?? Uint32Array.from({ length: vertices }, (_, i) => i);
  const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Uint32Array.from(order.subarray(0, order.length - (order.length % 3)));
  const count = mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, order.length - 2) : 0;
  return Uint32Array.from({ length: 3 * count }, (_, i) =>
    mode === TRIANGLE_FAN && i % 3 === 0 ? order[0] : order[Math.floor(i / 3) + (i % 3)],
  );
}

function positionsOf(node: Node, primitive: Primitive): Float32Array {
  const accessor = primitive.getAttribute("POSITION");
  const matrix = node.getWorldMatrix();
  const positions = new Float32Array(3 * (accessor?.getCount() ?? 0));
  const local = [0, 0, 0];
  for (let at = 0; at < positions.length; at += 3) {
    accessor?.getElement(at / 3, local);
    for (let axis = 0; axis < 3; axis++) {
      positions[at + axis] =
        matrix[axis] * local[0] + matrix[4 + axis] * local[1] + matrix[8 + axis] * local[2] + matrix[12 + axis];
    }
    positions[at] *= -1;
  }
  return positions;
}

/** Everything with triangles in a model's scene. */
export async function partsOf(model: Document): Promise<Part[]> {
  const root = model.getRoot();
  const nodes: Node[] = [];
  (root.getDefaultScene() ?? root.listScenes().at(0))?.traverse((node) => nodes.push(node));
  const parts: Part[] = [];
  let read = 0;
  for (const node of nodes) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const positions = positionsOf(node, primitive);
      const indices = indicesOf(primitive, positions.length / 3);
      read += Math.max(indices.length / 3, positions.length / 9);
      if (read > MOST_READ) throw new InputError(TOO_LARGE);
      if (!positions.every(Number.isFinite) || indices.some((vertex) => 3 * vertex >= positions.length))
        throw new InputError(DAMAGED);
      const paint = await painterOf(primitive);
      const colours = Array.from({ length: indices.length / 3 }, (_, i) =>
        paint([indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]]),
      );
      if (colours.length > 0) parts.push({ positions, indices, colours, isWheel: isWheel(node) });
    }
  }
  return parts;
}
