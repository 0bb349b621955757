import { BandedSystem } from "../../../math/banded.ts";
import { clamp, lerp, square } from "../../../math/scalar.ts";
import { sampleAt } from "../../../track/road-axis.ts";
import { type CarPlace, scaleAt } from "../../perception/car-place.ts";
import type { Grip } from "../grip.ts";
import type { Target } from "../path-tracker.ts";
import type { Plan } from "../plan/plan.ts";
import { type Corridor, column, STATIONS } from "./corridor.ts";

/** What a metre costs, against 1 m/s² of swerving: off the line, and outside the corridor. */
const COST = { offLine: 0.5, outside: 1500 } as const;
/** How much more swerving costs where the line already takes all the grip, and the least m/s at which it is costed. */
const BUSY_TYRES = 3;
const LEAST_SPEED = 8;
/** m/s² of sudden swerve: the least and most counted on, and what may be asked beyond the grip, which braking then frees. */
const SWERVE = { least: 1, most: 5, overdraft: 2 } as const;
/** Seconds after which a swerve is no longer sudden, and the m/s² more that each further second allows. */
const NOTICE = { time: 0.6, gain: 4 } as const;
/** 1/m: the tightest swerve planned, a little short of full lock. */
const TIGHTEST = 0.15;
/** Metres off its path from which the next one starts nearer the car. */
const STRAY = 0.6;
/** Below these m/s it starts as the nose points, taking this cosine at the least. It never starts at a steeper slope. */
const START = { slow: 6, leastFacing: 0.6, steepest: 1.2 } as const;
/** Metres that are as good as none: of shift, of a knot's move, and of overlap between two sides' claims. */
const NEGLIGIBLE = { shift: 0.03, move: 0.002, overlap: 0.3 } as const;
/** The first two knots are set by where the car is and where it is heading. The spline stops just short of the last. */
const FREE = STATIONS - 2;
const END = FREE - 0.001;
const MOST_PASSES = 6;
/** Places along the path at which a speed is worked out, and the most that one may be against the plan's. */
const MOST_LIMITS = 48;
const OVER_PLAN = 1.03;

/** Metres right of the racing line, and their first and second derivatives along it. */
class Shift {
  offset = 0;
  slope = 0;
  bend = 0;

  /** The curvature of a line of this curvature, once it is shifted so. */
  curvatureFrom(ofLine: number, bend = this.bend): number {
    const scale = scaleAt(ofLine, this.offset);
    return (ofLine + bend / (scale * (1 + this.slope * this.slope))) / scale;
  }
}

/**
 * The way round traffic: the racing line plus a smooth sideways shift, with speeds of its own.
 * The shift is a quadratic B-spline with a knot at each station of the corridor.
 */
export class LocalPath {
  /** Whether there is no shift. */
  isLine = true;
  readonly knots = column();
  start = 0;
  spacing = 1;
  private readonly shift = new Shift();
  /** m/s above which the car could not keep to it, at every `stride`-th sample of the line from `first`. */
  private readonly limit = new Float64Array(MOST_LIMITS);
  private first = 0;
  private stride = 1;
  private limits = 0;
  private readonly system = new BandedSystem(FREE, 2, false);
  private readonly values = new Float64Array(FREE);
  private readonly weight = column();
  /** 1 where the corridor's left side holds a knot back, -1 where its right does. */
  private readonly held = new Int8Array(STATIONS);

  /** The shift some metres past the start. The next call reuses the object. */
  at(along: number): Readonly<Shift> {
    const { knots, spacing, shift } = this;
    const place = clamp(along / spacing, 0, END);
    const k = place | 0;
    const t = place - k;
    const rise = knots[k + 1] - knots[k];
    const turn = knots[k + 2] - knots[k + 1] - rise;
    shift.offset = knots[k] + rise * (1 / 2 + t) + (turn * t * t) / 2;
    shift.slope = (rise + turn * t) / spacing;
    shift.bend = turn / (spacing * spacing);
    return shift;
  }

  /** Starts again from the car: from its place on the old path, unless it has strayed. */
  restart({ start, spacing }: Corridor, me: CarPlace, target: Target): void {
    const isSlow = me.along < START.slow;
    const heading = isSlow ? me.askew / Math.max(START.leastFacing, me.facing) : me.across / me.along;
    const mix = isSlow ? 1 : clamp(Math.abs(me.offset - target.offset) / STRAY - 1, 0, 1);
    const offset = lerp(target.offset, me.offset, mix);
    const slope = lerp(target.slope, clamp(heading * me.scale, -START.steepest, START.steepest), mix);
    this.start = start;
    this.spacing = spacing;
    this.knots[0] = offset - (slope * spacing) / 2;
    this.knots[1] = offset + (slope * spacing) / 2;
  }

