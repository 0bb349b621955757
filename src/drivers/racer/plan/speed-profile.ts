import type { CarFacts } from "../../../car/types.ts";
import { Grip } from "../grip.ts";
import type { Course } from "./course.ts";

/** The fastest that a slope or a tow is expected to carry a car, in top speeds. */
const OVERSPEED = 1.25;
/** The changes by which derivatives are measured: m/s, 1/m and metres. */
const NUDGE = { speed: 1e-3, curvature: 1e-6, step: 1e-3 } as const;

/** Seconds that a lap gains for each unit of curvature at a sample, and for each metre of the step after it. */
export interface Sensitivity {
  readonly toCurvature: Float64Array;
  readonly toStep: Float64Array;
}

/** The speeds of a car that is always at the edge of its envelope round a course. */
export class SpeedProfile {
  /** m/s above which it could not make the corners ahead. */
  readonly limit: Float64Array;
  /** m/s that it reaches. */
  readonly speed: Float64Array;
  /** Seconds from the first sample to each, and lastly to the first again. */
  readonly time: Float64Array;
  readonly lapTime: number;
  private readonly course: Course;
  private readonly grip: Grip;
  private readonly fastest: number;
  /** The slowest sample, whose speed depends on no other. */
  private readonly slowest: number;

  constructor(course: Course, car: CarFacts) {
    const count = course.step.length;
    this.course = course;
    this.grip = new Grip(car, course);
    this.fastest = car.topSpeed * OVERSPEED;
    const limit = new Float64Array(count).fill(this.fastest);
    // Twice round, so that the lap's end feeds its start.
    for (let k = 2 * count - 1; k >= 0; k--) limit[k % count] = this.across(k % count, limit[(k + 1) % count], true);
    const speed = limit.map((most) => Math.min(most, car.topSpeed));
    for (let k = 0; k < 2 * count; k++) {
      const next = (k + 1) % count;
      speed[next] = Math.min(limit[next], this.across(k % count, speed[k % count], false));
    }
    this.time = new Float64Array(count + 1);
    for (let i = 0; i < count; i++) {
      this.time[i + 1] = this.time[i] + (2 * course.step[i]) / (speed[i] + speed[(i + 1) % count]);
    }
    this.limit = limit;
    this.speed = speed;
    this.lapTime = this.time[count];
    this.slowest = limit.indexOf(limit.reduce((least, most) => Math.min(least, most)));
  }

  /** How the lap time depends on the course, found by running the two passes in reverse. */
  sensitivity(): Sensitivity {
    const { speed, limit, slowest } = this;
    const { step } = this.course;
    const count = step.length;
    const result = { toCurvature: new Float64Array(count), toStep: speed.map((value) => 1 / value) };
    const toSpeed = speed.map((value, i) => -step[i] / (value * value));
    const toLimit = new Float64Array(count);
    const passOn = (i: number, from: number, isBraking: boolean, seconds: number): number => {
      const to = this.across(i, from, isBraking);
      const bend = Math.sign(this.course.curvature[i]) * NUDGE.curvature;
      result.toCurvature[i] += (seconds * (this.across(i, from, isBraking, bend) - to)) / NUDGE.curvature;
      result.toStep[i] += (seconds * (this.across(i, from, isBraking, 0, NUDGE.step) - to)) / NUDGE.step;
      return seconds * Math.max(0, (to - this.across(i, from - NUDGE.speed, isBraking)) / NUDGE.speed);
    };
    for (let k = count; k > 0; k--) {
      const [i, before] = [(slowest + k) % count, (slowest + k - 1) % count];
      if (speed[i] === limit[i]) toLimit[i] += toSpeed[i];
      else toSpeed[before] += passOn(before, speed[before], false, toSpeed[i]);
    }
    for (let k = 1; k <= count; k++) {
      const [i, next] = [(slowest + k) % count, (slowest + k + 1) % count];
      if (toLimit[i] !== 0) toLimit[next] += passOn(i, limit[next], true, toLimit[i]);
    }
    return result;
  }

  /** The speed at the other end of step i: going back under braking, or forward under power. */
  private across(i: number, speed: number, isBraking: boolean, moreCurvature = 0, moreStep = 0): number {
    const { grip, course } = this;
    grip.speed = speed;
    grip.curvature = course.curvature[i] + moreCurvature;
    grip.step = course.step[i] + moreStep;
    if (isBraking) grip.brakeBack(i);
    else grip.driveOn(i);
    return Math.min(this.fastest, grip.speed);
  }
}
