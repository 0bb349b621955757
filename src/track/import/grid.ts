import type { TrackPoint } from "../types.ts";
import { distance } from "./line.ts";

/** A point with the unit direction of travel through it. */
export interface Heading {
  readonly x: number;
  readonly z: number;
  readonly dirX: number;
  readonly dirZ: number;
}

export function headingsOf(points: readonly TrackPoint[], closed: boolean): Heading[] {
  return points.map((point, index) => {
    const before = points[index - 1] ?? (closed ? points[points.length - 1] : point);
    const after = points[index + 1] ?? (closed ? points[0] : point);
    const span = distance(before, after) || 1;
    return { x: point.x, z: point.z, dirX: (after.x - before.x) / span, dirZ: (after.z - before.z) / span };
  });
}

/** Where a point lies from another: metres ahead of it, and to its right. */
export function seenFrom(from: Heading, point: TrackPoint): { ahead: number; right: number } {
  const [east, north] = [point.x - from.x, point.z - from.z];
  return { ahead: east * from.dirX + north * from.dirZ, right: east * from.dirZ - north * from.dirX };
}

export function agreement(one: Heading, other: Heading): number {
  return one.dirX * other.dirX + one.dirZ * other.dirZ;
}

/** Keeps a search's cost fixed, however many laps pass through one place. */
const MOST_IN_CELL = 48;

/** Finds the numbers of points that were put near a place. A full cell forgets its oldest. */
export class Grid {
  private readonly cells = new Map<number, number[]>();

  constructor(private readonly reach: number) {}

  add(point: TrackPoint, index: number): void {
    const key = this.keyOf(point.x, point.z);
    const cell = this.cells.get(key);
    if (!cell) this.cells.set(key, [index]);
    else if (cell.push(index) > MOST_IN_CELL) cell.shift();
  }

  /** Visits everything within reach, and some that is further. */
  around({ x, z }: TrackPoint, visit: (index: number) => void): void {
    for (const east of [x - this.reach, x + this.reach]) {
      for (const north of [z - this.reach, z + this.reach]) this.cells.get(this.keyOf(east, north))?.forEach(visit);
    }
  }

  private keyOf(x: number, z: number): number {
    return ((Math.floor(x / this.reach / 2) & 0x7fff) << 15) | (Math.floor(z / this.reach / 2) & 0x7fff);
  }
}
