import type { Vec3 } from "../../math/vector.ts";
import type { Obstacle } from "../../track/types.ts";
import type { Rival, Senses } from "../driver.ts";
import type { Navigator } from "./navigator.ts";
import { RoutePlace } from "./route.ts";
import { STOPPED, Thing } from "./things.ts";

/** Metres ahead within which something is flagged: this many, and this many seconds of the car's speed. */
const RANGE = { distance: 35, time: 3.2 } as const;
/** m/s below which a car is flagged. */
const CRAWLING = 8;
/** Ticks in which every box, and every rival, is looked at once. */
export const ROUND = 16;
/** Metres beside the route, and above or below it, past which something is on another part of the track. */
const BESIDE = 20;
const ABOVE = 4;
/** Metres of height that pass under a car's floor. */
const LOW = 0.15;

/** The marshals' flags: word of a box or a stopped car on a track. Straight rays would meet one in a bend too late. */
export class Flags {
  /** The last thing flagged. */
  readonly seen = new Thing();
  private readonly navigator: Navigator;
  private readonly place: RoutePlace;

  constructor(navigator: Navigator) {
    this.navigator = navigator;
    this.place = new RoutePlace(navigator.target);
  }

  /** Whether a rival is worth a flag. If so it is put in `seen`. */
  showsCar({ position, velocity, forward, index }: Rival, senses: Senses): boolean {
    const squared = velocity.x * velocity.x + velocity.z * velocity.z;
    if (squared > CRAWLING * CRAWLING || !this.find(position, senses)) return false;
    const { seen, place } = this;
    const { leg } = place.node;
    if (Math.abs(position.y - place.node.y) > ABOVE + Math.abs(place.offset) / 2) return false;
    const along = Math.abs(forward.x * leg.x + forward.z * leg.z);
    const across = Math.abs(forward.x * leg.z - forward.z * leg.x);
    const { length, width } = senses.car;
    const halfWidth = Math.sqrt(across * across * length * length + along * along * width * width) / 2;
    seen.kind = "car";
    seen.car = index;
    seen.isMoving = squared > STOPPED * STOPPED;
    seen.speed = velocity.x * leg.x + velocity.z * leg.z;
    seen.along = place.along;
    seen.halfLength = Math.sqrt(along * along * length * length + across * across * width * width) / 2;
    seen.left = place.offset - halfWidth;
    seen.right = place.offset + halfWidth;
    return true;
  }

  /** The same for a box. */
  showsBox(box: Obstacle, senses: Senses): boolean {
    if (!this.find(box, senses)) return false;
    const { seen, place } = this;
    const { leg, next, length, y, along } = place.node;
    const road = y + ((next.y - y) * (place.along - along)) / length;
    // The road beside the route may be banked.
    const doubt = 0.4 * Math.abs(place.offset);
    if (box.y > road + senses.car.height + 0.3 + doubt || box.y + box.size[1] < road - doubt) return false;
    if (box.size[1] < LOW && box.y < road + doubt + LOW) return false;
    const halfWidth = (Math.abs(leg.z) * box.size[0] + Math.abs(leg.x) * box.size[2]) / 2;
    seen.kind = "obstacle";
    seen.car = -1;
    seen.isMoving = false;
    seen.speed = 0;
    seen.along = place.along;
    seen.halfLength = (Math.abs(leg.x) * box.size[0] + Math.abs(leg.z) * box.size[2]) / 2;
    seen.left = place.offset - halfWidth;
    seen.right = place.offset + halfWidth;
    return true;
  }

  /** Puts `place` at a point, and says whether that is beside the stretch of route ahead. */
  private find(point: Readonly<Vec3>, { position, speed }: Senses): boolean {
    const { place } = this;
    const range = RANGE.distance + RANGE.time * Math.abs(speed);
    const x = point.x - position.x;
    const z = point.z - position.z;
    if (x * x + z * z > range * range) return false;
    const own = this.navigator.place;
    const start = own.node.previous;
    let least = BESIDE * BESIDE;
    let walked = own.node.along - own.along - start.length;
    let node = start;
    do {
      const fromX = point.x - node.x;
      const fromZ = point.z - node.z;
      const past = fromX * node.leg.x + fromZ * node.leg.z;
      const beyond = Math.max(0, -past, past - node.length);
      const aside = fromX * node.leg.z - fromZ * node.leg.x;
      if (beyond * beyond + aside * aside < least) {
        least = beyond * beyond + aside * aside;
        place.node = node;
      }
      walked += node.length;
      node = node.next;
    } while (walked < range && node !== start);
    if (least === BESIDE * BESIDE) return false;
    place.point.x = point.x;
    place.point.z = point.z;
    place.project();
    this.seen.node = place.node;
    return true;
  }
}
