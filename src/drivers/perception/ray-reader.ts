import type { RayReading } from "../../car/types.ts";
import { hypot, lerp, square } from "../../math/scalar.ts";
import { dot, Vector } from "../../math/vector.ts";
import { follow, heightAt, TrackPlace } from "../../track/coordinates.ts";
import { gapAlong, sampleAt } from "../../track/road-axis.ts";
import type { Senses } from "../driver.ts";
import { Footprint, type Hazard } from "./hazard.ts";
import type { Surroundings } from "./surroundings.ts";

/** m/s below which something stands still. */
export const STOPPED = 2;
/** Metres above the road under which a hit is on something that passes beneath a car, and over which it is on another level. */
const HEIGHT = { least: 0.15, most: 3.5 } as const;
/** Metres beside the car and the road past which a hit is on some other part of the track, or on a wall that is no concern. */
const BESIDE = { any: 25, wall: 6 } as const;
/** Metres inside the road's edge beyond which a wall only lines the road. */
const LINING = 0.15;
/** The sine of the angle to the road within which a wall runs along it. */
const FLANK = 0.3;
/** Metres that something fixed is taken to go on behind a hit, and beside it: at first, and once it has been hit often. */
const UNSEEN = { behind: 1, beside: 1, leastBeside: 0.12, hitsToHalve: 4 } as const;
/** Metres across within which two hits are on one thing, as no car fits between, and the longest that one grows. */
const JOINED = { across: 2, length: 4 } as const;
/** The share by which one hit corrects a moving car's place, and how much more for each second that it went unseen. */
const TRUST = { along: 0.04, across: 0.3, perSecond: 2 } as const;

/** Seconds over which a change of speed is smoothed. */
const ACCEL_TIME = 0.1;

/** Turns rays' hits into hazards. */
export class RayReader {
  /** Metres by which the ground under the car lies above the road as it is known. */
  lift = 0;
  private readonly surroundings: Surroundings;
  private readonly seesCar: (index: number) => boolean;
  private readonly point = new Vector();
  private readonly place = new TrackPlace();
  private readonly touched = new Footprint();

  /** A driver has no need to feel a car that it sees. */
  constructor(surroundings: Surroundings, { seesCar }: { seesCar: (index: number) => boolean }) {
    this.surroundings = surroundings;
    this.seesCar = seesCar;
  }

  /** `wallsTo` is the metres beyond the road's edges out to which walls are noted; with none given, no wall is. */
  read(rays: readonly RayReading[], senses: Senses, wallsTo?: number): void {
    const { road, me } = this.surroundings;
    if (senses.grounded) this.lift = senses.position.y - heightAt(road, me);
    for (let i = 0; i < rays.length; i++) {
      const ray = rays[i];
      if (ray.hit === null || ray.hit === "ground" || (ray.hit === "wall" && wallsTo === undefined)) continue;
      if ((ray.hit === "car" && this.seesCar(ray.car)) || !this.placeHit(ray, senses)) continue;
      const { index, offset } = this.place;
      const beyondEdge = Math.max(-offset - road.left[index], offset - road.right[index]);
      if (ray.hit === "car") this.touchCar(ray);
      else if (ray.hit === "obstacle" || beyondEdge < (wallsTo ?? 0) - LINING) this.touchThing(ray);
    }
  }

  /** Puts `place` where a ray ended, and says whether that could matter. */
  private placeHit(ray: RayReading, { forward, track }: Senses): boolean {
    const { point, place } = this;
    const { road, me } = this.surroundings;
    point.copy(ray.origin).addScaled(ray.direction, ray.distance);
    const ahead = ray.distance * dot(ray.direction, forward) * me.facing;
    place.index = sampleAt(road, me.index + Math.round(ahead / road.spacing));
    follow(road, point, place);
    // What lies beyond the tip of a route that doubles back is beside no part of it, and would seem to stand on it.
    const away = hypot(point.x - road.x[place.index], point.z - road.z[place.index]);
    if (!track && away > Math.abs(place.offset) + road.spacing) return false;
    const height = Math.abs(point.y - heightAt(road, place) - this.lift);
    if (height > HEIGHT.most || (height < HEIGHT.least && ray.hit !== "car")) return false;
    return Math.abs(place.offset) < BESIDE.any + Math.abs(me.offset);
  }

  private touchCar(ray: RayReading): void {
    const { surroundings, touched, place } = this;
    const { road, hazards, count } = surroundings;
    // A hull is rounded, so its middle lies behind the surface that was hit.
    const facing = this.facingOf(ray);
    const sideways = ray.normal.x * road.dirZ[place.index] - ray.normal.z * road.dirX[place.index];
    touched.halfLength = ray.carLength / 2;
    touched.distance = place.distance - Math.sign(facing) * Math.sqrt(Math.abs(facing)) * touched.halfLength;
    touched.left = place.offset - ((sideways + 1) * ray.carWidth) / 2;
    touched.right = touched.left + ray.carWidth;
    let hazard: Hazard | undefined;
    for (let i = 0; i < count && !hazard; i++) if (hazards[i].car === ray.car) hazard = hazards[i];
    if (!hazard) hazard = surroundings.addFelt(touched);
    else if (hazard.isUnderWay || isMoving(ray) || !this.isNear(hazard, ray.carLength)) this.correct(hazard);
    else this.stretch(hazard, 0);
    this.refresh(hazard, ray);
  }

