import type { Swivel } from "../../car/types.ts";
import { clamp, lerp, wrap } from "../../math/scalar.ts";
import { DEGREE } from "../../math/units.ts";
import { distance, Vector } from "../../math/vector.ts";
import { surfacePoint } from "../../track/coordinates.ts";
import { indexAt } from "../../track/road-axis.ts";
import type { Hazard } from "../perception/hazard.ts";
import type { Lane } from "./lane.ts";
import type { Situation } from "./situation.ts";

/** It looks this many metres ahead, and this many seconds of its speed, or this share of the ray's length if that is less. */
const REACH = { distance: 30, time: 2.2, ofRay: 0.95 } as const;
/** Each stroke's share of the way to the farthest that it sees, and its height above the road in metres. */
const STROKES = [
  { share: 1, height: 0.7 },
  { share: 0.62, height: 0.25 },
  { share: 1, height: 0.7 },
  { share: 0.3, height: 0.22 },
] as const;
const STEPS_A_STROKE = 7;
/** Metres that a stroke reaches either side of the car's way: down the road, and at something that it is going round. */
const HALF_WIDTH = { road: 3, blocker: 3 } as const;
/** Metres above the road at which it feels something that it is going round, and a car that it follows. */
const HEIGHT = { blocker: 0.27, car: 0.7 } as const;
/** Metres inside the road's edge at which a stroke stops. */
const EDGE = 0.3;
/** Each stroke is shifted by this share of a step more than the last, so that nothing thin is missed twice. */
const STAGGER = 0.618;
/** With fewer hits than this on what it is going round, it looks at nothing else. */
const FEW_HITS = 3;
/** Radians from the nose that the rear rays take in turn, from rest forward and back. */
const SIDE_ANGLES = [undefined, 104 * DEGREE, 84 * DEGREE, 64 * DEGREE, 84 * DEGREE, 104 * DEGREE];
/** Seconds out of touch after which it glances at the car ahead. */
const GLANCE_AFTER = 0.07;
/** The factors on its sight when a far ray gets there and when it is cut short, and the least metres. */
const SIGHT = { clear: 1.04, blocked: 0.96, least: 15 } as const;
/** Seconds over which its sight is smoothed. */
const SIGHT_TIME = 0.3;

/**
 * The centre ray as a whisker: it strokes across the road ahead, far and near by turns, round bends and up and down slopes.
 * It goes back to whatever the car is steering round, to find its edges, and to the car ahead.
 */
export class Sweep {
  /** Metres of road that it can see. */
  sight = Infinity;
  private readonly target = new Vector();
  readonly swivel: Swivel = { front: this.target, rearLeft: undefined, rearRight: undefined };
  private ticks = 0;
  private steps = 0;
  /** Metres ahead at which the far strokes fall. */
  private range = Infinity;
  /** The same, if no car were in the way. */
  private openRoad = Infinity;
  private isGlancing = false;
  private wasFar = false;

  /** Chooses where the rays look next. `lift` is the metres by which the ground lies above the route. */
  update(now: Situation, lane: Lane, leader: Hazard | undefined, lift: number): void {
    const { blocker } = lane;
    this.measureSight(now);
    this.whiskSides();
    this.wasFar = false;
    // Never twice running, or a car that it can't find would have all its attention.
    this.isGlancing = !this.isGlancing && leader !== undefined && leader.age > GLANCE_AFTER;
    if (leader && this.isGlancing) {
      const ahead = leader.ahead + leader.speed * now.senses.dt;
      this.look(now, ahead, (leader.left + leader.right) / 2, HEIGHT.car + lift);
      return;
    }
    const stroke = Math.floor(this.steps / STEPS_A_STROKE);
    const step = ((this.steps++ % STEPS_A_STROKE) + wrap(stroke * STAGGER, 1)) / STEPS_A_STROKE;
    const across = stroke % 2 === 0 ? step : 1 - step;
    if (blocker && blocker.gap > 0 && (stroke % 2 === 1 || blocker.hits < FEW_HITS)) {
      const offset = lane.offset + (2 * across - 1) * HALF_WIDTH.blocker;
      this.look(now, blocker.ahead, offset, HEIGHT.blocker + lift);
      return;
    }
    const { share, height } = STROKES[(blocker ? stroke >> 1 : stroke) % STROKES.length];
    const ahead = share * this.range;
    const { navigator, me, surroundings } = now;
    const index = indexAt(surroundings.road, me.distance + ahead);
    const way = lane.offsetAt(ahead, now);
    const own = clamp(me.offset, way - HALF_WIDTH.road, way + HALF_WIDTH.road);
    const left = Math.min(way, Math.max(Math.min(way, own) - HALF_WIDTH.road, EDGE - navigator.leftAt(index)));
    const right = Math.max(way, Math.min(Math.max(way, own) + HALF_WIDTH.road, navigator.rightAt(index) - EDGE));
    this.look(now, ahead, lerp(left, right, across), height + lift);
    this.wasFar = share === 1;
  }

  /** At rest, the diagonals leave a blind spot beside each door. */
  private whiskSides(): void {
    const angle = SIDE_ANGLES[this.ticks++ % SIDE_ANGLES.length];
    this.swivel.rearLeft = angle && -angle;
    this.swivel.rearRight = angle;
  }

  private look({ surroundings: { road }, me }: Situation, ahead: number, offset: number, height: number): void {
    surfacePoint(road, me.distance + ahead, offset, this.target).y += height;
  }

  /** The far strokes draw in while a crest, the inside of a corner or a car cuts them short, and reach out again when they get through. */
  private measureSight({ senses: { rays, speed, dt } }: Situation): void {
    const { hit, origin, length, distance: reached } = rays[0];
    const most = Math.min(REACH.distance + REACH.time * Math.abs(speed), REACH.ofRay * length);
    const isCutShort = hit !== null && hit !== "obstacle" && reached < distance(origin, this.target);
    if (this.wasFar) this.range *= isCutShort ? SIGHT.blocked : SIGHT.clear;
    if (this.wasFar) this.openRoad *= isCutShort && hit !== "car" ? SIGHT.blocked : SIGHT.clear;
    this.openRoad = clamp(this.openRoad, Math.min(SIGHT.least, most), most);
    this.range = clamp(this.range, Math.min(this.openRoad, most / 2), this.openRoad);
    this.sight =
      this.sight === Infinity ? this.openRoad : this.sight + ((this.openRoad - this.sight) * dt) / SIGHT_TIME;
  }
}
