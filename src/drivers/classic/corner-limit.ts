import type { RayReading } from "../../car/types.ts";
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
  /** The waypoint that sets it. */
  node: Node;
  /** The limit at that waypoint. */
  speedThere = Infinity;
  /** Whether the limit falls as the car goes on. */
  isFalling = false;
  private readonly navigator: Navigator;
  private visit = -1;
  /** Whether the centre ray has met the sphere being chased. */
  private hasMet = false;
  /** The later waypoint that needs the earliest braking, and the metres from the chased one to its sphere. */
  private later: Node;
  private toLater = 0;

  constructor(navigator: Navigator) {
    this.navigator = navigator;
    this.node = this.later = navigator.target;
  }

  update(senses: Senses, settings: ClassicSettings, approach: Approach): void {
    const { target, visit } = this.navigator;
    this.speed = Infinity;
    this.isFalling = false;
    if (!settings.cornerBraking) return;
    if (visit !== this.visit) {
      this.visit = visit;
      this.hasMet = false;
      this.findLater(settings, approach);
    }
    this.hasMet ||= this.meetsTarget(senses.rays[0], senses, settings, approach);
    this.holdCorners(settings, approach);

    const x = target.x - senses.position.x;
    const z = target.z - senses.position.z;
    const room = Math.max(0, Math.sqrt(x * x + z * z) + this.toLater - approach.extraReach);
    const there = settings.cornerSpeed * this.later.radius;
    const here = Math.sqrt(there * there + 2 * approach.braking * room);
    if (here >= this.speed) return;
    this.speed = here;
    this.speedThere = there;
    this.node = this.later;
    this.isFalling = true;
  }

  /** The ray reaches as far as the car needs to slow to the sphere's speed. */
  private meetsTarget(ray: RayReading, senses: Senses, settings: ClassicSettings, approach: Approach): boolean {
    const { target } = this.navigator;
    const limit = settings.cornerSpeed * target.radius;
    const stopping = Math.max(0, senses.speed * senses.speed - limit * limit) / (2 * approach.braking);
    const reach = Math.min(ray.length, stopping + approach.extraReach);
    // In plan, so that a crest or a dip can't hide a corner.
    const x = target.x - senses.position.x;
    const z = target.z - senses.position.z;
    const ahead = x * ray.direction.x + z * ray.direction.z;
    const aside = x * ray.direction.z - z * ray.direction.x;
    const inside = target.radius * target.radius - aside * aside;
    return ahead > 0 && inside >= 0 && ahead - Math.sqrt(inside) <= reach;
  }

  /** Every sphere that has been met or reached holds its limit until its corner is passed. */
  private holdCorners(settings: ClassicSettings, approach: Approach): void {
    const { place, target } = this.navigator;
    let least = this.hasMet ? target : undefined;
    for (let node = place.node.next; node !== target; node = node.next) {
      if (!least || node.radius < least.radius) least = node;
    }
    const isTurning = Math.abs(approach.bearing) > STILL_TURNING;
    if (isTurning && (!least || place.node.radius < least.radius)) least = place.node;
    if (!least) return;
    this.node = least;
    this.speed = this.speedThere = settings.cornerSpeed * least.radius;
  }

  /** A large sphere can hide a small one too close behind it to brake for. */
  private findLater(settings: ClassicSettings, approach: Approach): void {
    const { target } = this.navigator;
    let least = Infinity;
    let along = target.length;
    for (let node = target.next; node !== target; node = node.next) {
      const speed = settings.cornerSpeed * node.radius;
      const squared = speed * speed + 2 * approach.braking * (along - node.radius);
      if (squared < least) {
        least = squared;
        this.later = node;
        this.toLater = along - node.radius;
      }
      along += node.length;
      if (along > HORIZON) break;
    }
  }
}
