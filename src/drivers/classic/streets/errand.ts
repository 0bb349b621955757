import { hypot } from "../../../math/scalar.ts";
import { distance, type Vec3 } from "../../../math/vector.ts";
import { gapAlong, samplesAhead } from "../../../track/road-axis.ts";
import { alongLeg, buildRoute, type Route } from "../../../track/route.ts";
import type { Senses } from "../../driver.ts";
import { stoppingSpeed } from "../../footwork.ts";
import type { Situation } from "../situation.ts";
import { type ClassicWaypoint, checkPlace, checkWaypoints, routeThrough } from "../waypoints.ts";
import { type ChaseTarget, Trail } from "./trail.ts";

/** Metres from a stop at which it has arrived, and the share of the way there that it counts on to stop. */
const ARRIVED = 0.5;
const STOPPING_ROOM = 0.7;
/** m/s² with which it draws up at a place, as a driver in a street would. */
const GENTLY = 4;
/** Metres short of a place to stop at from which it queues: room to draw up behind ten cars. */
const NO_PASSING = 150;
/** Metres from a new open route beyond which it first drives to the route's start. */
const OFF_ROUTE = 10;
/** Metres farther from a place than its nearest pass, within which an earlier pass of the route will do. */
const SAME_PASS = 1;
/** Metres that it keeps between its nose and the middle of what it chases, and the seconds between routes to it. */
const CHASE = { gap: 4.5, every: 0.25 } as const;

function isNear(waypoints: readonly ClassicWaypoint[], position: Readonly<Vec3>): boolean {
  // The nodes at both ends only run on from the route.
  const legs = buildRoute(waypoints, false)?.nodes.slice(1, -2) ?? [];
  return legs.some((node) => {
    const along = alongLeg(node, position);
    return hypot(node.x + along * node.leg.x - position.x, node.z + along * node.leg.z - position.z) < OFF_ROUTE;
  });
}

/** Metres along the route to where it next passes a place; infinite if it has passed for good. */
function metresTo(place: Readonly<Vec3>, { navigator: { route }, me }: Situation): number {
  const { road } = route;
  const misses = road.x.map((x, i) => distance({ x, y: road.y[i], z: road.z[i] }, place));
  const nearest = misses.reduce((least, miss) => Math.min(least, miss));
  let metres = Infinity;
  misses.forEach((miss, i) => {
    if (miss > hypot(nearest + SAME_PASS, road.spacing / 2)) return;
    const beyond = (place.x - road.x[i]) * road.dirX[i] + (place.z - road.z[i]) * road.dirZ[i];
    metres = Math.min(metres, (samplesAhead(road, me.index, i) - me.fraction) * road.spacing + beyond);
  });
  return metres;
}

/** Where the driver has been told to go, and to stop. */
export class Errand {
  /** m/s from which it can still stop where it must, and the reason. */
  speed = Infinity;
  rule: "end" | "stop" | "chase" = "end";
  /** Metres from its nose to the place to stop at. */
  toStop = Infinity;
  /** Whether it is at a stop, or all but. */
  hasArrived = false;
  trail: Trail | undefined = undefined;
  /** The route that it was last given, which a chase only interrupts. */
  private given: { readonly waypoints: readonly ClassicWaypoint[]; readonly closed: boolean };
  private isNew = false;
  private stopPlace: Vec3 | undefined = undefined;
  private isPlaced = false;
  private lastDistance = 0;
  private untilRoute = 0;
  private reachesTarget = true;

  constructor({ waypoints, road }: Route) {
    this.given = { waypoints, closed: road.closed };
  }

  setRoute(waypoints: readonly ClassicWaypoint[], closed = this.given.closed): void {
    const isOnePlace = closed === false && waypoints?.length === 1;
    this.given = {
      waypoints: isOnePlace ? checkWaypoints(waypoints) : routeThrough(waypoints, closed).waypoints,
      closed,
    };
    this.isNew = true;
    this.trail = undefined;
  }

