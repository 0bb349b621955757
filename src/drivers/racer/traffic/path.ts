import { BandedSystem } from "../../../math/banded.ts";
import type { CarPlace } from "../../perception/car-place.ts";
import type { Grip } from "../grip.ts";
import type { Target } from "../pilot.ts";
import type { Plan } from "../plan/plan.ts";
import { type Corridor, STATIONS } from "./corridor.ts";

/** What a metre costs, against 1 m/s² of swerving: off the line, and outside the corridor. */
const HOMING = 0.5;
const WALL = 1500;
/** How much more swerving costs where the line already takes all the grip. */
const BUSY_TYRES = 3;
/** m/s² of sudden swerve at the most, and that may be asked for beyond the grip, which braking then frees. */
const SWERVE = 5;
const SWERVE_OVERDRAFT = 2;
/** Metres off its path from which the next one starts nearer the car. */
const STRAY = 0.6;
/** The first two knots are set by where the car is and where it is heading. */
const FREE = STATIONS - 2;
const MOST_PASSES = 6;
/** 1/m: the tightest swerve planned, a little short of full lock. */
const TIGHTEST = 0.15;
/** Places along the path at which a speed is worked out. */
const MOST_LIMITS = 48;

/**
 * The way round traffic: the racing line plus a smooth sideways shift, with speeds of its own.
 * The shift is a quadratic B-spline with a knot at each station of the corridor.
 */
export class Path {
  /** Whether there is no shift and no cap, so that the plan stands as it is. */
  isLine = true;
  readonly knots = new Float64Array(STATIONS);
  start = 0;
  spacing = 1;
  /** Set `along`, in metres past the start, then `read` the shift, its slope and its second derivative there. */
  along = 0;
  offset = 0;
  slope = 0;
  bend = 0;
  /** m/s above which the car could not keep to it, at every `stride`-th sample of the line from `first`. */
  private readonly limit = new Float64Array(MOST_LIMITS);
  private first = 0;
  private stride = 1;
  private limits = 0;
  private readonly system = new BandedSystem(FREE, 2, false);
  private readonly values = new Float64Array(FREE);
  private readonly weight = new Float64Array(STATIONS);
  /** 1 where the corridor's left side holds a knot back, -1 where its right does. */
  private readonly held = new Int8Array(STATIONS);

  read(): void {
    const { knots, spacing } = this;
    const place = Math.max(0, Math.min(FREE - 0.001, this.along / spacing));
    const k = place | 0;
    const t = place - k;
    const rise = knots[k + 1] - knots[k];
    const turn = knots[k + 2] - knots[k + 1] - rise;
    this.offset = knots[k] + rise * (0.5 + t) + (turn * t * t) / 2;
    this.slope = (rise + turn * t) / spacing;
    this.bend = turn / (spacing * spacing);
  }

  /** Starts again from the car: from its place on the old path, unless it has strayed. */
  restart(corridor: Corridor, me: CarPlace, target: Target): void {
    const { knots } = this;
    const stray = Math.min(1, Math.max(0, Math.abs(me.offset - target.offset) / STRAY - 1));
    const isSlow = me.along < 6;
    const heading = isSlow ? me.askew / Math.max(0.6, me.facing) : me.across / me.along;
    const mix = isSlow ? 1 : stray;
    const offset = target.offset + (me.offset - target.offset) * mix;
    const slope = target.slope + (Math.max(-1.2, Math.min(1.2, heading * me.scale)) - target.slope) * mix;
    this.start = corridor.start;
    this.spacing = corridor.spacing;
    knots[0] = offset - (slope * this.spacing) / 2;
    knots[1] = offset + (slope * this.spacing) / 2;
  }

  /** Finds the gentlest shift that stays in the corridor and returns to the line. `grip` holds the car's state now. */
  shape(corridor: Corridor, { line }: Plan, grip: Grip): void {
    const { knots, held } = this;
    const { low, high } = corridor;
    let isLine = Math.abs(knots[0]) < 0.03 && Math.abs(knots[1]) < 0.03;
    for (let k = 2; k < STATIONS && isLine; k++) isLine = low[k] <= 0 && high[k] >= 0;
    this.isLine = isLine;
    if (isLine) {
      knots.fill(0);
      held.fill(0);
      return;
    }
    this.keepInReach(corridor, grip);
    for (let k = 1; k < STATIONS; k++) {
      const squared = Math.max(8, corridor.speed[k]) * Math.max(8, corridor.speed[k]);
      const used = Math.min(1, (squared * Math.abs(line.curvature[corridor.sample[k]])) / grip.mostSideways);
      const scale = squared / (this.spacing * this.spacing);
      this.weight[k] = scale * scale * (1 + BUSY_TYRES * used * used);
    }
    for (let pass = 0, changed = true; changed && pass < MOST_PASSES; pass++) {
      this.solve(corridor);
      changed = false;
      for (let k = 2; k < STATIONS; k++) {
        const side = knots[k] < low[k] ? 1 : knots[k] > high[k] ? -1 : 0;
        changed ||= side !== held[k] && Math.abs(knots[k] - (side + held[k] > 0 ? low[k] : high[k])) > 0.002;
        held[k] = side;
      }
    }
  }

