import { clamp } from "../../math/scalar.ts";
import { Vector } from "../../math/vector.ts";
import { follow, surfacePoint, TrackPlace } from "../../track/coordinates.ts";
import { indexAt, sampleAt, valueAt } from "../../track/road-axis.ts";
import type { CentreLine } from "../../track/types.ts";
import { wallAlong, wallAt } from "../world/cross-section.ts";
import { timingLines } from "../world/roadway.ts";
import { GANTRY_CLEARANCE } from "../world/signs.ts";

/** Metres that a camera keeps from the barriers and from the road. */
const WALL_MARGIN = 0.7;
const FLOOR = 0.6;
/** Metres above the road, under a bridge. */
const UNDER_BRIDGE = 3.6;
/** Metres by which the ceiling rises for each metre away from what is overhead. */
const CEILING_SLOPE = 0.35;
const OPEN_SKY = 500;
/** Metres that a camera rises for each metre by which a barrier pushes it in, so that it looks over the car. */
const CLIMB = 0.4;

function ceilings(line: CentreLine): Float64Array {
  const { count, spacing, x, y, z } = line;
  const ceiling = new Float64Array(count).fill(OPEN_SKY);
  for (const gantry of timingLines(line)) ceiling[indexAt(line, gantry)] = GANTRY_CLEARANCE - 1.8;
  const widest = (i: number): number => Math.max(wallAt(line, i, -1), wallAt(line, i, 1));
  for (let deck = 0; deck < count; deck += Math.ceil(6 / spacing)) {
    if (!line.bridge[deck]) continue;
    for (let i = 0; i < count; i++) {
      if (y[i] > y[deck] - UNDER_BRIDGE) continue;
      const reach = widest(deck) + widest(i);
      if ((x[i] - x[deck]) ** 2 + (z[i] - z[deck]) ** 2 < reach * reach) ceiling[i] = UNDER_BRIDGE;
    }
  }
  const slope = (from: number, to: number): void => {
    const at = sampleAt(line, to);
    ceiling[at] = Math.min(ceiling[at], ceiling[sampleAt(line, from)] + CEILING_SLOPE * spacing);
  };
  // Twice round each way, so that the slopes carry over the start line.
  for (let step = 1; step < 2 * count; step++) {
    slope(step - 1, step);
    slope(count - step, count - step - 1);
  }
  return ceiling;
}

/** Where a camera may be: between the barriers, where nothing stands, and under any bridge. */
export class CameraBounds {
  private readonly ceiling: Float64Array;
  private readonly place = new TrackPlace();
  private readonly ground = new Vector();

  constructor(readonly line: CentreLine) {
    this.ceiling = ceilings(line);
  }

  /** Moves a point within bounds, near a distance along the track. `flying` lets it go over bridges. */
  confine(point: Vector, near: number, flying = false): void {
    const { line, place, ground } = this;
    this.find(point, near);
    const { distance } = place;
    const offset = clamp(
      place.offset,
      WALL_MARGIN - wallAlong(line, distance, -1),
      wallAlong(line, distance, 1) - WALL_MARGIN,
    );
    const pushed = offset - place.offset;
    surfacePoint(line, distance, offset, ground);
    const height = Math.max(FLOOR, point.y - ground.y + CLIMB * Math.abs(pushed));
    point.x += pushed * valueAt(line, line.dirZ, distance);
    point.z -= pushed * valueAt(line, line.dirX, distance);
    point.y = ground.y + (flying ? height : Math.min(height, valueAt(line, this.ceiling, distance)));
  }

  /** Whether a line of sight may pass through a point: above the road, and at most `slack` metres past a barrier. */
  isOpen(point: Vector, near: number, slack: number): boolean {
    const { line, place } = this;
    this.find(point, near);
    const height = point.y - surfacePoint(line, place.distance, place.offset, this.ground).y;
    return height > 0.3 && Math.abs(place.offset) < wallAlong(line, place.distance, place.offset) + slack;
  }

  private find(point: Vector, near: number): void {
    this.place.index = indexAt(this.line, near);
    follow(this.line, point, this.place);
  }
}
