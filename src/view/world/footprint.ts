import type { CentreLine } from "../../track/types.ts";
import { pointAt, wallAt } from "./cross-section.ts";
import { cellKey } from "./noise.ts";

/** Metres: the side of a cell in the index of samples. */
const CELL = 24;

/** The ground between the two barriers, in plan, indexed so that asking about a point costs the same on any track. */
export class TrackFootprint {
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
