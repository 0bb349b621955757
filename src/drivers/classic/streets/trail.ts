import { clamp, hypot } from "../../../math/scalar.ts";
import { distance, type Vec3, Vector } from "../../../math/vector.ts";
import type { Senses } from "../../driver.ts";
import { CLASSIC_DEFAULTS } from "../settings.ts";
import type { ClassicWaypoint } from "../waypoints.ts";

/** Something to chase: a car, a mesh, or anything else that keeps its position up to date. */
export interface ChaseTarget {
  readonly position: Readonly<Vec3>;
}

/** Metres between the marks of a trail, and the most that are kept. */
const STEP = 4;
const MOST_MARKS = 500;
/** Marks that a route is laid along at once. */
const MOST_FOLLOWED = 50;
/** Metres within which a chaser may join the trail farther on, and beyond which a target has been put somewhere else. */
const JOIN = 6;
const LEAP = 25;
/** Seconds with no wall felt, after which it takes the ground to be open. */
const OPEN_AFTER = 3;
/** Seconds over which the target's speed is smoothed. */
const SPEED_TIME = 0.25;
/** m/s² of cornering that a sphere's radius asks for, and the least and the most metres of radius. */
const CORNERING = 6.5;
const RADIUS = { least: 2.5, most: 30 } as const;

const apart = (a: Readonly<Vec3>, b: Readonly<Vec3>): number => hypot(a.x - b.x, a.z - b.z);

/** The sphere whose speed suits the bend through three marks. */
function sphereAt(before: Vec3, here: Vec3, after: Vec3): ClassicWaypoint {
  const area = Math.abs((here.x - before.x) * (after.z - here.z) - (here.z - before.z) * (after.x - here.x));
  const bend = (2 * area) / (apart(before, here) * apart(here, after) * apart(before, after) || 1);
  const radius = Math.sqrt(CORNERING / bend) / CLASSIC_DEFAULTS.cornerSpeed;
  return { x: here.x, y: here.y, z: here.z, radius: clamp(radius, RADIUS.least, RADIUS.most) };
}

/** The way that a target has gone. Between walls it is the one way known to be open, so a chaser follows it. */
export class Trail {
  readonly target: ChaseTarget;
  /** The target's m/s. */
  speed = 0;
  private readonly last = new Vector();
  private marks: Vector[] = [];
  private sinceWall = OPEN_AFTER;

  constructor(target: ChaseTarget) {
    this.target = target;
    this.last.copy(target.position);
  }

  get isInTheOpen(): boolean {
    return this.sinceWall >= OPEN_AFTER;
  }

  update({ rays, dt }: Senses): void {
    const { position } = this.target;
    const moved = distance(position, this.last);
    if (!Number.isFinite(moved)) return;
    this.last.copy(position);
    this.sinceWall = rays.some(({ hit }) => hit === "wall") ? 0 : this.sinceWall + dt;
    if (moved < LEAP) this.speed += (moved - this.speed * dt) / SPEED_TIME;
    if (moved >= LEAP || this.isInTheOpen) this.marks.length = 0;
    const newest = this.marks.at(-1);
    if (newest && apart(newest, position) < STEP) return;
    if (this.marks.push(new Vector().copy(position)) > MOST_MARKS) this.marks.shift();
  }

  /** Spheres from a car toward the target, and whether they get there. It drops the marks that the car has passed. */
  waypointsFrom({ position, forward }: Senses): { waypoints: ClassicWaypoint[]; isWhole: boolean } {
    const isPassed = (mark: Vec3): boolean =>
      apart(mark, position) < JOIN && (mark.x - position.x) * forward.x + (mark.z - position.z) * forward.z < 0;
    this.marks = this.marks.slice(Math.max(0, this.marks.findLastIndex(isPassed)));
    const { marks, last } = this;
    const points: Vec3[] = marks.slice(0, MOST_FOLLOWED).filter((mark) => apart(mark, last) > STEP / 2);
    const isWhole = marks.length <= MOST_FOLLOWED;
    if (isWhole) points.push(last);
    if (points.length < 2 || apart(points[0], position) > JOIN + STEP) points.unshift(position);
    const at = (index: number): Vec3 => points[clamp(index, 0, points.length - 1)];
    return { waypoints: points.map((point, i) => sphereAt(at(i - 2), point, at(i + 2))), isWhole };
  }
}
