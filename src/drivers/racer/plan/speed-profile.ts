import type { CarFacts } from "../../../car/types.ts";
import { nextSample, type RoadAxis, sampleAt } from "../../../track/road-axis.ts";
import { Grip } from "../grip.ts";
import type { Terrain } from "./terrain.ts";

/** The fastest that a slope or a tow is expected to carry a car, in top speeds. */
const OVERSPEED = 1.25;
/** The changes by which derivatives are measured: m/s, 1/m and metres. */
const NUDGE = { speed: 1e-3, curvature: 1e-6, step: 1e-3 } as const;

/** A line on the road, as far as speed is concerned. */
export interface LineShape extends Terrain {
  /** Metres to the next sample. */
  readonly step: Float64Array;
  /** 1/m, positive turning right. */
  readonly curvature: Float64Array;
}

/** Seconds that a lap gains for each unit of curvature at a sample, and for each metre of the step after it. */
interface Sensitivity {
  readonly toCurvature: Float64Array;
  readonly toStep: Float64Array;
}

/** The speeds of a car that is always at the edge of its envelope along a line. */
export class SpeedProfile {
  /** m/s above which it could not make the corners ahead. */
  readonly limit: Float64Array;
  /** m/s that it reaches. */
  readonly speed: Float64Array;
  /** Seconds from the first sample to each, and lastly to the first again. */
  private readonly time: Float64Array;
  readonly lapTime: number;
  private readonly axis: RoadAxis;
  private readonly shape: LineShape;
  private readonly grip: Grip;
  private readonly fastest: number;
  /** Where a pass can begin: a loop's slowest sample, whose speed depends on no other, or just before an open line. */
  private readonly seam: number;

  constructor(axis: RoadAxis, shape: LineShape, car: CarFacts) {
    const { count } = axis;
    this.axis = axis;
    this.shape = shape;
    this.grip = new Grip(car, shape);
    this.fastest = car.topSpeed * OVERSPEED;
    const limit = new Float64Array(count).fill(this.fastest);
    // Twice round, so that the lap's end feeds its start.
    for (let k = 2 * count - 1; k >= 0; k--) {
      const i = sampleAt(axis, k);
      limit[i] = this.across(i, limit[nextSample(axis, i)], true);
    }
    const speed = limit.map((most) => Math.min(most, car.topSpeed));
    for (let k = 0; k < 2 * count; k++) {
      const i = sampleAt(axis, k);
      const next = nextSample(axis, i);
      speed[next] = Math.min(limit[next], this.across(i, speed[i], false));
    }
    this.time = new Float64Array(count + 1);
    for (let i = 0; i < count; i++) {
      this.time[i + 1] = this.time[i] + (2 * shape.step[i]) / (speed[i] + speed[nextSample(axis, i)]);
    }
    this.limit = limit;
    this.speed = speed;
    this.lapTime = this.time[count];
    this.seam = axis.closed ? limit.indexOf(limit.reduce((least, most) => Math.min(least, most))) : -1;
  }

  /** Seconds from the first sample to part of the way past another, whose index may run on into later laps. */
  timeAt(index: number, fraction: number): number {
    const { axis } = this;
    const sample = sampleAt(axis, index);
    const earlier = index === sample ? 0 : ((index - sample) / axis.count) * this.lapTime;
    return this.time[sample] + earlier + (fraction * axis.spacing) / this.speed[sample];
  }

  /** How the lap time depends on the line, found by running the two passes in reverse. */
  sensitivity(): Sensitivity {
    const { axis, speed, limit, seam } = this;
    const { step } = this.shape;
    const { count } = axis;
    const result = { toCurvature: new Float64Array(count), toStep: speed.map((value) => 1 / value) };
    const toSpeed = speed.map((value, i) => -step[i] / (value * value));
    const toLimit = new Float64Array(count);
    const passOn = (i: number, from: number, isBraking: boolean, seconds: number): number => {
      const to = this.across(i, from, isBraking);
      const bend = Math.sign(this.shape.curvature[i]) * NUDGE.curvature;
      result.toCurvature[i] += (seconds * (this.across(i, from, isBraking, bend) - to)) / NUDGE.curvature;
      result.toStep[i] += (seconds * (this.across(i, from, isBraking, 0, NUDGE.step) - to)) / NUDGE.step;
      return seconds * Math.max(0, (to - this.across(i, from - NUDGE.speed, isBraking)) / NUDGE.speed);
    };
    for (let k = count; k > 0; k--) {
      const [i, before] = [sampleAt(axis, seam + k), sampleAt(axis, seam + k - 1)];
      if (speed[i] === limit[i]) toLimit[i] += toSpeed[i];
      else toSpeed[before] += passOn(before, speed[before], false, toSpeed[i]);
    }
    for (let k = 1; k <= count; k++) {
      const [i, next] = [sampleAt(axis, seam + k), sampleAt(axis, seam + k + 1)];
      if (toLimit[i] !== 0) toLimit[next] += passOn(i, limit[next], true, toLimit[i]);
    }
    return result;
  }

  /** The speed at the other end of step i: going back under braking, or forward under power. */
  private across(i: number, speed: number, isBraking: boolean, moreCurvature = 0, moreStep = 0): number {
    const { grip, shape } = this;
    const curvature = shape.curvature[i] + moreCurvature;
    const step = shape.step[i] + moreStep;
    const reached = isBraking ? grip.brakeBack(i, speed, curvature, step) : grip.driveOn(i, speed, curvature, step);
    return Math.min(this.fastest, reached);
  }
}