  /** Works out the speeds, back from the plan's at the far end. */
  time(corridor: Corridor, { line, profile }: Plan, grip: Grip): void {
    const { limit, spacing } = this;
    const samples = (FREE * spacing) / line.spacing;
    const stride = Math.ceil(samples / MOST_LIMITS);
    this.first = (this.start / line.spacing) | 0;
    this.stride = stride;
    this.limits = Math.min(MOST_LIMITS, Math.ceil(samples / stride));
    grip.speed = profile.limit[(this.first + this.limits * stride) % line.count];
    for (let j = this.limits - 1; j >= 0; j--) {
      const sample = (this.first + j * stride) % line.count;
      this.along = (this.first + j * stride) * line.spacing - this.start;
      this.read();
      const scale = Math.max(0.3, 1 - line.curvature[sample] * this.offset);
      const stretch = 1 + this.slope * this.slope;
      grip.curvature = (line.curvature[sample] + this.bend / (scale * stretch)) / scale;
      grip.step = stride * line.spacing * scale;
      grip.brakeBack(sample);
      const cap = corridor.cap[Math.max(1, (this.along / spacing + 1) | 0)];
      limit[j] = grip.speed = Math.min(grip.speed, cap, profile.limit[sample] * 1.03);
    }
  }

  /** Writes the speed limit at `along`, and its change for each metre, into a target. */
  readLimit({ line }: Plan, target: Target): void {
    const step = this.stride * line.spacing;
    const place = Math.max(0, (this.along + this.start - this.first * line.spacing) / step);
    const j = Math.min(this.limits - 2, place | 0);
    const rise = this.limit[j + 1] - this.limit[j];
    target.speed = this.limit[j] + rise * Math.min(1, place - j);
    target.acceleration = rise / step;
  }

  /** Opens the corridor where the car could not get to it in time, so that the path never asks the impossible. */
  private keepInReach(corridor: Corridor, grip: Grip): void {
    const { low, high, time } = corridor;
    const { knots, spacing } = this;
    const toRight = Math.min(SWERVE, grip.mostSideways - grip.sideways + SWERVE_OVERDRAFT);
    const toLeft = Math.min(SWERVE, grip.mostSideways + grip.sideways + SWERVE_OVERDRAFT);
    for (let k = 2; k < STATIONS; k++) {
      const straight = knots[1] + (knots[1] - knots[0]) * (k - 1);
      const span = (k * (k - 1) * spacing * spacing) / 2;
      const slowness = time[k] / ((k - 0.5) * spacing);
      const later = Math.max(0, time[k] - 0.6) * 4;
      if (low[k] > high[k] + 0.3) corridor.pinchedIn = Math.min(corridor.pinchedIn, time[k]);
      if (low[k] > high[k]) low[k] = high[k] = (low[k] + high[k]) / 2;
      low[k] = Math.min(
        low[k],
        straight + span * Math.min(TIGHTEST, (Math.max(1, toRight) + later) * slowness * slowness),
      );
      high[k] = Math.max(
        high[k],
        straight - span * Math.min(TIGHTEST, (Math.max(1, toLeft) + later) * slowness * slowness),
      );
    }
  }

  private solve({ low, high }: Corridor): void {
    const { knots, weight, values, held, system } = this;
    system.clear();
    weight[STATIONS - 1] = 0;
    for (let k = 2; k < STATIONS; k++) {
      const after = k + 1 < STATIONS ? weight[k + 1] : 0;
      const stiffness = held[k] === 0 ? 0 : WALL;
      system.add(k - 2, k - 2, weight[k - 1] + 4 * weight[k] + after + HOMING + stiffness);
      if (k + 1 < STATIONS) system.add(k - 2, k - 1, -2 * (weight[k] + after));
      if (k + 2 < STATIONS) system.add(k - 2, k, after);
      values[k - 2] = stiffness * (held[k] > 0 ? low[k] : high[k]);
    }
    values[0] += 2 * (weight[1] + weight[2]) * knots[1] - weight[1] * knots[0];
    values[1] -= weight[2] * knots[1];
    system.factorise();
    system.solve(values);
    for (let k = 2; k < STATIONS; k++) knots[k] = values[k - 2];
  }
}