  private touchThing(ray: RayReading): void {
    const { surroundings, touched, place } = this;
    const { hazards, count, me } = surroundings;
    let hazard: Hazard | undefined;
    for (let i = 0; i < count && !hazard; i++) {
      const known = hazards[i];
      if (known.kind === ray.hit && this.isNear(known, JOINED.length - known.halfLength)) hazard = known;
    }
    const aside = Math.min(Math.abs(place.offset), Math.abs(place.offset - me.offset));
    if (!hazard && ray.hit === "wall" && aside > BESIDE.wall) return;
    touched.halfLength = UNSEEN.behind / 2;
    touched.distance = place.distance + touched.halfLength;
    const isFlank = (hazard?.isFlank ?? ray.hit === "wall") && Math.abs(this.facingOf(ray)) < FLANK;
    const margin = unseenBeside(hazard ? hazard.hits + 1 : 1, isFlank);
    touched.left = place.offset - margin;
    touched.right = place.offset + margin;
    if (!hazard) hazard = surroundings.addFelt(touched);
    else if (isMoving(ray)) hazard.copy(touched);
    else {
      const surer = unseenBeside(hazard.hits, hazard.isFlank) - margin;
      hazard.left += surer;
      hazard.right -= surer;
      this.stretch(hazard, margin);
    }
    hazard.isFlank = isFlank;
    this.refresh(hazard, ray);
  }

  /** How far the surface that was hit faces down the road: -1 is toward us. */
  private facingOf({ normal }: RayReading): number {
    const { road } = this.surroundings;
    return normal.x * road.dirX[this.place.index] + normal.z * road.dirZ[this.place.index];
  }

  private isNear({ distance, left, right }: Hazard, along: number): boolean {
    const { place } = this;
    const isLevel = Math.abs(gapAlong(this.surroundings.road, distance, place.distance)) < along;
    return isLevel && place.offset > left - JOINED.across && place.offset < right + JOINED.across;
  }

  /** Grows something that stands still until it holds the hit, with `margin` metres to spare either side. */
  private stretch(hazard: Hazard, margin: number): void {
    const { distance, offset } = this.place;
    const apart = gapAlong(this.surroundings.road, hazard.distance, distance);
    const growth = Math.max(0, Math.abs(apart) - hazard.halfLength) / 2;
    hazard.distance += Math.sign(apart) * growth;
    hazard.halfLength += growth;
    hazard.left = Math.min(hazard.left, offset - margin);
    hazard.right = Math.max(hazard.right, offset + margin);
  }

  /** A guess jumps as the hit moves over the hull, and a gap law would pass every jump on to the pedals. */
  private correct(hazard: Hazard): void {
    const { touched } = this;
    const doubt = hazard.isUnderWay ? hazard.age * TRUST.perSecond : 1;
    const apart = gapAlong(this.surroundings.road, hazard.distance, touched.distance);
    const aside = (hazard.left + hazard.right - touched.left - touched.right) / 2;
    const kept = Math.max(0, 1 - TRUST.across - doubt);
    touched.distance = hazard.distance + apart * Math.min(1, TRUST.along + doubt);
    touched.left += aside * kept;
    touched.right += aside * kept;
    hazard.copy(touched);
  }

  private refresh(hazard: Hazard, ray: RayReading): void {
    const { road } = this.surroundings;
    const { index } = this.place;
    hazard.kind = ray.hit ?? "wall";
    hazard.car = ray.car;
    hazard.isUnderWay = isMoving(ray);
    hazard.hasMoved ||= hazard.isUnderWay;
    hazard.speed = ray.velocity.x * road.dirX[index] + ray.velocity.z * road.dirZ[index];
    if (hazard.age > 0)
      hazard.accel += (hazard.speed - hazard.feltSpeed - hazard.accel * hazard.age) / (hazard.age + ACCEL_TIME);
    hazard.feltSpeed = hazard.speed;
    hazard.age = 0;
    hazard.hits++;
    this.surroundings.measure(hazard);
  }
}

/** A few hits seldom find a thing's edges, though one on a flank is at an edge already. */
function unseenBeside(hits: number, isFlank: boolean): number {
  const doubt = isFlank ? 0 : 1 / (1 + square((hits - 1) / UNSEEN.hitsToHalve));
  return lerp(UNSEEN.leastBeside, UNSEEN.beside, doubt);
}

function isMoving({ velocity }: RayReading): boolean {
  return velocity.x * velocity.x + velocity.z * velocity.z > STOPPED * STOPPED;
}
