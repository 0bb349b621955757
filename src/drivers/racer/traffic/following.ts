import type { Senses } from "../../driver.ts";
import { type Grip, K } from "../grip.ts";
import type { Target } from "../pilot.ts";
import type { Plan } from "../plan/plan.ts";
import type { Whereabouts } from "../whereabouts.ts";
import { type Corridor, STATIONS } from "./corridor.ts";
import type { Neighbour, Neighbours } from "./neighbour.ts";
import type { Path } from "./path.ts";

Object.assign(K, { head: 0.15, tail: 1.5, touch: 0.3, real: 0.65, fb: 0.85, ...K });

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
  private readonly me: Whereabouts;
  private readonly path: Path;

  constructor(corridor: Corridor, me: Whereabouts, path: Path) {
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
    this.braking = K.fb * grip.mostSideways * (1 - 0.5 * used * used);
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
    leader.update(line, leader.rival);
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
    if (change + K.kv * this.allowed >= target.acceleration + K.kv * target.speed) return false;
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
    const lane = other.breadth + other.sweep / 2 + K.touch;
    const isBehindIt = Math.abs(me.offset - other.offset) < lane - (other.gap < this.length ? K.touch * 0.7 : 0);
    const trusts = other.owesRoom && corridor.pinchedIn > 2;
    this.meetsIn = isBehindIt ? 0 : Infinity;
    this.clearsIn = isBehindIt ? time[1] : 0;
    for (let k = 2; k < STATIONS && gaps[k] > (time[k] < K.real ? -this.length : (K.claim ?? 2)); k++) {
      if (trusts ? time[k] > K.real : time[k] > 4 && gaps[k] > this.length) break;
      const isNear = gaps[k] < this.length + K.tail;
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
    if (other.isFlanked && other.gap > 0.5 * this.length && corridor.cornerIn < 3.5) {
      this.meetsIn = Math.min(this.meetsIn, Math.max(1, corridor.cornerIn));
      this.clearsIn = Infinity;
    }
    return this.meetsIn < Infinity;
  }

  private allow(other: Neighbour): void {
    const { meetsIn, clearsIn } = this;
    const its = Math.max(0, other.along);
    // Far enough behind a slow car to steer round it if it stops.
    const space = other.gap - this.length - K.tail - Math.max(0, 3.5 - 0.4 * its);
    const spare = space - K.head * its;
    let allowed =
      spare > 0
        ? Math.sqrt(its * its + 2 * this.braking * spare)
        : its + Math.max(-0.15 * its - 2, (K.back ?? 0.5) * spare);
    if (other.gap < this.length) allowed = Math.min(allowed, its + 2 * Math.max(-4, space));
    if (meetsIn > 0)
      allowed = Math.max(
        allowed,
        its + space / Math.max(0.5, meetsIn + (space > 0 ? 0.5 : 0)) - (space > 0 ? 1.5 / (meetsIn + 0.5) : 0),
      );
    if (clearsIn < Infinity)
      allowed = Math.max(allowed, its + space / (clearsIn + 0.2) - (K.dodge ?? 0.3) * this.braking * clearsIn);
    this.allowed = Math.max(0, allowed);
  }
}