  stopAt(place: Readonly<Vec3> | undefined): void {
    const [known, wanted] = [this.stopPlace, place && checkPlace(place, "stopAt's place")];
    this.isPlaced &&= known?.x === wanted?.x && known?.y === wanted?.y && known?.z === wanted?.z;
    this.stopPlace = wanted;
  }

  chase(target: ChaseTarget | undefined): void {
    if (target === this.trail?.target) return;
    if (target) checkPlace(target.position, "chase's target.position");
    this.trail = target && new Trail(target);
    this.isNew = !target;
    this.untilRoute = 0;
  }

  /** The route to take up on this tick, if there is a new one. */
  nextRoute(senses: Senses): Route | undefined {
    const route = this.trail ? this.routeAlong(this.trail, senses) : this.isNew ? this.givenFrom(senses) : undefined;
    this.isNew = false;
    this.isPlaced &&= !route;
    return route;
  }

  /** The navigator is up to date. */
  update(now: Situation): void {
    const { senses, navigator } = now;
    const { trail } = this;
    const toEnd = navigator.toEnd - (trail ? CHASE.gap + senses.length / 2 : 0);
    const atEnd = trail ? (this.reachesTarget ? trail.speed : Infinity) : 0;
    // A target has moved on since the route to it was laid.
    const room = STOPPING_ROOM * toEnd + (trail ? trail.speed * (CHASE.every - this.untilRoute) : 0);
    this.speed = toEnd < ARRIVED && atEnd < ARRIVED ? 0 : stoppingSpeed(senses, room);
    if (atEnd >= ARRIVED) this.speed = Math.max(0, hypot(this.speed, atEnd) + Math.min(0, room));
    this.rule = trail ? "chase" : "end";
    this.measureStop(now);
    this.hasArrived = Math.min(toEnd, this.toStop) <= 2 * ARRIVED;
    const gently = Math.min(Math.sqrt(2 * GENTLY * this.toStop), stoppingSpeed(senses, STOPPING_ROOM * this.toStop));
    const atStop = this.toStop < ARRIVED ? 0 : gently;
    if (atStop < this.speed) [this.speed, this.rule] = [atStop, "stop"];
  }

  private measureStop(now: Situation): void {
    const { navigator, me, senses } = now;
    if (!this.stopPlace) this.toStop = Infinity;
    else if (this.isPlaced && !navigator.jumped)
      this.toStop -= gapAlong(navigator.route.road, this.lastDistance, me.distance);
    else this.toStop = metresTo(this.stopPlace, now) - senses.length / 2;
    // A car that could not stop until it was wholly past carries on.
    this.isPlaced = this.stopPlace !== undefined && this.toStop > -senses.length;
    this.lastDistance = me.distance;
    if (this.stopPlace && this.toStop < NO_PASSING) now.traffic.queueAt(this.stopPlace, senses);
  }

  private givenFrom({ position }: Senses): Route | undefined {
    const { waypoints, closed } = this.given;
    if (closed || isNear(waypoints, position)) return buildRoute(waypoints, closed);
    const { x, y, z } = position;
    const [first] = waypoints;
    // A car that is at its one waypoint already needs somewhere to have come from.
    const from = hypot(first.x - x, first.z - z) > ARRIVED ? { x, y, z } : { x, y, z: z - 2 * ARRIVED };
    return buildRoute([{ ...first, ...from }, ...waypoints], false);
  }

  private routeAlong(trail: Trail, senses: Senses): Route | undefined {
    trail.update(senses);
    this.untilRoute -= senses.dt;
    if (this.untilRoute > 0) return undefined;
    this.untilRoute = CHASE.every;
    const { waypoints, isWhole } = trail.waypointsFrom(senses);
    this.reachesTarget = isWhole;
    return buildRoute(waypoints, false);
  }
}
