import type { HitKind, RayReading } from "../../car/types.ts";
import type { Senses } from "../driver.ts";
import type { Navigator } from "./navigator.ts";
import { RoutePlace } from "./route.ts";

const CAPACITY = 12;
/** m/s below which a car is in the way like anything fixed. */
export const STOPPED = 2;
/** Seconds for which a thing is remembered after a ray last touched it. A track's boxes never move, and are kept. */
const MEMORY = { moving: 2, stopped: 5, wall: 12 } as const;
/** Metres within which two hits on something fixed are one thing: no car fits between them. */
const JOINED = 2.5;
/** Metres beside the route past which a hit is on some other part of the track. */
const BESIDE = 25;
/** Metres beside the car's way within which a wall is in it. */
const WALL_IN_WAY = 2;
/** Metres assumed beyond a hit on something fixed, since the rays seldom find its very edge. */
const UNSEEN = 0.35;

/** Something that a ray has touched: a box beside the route, carried on at its last speed. Metres and m/s. */
export class Thing {
  kind: HitKind = "wall";
  car = -1;
  /** Of its middle, from the route's start. */
  along = 0;
  halfLength = 0;
  /** Of its two sides, right positive. */
  left = 0;
  right = 0;
  /** Along the route. */
  speed = 0;
  isMoving = false;
  /** Seconds since a ray touched it, and since a front ray did. */
  age = 0;
  frontAge = 0;
  /** From our middle to its middle, and from our nose to its tail. */
  ahead = 0;
  gap = 0;
}

/** A short memory of what the rays have touched. Seven thin rays lose sight of a car as soon as the road bends. */
export class Surroundings {
  /** The first `count` are in use. */
  readonly things = Array.from({ length: CAPACITY }, () => new Thing());
  count = 0;
  private readonly navigator: Navigator;
  private readonly hit: RoutePlace;

  constructor(navigator: Navigator) {
    this.navigator = navigator;
    this.hit = new RoutePlace(navigator.target);
  }

  update(senses: Senses): void {
    const { things } = this;
    const { route, place } = this.navigator;
    for (let i = this.count - 1; i >= 0; i--) this.carryOn(i, senses);
    for (let i = 0; i < 7; i++) {
      const ray = senses.rays[i];
      // A track's barriers lie outside its edges, which are known. Elsewhere a wall may be anywhere.
      if (ray.hit === null || ray.hit === "ground" || (ray.hit === "wall" && senses.track)) continue;
      if (this.findHit(ray)) this.note(ray, senses);
    }
    for (let i = 0; i < this.count; i++) {
      const thing = things[i];
      const apart = thing.along - place.along;
      thing.ahead = apart - Math.round(apart / route.length) * route.length;
      thing.gap = thing.ahead - thing.halfLength - senses.car.length / 2;
    }
  }

  private carryOn(index: number, { dt }: Senses): void {
    const { things } = this;
    const thing = things[index];
    thing.along += thing.speed * dt;
    thing.age += dt;
    thing.frontAge += dt;
    if (thing.kind === "obstacle") return;
    const memory = thing.isMoving ? MEMORY.moving : thing.kind === "car" ? MEMORY.stopped : MEMORY.wall;
    if (thing.age < memory && !(thing.isMoving && this.navigator.jumped)) return;
    things[index] = things[--this.count];
    things[this.count] = thing;
  }

  /** Puts `hit` where a ray ended, and says whether that is beside the stretch of route ahead. */
  private findHit(ray: RayReading): boolean {
    const { hit } = this;
    const { point } = hit;
    point.x = ray.origin.x + ray.direction.x * ray.distance;
    point.z = ray.origin.z + ray.direction.z * ray.distance;
    const start = this.navigator.place.node;
    let node = start;
    let walked = -node.length;
    while ((point.x - node.next.x) * node.next.tangent.x + (point.z - node.next.z) * node.next.tangent.z > 0) {
      walked += node.length;
      node = node.next;
      if (node === start || walked > 2 * ray.distance) return false;
    }
    hit.node = node;
    hit.project();
    return Math.abs(hit.offset) < BESIDE + Math.abs(this.navigator.place.offset);
  }

  private note(ray: RayReading, senses: Senses): void {
    const { velocity, normal } = ray;
    const { along, offset, node } = this.hit;
    const isMoving = velocity.x * velocity.x + velocity.z * velocity.z > STOPPED * STOPPED;
    let thing = this.recall(ray);
    if (!thing && ray.hit === "wall" && !this.isInWay(senses)) return;
    const isNew = !thing || thing.isMoving || (ray.hit === "car" && Math.abs(thing.along - along) > senses.car.length);
    thing ??= this.makeRoom();
    if (isMoving || (isNew && ray.hit === "car")) {
      // A hull is rounded, so its middle lies behind the surface that was hit.
      const halfWidth = senses.car.width / 2;
      const middle = offset - (normal.x * node.leg.z - normal.z * node.leg.x) * halfWidth;
      const facing = normal.x * node.leg.x + normal.z * node.leg.z;
      thing.halfLength = senses.car.length / 2;
      thing.along = along - Math.sign(facing) * Math.sqrt(Math.abs(facing)) * thing.halfLength;
      thing.left = middle - halfWidth;
      thing.right = middle + halfWidth;
    } else {
      const from = isNew ? along : Math.min(along, thing.along - thing.halfLength);
      const to = isNew ? along + 2 * UNSEEN : Math.max(along, thing.along + thing.halfLength);
      thing.along = (from + to) / 2;
      thing.halfLength = (to - from) / 2;
      thing.left = Math.min(offset - UNSEEN, isNew ? Infinity : thing.left);
      thing.right = Math.max(offset + UNSEEN, isNew ? -Infinity : thing.right);
    }
    thing.kind = ray.hit ?? "wall";
    thing.car = ray.car;
    thing.isMoving = isMoving;
    thing.speed = velocity.x * node.leg.x + velocity.z * node.leg.z;
    thing.age = 0;
    if (ray.angle === 0) thing.frontAge = 0;
  }

  /** Whether the hit lies near the car's way to the waypoint, or near the route beyond it. */
  private isInWay({ position }: Senses): boolean {
    const { point, offset } = this.hit;
    const { target } = this.navigator;
    const toX = target.x - position.x;
    const toZ = target.z - position.z;
    const x = point.x - position.x;
    const z = point.z - position.z;
    const squared = toX * toX + toZ * toZ;
    const ahead = x * toX + z * toZ;
    if (ahead > squared) return Math.abs(offset) < WALL_IN_WAY;
    return ahead > 0 && Math.abs(x * toZ - z * toX) < WALL_IN_WAY * Math.sqrt(squared);
  }

  private recall(ray: RayReading): Thing | undefined {
    const { along, offset } = this.hit;
    for (let i = 0; i < this.count; i++) {
      const thing = this.things[i];
      if (thing.kind !== ray.hit || thing.car !== ray.car) continue;
      if (ray.hit === "car") return thing;
      const isLevel = Math.abs(along - thing.along) < thing.halfLength + JOINED;
      if (isLevel && offset > thing.left - JOINED && offset < thing.right + JOINED) return thing;
    }
    return undefined;
  }

  /** A free place, or else that of the thing touched longest ago. */
  private makeRoom(): Thing {
    const { things } = this;
    let oldest = things[0];
    if (this.count < CAPACITY) oldest = things[this.count++];
    else for (let i = 1; i < CAPACITY; i++) if (things[i].age > oldest.age) oldest = things[i];
    oldest.frontAge = Infinity;
    return oldest;
  }
}
