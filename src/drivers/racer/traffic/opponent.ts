import { clamp, lerp } from "../../../math/scalar.ts";
import { gapAlong } from "../../../track/road-axis.ts";
import type { Rival } from "../../driver.ts";
import { CarPlace } from "../../perception/car-place.ts";
import type { Plan } from "../plan/plan.ts";
import { type Corridor, column, STATIONS } from "./corridor.ts";

/** m/s below which a car has stopped, and seconds for which one first seen so is taken to have been. */
const STILL = { speed: 3, before: 1 } as const;
/** Metres of air between two cars side by side: always, for each m/s between them and at most, and for a lane keeper. */
const AIR = { least: 0.75, perClosing: 0.02, mostForClosing: 0.5, laneKeeper: 0.2 } as const;
/** The most metres that our own corners are taken to sweep. */
const MOST_SWEEP = 0.6;
/** Car lengths apart within which it stays the attacker, or the attacked. */
const DUEL = 1.3;
/** Seconds: unseen, after which its motion is stale; and over which its pace and its choice of line are judged. */
const MEMORY = { stale: 0.7, pace: 3.3, line: 10 } as const;
/** A stranger is taken to have at least this usual pace, at most this best pace, and this many m² of wander in its lane. */
const STRANGER = { usualPace: 0.75, bestPace: 0.8, offLane: 1 } as const;
/** The pace that its best loses each second, and more for a lane keeper. */
const BEST_FADES = { always: 0.003, laneKeeper: 0.05 } as const;
/** A change of pace goes on for these seconds. A rise ends at this pace, or else is this small. */
const TREND = { rising: 1.2, falling: 0.6, upTo: 0.85, leastRise: 0.05 } as const;
/** Sideways drift: the seconds for which it goes on, and the most m/s that is believed. */
const DRIFT = { time: 0.6, most: 3 } as const;
/** It keeps its lane once this share of its wander is from the line, and wholly with this much more. m² are noise. */
const WANDER = { from: 0.25, over: 0.2, noise: 0.2 } as const;
/** A lane keeper still cuts corners, keeping this share of its place across the road, and loses this much pace in them. */
const LANE_KEEPER = { holding: 0.45, cornerLoss: 0.15 } as const;

/** What is known and expected of one nearby car, and what we mean to do about it. */
export class Opponent extends CarPlace {
  rival!: Rival;
  carIndex = -1;
  seenAt = -Infinity;
  /** Metres by which its middle is ahead of ours. */
  gap = 0;
  /** Metres between the middles, nose to tail, at which the two would touch. */
  length = 0;
  /** Metres between the middles, side to side: at which the two would touch, and that we keep when side by side. */
  breadth = 0;
  abreast = 0;
  /** Metres more that our own corners sweep, turning or crossing the line. */
  sweep = 0;
  /** Its speed as a share of the plan's: now, its change each second, its recent level, and its best, which traffic can't hide. */
  pace = 0;
  trend = 0;
  usualPace = 0;
  bestPace = 0;
  /** 0 for a car that keeps to the racing line, up to 1 for one that keeps its place across the road instead. */
  laneKeeping = 0;
  /** Seconds since it stopped, whether it is in a jam, and whether it now counts as an obstacle. */
  stillFor = 0;
  isJammed = false;
  isStill = false;
  /** Whether it came up from behind, whether another car runs beside it, and whether it has to leave us room. */
  isAttacking = false;
  isFlanked = false;
  owesRoom = false;
  /** The side of it that we take (1 right, -1 left, 0 neither), and the stations from and up to which we keep it. */
  side = 0;
  from = 0;
  to = 0;
  /** The time before which no new pass is tried. */
  retryAt = 0;
  /** Seconds until our path meets its lane, and until it has left that for good. */
  meetsIn = 0;
  clearsIn = 0;
  /** At each station, as we reach it: the metres by which it will be ahead, and its offset as it passes there. */
  readonly gaps = column();
  readonly offsets = column();
  private slowSince = 0;
  /** Metres right of the middle of the road, and their change each second. */
  private lane = 0;
  private laneDrift = 0;
  /** Its mean square distance from the racing line, and from the middle of the road. */
  private offLine = 0;
  private offLane = 0;

