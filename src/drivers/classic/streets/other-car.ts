// What can be told of another car from where it is and how it moves.
import { hypot } from "../../../math/scalar.ts";
import { indexAt } from "../../../track/road-axis.ts";
import type { Rival, Senses } from "../../driver.ts";
import type { Situation } from "../situation.ts";
import type { Meeting } from "./path-ahead.ts";
import { SAME_WAY } from "./traffic.ts";

/** m/s below which a car is standing. */
export const STANDING = 0.3;
/** Metres of a route, behind a car and ahead, on which another is following it or leading; and the most aside. */
const ON_ROUTE = { behind: 120, ahead: 60, aside: 3 } as const;
/** The same for a car that is racing it, and may have run wide, with the cosine of the angle by which it may point off. */
const ON_CIRCUIT = { reach: 240, aside: 25, cosine: 0.3 } as const;
/** Metres between the places on a route that are tried. */
const MOST_STEP = 10;
/** m/s² with which any car is taken to speed up. */
const PULLING_AWAY = 3;
/** Metres from the middle of a crossing within which a car is in it. */
const IN_CROSSING = 3.7;
/** The cosine beyond which a car is oncoming, and the seconds to spare that are wanted before turning across one. */
const ONCOMING = -0.85;
const SPARE = 1.5;

/** The cosine of the angle between two cars' noses, in plan. */
export const alignment = ({ forward: a }: Rival, { forward: b }: Rival): number => a.x * b.x + a.z * b.z;

/** Metres by which `other` is ahead of a car, and to its right. */
export const aheadOf = ({ position, forward }: Rival, other: Rival): number =>
  (other.position.x - position.x) * forward.x + (other.position.z - position.z) * forward.z;
export const rightOf = ({ position, forward }: Rival, other: Rival): number =>
  (other.position.x - position.x) * forward.z - (other.position.z - position.z) * forward.x;

/** Seconds in which a car could cover some metres. */
function timeFor(metres: number, { speed }: Rival): number {
  const from = Math.max(0, speed);
  return (Math.sqrt(from * from + 2 * PULLING_AWAY * Math.max(0, metres)) - from) / PULLING_AWAY;
}

/** Whether a car crosses before another. Where both go straight on, the other comes to the opposite answer. */
export function goesFirst(own: Senses, other: Rival, { toExit, itsWay }: Meeting): boolean {
  const sine = own.forward.x * other.forward.z - own.forward.z * other.forward.x;
  const [myWay, theirs] = [-rightOf(other, own) / sine, rightOf(own, other) / sine];
  const isTurning = alignment(own, other) < ONCOMING || !(myWay > 0 && theirs > 0);
  if (isTurning) return timeFor(toExit, own) + SPARE < timeFor(itsWay, other);
  const lead = timeFor(theirs - IN_CROSSING, other) - timeFor(myWay - IN_CROSSING, own) || theirs - myWay;
  return lead === 0 ? own.index < other.index : lead > 0;
}

/** Whether a car has a standing one in its way within some metres. */
export function isHeldUp(car: Rival, metres: number, others: readonly Rival[]): boolean {
  for (const other of others) {
    const ahead = aheadOf(car, other);
    const isInLine = Math.abs(rightOf(car, other)) < car.width / 2 && ahead > 0 && ahead < metres;
    if (isInLine && other.speed < STANDING && alignment(car, other) > SAME_WAY) return true;
  }
  return false;
}

/** Whether a car is within `aside` metres of a stretch of this one's route, at an angle to it within that of `cosine`. */
function isAlong(car: Rival, now: Situation, behind: number, ahead: number, aside: number, cosine: number): boolean {
  const { position, forward } = car;
  const { road } = now.surroundings;
  for (let along = -behind; along < ahead; along += Math.min(aside, MOST_STEP)) {
    const i = indexAt(road, now.me.distance + along);
    const isThere = hypot(road.x[i] - position.x, road.z[i] - position.z) < aside;
    if (isThere && road.dirX[i] * forward.x + road.dirZ[i] * forward.z > cosine) return true;
  }
  return false;
}

/** Whether a car is following this one, or leading it within `reach` metres, so that the line of its nose means nothing. */
export function sharesRoute(car: Rival, now: Situation, reach: number): boolean {
  return isAlong(car, now, ON_ROUTE.behind, Math.max(ON_ROUTE.ahead, reach), ON_ROUTE.aside, SAME_WAY);
}

/** Whether a car might be racing this one: anywhere round its loop, and on any line. */
export function sharesCircuit(car: Rival, now: Situation): boolean {
  const { closed, length } = now.surroundings.road;
  const reach = closed ? length / 2 : ON_CIRCUIT.reach;
  return isAlong(car, now, reach, reach, ON_CIRCUIT.aside, ON_CIRCUIT.cosine);
}
