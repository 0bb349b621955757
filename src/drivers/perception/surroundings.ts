import type { CarFacts } from "../../car/types.ts";
import { gapAhead, gapAlong, onRoad } from "../../track/road-axis.ts";
import type { CentreLine, Obstacle } from "../../track/types.ts";
import type { Rival, Senses } from "../driver.ts";
import type { CarPlace } from "./car-place.ts";
import { Footprint, Hazard } from "./hazard.ts";
import { mapObstacles } from "./obstacle-map.ts";

/** The most hazards that rays can add, and the most in all. */
const MOST_FELT = 32;
const MOST_HAZARDS = 128;
/** Seconds for which something moving, a stopped car and anything fixed are remembered once no ray touches them. */
const REMEMBERED = { moving: 2, stopped: 3, fixed: 12 } as const;
/** Metres between middles within which a car is beside us. */
const ALONGSIDE = 7;
/** Metres behind our middle past which nothing matters. */
const LEFT_BEHIND = 12;
/** How many times farther off something behind counts, when there is no room to remember everything. */
const BEHIND_WEIGHT = 10;

/**
 * What a driver knows to be round it, in road coordinates: what its rays have touched lately, each carried on at its
 * last speed, and whatever it has been told of.
 */
export class Surroundings {
  /** The first `count` are known, in no set order. */
  readonly hazards: Hazard[] = [];
  count = 0;
  car!: CarFacts;
  road: CentreLine;
  readonly me: CarPlace;
  private readonly footprint = new Footprint();
  private obstacles: readonly Obstacle[] | undefined = undefined;
  private obstacleMap: readonly Footprint[] = [];
  private lastSpeed = 0;

  constructor(road: CentreLine, me: CarPlace) {
    this.road = road;
    this.me = me;
  }

  /** Begins a tick: drops what was reported, and ages and moves the rest. `me` is up to date. */
  advance({ dt, speed, car }: Senses): void {
    this.car = car;
    for (let i = this.count - 1; i >= 0; i--) {
      const hazard = this.hazards[i];
      // A car alongside is in the same corner, and is likely to brake and speed up as we do.
      if (hazard.isUnderWay && Math.abs(hazard.ahead) < ALONGSIDE) hazard.speed += speed - this.lastSpeed;
      hazard.distance += hazard.speed * dt;
      hazard.age += dt;
      hazard.stillFor = hazard.isUnderWay ? 0 : hazard.stillFor + dt;
      this.measure(hazard);
      const span = hazard.isUnderWay
        ? REMEMBERED.moving
        : hazard.kind === "car"
          ? REMEMBERED.stopped
          : REMEMBERED.fixed;
      if (hazard.isReported || hazard.age > span || hazard.ahead + hazard.halfLength < -LEFT_BEHIND) this.forget(i);
    }
    this.lastSpeed = speed;
  }

  /** Moves on to another road, on which `me` already is. What it knows of the next `reach` metres is kept, `shift` to the right. */
  switchTo(road: CentreLine, shift: number, reach: number): void {
    this.road = road;
    this.obstacles = undefined;
    for (let i = this.count - 1; i >= 0; i--) {
      const hazard = this.hazards[i];
      hazard.distance = this.me.distance + hazard.ahead;
      hazard.left += shift;
      hazard.right += shift;
      if (Math.abs(hazard.ahead) >= reach) this.forget(i);
    }
  }

  clear(): void {
    this.count = 0;
  }

  /** A new hazard that a ray has found, in place of the one that matters least if there is no room. */
  addFelt(footprint: Footprint): Hazard {
    if (this.count >= MOST_FELT) {
      let farthest = 0;
      for (let i = 1; i < this.count; i++)
        if (remoteness(this.hazards[i]) > remoteness(this.hazards[farthest])) farthest = i;
      this.forget(farthest);
    }
    return this.add(footprint, false);
  }

  /** Whether it knows of the car with this index. */
  knows(car: number): boolean {
    for (let i = 0; i < this.count; i++) if (this.hazards[i].car === car) return true;
    return false;
  }

  /** Tells it, for this tick, of a car that stands in the way. */
  reportCar(car: Rival, place: CarPlace): Hazard | undefined {
    const { footprint } = this;
    if (this.count === MOST_HAZARDS) return undefined;
    const halfWidth = (car.width + Math.abs(place.askew) * (car.length - car.width)) / 2;
    footprint.distance = place.distance;
    footprint.halfLength = (car.width + Math.abs(place.facing) * (car.length - car.width)) / 2;
    footprint.left = place.offset - halfWidth;
    footprint.right = place.offset + halfWidth;
    const hazard = this.add(footprint, true);
    hazard.kind = "car";
    hazard.car = car.index;
    return hazard;
  }

  /** Tells it, for this tick, of the obstacles up to `range` metres ahead. */
  reportObstacles(obstacles: readonly Obstacle[], range: number): void {
    const { road, me, car } = this;
    if (obstacles !== this.obstacles) this.obstacleMap = mapObstacles(road, obstacles);
    this.obstacles = obstacles;
    const map = this.obstacleMap;
    const from = me.distance - car.length;
    const first = firstFrom(map, road, from);
    for (let i = 0; i < map.length && this.count < MOST_HAZARDS; i++) {
      const footprint = map[(first + i) % map.length];
      if (gapAhead(road, from, footprint.distance) > range + car.length) break;
      this.add(footprint, true).kind = "obstacle";
    }
  }

  /** Works out a hazard's `ahead` and `gap` from where it lies. */
  measure(hazard: Hazard): void {
    hazard.ahead = gapAlong(this.road, this.me.distance, hazard.distance);
    hazard.gap = hazard.ahead - hazard.halfLength - this.car.length / 2;
  }

  private add(footprint: Footprint, isReported: boolean): Hazard {
    this.hazards[this.count] ??= new Hazard();
    const hazard = this.hazards[this.count++];
    hazard.copy(footprint);
    hazard.car = -1;
    hazard.speed = hazard.accel = hazard.age = hazard.stillFor = hazard.hits = 0;
    hazard.isUnderWay = hazard.hasMoved = hazard.isFlank = false;
    hazard.isReported = isReported;
    this.measure(hazard);
    return hazard;
  }

  private forget(index: number): void {
    const { hazards } = this;
    const hazard = hazards[index];
    hazards[index] = hazards[--this.count];
    hazards[this.count] = hazard;
  }
}

function remoteness({ ahead, halfLength }: Hazard): number {
  return Math.max(ahead - halfLength, -BEHIND_WEIGHT * (ahead + halfLength));
}

/** Where in a sorted map the first footprint at or past a distance is. */
function firstFrom(map: readonly Footprint[], road: CentreLine, distance: number): number {
  const from = onRoad(road, distance);
  let first = 0;
  for (let high = map.length; first < high; ) {
    const middle = (first + high) >> 1;
    if (map[middle].distance < from) first = middle + 1;
    else high = middle;
  }
  return first;
}
