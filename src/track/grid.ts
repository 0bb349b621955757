import { clamp } from "../math/scalar.ts";
import { Vector } from "../math/vector.ts";
import { surfacePoint } from "./coordinates.ts";
import { valueAt } from "./road-axis.ts";
import type { CentreLine, Obstacle } from "./types.ts";

/** A place for a car's origin: metres along the road, over all laps (so negative on a circuit's grid), and right of it. */
export interface Slot {
  readonly distance: number;
  readonly offset: number;
}

/** A slot that a car may take askew and under way. */
export interface Start extends Slot {
  /** Radians right of the road. */
  readonly heading?: number;
  /** m/s along the nose. */
  readonly speed?: number;
}

/** Metres: the longest car for which the distances below are meant. They grow with a longer one. */
export const USUAL_LENGTH = 4.6;
/** Metres from the line to the car on pole. */
const POLE = 5;
/** Metres between one slot and the next, which lies on the other side. */
const STAGGER = 5;
/** Metres between cars in single file, on a road too narrow for two. */
const FILE_SPACING = 8;
const TWO_ABREAST = 6;
/** Metres from the middle of the road to each column, where there is room. */
const COLUMN = 2.6;
/** Metres round a car's origin that must be free of obstacles, whichever way the road runs. */
export const CLEARANCE = 2.6;
/** Metres left between the back of the grid and the line, so that the leader has somewhere to go. */
const LEAD_ROOM = 30;
/** Metres short of the end of a stage's road at which a car should be standing. */
const END_ROOM = 14;

/** Metres along a stage's road to where a car that has finished stops. */
export function stoppingPlace({ finish, length }: CentreLine): number {
  return Math.max(finish, length - END_ROOM);
}

/** Whether a car could stand at a place without touching an obstacle. */
export function isClearOf(
  obstacles: readonly Obstacle[],
  line: CentreLine,
  slot: Slot,
  clearance = CLEARANCE,
): boolean {
  const { x, y, z } = surfacePoint(line, slot.distance, slot.offset, new Vector());
  return obstacles.every(
    (box) =>
      Math.abs(x - box.x) > box.size[0] / 2 + clearance ||
      Math.abs(z - box.z) > box.size[2] / 2 + clearance ||
      y > box.y + box.size[1] + 0.5 ||
      y < box.y - 2,
  );
}

/** The first `count` slots of the starting grid, pole first; fewer if the track has no room for more. */
export function gridSlots(
  line: CentreLine,
  obstacles: readonly Obstacle[],
  count: number,
  carLength = USUAL_LENGTH,
): Slot[] {
  const extra = Math.max(0, carLength - USUAL_LENGTH);
  const slots: Slot[] = [];
  let side = -1;
  const back = line.closed ? LEAD_ROOM - line.length : carLength;
  for (let distance = line.start - POLE - extra / 2; slots.length < count && distance > back; side = -side) {
    const left = valueAt(line, line.left, distance);
    const right = valueAt(line, line.right, distance);
    const column = left + right < TWO_ABREAST ? 0 : Math.min(COLUMN, (left + right) / 4);
    const slot = { distance, offset: (right - left) / 2 + side * column };
    if (isClearOf(obstacles, line, slot, CLEARANCE + extra / 2)) slots.push(slot);
    // The inside of a bend is shorter than the centre line.
    const squeeze = clamp(
      1 - Math.abs(valueAt(line, line.curvature, distance)) * (Math.abs(slot.offset) + column),
      0.4,
      1,
    );
    distance -= (column === 0 ? FILE_SPACING + extra : STAGGER + extra / 2) / squeeze;
  }
  return slots;
}
