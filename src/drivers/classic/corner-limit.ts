import { gapAlong } from "../../track/road-axis.ts";
import type { RouteNode } from "../../track/route.ts";
import type { Situation } from "./situation.ts";

/** Metres ahead past which no corner matters. */
const HORIZON = 2000;
/** Radians of bearing above which the car is still turning out of the last corner. */
const STILL_TURNING = 0.35;

/** The aim as the corner limit needs it. */
interface Aim {
  readonly bearing: number;
  readonly shift: number;
  readonly isDetouring: boolean;
}

/** The speed that the waypoints allow: 8 r km/h in a sphere of r metres. */
export class CornerLimit {
  /** m/s; infinite if none applies. */
  speed = Infinity;
  /** The waypoint that sets it, and the limit there. */
  node: RouteNode | undefined = undefined;
  speedThere = Infinity;
  /** Whether the car is on its way to that waypoint, and not yet held by it. */
  isFalling = false;
  /** The visit on which the nose has met the sphere being chased. */
  private metOn = -1;

  /** `extraReach` is the metres by which it brakes sooner. */
  update(now: Situation, aim: Aim, extraReach: number): void {
    const { target, visit } = now.navigator;
    this.speed = this.speedThere = Infinity;
    this.isFalling = false;
    if (!now.settings.cornerBraking) return;
    if (!target.isChained && this.metOn !== visit && meetsTarget(now, aim, extraReach)) this.metOn = visit;
    this.holdCorners(now, aim);
    this.brakeForCorners(now, extraReach);
  }

  /** The limit some metres on, for a car that slows by `braking` m/s². */
  speedAhead(metres: number, braking: number): number {
    const lost = this.isFalling ? 2 * braking * Math.max(0, metres) : 0;
    return Math.sqrt(Math.max(this.isFalling ? this.speedThere * this.speedThere : 0, this.speed * this.speed - lost));
  }

  /** A sphere that has been met or reached holds its limit until its corner is passed. */
  private holdCorners(now: Situation, aim: Aim): void {
    const { passed, target, visit } = now.navigator;
    let least = this.metOn === visit ? target : undefined;
    for (let node = passed.next; node !== target; node = node.next) {
      if (!node.isChained && (!least || node.radius < least.radius)) least = node;
    }
    if (Math.abs(aim.bearing) > STILL_TURNING && (!least || passed.radius < least.radius)) least = passed;
    if (!least) return;
    this.node = least;
    this.speed = this.speedThere = now.speedIn(least);
  }

  /** For spheres along a curve, and for a small one that a large one hides until too late. */
  private brakeForCorners(now: Situation, extraReach: number): void {
    const { navigator, me } = now;
    const { passed, target, route } = navigator;
    let isBeyondTarget = false;
    let node = passed.next;
    let ahead = Math.max(0, gapAlong(route.road, me.distance, passed.distance) + passed.length);
    /** The metres so far, each weighted by its grip. */
    let gripped = ahead * now.gripAfter(passed);
    for (let left = route.nodes.length; left > 0 && ahead < HORIZON; left--) {
      const braking = ahead > 0 ? (now.braking * gripped) / (now.grip * ahead) : now.braking;
      if (node === target && !node.isChained) ahead = navigator.toWaypoint;
      const room = Math.max(0, ahead - extraReach - (node.isChained ? 0 : node.radius));
      const there = now.speedIn(node);
      let here = Math.sqrt(there * there + 2 * braking * room);
      // Along a curve a step at each sphere would pump the brakes, so the limit glides from centre to centre.
      const share = Math.min(1, ahead / passed.length);
      if (node === passed.next) here = Math.min(here, there + (now.speedIn(passed) - there) * share);
      if ((node.isChained || isBeyondTarget) && here < this.speed) {
        this.speed = here;
        this.speedThere = there;
        this.node = node;
        this.isFalling = here > there;
      }
      if (node.isChained && 2 * braking * room > this.speed * this.speed) break;
      isBeyondTarget ||= node === target;
      gripped = (ahead * braking * now.grip) / now.braking + node.length * now.gripAfter(node);
      ahead += node.length;
      node = node.next;
    }
  }
}

/** Whether the centre ray, at rest, meets the sphere within the distance that the car needs to slow to its speed. */
function meetsTarget(now: Situation, aim: Aim, extraReach: number): boolean {
  const { senses, navigator, braking } = now;
  const { forward, position, speed } = senses;
  const { target } = navigator;
  const limit = now.speedIn(target);
  const reach = Math.max(0, speed * speed - limit * limit) / (2 * braking) + extraReach;
  // In plan, so that a crest can't hide a corner, and about the aim, so that a detour can't.
  const x = target.x + target.tangent.z * aim.shift - position.x;
  const z = target.z - target.tangent.x * aim.shift - position.z;
  const scale = 1 / Math.sqrt(forward.x * forward.x + forward.z * forward.z);
  const ahead = (x * forward.x + z * forward.z) * scale;
  const aside = (x * forward.z - z * forward.x) * scale;
  const inside = target.radius * target.radius - aside * aside;
  // A car that is going round something may not point at the sphere until too late.
  if (inside < 0) return aim.isDetouring && Math.sqrt(x * x + z * z) - target.radius <= reach;
  return ahead > 0 && ahead - Math.sqrt(inside) <= reach;
}