  observe(rival: Rival, plan: Plan, me: CarPlace, time: number): void {
    const { line, profile, car } = plan;
    const isStranger = rival.index !== this.carIndex;
    const isNew = isStranger || !(time > this.seenAt && time < this.seenAt + MEMORY.stale);
    const elapsed = isNew ? 0 : time - this.seenAt;
    if (isNew) this.lose();
    this.rival = rival;
    this.carIndex = rival.index;
    this.seenAt = time;
    this.length = (car.length + rival.length) / 2;
    this.measureGap(plan, me);
    const pace = Math.max(0, this.along) / profile.speed[this.index];
    const lane = this.offset - (line.low[this.index] + line.high[this.index]) / 2;
    if (isNew) {
      this.trend = this.laneDrift = this.side = this.retryAt = 0;
      // One that is first seen standing has been for a while, unless the race has only just begun.
      if (isStranger || this.stillFor === 0) this.slowSince = time > STILL.before ? time - STILL.before : time;
    } else {
      this.trend += ((pace - this.pace) / elapsed - this.trend) / 2;
      this.laneDrift += (clamp((lane - this.lane) / elapsed, -DRIFT.most, DRIFT.most) - this.laneDrift) / 2;
    }
    this.pace = pace;
    this.lane = lane;
    this.learn(isStranger, elapsed);
    if (isNew || Math.abs(this.gap) > DUEL * this.length) this.isAttacking = this.gap < 0;
    if (this.along > STILL.speed) this.slowSince = time;
    this.stillFor = time - this.slowSince;

    const overhang = (car.length - car.width) / 2;
    const forClosing = Math.min(AIR.mostForClosing, AIR.perClosing * Math.abs(me.along - this.along));
    this.breadth = (car.width + rival.width + Math.abs(this.askew) * (rival.length - rival.width)) / 2;
    this.sweep = Math.min(MOST_SWEEP, Math.abs(me.askew) * overhang + Math.abs(line.curvature[me.index]) * car.length);
    this.abreast = this.breadth + this.sweep + AIR.least + forClosing + AIR.laneKeeper * this.laneKeeping;
  }

  measureGap({ line }: Plan, me: CarPlace): void {
    this.find(line, this.rival);
    this.gap = gapAlong(line, me.distance, this.distance);
  }

  /** Supposes that it keeps its share of the plan's speed, and its line or its lane, while any drift dies away. */
  predict({ start, clock, time, planTime, planSpeed, roadLow, roadHigh, middle }: Corridor, plan: Plan): void {
    const { line, profile } = plan;
    const { gaps, offsets, pace, trend, offset, index } = this;
    const lapsOn = Math.round((start + this.gap - this.distance) / line.length);
    const lead = profile.timeAt(index, this.fraction) - clock + lapsOn * profile.lapTime;
    const mostRise = Math.max(TREND.leastRise, TREND.upTo - pace);
    let change = clamp(trend * (trend > 0 ? TREND.rising : TREND.falling), -pace, mostRise);
    // A car that isn't following the racing line is quick only on the straights.
    change += Math.min(0, this.usualPace - LANE_KEEPER.cornerLoss - pace - change) * this.laneKeeping;
    const holding = this.laneKeeping * LANE_KEEPER.holding;
    const outside = Math.max(0, line.low[index] - offset, offset - line.high[index]);
    const drift = lerp(this.across, this.laneDrift, holding) * DRIFT.time;
    const base = lerp(offset, this.lane, holding);
    for (let k = 1; k < STATIONS; k++) {
      const done = time[k] / (time[k] + DRIFT.time);
      gaps[k] = (lead + time[k] * (pace + change * done * done) - planTime[k]) * planSpeed[k];
      offsets[k] = base + middle[k] * holding + drift * done;
      if (offsets[k] < roadLow[k] - outside) offsets[k] = roadLow[k] - outside;
      else if (offsets[k] > roadHigh[k] + outside) offsets[k] = roadHigh[k] + outside;
    }
  }

  private learn(isStranger: boolean, elapsed: number): void {
    const { pace, offset, lane } = this;
    if (isStranger) {
      this.usualPace = Math.max(pace, STRANGER.usualPace);
      this.bestPace = Math.min(this.usualPace, STRANGER.bestPace);
      this.offLine = (offset * offset) / 2;
      this.offLane = (lane * lane) / 2 + STRANGER.offLane;
    }
    this.offLine += ((offset * offset - this.offLine) * elapsed) / MEMORY.line;
    this.offLane += ((lane * lane - this.offLane) * elapsed) / MEMORY.line;
    const share = this.offLine / (this.offLine + this.offLane + WANDER.noise);
    this.laneKeeping = clamp((share - WANDER.from) / WANDER.over, 0, 1);
    this.usualPace += ((pace - this.usualPace) * elapsed) / MEMORY.pace;
    const fading = BEST_FADES.always + BEST_FADES.laneKeeper * this.laneKeeping;
    this.bestPace = Math.max(this.usualPace, this.bestPace - fading * elapsed);
  }
}
