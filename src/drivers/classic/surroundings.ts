import type { RayReading } from "../../car/types.ts";
import type { Senses } from "../driver.ts";
import { Flags, ROUND } from "./flags.ts";
import type { Navigator } from "./navigator.ts";
import { RoutePlace } from "./route.ts";
import type { ClassicSettings } from "./settings.ts";
import { Memory, STOPPED, Thing } from "./things.ts";

/** Seconds for which a moving car, a stopped one and anything fixed are remembered. */
const REMEMBERED = { moving: 2, stopped: 5, fixed: 12 } as const;
/** Metres between middles within which a car is beside us. */
const ALONGSIDE = 7;
/** Metres behind the car past which nothing matters. */
const LEFT_BEHIND = 20;
/** Metres beside the route past which a hit is on some other part of the track. */
const BESIDE = 25;
/** Metres beside the car's way within which a wall is in it. */
const WALL_IN_WAY = 2;
/** Metres assumed beyond a hit on something fixed, since the rays seldom find its very edge. */
const UNSEEN = 0.35;

/** The share by which one hit corrects the place of a car that was seen within `FRESH` seconds. */
const TRUST = { along: 0.04, across: 0.3 } as const;
const FRESH = 0.5;

/** What the rays have touched lately, each thing carried on along the route at its last speed. */
export class Surroundings extends Memory {
  private readonly navigator: Navigator;
  private readonly flags: Flags;
  private readonly hit: RoutePlace;
  private readonly felt = new Thing();
  private lastSpeed = 0;
  private turn = 0;

  constructor(navigator: Navigator) {
    super();
    this.navigator = navigator;
    this.flags = new Flags(navigator);
    this.hit = new RoutePlace(navigator.target);
  }

  update(senses: Senses, settings: ClassicSettings): void {
    for (let i = this.count - 1; i >= 0; i--) this.carryOn(i, senses);
    this.lastSpeed = senses.speed;
    for (let i = 0; i < senses.rays.length; i++) {
      const ray = senses.rays[i];
      // A track's barriers lie outside its edges, which are known. Elsewhere a wall may be anywhere.
      if (ray.hit === null || ray.hit === "ground" || (ray.hit === "wall" && senses.track)) continue;
      if (this.findHit(ray)) this.feel(ray, senses);
    }
    if (senses.track && settings.heedFlags) this.readFlags(senses);
    for (let i = 0; i < this.count; i++) {
      const thing = this.things[i];
      this.measure(thing);
      thing.gap = thing.ahead - thing.halfLength - senses.car.length / 2;
    }
  }

  private measure(thing: Thing): void {
    const { route, place } = this.navigator;
    const apart = thing.along - place.along;
    thing.ahead = apart - Math.round(apart / route.length) * route.length;
  }

  private carryOn(index: number, { dt, speed }: Senses): void {
    const thing = this.things[index];
    // A car alongside is in the same corner, and is likely to brake and speed up as we do.
    if (thing.isMoving && Math.abs(thing.ahead) < ALONGSIDE) thing.speed += speed - this.lastSpeed;
    thing.along += thing.speed * dt;
    thing.age += dt;
    thing.frontAge += dt;
    thing.stillFor = thing.isMoving ? 0 : thing.stillFor + dt;
    const span = thing.isMoving ? REMEMBERED.moving : thing.kind === "car" ? REMEMBERED.stopped : REMEMBERED.fixed;
    const isLeftBehind = thing.ahead + thing.halfLength < -LEFT_BEHIND;
    if (thing.age > span || isLeftBehind || (thing.isMoving && this.navigator.jumped)) this.forget(index);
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

  private feel(ray: RayReading, senses: Senses): void {
    const { felt } = this;
    const { velocity } = ray;
    const { along, offset, node } = this.hit;
    felt.kind = ray.hit ?? "wall";
    felt.car = ray.car;
    felt.node = node;
    felt.isMoving = velocity.x * velocity.x + velocity.z * velocity.z > STOPPED * STOPPED;
    felt.speed = velocity.x * node.leg.x + velocity.z * node.leg.z;
    felt.along = along;
    felt.halfLength = 0;
    felt.left = felt.right = offset;
    let thing = this.recall(felt);
    if (!thing && ray.hit === "wall" && !this.isInWay(senses)) return;
    const hasMoved = thing?.kind === "car" && (thing.isMoving || Math.abs(thing.along - along) > senses.car.length);
    if (felt.isMoving || hasMoved || (!thing && ray.hit === "car")) {
      this.guessCar(ray, senses);
      if (thing?.isMoving && thing.age < FRESH) this.steady(thing);
      thing?.become(felt);
    } else {
      if (!thing || offset < thing.left - 0.1) felt.left -= UNSEEN;
      if (!thing || offset > thing.right + 0.1) felt.right += UNSEEN;
      thing?.include(felt);
    }
    thing = this.refresh(thing, felt);
    if (thing && ray.name === "front") thing.frontAge = 0;
  }

  /** A hull is rounded, so its middle lies behind the surface that was hit. */
  private guessCar({ normal }: RayReading, { car }: Senses): void {
    const { felt } = this;
    const { along, offset, node } = this.hit;
    const middle = offset - ((normal.x * node.leg.z - normal.z * node.leg.x) * car.width) / 2;
    const facing = normal.x * node.leg.x + normal.z * node.leg.z;
    felt.halfLength = car.length / 2;
    felt.along = along - Math.sign(facing) * Math.sqrt(Math.abs(facing)) * felt.halfLength;
    felt.left = middle - car.width / 2;
    felt.right = middle + car.width / 2;
  }

  /** A guess jumps as the hit moves over the hull, and the gap law would pass every jump on to the pedals. */
  private steady(thing: Thing): void {
    const { felt } = this;
    const { length } = this.navigator.route;
    const apart = felt.along - thing.along;
    felt.along = thing.along + (apart - Math.round(apart / length) * length) * TRUST.along;
    const aside = ((thing.left + thing.right - felt.left - felt.right) * (1 - TRUST.across)) / 2;
    felt.left += aside;
    felt.right += aside;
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

  private readFlags(senses: Senses): void {
    const { flags } = this;
    const { seen } = flags;
    const { obstacles, rivals } = senses;
    this.turn = (this.turn + 1) % ROUND;
    for (let i = this.turn; i < obstacles.length; i += ROUND) {
      if (!flags.showsBox(obstacles[i], senses)) continue;
      const thing = this.recall(seen);
      thing?.include(seen);
      this.refresh(thing, seen);
    }
    for (let i = this.turn; i < rivals.length; i += ROUND) {
      if (!flags.showsCar(rivals[i], senses)) continue;
      const thing = this.recall(seen);
      thing?.become(seen);
      this.refresh(thing, seen);
    }
  }

  private refresh(known: Thing | undefined, seen: Thing): Thing | undefined {
    if (!known) this.measure(seen);
    const thing = known ?? this.add(seen);
    if (!thing) return undefined;
    thing.isMoving = seen.isMoving;
    thing.speed = seen.speed;
    thing.node = seen.node;
    thing.age = 0;
    return thing;
  }
}