  /** Finds the gentlest shift that stays in the corridor and returns to the line. `grip` holds the car's state now. */
  shape(corridor: Corridor, { line }: Plan, grip: Grip): void {
    const { knots, held } = this;
    const { low, high } = corridor;
    this.isLine = Math.abs(knots[0]) < NEGLIGIBLE.shift && Math.abs(knots[1]) < NEGLIGIBLE.shift;
    for (let k = 2; k < STATIONS && this.isLine; k++) this.isLine = low[k] <= 0 && high[k] >= 0;
    if (this.isLine) {
      knots.fill(0);
      held.fill(0);
      return;
    }
    this.keepInReach(corridor, grip);
    // The last station has no bend, and so no weight.
    for (let k = 1; k < STATIONS - 1; k++) {
      const squared = square(Math.max(LEAST_SPEED, corridor.speed[k]));
      const used = Math.min(1, (squared * Math.abs(line.curvature[corridor.sample[k]])) / grip.mostSideways);
      this.weight[k] = square(squared / square(this.spacing)) * (1 + BUSY_TYRES * used * used);
    }
    for (let pass = 0, changed = true; changed && pass < MOST_PASSES; pass++) {
      this.solve(corridor);
      changed = false;
      for (let k = 2; k < STATIONS; k++) {
        const side = knots[k] < low[k] ? 1 : knots[k] > high[k] ? -1 : 0;
        changed ||= side !== held[k] && Math.abs(knots[k] - (side + held[k] > 0 ? low[k] : high[k])) > NEGLIGIBLE.move;
        held[k] = side;
      }
    }
  }

  /** Works out the speeds, back from the plan's at the far end, for a car that uses this share of its grip. */
  planSpeeds({ cap }: Corridor, { line, profile }: Plan, grip: Grip, share: number): void {
    const samples = (FREE * this.spacing) / line.spacing;
    const stride = Math.ceil(samples / MOST_LIMITS);
    this.first = (this.start / line.spacing) | 0;
    this.stride = stride;
    this.limits = Math.min(MOST_LIMITS, Math.ceil(samples / stride));
    let speed = profile.limit[sampleAt(line, this.first + this.limits * stride)];
    for (let j = this.limits - 1; j >= 0; j--) {
      const sample = sampleAt(line, this.first + j * stride);
      const along = (this.first + j * stride) * line.spacing - this.start;
      const shift = this.at(along);
      const step = stride * line.spacing * scaleAt(line.curvature[sample], shift.offset);
      speed = grip.brakeBack(sample, speed, shift.curvatureFrom(line.curvature[sample]), step, share);
      speed = Math.min(speed, cap[Math.max(1, (along / this.spacing + 1) | 0)], profile.limit[sample] * OVER_PLAN);
      this.limit[j] = speed;
    }
  }

  /** Writes the speed limit some metres past the start, and its change for each metre, into a target. */
  limitAt(along: number, { line }: Plan, target: Target): void {
    const step = this.stride * line.spacing;
    const place = Math.max(0, (along + this.start - this.first * line.spacing) / step);
    const j = Math.min(this.limits - 2, place | 0);
    const rise = this.limit[j + 1] - this.limit[j];
    target.speed = this.limit[j] + rise * Math.min(1, place - j);
    target.acceleration = rise / step;
  }

  /** Opens the corridor where the car could not get to it in time, so that the path never asks the impossible. */
  private keepInReach(corridor: Corridor, { mostSideways, sideways }: Grip): void {
    const { low, high, time } = corridor;
    const { knots, spacing } = this;
    const toRight = clamp(mostSideways - sideways + SWERVE.overdraft, SWERVE.least, SWERVE.most);
    const toLeft = clamp(mostSideways + sideways + SWERVE.overdraft, SWERVE.least, SWERVE.most);
    for (let k = 2; k < STATIONS; k++) {
      const straight = knots[1] + (knots[1] - knots[0]) * (k - 1);
      const span = (k * (k - 1) * spacing * spacing) / 2;
      const slowness = time[k] / ((k - 1 / 2) * spacing);
      const later = Math.max(0, time[k] - NOTICE.time) * NOTICE.gain;
      if (low[k] > high[k] + NEGLIGIBLE.overlap) corridor.pinchedIn = Math.min(corridor.pinchedIn, time[k]);
      if (low[k] > high[k]) low[k] = high[k] = (low[k] + high[k]) / 2;
      low[k] = Math.min(low[k], straight + span * Math.min(TIGHTEST, (toRight + later) * slowness * slowness));
      high[k] = Math.max(high[k], straight - span * Math.min(TIGHTEST, (toLeft + later) * slowness * slowness));
    }
  }

  private solve({ low, high }: Corridor): void {
    const { knots, weight, values, held, system } = this;
    system.clear();
    for (let k = 2; k < STATIONS; k++) {
      const after = k + 1 < STATIONS ? weight[k + 1] : 0;
      const stiffness = held[k] === 0 ? 0 : COST.outside;
      system.add(k - 2, k - 2, weight[k - 1] + 4 * weight[k] + after + COST.offLine + stiffness);
      if (k + 1 < STATIONS) system.add(k - 2, k - 1, -2 * (weight[k] + after));
      if (k + 2 < STATIONS) system.add(k - 2, k, after);
      values[k - 2] = stiffness * (held[k] > 0 ? low[k] : high[k]);
    }
    values[0] += 2 * (weight[1] + weight[2]) * knots[1] - weight[1] * knots[0];
    values[1] -= weight[2] * knots[1];
    system.factorise();
    system.solve(values);
    knots.set(values, 2);
  }
}
