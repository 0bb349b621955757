import { clamp } from "../../../math/scalar.ts";
import type { Grip } from "../grip.ts";
import { SPEED_GAIN, type Target } from "../path-tracker.ts";
import { CORNER_WARNING, STATIONS } from "./corridor.ts";
import type { Opponent } from "./opponent.ts";
import type { Situation } from "./situation.ts";

/** Metres kept behind a car, and the seconds more. */
const TAIL = 1.5;
const HEADWAY = 0.15;
/** Metres more behind a standing car, so as to steer round it, and the fewer for each m/s that it goes. */
const STAND_OFF = { distance: 5, perSpeed: 0.55 } as const;
/** Metres of air with less than which two cars share a lane, and the share of that waived once they overlap. */
const TOUCH = { air: 0.3, waived: 0.7 } as const;
/** Seconds within which a meeting counts: whoever has the right of way, however far ahead the car then is, and at all. */
const MEETING = { imminent: 0.65, soon: 1, farthest: 4 } as const;
/** Seconds to a pinch within which a car that owes us room is no longer trusted to leave it. */
const TRUSTED_UNTIL = 2;
/** The share of its grip that it counts on for braking, and the share of that lost when cornering at the limit. */
const BRAKING = { share: 0.85, cornering: 0.5 } as const;
/** m/s by which it drops back for each metre too close, though by no more than these m/s and this share of the car's. */
const FALLING_BACK = { perMetre: 0.5, most: 2, share: 0.15 } as const;
/** The same from beside a car: m/s for each metre, and the most metres that count. */
const BACKING_OUT = { perMetre: 2, most: 4 } as const;
/** Seconds of margin on meeting a car's lane, and on clearing it. */
const MARGIN = { meeting: 0.5, clearing: 0.2 } as const;
/** While it pulls out, it allows for the car ahead braking suddenly, by this share of what that would cost. */
const SUDDEN_BRAKING = 0.3;
/** The m/s² between which the leader's acceleration is believed, and the share of a change taken up on each tick. */
const LEADER_ACCEL = { least: -20, most: 10, easing: 0.3 } as const;

/** Keeps behind whichever car the path would run into. */
export class Following {
  /** Whether the car that holds us back is beside us with the gap closing, so that we must drop back. */
  isBackingOut = false;
  /** The car that holds us back most, if any, with its m/s on the last tick and its m/s². */
  private leader: Opponent | undefined = undefined;
  private leaderSpeed = 0;
  private leaderAccel = 0;
  /** m/s² that we count on to brake. */
  private braking = 0;

  /** Finds the leader, and caps the corridor's speed where the path catches a car. `grip` holds the car's state now. */
  choose(now: Situation, grip: Grip): void {
    const { opponents } = now;
    const before = this.leader;
    let least = Infinity;
    this.braking = BRAKING.share * grip.mostSideways * (1 - BRAKING.cornering * grip.used * grip.used);
    this.leader = undefined;
    for (let i = 0; i < opponents.count; i++) {
      const other = opponents.list[i];
      if (other.isStill || other.gap < 0 || !findMeeting(other, now)) continue;
      const allowed = speedBehind(other, this.braking);
      if (allowed >= least) continue;
      least = allowed;
      this.leader = other;
    }
    this.isBackingOut = this.leader !== undefined && this.leader.gap < this.leader.length;
    if (this.leader === before || !this.leader) return;
    this.leaderSpeed = this.leader.along;
    this.leaderAccel = 0;
  }

  /** Lowers a target to what the leader allows on this tick, and says whether it did. */
  limit(target: Target, { plan, me }: Situation, dt: number): boolean {
    const { leader, braking } = this;
    if (!leader) return false;
    leader.measureGap(plan, me);
    const accel = clamp((leader.along - this.leaderSpeed) / dt, LEADER_ACCEL.least, LEADER_ACCEL.most);
    this.leaderAccel += (accel - this.leaderAccel) * LEADER_ACCEL.easing;
    this.leaderSpeed = leader.along;
    const allowed = speedBehind(leader, braking);
    const closing = Math.max(0, me.along - leader.along);
    const gain = (this.leaderAccel * Math.max(0, leader.along) - closing * braking) / Math.max(1, allowed);
    const change = Math.max(-braking, Math.min(this.leaderAccel, gain));
    if (change + SPEED_GAIN * allowed >= target.acceleration + SPEED_GAIN * target.speed) return false;
    target.speed = allowed;
    target.acceleration = change;
    return true;
  }
}

/** Sets a car's `meetsIn` and `clearsIn`, and says whether the path shares a lane with it before we are past. */
function findMeeting(other: Opponent, { corridor, me, path }: Situation): boolean {
  const { time, planSpeed } = corridor;
  const { gaps, offsets, length } = other;
  const lane = other.breadth + other.sweep / 2 + TOUCH.air;
  const isBehindIt = Math.abs(me.offset - other.offset) < lane - (other.gap < length ? TOUCH.air * TOUCH.waived : 0);
  const trusts = other.owesRoom && corridor.pinchedIn > TRUSTED_UNTIL;
  other.meetsIn = isBehindIt ? 0 : Infinity;
  other.clearsIn = isBehindIt ? time[1] : 0;
  for (let k = 2; k < STATIONS && gaps[k] > (time[k] < MEETING.imminent ? -length : 0); k++) {
    if (trusts ? time[k] > MEETING.imminent : time[k] > MEETING.farthest && gaps[k] > length) break;
    if (Math.abs(path.knots[k] - offsets[k]) >= lane) continue;
    const isNear = gaps[k] < length + TAIL;
    if (isNear || other.meetsIn < Infinity || time[k] < MEETING.soon) {
      other.meetsIn = Math.min(other.meetsIn, time[k]);
      other.clearsIn = isNear || other.side === 0 ? Infinity : time[Math.min(STATIONS - 1, k + 1)];
    }
    if (!isNear) continue;
    if (other.gap > 2 * length) corridor.capSpeed(k, other.pace * planSpeed[k]);
    break;
  }
  // Never a third car abreast into a corner.
  if (other.isFlanked && other.gap > length / 2 && corridor.cornerIn < CORNER_WARNING) {
    other.meetsIn = Math.min(other.meetsIn, Math.max(MEETING.soon, corridor.cornerIn));
    other.clearsIn = Infinity;
  }
  return other.meetsIn < Infinity;
}

/** The m/s from which we could stop behind a car, or more if we are in its lane only later or only briefly. */
function speedBehind({ along, gap, meetsIn, clearsIn, length }: Opponent, braking: number): number {
  const its = Math.max(0, along);
  const space = gap - length - TAIL - Math.max(0, STAND_OFF.distance - STAND_OFF.perSpeed * its);
  const spare = space - HEADWAY * its;
  let extra = Math.max(-FALLING_BACK.share * its - FALLING_BACK.most, FALLING_BACK.perMetre * spare);
  if (spare > 0) extra = Math.sqrt(its * its + 2 * braking * spare) - its;
  if (gap < length) extra = Math.min(extra, BACKING_OUT.perMetre * Math.max(-BACKING_OUT.most, space));
  const byThen = space > 0 ? (space - TAIL) / (meetsIn + MARGIN.meeting) : space / Math.max(MARGIN.meeting, meetsIn);
  if (meetsIn > 0) extra = Math.max(extra, byThen);
  if (clearsIn < Infinity)
    extra = Math.max(extra, space / (clearsIn + MARGIN.clearing) - SUDDEN_BRAKING * braking * clearsIn);
  return Math.max(0, its + extra);
}
