import type { CarShape } from "../car/types.ts";
import { distance, Vector } from "../math/vector.ts";
import { surfacePoint } from "../track/coordinates.ts";
import { CLEARANCE, isClearOf, type Slot, USUAL_LENGTH } from "../track/grid.ts";
import { gapAlong, valueAt } from "../track/road-axis.ts";
import type { CentreLine, Obstacle } from "../track/types.ts";
import type { Entry } from "./entry.ts";

/** Metres between the places tried, going back down the road. */
const SEARCH_STEP = 3;
/** Metres of air: to the road's edge at the outermost place tried, between two cars, and within which they share a lane. */
const AIR = { edge: 0.67, ends: 1.2, lane: 0.94 } as const;
/** Metres of free lane that a car needs in order to pull away and steer round what stopped it. */
const RUN_UP = 18;
/** Seconds of warning that a car coming down the same lane should get. */
const WARNING = 3;
/** The same for any other lane, since cars sweep across the road. */
const ANY_LANE_WARNING = 1.5;
/** What each fault costs, in metres of going back. Steep banking is joined from the top, since a slow car slides down it. */
const COST = { blocked: 60, traffic: 80, perMetreAside: 0.3, perMetreDown: 0.6 } as const;

function costOf(
  slot: Slot,
  own: CarShape,
  line: CentreLine,
  obstacles: readonly Obstacle[],
  others: readonly Entry[],
): number {
  const point = surfacePoint(line, slot.distance, slot.offset, new Vector());
  if (!isClearOf(obstacles, line, slot, CLEARANCE + Math.max(0, own.length - USUAL_LENGTH) / 2)) return Infinity;
  let blocked = false;
  let traffic = 0;
  for (let ahead = 2; ahead <= RUN_UP; ahead += 2) {
    blocked ||= !isClearOf(
      obstacles,
      line,
      { distance: slot.distance + ahead, offset: slot.offset },
      (own.width + AIR.lane) / 2,
    );
  }
  for (const { vehicle, trackPosition } of others) {
    const { place } = trackPosition;
    const { length, width } = vehicle.facts;
    if (distance(point, vehicle.body.position) < (own.length + length) / 2 + AIR.ends) return Infinity;
    const sharesLane = Math.abs(place.offset - slot.offset) <= (own.width + width) / 2 + AIR.lane;
    const ahead = gapAlong(line, slot.distance, place.distance);
    if (ahead > 0) blocked ||= sharesLane && ahead < RUN_UP && vehicle.speed < 2;
    else if (-ahead < vehicle.speed * (sharesLane ? WARNING : ANY_LANE_WARNING)) traffic++;
  }
  return (blocked ? COST.blocked : 0) + traffic * COST.traffic;
}

/** Where to put a car back: never farther along, clear of everything, with room ahead and out of the traffic's way. */
export function findSafeSlot(
  line: CentreLine,
  obstacles: readonly Obstacle[],
  car: Entry,
  entries: readonly Entry[],
): Slot {
  const others = entries.filter((other) => other !== car && other.onTrack);
  const from = line.start + car.trackPosition.progress;
  // A stage's road begins at a barrier.
  const first = line.closed ? -Infinity : car.vehicle.facts.length;
  let best: Slot = { distance: Math.max(first, from - 1), offset: 0 };
  let least = Infinity;
  // Starting a metre back keeps a car that is on the line from being carried over it by rounding.
  for (let back = 1; back < Math.min(least, line.length, from - first); back += SEARCH_STEP) {
    const along = from - back;
    const left = valueAt(line, line.left, along);
    const right = valueAt(line, line.right, along);
    const camber = valueAt(line, line.camber, along);
    const reach = Math.max(0, (left + right) / 2 - car.vehicle.facts.width / 2 - AIR.edge);
    for (const across of [-1, -0.5, 0, 0.5, 1]) {
      const slot = { distance: along, offset: (right - left) / 2 + across * reach };
      const down = (Math.abs(camber) + across * camber) * reach;
      const aside = Math.abs(across * reach) * COST.perMetreAside + down * COST.perMetreDown;
      const cost = back + aside + costOf(slot, car.vehicle.facts, line, obstacles, others);
      if (cost < least) [best, least] = [slot, cost];
    }
  }
  return best;
}
