import type { Hazard } from "../perception/hazard.ts";
import type { CornerLimit } from "./corner-limit.ts";
import type { Situation } from "./situation.ts";

/** Where it can't see, it keeps to this many m/s more than would take it to the limit of its sight in these seconds. */
const BLIND = { speed: 8, time: 2 } as const;
/** Above this many m/s it brakes by this many on finding something in its way. That is all the warning that a car in its tow gets. */
const FLINCH = { above: 30, drop: 5, time: 1 } as const;
/** A warning is a car within these seconds ahead, slowing by these m/s², and this many m/s under what the corner allows. */
const WARNING = { range: 1.5, slowing: 4, margin: 4 } as const;
/** A corner within these seconds, and under this share of the car's speed, is reason enough for anyone to brake. */
const SLOW_CORNER = { time: 4.5, share: 0.8 } as const;
/** Once warned, it keeps this many m/s under that car for these seconds, though not below this speed. */
const WARNED = { under: 2, time: 2.5, least: 22 } as const;

/** Care for what it can't see: round a blind corner, over a crest, or beyond a car that brakes for no reason in sight. */
export class Caution {
  /** m/s. */
  speed = Infinity;
  /** Whether the reason is a car that has braked, or a thing just found, and not the lie of the road. */
  isWary = false;
  private waryFor = 0;
  private warySpeed = Infinity;
  private hadBlocker = false;

  /** `sight` is the metres of road that it can see. */
  update(now: Situation, corner: CornerLimit, blocker: Hazard | undefined, sight: number): void {
    const { speed, dt } = now.senses;
    this.waryFor -= dt;
    if (this.waryFor <= 0) this.warySpeed = Infinity;
    if (blocker && !this.hadBlocker && this.waryFor <= 0 && speed > FLINCH.above)
      this.beWary(speed - FLINCH.drop, FLINCH.time);
    this.hadBlocker = blocker !== undefined;
    if (speed > FLINCH.above) this.watchBrakes(now, corner);
    this.isWary = this.waryFor > 0;
    this.speed = now.settings.avoidance ? Math.min(this.warySpeed, BLIND.speed + sight / BLIND.time) : Infinity;
  }

  private watchBrakes(now: Situation, corner: CornerLimit): void {
    const { hazards, count } = now.surroundings;
    for (let i = 0; i < count; i++) {
      const other = hazards[i];
      if (!other.isUnderWay || other.age > 0 || other.accel > -WARNING.slowing) continue;
      if (other.ahead < 0 || other.gap > WARNING.range * now.senses.speed) continue;
      const couldDo = Math.min(now.senses.car.topSpeed, corner.speedAhead(other.ahead, now.braking));
      if (other.speed < couldDo - WARNING.margin && !isSlowCornerNear(now))
        this.beWary(Math.max(WARNED.least, other.speed - WARNED.under), WARNED.time);
    }
  }

  private beWary(speed: number, seconds: number): void {
    this.warySpeed = Math.min(this.warySpeed, speed);
    this.waryFor = Math.max(this.waryFor, seconds);
  }
}

function isSlowCornerNear(now: Situation): boolean {
  const { speed } = now.senses;
  let ahead = 0;
  for (let node = now.navigator.passed.next; ahead < SLOW_CORNER.time * speed; node = node.next) {
    if (now.speedIn(node) < SLOW_CORNER.share * speed) return true;
    ahead += node.length;
  }
  return false;
}
