import { hypot } from "../../math/scalar.ts";
import { largest } from "../../math/statistics.ts";
import { samplesAhead } from "../road-axis.ts";
import type { CentreLine } from "../types.ts";
import { type Notes, placeOf } from "./notes.ts";
import { series } from "./series.ts";

/** Metres kept clear between the barriers of two parts of the track. */
export const BARRIER_GAP = 1;
/** Metres between two centre lines, under which they count as meeting. */
export const CLOSEST_PASS = 6;
/** Two samples are different parts of the track once the road between them is this much longer than the direct way. */
const DETOUR = 1.2;
/** How many times the road may run through one place. It bounds the cost of a scribble. */
const MOST_PASSES = 24;

export function planDistance(line: CentreLine, i: number, j: number): number {
  return hypot(line.x[i] - line.x[j], line.z[i] - line.z[j]);
}

/** Metres by road between two samples, the shorter way round. */
export function roadDistance(line: CentreLine, i: number, j: number): number {
  return Math.min(samplesAhead(line, i, j), samplesAhead(line, j, i)) * line.spacing;
}

/** Metres from a sample to its farther barrier. */
export function reachOf(line: CentreLine, i: number): number {
  return Math.max(line.left[i] + line.runoffLeft[i], line.right[i] + line.runoffRight[i]);
}

/** Finds the samples of other parts of the track whose run-off may touch a sample's own. */
export class Neighbours {
  private readonly line: CentreLine;
  private readonly reach: Float64Array;
  private readonly cellSize: number;
  private readonly cells = new Map<number, number[]>();

  constructor(line: CentreLine, notes: Notes) {
    this.line = line;
    this.reach = series(line.count, (i) => reachOf(line, i));
    this.cellSize = 2 * largest(this.reach) + BARRIER_GAP;
    for (let i = 0; i < line.count; i++) {
      const key = this.cellOf(i, 0, 0);
      const cell = this.cells.get(key) ?? [];
      this.cells.set(key, cell);
      if (cell.push(i) * line.spacing > MOST_PASSES * this.cellSize) {
        notes.refuse(placeOf(line, i), "the road runs over itself too many times", "a track is a single lap");
      }
    }
  }

  touches(i: number, j: number): boolean {
    const distance = planDistance(this.line, i, j);
    return distance < this.reach[i] + this.reach[j] + BARRIER_GAP && roadDistance(this.line, i, j) > DETOUR * distance;
  }

  /** Visits each touching pair twice, once in each order. */
  forEachPair(visit: (i: number, j: number) => void): void {
    for (let i = 0; i < this.line.count; i++) {
      for (let cell = 0; cell < 9; cell++) {
        const samples = this.cells.get(this.cellOf(i, (cell % 3) - 1, Math.floor(cell / 3) - 1));
        if (samples) for (const j of samples) if (this.touches(i, j)) visit(i, j);
      }
    }
  }

  private cellOf(i: number, east: number, north: number): number {
    const column = Math.floor(this.line.x[i] / this.cellSize) + east;
    return column * 0x8000 + Math.floor(this.line.z[i] / this.cellSize) + north;
  }
}

/** Whether two parts come so close that narrowing could not keep both drivable. */
export function collides(line: CentreLine, i: number, j: number): boolean {
  const widths = (line.left[i] + line.right[i] + line.left[j] + line.right[j]) / 2;
  const isClose = planDistance(line, i, j) < Math.min(CLOSEST_PASS, widths + BARRIER_GAP);
  // The two sides of a kart's hairpin are that close, and are one part.
  return isClose && roadDistance(line, i, j) > 2 * CLOSEST_PASS;
}
