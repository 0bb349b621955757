import type { Vector } from "../../math/vector.ts";
import { valueAt } from "../../track/coordinates.ts";
import type { CentreLine } from "../../track/types.ts";
import type { Point } from "../shapes/shape.ts";
import { cellKey } from "./noise.ts";

/** Left and right, as the sign of an offset. */
export const SIDES = [-1, 1] as const;

/** Metres: the side of a cell in the index of samples. */
const CELL = 24;

/** Metres from the centre line to the road's edge at a sample. */
export function edgeAt(line: CentreLine, index: number, side: number): number {
  return side < 0 ? line.left[index] : line.right[index];
}

/** Metres from the centre line to the barrier at a sample. */
export function wallAt(line: CentreLine, index: number, side: number): number {
  return side < 0 ? line.left[index] + line.runoffLeft[index] : line.right[index] + line.runoffRight[index];
}

/** The same at any distance, for things that move. */
export function wallAlong(line: CentreLine, distance: number, side: number): number {
  return side < 0
    ? valueAt(line, line.left, distance) + valueAt(line, line.runoffLeft, distance)
    : valueAt(line, line.right, distance) + valueAt(line, line.runoffRight, distance);
}

/** A point of the road's plane at a sample, raised by `lift`. */
export function pointAt(line: CentreLine, index: number, offset: number, lift = 0): Point {
  return [
    line.x[index] + offset * line.dirZ[index],
    line.y[index] - offset * line.camber[index] + lift,
    line.z[index] - offset * line.dirX[index],
  ];
}

/** Writes the road's upward normal at a sample into `out`, scaled so that its y is 1. */
export function surfaceNormal({ dirX, dirZ, grade, camber }: CentreLine, i: number, out: Vector): Vector {
  return out.set(camber[i] * dirZ[i] - grade[i] * dirX[i], 1, -camber[i] * dirX[i] - grade[i] * dirZ[i]);
}

/** A point `out` metres beyond a barrier's face, and `lift` above its foot. */
export function besideWall(line: CentreLine, index: number, side: number, out: number, lift = 0): Point {
  const [x, y, z] = pointAt(line, index, side * wallAt(line, index, side), lift);
  return [x + side * out * line.dirZ[index], y, z - side * out * line.dirX[index]];
}

/** The ground between the two barriers, in plan, indexed so that asking about a point costs the same on any track. */
export class Corridor {
  private readonly cells = new Map<number, number[]>();

  constructor(readonly line: CentreLine) {
    for (let i = 0; i < line.count; i++) {
      const left = wallAt(line, i, -1);
      const width = left + wallAt(line, i, 1);
      const steps = Math.ceil(width / 4);
      for (let step = 0; step <= steps; step++) {
        const [x, , z] = pointAt(line, i, (width * step) / steps - left);
        const key = cellKey(Math.floor(x / CELL), Math.floor(z / CELL));
        const samples = this.cells.get(key);
        if (!samples) this.cells.set(key, [i]);
        else if (samples.at(-1) !== i) samples.push(i);
      }
    }
  }

  /**
   * Metres from a point to the nearest ground between the barriers: 0 on it, and `range` if none is nearer.
   * Only the parts of the track below `under` count.
   */
  clearance(x: number, z: number, range: number, under = Infinity): number {
    const { line } = this;
    const reach = range + 2 + line.spacing;
    let least = range * range;
    for (let column = Math.floor((x - reach) / CELL); column * CELL <= x + reach; column++) {
      for (let row = Math.floor((z - reach) / CELL); row * CELL <= z + reach; row++) {
        const samples = this.cells.get(cellKey(column, row));
        if (!samples) continue;
        for (const i of samples) {
          if (line.y[i] >= under) continue;
          const dx = x - line.x[i];
          const dz = z - line.z[i];
          const offset = dx * line.dirZ[i] - dz * line.dirX[i];
          const across = Math.max(0, Math.abs(offset) - wallAt(line, i, offset));
          // A sample stands for a wedge of road, which widens toward the outside of a bend.
          const half = (line.spacing / 2) * Math.min(4, Math.max(1, 1 - offset * line.curvature[i]));
          const along = Math.max(0, Math.abs(dx * line.dirX[i] + dz * line.dirZ[i]) - half);
          least = Math.min(least, across * across + along * along);
        }
      }
    }
    return Math.sqrt(least);
  }

  /** Whether nothing between the barriers comes within a distance of a point. */
  isClear(x: number, z: number, distance: number, under = Infinity): boolean {
    return this.clearance(x, z, distance + 1, under) >= distance;
  }
}
