import { atan2 } from "../../math/trig.ts";
import { Vector } from "../../math/vector.ts";
import type { Senses } from "../driver.ts";
import type { Approach } from "./approach.ts";
import { type Navigator, NEAR } from "./navigator.ts";
import type { Passing } from "./passing.ts";

/** m/s at which the aim moves out to go round a car or something fixed, and back afterwards. */
const DETOUR_RATE = { moving: 3.5, fixed: 12, back: 2 } as const;

/** Seconds that drawing the aim in, or letting it out, takes. */
const FOCUS_TIME = 0.4;
/** Seconds over which sideways speed is smoothed. */
const DRIFT_TIME = 0.15;
/** The way back is no steeper than this slope, with this many m/s added so that it ends. */
const WAY_BACK = { slope: 0.06, rate: 0.2 } as const;

/**
 * Chasing a point strays by a metre in bends. So on a detour it aims past its lane, by `gain` times the error
 * as it will be in `lead` seconds, and by at most `most` metres.
 */
const FIRM = { gain: 0.7, lead: 0.45, most: 1.2 } as const;

/** The point steered for, and the bearing to it. */
export class Aim extends Vector {
  /** Metres right of the route. */
  offset = 0;
  /** Radians from the nose, right positive. */
  bearing = 0;
  /** Metres from the car, in plan. */
  distance = 0;
  private readonly navigator: Navigator;
  private readonly passing: Passing;
  /** Whether traffic has taken the aim away from where the rules alone would put it. */
  private isDetouring = false;
  /** 0 at the waypoint, 1 drawn in. A small shift of a far aim would get the car round nothing. */
  private focus = 0;
  /** m/s at which the car is moving right across the route, smoothed over the corners between legs. */
  private drift = 0;

  constructor(navigator: Navigator, passing: Passing) {
    super();
    this.navigator = navigator;
    this.passing = passing;
  }

  update(senses: Senses, approach: Approach): void {
    const { target } = this.navigator;
    this.moveAcross(senses, approach);
    this.x = target.x + target.tangent.z * this.offset;
    this.y = target.y;
    this.z = target.z - target.tangent.x * this.offset;
    const { leg } = this.navigator.place.node;
    const drift = senses.velocity.x * leg.z - senses.velocity.z * leg.x;
    this.drift += (drift - this.drift) * Math.min(1, senses.dt / DRIFT_TIME);
    const step = senses.dt / FOCUS_TIME;
    this.focus = this.isDetouring ? Math.min(1, this.focus + step) : Math.max(0, this.focus - step);
    if (this.focus > 0) this.drawIn(senses);
    const x = this.x - senses.position.x;
    const z = this.z - senses.position.z;
    const { forward } = senses;
    this.distance = Math.sqrt(x * x + z * z);
    this.bearing = atan2(x * forward.z - z * forward.x, x * forward.x + z * forward.z);
    approach.bearing = this.bearing;
    approach.offset = this.offset;
    approach.isDetouring = this.focus > 0;
  }

  private moveAcross(senses: Senses, { gripUsed }: Approach): void {
    const { lane, wish, blocker, side } = this.passing;
    const { place, jumped } = this.navigator;
    const { low, high } = this.navigator.nearRoom;
    // On a track it leaves its slot gently: the cars round it can't be felt yet.
    if (jumped) {
      this.isDetouring = senses.track !== null;
      this.offset = Math.min(high, Math.max(low, place.offset));
    }
    const isForced = lane !== wish;
    // With the waypoint far off, heading straight back for it is gentle enough.
    if (!isForced && !senses.track && !this.navigator.target.isChained) this.isDetouring = false;
    if (!isForced && !this.isDetouring) {
      this.offset = wish;
      return;
    }
    const out = side !== 0 && !blocker?.isMoving ? DETOUR_RATE.fixed : DETOUR_RATE.moving * (1 - gripUsed / 2);
    const step =
      (isForced ? out : Math.min(DETOUR_RATE.back, WAY_BACK.rate + Math.abs(senses.speed) * WAY_BACK.slope)) *
      senses.dt;
    this.isDetouring = isForced || Math.abs(lane - this.offset) > step;
    this.offset += Math.min(step, Math.max(-step, lane - this.offset));
    if (!isForced) this.offset = Math.min(high + step, Math.max(low - step, this.offset));
  }

  private drawIn({ speed }: Senses): void {
    const { near, nearLeg, place } = this.navigator;
    const error = this.offset - place.offset - this.drift * FIRM.lead;
    const offset = this.offset + Math.min(FIRM.most, Math.max(-FIRM.most, error * FIRM.gain));
    const { blocker, side } = this.passing;
    let short = 0;
    // A wide wall can't be got round by aiming past it.
    if (blocker && side !== 0 && !blocker.isMoving && blocker.gap > 0) {
      const toGo = side > 0 ? blocker.right - place.offset : place.offset - blocker.left;
      const beyond = NEAR.distance + NEAR.time * Math.abs(speed) - blocker.gap;
      short = Math.min(NEAR.distance, Math.max(0, beyond)) * Math.min(1, Math.max(0, toGo + 1));
    }
    this.x += (near.x - nearLeg.x * short + nearLeg.z * offset - this.x) * this.focus;
    this.y += (near.y - this.y) * this.focus;
    this.z += (near.z - nearLeg.z * short - nearLeg.x * offset - this.z) * this.focus;
  }
}
