import type { CarFacts } from "../../car/types.ts";
import { clamp, hypot, lerp, moveToward } from "../../math/scalar.ts";
import { atan2, cos, sin } from "../../math/trig.ts";
import { GRAVITY } from "../../math/units.ts";
import { Vector } from "../../math/vector.ts";
import { valueAt } from "../../track/road-axis.ts";
import type { Lane } from "./lane.ts";
import { CLASSIC_DEFAULTS } from "./settings.ts";
import type { Situation } from "./situation.ts";

/** m/s at which the aim moves out to go round a car or something standing, and back afterwards. */
const SHIFT_RATE = { moving: 3.5, standing: 12, back: 2 } as const;
/** The way back is no steeper than this slope, with this many m/s added so that it ends. */
const WAY_BACK = { slope: 0.06, rate: 0.2 } as const;
/** Seconds that drawing the aim in, or letting it out, takes. */
const FOCUS_TIME = 0.3;
/** It steers for the point of its lane this many metres, and seconds of its speed, ahead: as a rule, and at the nearest. */
const LOOK_AHEAD = { usual: { distance: 5, time: 0.6 }, least: { distance: 2.5, time: 0.4 } } as const;
/** Seconds ahead at which it reads the bend, since a car takes time to turn in. */
const PREVIEW = 0.13;
/** m/s added along the nose to tell which way the car is going, since a standing car is going none. */
const NOSE_SPEED = 2;

/** Radians of lock for each metre of wheelbase up to which the steering rule is steady. */
const STEADY_LOCK = 0.22;

/** A factor on the steering rule, for a car that turns more sharply than the rule was made for. */
export function steeringShare({ steerLock, wheelbase }: CarFacts): number {
  return Math.min(1, (STEADY_LOCK * wheelbase) / steerLock);
}

/** The share of the grip's yaw rate past which the tail is coming round, and the seconds' worth of the excess that it steers off. */
const CATCH = { from: 1.1, time: 0.3 } as const;

/** Steering against a car that is turning faster than its tyres can bend its path. It is 0 in any corner that grips. */
export function oppositeLock({ senses: { speed, yawRate, right, car }, lateral }: Situation): number {
  const most = (CATCH.from * (lateral + GRAVITY * Math.abs(right.y))) / Math.max(NOSE_SPEED, speed);
  return ((clamp(yawRate, -most, most) - yawRate) * CATCH.time) / car.steerLock;
}

/** The point steered for, and the bearing to it. */
export class Aim extends Vector {
  /** Metres right of the route. */
  shift = 0;
  /** Radians from the nose, right positive. */
  bearing = 0;
  /** Metres from the car, in plan. */
  distance = 0;
  /** Whether it is out of the line that the rules alone would give, or on its way back. */
  isDetouring = false;
  /** 0 at the waypoint, 1 drawn in. A small shift of a far aim would get the car round nothing. */
  private focus = 0;

  update(now: Situation, lane: Lane): void {
    const { target } = now.navigator;
    const { position, forward, dt } = now.senses;
    this.moveAcross(now, lane);
    this.set(target.x + target.tangent.z * this.shift, target.y, target.z - target.tangent.x * this.shift);
    const x = this.x - position.x;
    const z = this.z - position.z;
    this.distance = hypot(x, z);
    this.bearing = atan2(x * forward.z - z * forward.x, x * forward.x + z * forward.z);
    this.focus = moveToward(this.focus, this.isDetouring ? 1 : 0, dt / FOCUS_TIME);
    if (this.focus > 0) this.drawIn(now, lane);
  }

  private moveAcross({ navigator, me, senses, gripUsed }: Situation, lane: Lane): void {
    const { isForced } = lane;
    // From a grid slot it eases on to its line: the cars round it can't be felt yet.
    if (navigator.jumped) {
      this.isDetouring = true;
      this.shift = me.offset;
    }
    // With the waypoint far off, heading straight for it is gentle enough.
    this.isDetouring = isForced || (this.isDetouring && navigator.target.isChained);
    const back = Math.min(SHIFT_RATE.back, WAY_BACK.rate + Math.abs(senses.speed) * WAY_BACK.slope);
    const out = lane.blocker ? SHIFT_RATE.standing : SHIFT_RATE.moving * (1 - gripUsed / 2);
    const rate = isForced ? out : back;
    this.shift = this.isDetouring ? moveToward(this.shift, lane.offset, rate * senses.dt) : lane.offset;
    // The road may narrow faster than that.
    const onRoad = clamp(this.shift, lane.road.low, lane.road.high);
    if (this.isDetouring) this.shift = moveToward(this.shift, onRoad, 2 * SHIFT_RATE.standing * senses.dt);
    const isBack = this.shift === lane.offset || this.shift === clamp(lane.offset, lane.road.low, lane.road.high);
    this.isDetouring = isForced || !isBack;
  }

  /** Puts the aim a little way on, at the bearing for which the steering rule holds the bend and closes on the lane. */
  private drawIn({ senses, surroundings: { road }, me, lateral }: Situation, { blocker }: Lane): void {
    const { position, forward, right, car } = senses;
    const { usual, least } = LOOK_AHEAD;
    const speed = Math.abs(senses.speed);
    const reach = usual.distance + usual.time * speed;
    const ahead = clamp(blocker ? blocker.gap / 2 : reach, least.distance + least.time * speed, reach);
    const gear = Math.sign(senses.speed);
    const course = atan2(me.askew * NOSE_SPEED + me.across * gear, me.facing * NOSE_SPEED + me.along * gear);
    const turn = atan2(this.shift - me.offset, ahead) - course;
    const curvature = valueAt(road, road.curvature, me.distance + PREVIEW * speed) / me.scale + (2 * turn) / ahead;
    // The tyres slip as they work, the front ones more; banking takes some of the work.
    const understeer = (car.peakSlipAngle - car.rearPeakSlipAngle) / (2 * lateral);
    const wheels = curvature * car.wheelbase + understeer * (curvature * speed * speed + GRAVITY * right.y);
    const bearing =
      Math.abs(turn) > 1
        ? turn
        : clamp(wheels / (car.steerLock * steeringShare(car) * CLASSIC_DEFAULTS.steerGain), -1, 1);
    this.bearing = lerp(this.bearing, bearing, this.focus);
    this.distance = lerp(this.distance, ahead, this.focus);
    const along = cos(this.bearing) * this.distance;
    const aside = sin(this.bearing) * this.distance;
    this.x = position.x + forward.x * along + forward.z * aside;
    this.y = lerp(this.y, position.y + forward.y * along + right.y * aside, this.focus);
    this.z = position.z + forward.z * along - forward.x * aside;
  }
}
