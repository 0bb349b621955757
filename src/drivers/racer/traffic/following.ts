import type { Senses } from "../../driver.ts";
import type { CarPlace } from "../../perception/car-place.ts";
import type { Grip } from "../grip.ts";
import { SPEED_GAIN, type Target } from "../pilot.ts";
import type { Plan } from "../plan/plan.ts";
import { CORNER_WARNING, type Corridor, STATIONS } from "./corridor.ts";
import type { Neighbour } from "./neighbour.ts";
import type { Neighbours } from "./neighbours.ts";
import type { Path } from "./path.ts";

/** Metres kept behind a car, and the seconds more. */
const TAIL = 1.5;
const HEADWAY = 0.15;
/** Metres of air with less than which two cars share a lane. */
const TOUCH = 0.3;
/** Seconds within which a meeting is acted on, whoever has the right of way. */
const IMMINENT = 0.65;
/** The share of its grip that it counts on for braking. */
const BRAKING_SHARE = 0.85;
/** m/s by which it drops back for each metre that it is too close. */
const FALLING_BACK = 0.5;
/** While it pulls out, it allows for the car ahead braking suddenly, by this share of what that would cost. */
const SUDDEN_BRAKING = 0.3;

/** Keeps behind whichever car the path would run into. */
export class Following {
  /** The car that holds us back most, if any. */
  leader: Neighbour | undefined;
  /** Whether it is beside us with the gap closing, so that we must drop back. */
  isBackingOut = false;
  /** m/s allowed. */
  private allowed = Infinity;
  /** m/s² that we count on to brake. */
  private braking = 0;
  private length = 0;
  /** Seconds until the path meets the car's lane, and until it has left it for good. */
  private meetsIn = 0;
  private clearsIn = 0;
  private leaderMeetsIn = 0;
  private leaderClearsIn = 0;
  private lastSpeed = 0;
  private leaderGain = 0;
  private readonly corridor: Corridor;
  private readonly me: CarPlace;
  private readonly path: Path;

  constructor(corridor: Corridor, me: CarPlace, path: Path) {
    this.corridor = corridor;
    this.me = me;
    this.path = path;
  }

  /** Finds the leader, and caps the corridor's speed where the path catches a car. */
  choose({ list, count }: Neighbours, { car }: Plan, grip: Grip): void {
    const used = Math.min(1, Math.abs(grip.sideways) / grip.mostSideways);
    const before = this.leader;
    let least = Infinity;
    this.length = car.length;
    this.braking = BRAKING_SHARE * grip.mostSideways * (1 - 0.5 * used * used);
    this.leader = undefined;
    for (let i = 0; i < count; i++) {
      const other = list[i];
      if (other.isStill || other.gap < 0 || !this.findMeeting(other)) continue;
      this.allow(other);
      if (this.allowed >= least) continue;
      least = this.allowed;
      this.leader = other;
      this.leaderMeetsIn = this.meetsIn;
      this.leaderClearsIn = this.clearsIn;
    }
    this.isBackingOut = this.leader !== undefined && this.leader.gap < car.length;
    if (this.leader === before || !this.leader) return;
    this.lastSpeed = this.leader.along;
    this.leaderGain = 0;
  }

  /** Lowers a target to what the leader allows on this tick, and says whether it did. */
  limit(target: Target, { line }: Plan, senses: Senses): boolean {
    const { leader } = this;
    if (!leader) return false;
    leader.find(line, leader.rival);
    leader.measureGap(line, this.me);
    this.leaderGain +=
      (Math.max(-20, Math.min(10, (leader.along - this.lastSpeed) / senses.dt)) - this.leaderGain) * 0.3;
    this.lastSpeed = leader.along;
    this.meetsIn = this.leaderMeetsIn;
    this.clearsIn = this.leaderClearsIn;
    this.allow(leader);
    const closing = Math.max(0, this.me.along - leader.along);
    const gain = (this.leaderGain * Math.max(0, leader.along) - closing * this.braking) / Math.max(1, this.allowed);
    const change = Math.max(-this.braking, Math.min(this.leaderGain, gain));
    if (change + SPEED_GAIN * this.allowed >= target.acceleration + SPEED_GAIN * target.speed) return false;
    target.speed = this.allowed;
    target.acceleration = change;
    return true;
  }

  /** Says whether the path shares a lane with the car before we are past it. */
  private findMeeting(other: Neighbour): boolean {
    const { corridor, me } = this;
    const { time, cap, planSpeed } = corridor;
    const { knots } = this.path;
    const { gaps, offsets } = other;
    const lane = other.breadth + other.sweep / 2 + TOUCH;
    const isBehindIt = Math.abs(me.offset - other.offset) < lane - (other.gap < this.length ? TOUCH * 0.7 : 0);
    // A car that owes us room is taken to leave it, until it is about to fail to.
    const trusts = other.owesRoom && corridor.pinchedIn > 2;
    this.meetsIn = isBehindIt ? 0 : Infinity;
    this.clearsIn = isBehindIt ? time[1] : 0;
    for (let k = 2; k < STATIONS && gaps[k] > (time[k] < IMMINENT ? -this.length : 0); k++) {
      if (trusts ? time[k] > IMMINENT : time[k] > 4 && gaps[k] > this.length) break;
      const isNear = gaps[k] < this.length + TAIL;
      if (Math.abs(knots[k] - offsets[k]) >= lane) continue;
      if (isNear || this.meetsIn < Infinity || time[k] < 1) {
        this.meetsIn = Math.min(this.meetsIn, time[k]);
        this.clearsIn = isNear || other.side === 0 ? Infinity : time[Math.min(STATIONS - 1, k + 1)];
      }
      if (!isNear) continue;
      if (other.gap > 2 * this.length) {
        cap[k] = Math.min(cap[k], other.form * planSpeed[k]);
        corridor.isClear = false;
      }
      break;
    }
    // Never a third car abreast into a corner.
    if (other.isFlanked && other.gap > 0.5 * this.length && corridor.cornerIn < CORNER_WARNING) {
      this.meetsIn = Math.min(this.meetsIn, Math.max(1, corridor.cornerIn));
      this.clearsIn = Infinity;
    }
    return this.meetsIn < Infinity;
  }

  /** The speed from which we could stop behind it, or more if we are in its lane only later or only briefly. */
  private allow(other: Neighbour): void {
    const { meetsIn, clearsIn, braking } = this;
    const its = Math.max(0, other.along);
    // Far enough behind a slow car to steer round it if it stops.
    const space = other.gap - this.length - TAIL - Math.max(0, 5 - 0.55 * its);
    const spare = space - HEADWAY * its;
    let extra = Math.max(-0.15 * its - 2, FALLING_BACK * spare);
    if (spare > 0) extra = Math.sqrt(its * its + 2 * braking * spare) - its;
    if (other.gap < this.length) extra = Math.min(extra, 2 * Math.max(-4, space));
    if (meetsIn > 0)
      extra = Math.max(extra, space > 0 ? (space - TAIL) / (meetsIn + 0.5) : space / Math.max(0.5, meetsIn));
    if (clearsIn < Infinity) extra = Math.max(extra, space / (clearsIn + 0.2) - SUDDEN_BRAKING * braking * clearsIn);
    this.allowed = Math.max(0, its + extra);
  }
}
