import type { Senses } from "../driver.ts";
import type { Approach } from "./approach.ts";
import type { Navigator } from "./navigator.ts";
import type { Node } from "./route.ts";
import type { ClassicSettings } from "./settings.ts";

/** Metres ahead past which no corner matters. */
const HORIZON = 600;
/** Radians of bearing above which the car is still turning out of the last corner. */
const STILL_TURNING = 0.35;

/** The speed that the waypoints allow. */
export class CornerLimit {
  /** m/s; infinite if none applies. */
  speed = Infinity;
  /** The waypoint that sets it, and the limit there. */
  node: Node;
  speedThere = Infinity;
  /** Whether the car is on its way to that waypoint, and not yet held by it. */
  isFalling = false;
  private readonly navigator: Navigator;
  private visit = -1;
  private braking = 0;
  /** Whether the centre ray has met the sphere being chased. */
  private hasMet = false;
  /** The waypoint ahead that needs the earliest braking, and the metres from the chased one to where its limit begins. */
  private later: Node;
  private toLater = 0;

  constructor(navigator: Navigator) {
    this.navigator = navigator;
    this.node = this.later = navigator.target;
  }

  update(senses: Senses, settings: ClassicSettings, approach: Approach): void {
    const { target, visit } = this.navigator;
    this.speed = this.speedThere = Infinity;
    this.isFalling = false;
    if (!settings.cornerBraking) return;
    if (visit !== this.visit || approach.braking !== this.braking) {
      this.hasMet &&= visit === this.visit;
      this.visit = visit;
      this.braking = approach.braking;
      this.findLater(settings, approach);
    }
    this.hasMet ||= !target.isChained && this.meetsTarget(senses, settings, approach);
    this.holdCorners(settings, approach);
    this.glide(settings, approach);
    this.brakeForLater(senses, settings, approach);
  }

  /** The centre ray reaches as far as the car needs to slow to the sphere's speed. */
  private meetsTarget({ rays, position, speed }: Senses, settings: ClassicSettings, approach: Approach): boolean {
    const { target } = this.navigator;
    const { direction } = rays[0];
    const limit = settings.cornerSpeed * target.radius;
    const reach = Math.max(0, speed * speed - limit * limit) / (2 * approach.braking) + approach.extraReach;
    // In plan, so that a crest can't hide a corner, and about the aim, so that a detour can't.
    const x = target.x + target.tangent.z * approach.offset - position.x;
    const z = target.z - target.tangent.x * approach.offset - position.z;
    const scale = 1 / Math.sqrt(direction.x * direction.x + direction.z * direction.z);
    const ahead = (x * direction.x + z * direction.z) * scale;
    const aside = (x * direction.z - z * direction.x) * scale;
    const inside = target.radius * target.radius - aside * aside;
    // A car that is going round something may not point at the sphere until too late.
    if (inside < 0) return approach.isDetouring && Math.sqrt(x * x + z * z) - target.radius <= reach;
    return ahead > 0 && ahead - Math.sqrt(inside) <= reach;
  }

  /** A sphere that has been met or reached holds its limit until its corner is passed. */
  private holdCorners(settings: ClassicSettings, approach: Approach): void {
    const { place, target } = this.navigator;
    let least = this.hasMet ? target : undefined;
    for (let node = place.node.next; node !== target; node = node.next) {
      if (!node.isChained && (!least || node.radius < least.radius)) least = node;
    }
    const isTurning = Math.abs(approach.bearing) > STILL_TURNING;
    if (isTurning && (!least || place.node.radius < least.radius)) least = place.node;
    if (!least) return;
    this.node = least;
    this.speed = this.speedThere = settings.cornerSpeed * least.radius;
  }

  /** Along a chain of overlapping spheres a step at each would pump the brakes, so the limit runs from centre to centre. */
  private glide(settings: ClassicSettings, approach: Approach): void {
    const { place, target } = this.navigator;
    const from = place.node;
    const covered = Math.min(from.length, Math.max(0, place.along - from.along));
    let room = -covered;
    for (let node = from; node !== target || node === from; node = node.next) {
      const { next } = node;
      room += node.length;
      if (next.isChained) {
        const there = settings.cornerSpeed * next.radius;
        let here = Math.sqrt(there * there + 2 * approach.braking * Math.max(0, room - approach.extraReach));
        const between = there + (settings.cornerSpeed * (from.radius - next.radius) * room) / from.length;
        if (node === from) here = Math.min(here, between);
        if (here < this.speed) {
          this.speed = here;
          this.speedThere = there;
          this.node = next;
          this.isFalling = here > there;
        }
      }
      if (next === from) break;
    }
  }

  private brakeForLater({ position }: Senses, settings: ClassicSettings, approach: Approach): void {
    const { target } = this.navigator;
    const x = target.x - position.x;
    const z = target.z - position.z;
    const room = Math.max(0, Math.sqrt(x * x + z * z) + this.toLater - approach.extraReach);
    const there = settings.cornerSpeed * this.later.radius;
    const here = Math.sqrt(there * there + 2 * approach.braking * room);
    if (here >= this.speed) return;
    this.speed = here;
    this.speedThere = there;
    this.node = this.later;
    this.isFalling = true;
  }

  /** A large sphere can hide a small one too close behind it to brake for. */
  private findLater(settings: ClassicSettings, approach: Approach): void {
    const { target } = this.navigator;
    let least = Infinity;
    let along = target.length;
    for (let node = target.next; node !== target; node = node.next) {
      const speed = settings.cornerSpeed * node.radius;
      const room = node.isChained ? along : along - node.radius;
      const squared = speed * speed + 2 * approach.braking * room;
      if (squared < least) {
        least = squared;
        this.later = node;
        this.toLater = room;
      }
      along += node.length;
      if (along > HORIZON || (node.isChained && 2 * approach.braking * room > least)) break;
    }
  }
}
