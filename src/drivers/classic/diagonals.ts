import type { HitKind, RayReading } from "../../car/types.ts";
import type { RouteNode } from "../../track/route.ts";
import type { Senses } from "../driver.ts";

import type { ClassicSettings } from "./settings.ts";

/** The aim moves back at this share of the rate at which it moved away. */
const FADE = 0.3;

/** The reflex of the two forward diagonals. */
export class Diagonals {
  /** The way to move: 1 right, -1 left, or 0 when nothing is in reach. */
  away = 0;
  /** What is being avoided. */
  hit: HitKind | null = null;
  /** Metres by which it has moved the aim, right positive. */
  shift = 0;

  update(senses: Senses, settings: ClassicSettings, target: RouteNode): void {
    const left = senses.rays[3];
    const right = senses.rays[4];
    const onLeft = settings.avoidance && isInReach(left, senses, settings);
    const onRight = settings.avoidance && isInReach(right, senses, settings);
    if (onLeft && onRight) this.away = left.distance < right.distance ? 1 : -1;
    else this.away = onLeft ? 1 : onRight ? -1 : 0;
    this.hit = this.away === 0 ? null : this.away > 0 ? left.hit : right.hit;

    const step = settings.avoidShiftRate * senses.dt;
    const most = settings.avoidShare * target.radius;
    const change = this.away === 0 ? Math.min(step * FADE, Math.max(-step * FADE, -this.shift)) : this.away * step;
    this.shift = Math.min(most, Math.max(-most, this.shift + change));
  }
}

/** A hit counts by the room left beside the car and how fast that shrinks, so a wall it runs along is no threat. */
function isInReach(ray: RayReading, senses: Senses, settings: ClassicSettings): boolean {
  if (ray.hit === null || ray.hit === "ground") return false;
  const { position, velocity, forward, right, car } = senses;
  const x = ray.origin.x + ray.direction.x * ray.distance - position.x;
  const z = ray.origin.z + ray.direction.z * ray.distance - position.z;
  const closingX = velocity.x - ray.velocity.x;
  const closingZ = velocity.z - ray.velocity.z;
  if (ray.hit === "wall") {
    const { normal } = ray;
    const room = -(x * normal.x + z * normal.z) - car.width / 2;
    const closing = -(closingX * normal.x + closingZ * normal.z);
    // Turning away already takes up some of the closing speed: every bend has a wall ahead.
    const turning = senses.yawRate * senses.speed * (right.x * normal.x + right.z * normal.z);
    const time = turning > 0 ? Math.min(settings.avoidTime, Math.max(0, closing) / turning) : settings.avoidTime;
    return room < settings.avoidReach + Math.max(0, closing - (Math.max(0, turning) * time) / 2) * time;
  }
  const side = Math.sign(ray.angle);
  const ahead = x * forward.x + z * forward.z;
  const room = (x * right.x + z * right.z) * side - car.width / 2;
  const closing = (closingX * right.x + closingZ * right.z) * side;
  const catching = Math.max(0, closingX * forward.x + closingZ * forward.z);
  if (ahead > car.length + catching * settings.avoidTime) return false;
  // Right of way: a hit on a car's nose means that we are the one ahead.
  if (ray.hit === "car" && ray.normal.x * forward.x + ray.normal.z * forward.z > 0.1 && catching < 2) return false;
  return room < settings.avoidReach + Math.max(0, closing) * settings.avoidTime;
}
