import type { Rival, Senses } from "../../driver.ts";
import { CarPlace } from "../../perception/car-place.ts";
import type { Plan } from "../plan/plan.ts";
import type { RacingLine } from "../plan/racing-line.ts";
import { type Corridor, DRIFT_TIME, STATIONS } from "./corridor.ts";

/** A car that is off the racing line still cuts corners: it keeps only this share of its place across the road. */
const LANE_HOLDING = 0.45;
/** How far below its usual form such a car is expected to fall in the next corner. */
const CORNER_LOSS = 0.15;
/** m/s below which a car has stopped. */
const STILL = 3;
/** Metres of air between two cars side by side. */
const AIR = 0.75;
/** Seconds unseen after which what was learnt of a car is stale. */
const FORGET_AFTER = 0.7;
/** Seconds over which a car's pace and its choice of line are judged. */
const MEMORY = { form: 3.3, line: 10 } as const;

/** What is known and expected of one nearby car. */
export class Neighbour extends CarPlace {
  rival!: Rival;
  carIndex = -1;
  seenAt = -Infinity;
  /** Metres by which its middle is ahead of ours. */
  gap = 0;
  /** Metres between the middles at which the two cars would touch, side to side. */
  breadth = 0;
  /** Metres more that our own corners sweep, turning or crossing the line. */
  sweep = 0;
  /** Metres between the middles that we keep when side by side. */
  abreast = 0;
  /** Its speed as a share of the plan's: now, its change each second, and its recent level. */
  form = 0;
  trend = 0;
  usualForm = 0;
  /** The best that it has kept up lately, which traffic can't hide. */
  bestForm = 0;
  /** Whether it came up from behind. */
  isAttacking = false;
  /** Seconds since it stopped, whether it is in a jam, and whether it now counts as an obstacle rather than a rival. */
  stillFor = 0;
  isJammed = false;
  isStill = false;
  /** Whether another car runs beside it. */
  isFlanked = false;
  /** The side of it that we have chosen or are on: 1 right, -1 left, 0 neither. */
  side = 0;
  /** Seconds before which no new pass is tried. */
  retryAt = 0;
  /** Whether it has to leave us room. */
  owesRoom = false;
  /** 0 for a car that keeps to the racing line, up to 1 for one that keeps its place on the road instead. */
  waywardness = 0;
  /** At each station, as we reach it: the metres by which it will be ahead, and its offset as it passes there. */
  readonly gaps = new Float64Array(STATIONS);
  readonly offsets = new Float64Array(STATIONS);
  private slowSince = 0;
  private elapsed = 0;
  /** Metres right of the middle of the road, and their change each second. */
  private lane = 0;
  private laneDrift = 0;
  private offLine = 0;
  private offLane = 0;

  observe(rival: Rival, { line, profile, car }: Plan, me: CarPlace, senses: Senses): void {
    const { time } = senses;
    const isStranger = rival.index !== this.carIndex;
    const isNew = isStranger || !(time > this.seenAt && time < this.seenAt + FORGET_AFTER);
    this.elapsed = isNew ? 0 : time - this.seenAt;
    if (isNew) this.lose();
    this.rival = rival;
    this.carIndex = rival.index;
    this.seenAt = time;
    this.find(line, rival);
    this.measureGap(line, me);
    const overhang = (car.length - car.width) / 2;
    this.breadth = car.width + Math.abs(this.askew) * overhang;
    this.sweep = Math.min(0.6, Math.abs(me.askew) * overhang + Math.abs(line.curvature[me.index]) * car.length);
    const form = Math.max(0, this.along) / profile.speed[this.index];
    const lane = this.offset - (line.low[this.index] + line.high[this.index]) / 2;
    if (isNew) {
      this.trend = this.laneDrift = this.side = this.retryAt = 0;
      // One that is first seen standing has been for a while, unless the race has only just begun.
      if (isStranger || this.stillFor === 0) this.slowSince = time > 1 ? time - 1 : time;
    } else {
      this.trend += ((form - this.form) / this.elapsed - this.trend) / 2;
      this.laneDrift += (Math.max(-3, Math.min(3, (lane - this.lane) / this.elapsed)) - this.laneDrift) / 2;
    }
    this.form = form;
    this.lane = lane;
    this.learn(isStranger);
    if (isNew || Math.abs(this.gap) > 1.3 * car.length) this.isAttacking = this.gap < 0;
    const closing = Math.min(0.5, 0.02 * Math.abs(me.along - this.along));
    this.abreast = this.breadth + this.sweep + AIR + closing + 0.2 * this.waywardness;
    if (this.along > STILL) this.slowSince = time;
    this.stillFor = time - this.slowSince;
  }

  measureGap({ length }: RacingLine, me: CarPlace): void {
    const gap = this.distance - me.distance;
    this.gap = gap - Math.round(gap / length) * length;
  }

  /** Supposes that it keeps its share of the plan's speed, and its line or its lane, while any drift dies away. */
  predict(corridor: Corridor, { line, profile }: Plan): void {
    const { gaps, offsets, form, offset, index } = this;
    const holding = this.waywardness * LANE_HOLDING;
    const { time, planTime, planSpeed, roadLow, roadHigh, middle, fading } = corridor;
    const ahead = this.gap / profile.speed[index];
    let lead = profile.time[index] + (this.fraction * line.spacing) / profile.speed[index] - corridor.clock;
    lead -= Math.round((lead - ahead) / profile.lapTime) * profile.lapTime;
    let change = Math.max(-form, Math.min(Math.max(0.05, 0.85 - form), this.trend * (this.trend > 0 ? 1.2 : 0.6)));
    // A car that isn't following the racing line is quick only on the straights.
    change += Math.min(0, this.usualForm - CORNER_LOSS - form - change) * this.waywardness;
    const outside = Math.max(0, line.low[index] - offset, offset - line.high[index]);
    const drift = (this.across + (this.laneDrift - this.across) * holding) * DRIFT_TIME;
    const base = offset + (this.lane - offset) * holding;
    for (let k = 1; k < STATIONS; k++) {
      const faded = fading[k];
      gaps[k] = (lead + time[k] * (form + change * faded * faded) - planTime[k]) * planSpeed[k];
      const expected = base + middle[k] * holding + drift * faded;
      offsets[k] = expected;
      if (expected < roadLow[k] - outside) offsets[k] = roadLow[k] - outside;
      else if (expected > roadHigh[k] + outside) offsets[k] = roadHigh[k] + outside;
    }
  }

  private learn(isStranger: boolean): void {
    const { form, offset, lane, elapsed } = this;
    if (isStranger) {
      this.usualForm = Math.max(form, 0.75);
      this.bestForm = Math.min(this.usualForm, 0.8);
      this.offLine = (offset * offset) / 2;
      this.offLane = (lane * lane) / 2 + 1;
    }
    this.offLine += ((offset * offset - this.offLine) * elapsed) / MEMORY.line;
    this.offLane += ((lane * lane - this.offLane) * elapsed) / MEMORY.line;
    const share = this.offLine / (this.offLine + this.offLane + 0.2);
    this.waywardness = Math.max(0, Math.min(1, (share - 0.25) / 0.2));
    this.usualForm += ((form - this.usualForm) * elapsed) / MEMORY.form;
    this.bestForm = Math.max(this.usualForm, this.bestForm - (0.003 + 0.05 * this.waywardness) * elapsed);
  }
}
