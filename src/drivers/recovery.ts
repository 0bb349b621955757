import type { RayReading } from "../car/types.ts";
import { hypot } from "../math/scalar.ts";
import { type Vec3, Vector } from "../math/vector.ts";
import type { DriverControls, Senses } from "./driver.ts";

/** m/s below which a car is standing. */
const STANDING = 0.5;
/** Seconds of standing after which it is stuck, and after which a shunt has met something. */
const STUCK_AFTER = 1;
const BLOCKED_AFTER = 0.55;
/** Radians of bearing past which it faces the wrong way, and within which it can drive on. */
const WRONG_WAY = 1.7;
const ASKEW = 0.7;
const ALIGNED = 0.45;
/** Radians of bearing past which either way round is as short. */
const ABOUT_FACE = 2.6;
/** m/s at which it shunts, and the m/s² that it counts on to stop. */
const SHUNT_SPEED = 5.5;
const SHUNT_BRAKING = 6;
/** m/s above which it is not shunting but sliding. */
const SLIDING = 7;
/** Metres left at the end of a shunt. */
const SHUNT_MARGIN = 0.35;
/** Metres that it backs off: at least, from something that it has to steer round, and at most; and that it wants free ahead. */
const BACK_OFF = { least: 1.5, stuck: 5, most: 9, free: 6.5 } as const;
/** Seconds of trouble, and of lying on its roof or side, after which it asks to be reset. */
const GIVE_UP_AFTER = 6;
const FLIPPED_AFTER = 1.5;
const FLIPPED = 0.35;
/** A car that has not got this many metres in this many seconds is boxed in. */
const WEDGED = { distance: 1.2, time: 3 } as const;
/** Metres from where the trouble began at which it is over. */
const ESCAPED = 10;

/** Metres in one tick, beyond what its speed explains, at which a car has been put somewhere else. */
const JUMP = 0.8;

/** Whether a car has been put somewhere else since it was at `before`, a tick ago. */
export function hasJumped({ position, velocity, dt }: Senses, before: Readonly<Vec3>): boolean {
  const x = position.x - before.x - velocity.x * dt;
  const z = position.z - before.z - velocity.z * dt;
  return x * x + z * z > JUMP * JUMP;
}

class Shunt implements DriverControls {
  steer = 0;
  accel = 0;
  brake = 0;
  reset = false;
}

/**
 * Gets a car going again: it backs away from what stopped it, turns round in as many moves as the rays leave room for,
 * and asks for a reset if that fails. Call `update` on every tick, and answer with `controls` while it returns true.
 */
export class Recovery {
  /** The answer to give while it has taken over. The object is reused. */
  readonly controls: Required<Pick<DriverControls, "steer" | "accel" | "brake" | "reset">> = new Shunt();
  /** 1 forward, -1 in reverse, or 0 while the driver is in charge. */
  private gear = 0;
  /** The way the nose is being turned: 1 right, -1 left. */
  private turn = 1;
  private standingFor = 0;
  private overturnedFor = 0;
  /** Seconds since the trouble began; negative if there is none. */
  private troubleFor = -1;
  private readonly troubleAt = new Vector();
  /** Metres: the most that it has got from there. */
  private farthestAway = 0;
  /** Metres covered in this shunt. */
  private travelled = 0;
  /** Metres that the car can go before it touches something. */
  private room = 0;
  /** Metres that this shunt backs off at least. */
  private least = 0;
  private lastTime = 0;
  private readonly formerPosition = new Vector();

  get isActive(): boolean {
    return this.gear !== 0 || this.overturnedFor > 0;
  }

  /** What it is doing, in words. */
  describe(): string {
    if (this.overturnedFor > 0) return "overturned, waiting for a reset";
    return this.gear < 0 ? "reversing out" : "turning round";
  }

  /**
   * Says whether it has taken over. `bearing` is the radians from the nose to where the driver wants to go, right positive.
   * `wantsToMove` is false while the driver waits on purpose, so that standing still is not being stuck.
   */
  update(senses: Senses, bearing: number, wantsToMove = true): boolean {
    const { controls } = this;
    const { dt, speed, time } = senses;
    // Someone else has been driving, or it has been reset.
    if (Math.abs(time - this.lastTime) > 0.5 || hasJumped(senses, this.formerPosition)) this.forget();
    this.lastTime = time;
    this.formerPosition.copy(senses.position);
    controls.reset = false;
    this.overturnedFor = senses.up.y < FLIPPED && !senses.grounded ? this.overturnedFor + dt : 0;
    // Pulling away takes longer with less grip.
    this.standingFor =
      Math.abs(speed) < STANDING && wantsToMove ? this.standingFor + dt * Math.min(1, 2 * senses.grip) : 0;
    if (!wantsToMove) this.gear = 0;
    if (this.gear === 0 && wantsToMove && this.isInTrouble(senses, bearing)) this.begin(senses, bearing);
    if (this.troubleFor >= 0) this.watchTrouble(senses, wantsToMove);
    if (this.gear !== 0) this.shunt(senses, bearing);
    if (this.overturnedFor > FLIPPED_AFTER || this.isHopeless(senses, bearing)) {
      this.forget();
      controls.reset = true;
    }
    return this.isActive || controls.reset;
  }

  private forget(): void {
    this.gear = this.standingFor = this.overturnedFor = 0;
    this.troubleFor = -1;
  }

  private isHopeless({ speed }: Senses, bearing: number): boolean {
    if (this.troubleFor < (this.farthestAway < WEDGED.distance ? WEDGED.time : GIVE_UP_AFTER)) return false;
    return this.gear < 0 || speed < STANDING || Math.abs(bearing) > WRONG_WAY;
  }

  private isInTrouble(senses: Senses, bearing: number): boolean {
    if (this.standingFor > STUCK_AFTER) return true;
    if (Math.abs(bearing) < ASKEW) return false;
    // With no track there is no wrong way, and a driver with room turns round by itself.
    if (Math.abs(bearing) > WRONG_WAY && senses.track) return true;
    if (senses.speed > SHUNT_SPEED) return false;
    this.measureRoom(senses, 1);
    return this.room < BACK_OFF.free / 2;
  }

  private begin(senses: Senses, bearing: number): void {
    const { rays, track } = senses;
    this.turn = bearing < 0 ? -1 : 1;
    if (Math.abs(bearing) > ABOUT_FACE) {
      // The tail swings away from the turn, toward the side with more room. Facing backwards, the road's right is our left.
      const moreOnLeft = track ? track.right - track.left - 2 * track.offset : rays[5].distance - rays[6].distance;
      this.turn = moreOnLeft < 0 ? -1 : 1;
    }
    this.shift(-1);
    if (Math.abs(bearing) < ASKEW) this.least = BACK_OFF.stuck;
    if (this.troubleFor >= 0) return;
    this.troubleFor = this.farthestAway = 0;
    this.troubleAt.copy(senses.position);
  }

  private watchTrouble({ position, velocity, grip, dt }: Senses, wantsToMove: boolean): void {
    const x = position.x - this.troubleAt.x;
    const z = position.z - this.troubleAt.z;
    // The clock starts when a spin has slid to its end.
    if (this.gear !== 0 && velocity.x * velocity.x + velocity.z * velocity.z > SLIDING * SLIDING) {
      this.troubleAt.copy(position);
      this.troubleFor = 0;
    }
    // Every shunt takes longer with less grip.
    this.troubleFor += dt * Math.min(1, Math.sqrt(grip));
    this.farthestAway = Math.max(this.farthestAway, hypot(x, z));
    if (this.gear === 0 && (x * x + z * z > ESCAPED * ESCAPED || !wantsToMove)) this.troubleFor = -1;
  }

  private shift(gear: number): void {
    this.gear = gear;
    this.least = BACK_OFF.least;
    this.travelled = this.standingFor = 0;
  }

  private shunt(senses: Senses, bearing: number): void {
    const { controls, gear } = this;
    const speed = senses.speed * gear;
    const off = Math.abs(bearing);
    if (off < WRONG_WAY) this.turn = bearing < 0 ? -1 : 1;
    this.travelled += Math.max(0, speed) * senses.dt;
    this.measureRoom(senses, 1);
    const isFree = this.room > BACK_OFF.free;
    if (gear < 0) this.measureRoom(senses, -1);
    const isBlocked = (this.room < SHUNT_MARGIN && speed > -STANDING) || this.standingFor > BLOCKED_AFTER;
    const hasBackedOff =
      this.travelled > BACK_OFF.most || (this.travelled > this.least && isFree && off < ASKEW + ALIGNED);
    if (gear > 0 && off < ALIGNED) this.shift(0);
    else if (isBlocked || (gear < 0 && hasBackedOff)) this.shift(-gear);

    const wanted = Math.min(SHUNT_SPEED, Math.sqrt(2 * SHUNT_BRAKING * Math.max(0.05, this.room - SHUNT_MARGIN)));
    const isRollingBack = speed < -STANDING;
    // Steering flips in reverse: the nose swings against the wheels.
    controls.steer = this.turn * Math.min(1, off / ALIGNED) * (isRollingBack ? -gear : gear);
    controls.accel = isRollingBack ? 0 : gear * Math.min(1, Math.max(0, wanted - speed));
    controls.brake = isRollingBack ? 1 : Math.min(1, Math.max(0, speed - wanted));
  }

  /** Sets `room` for one direction, from the rays that point that way. */
  private measureRoom(senses: Senses, gear: number): void {
    this.room = Infinity;
    for (let i = gear > 0 ? 0 : 5; i < (gear > 0 ? 5 : 7); i++) this.limitRoom(senses.rays[i], senses, gear);
  }

  private limitRoom(ray: RayReading, { position, forward, right, car }: Senses, gear: number): void {
    if (ray.hit === null || ray.hit === "ground") return;
    const { normal } = ray;
    const x = ray.origin.x + ray.direction.x * ray.distance - position.x;
    const z = ray.origin.z + ray.direction.z * ray.distance - position.z;
    if (ray.hit !== "wall") {
      // A car that is driving off ahead is not in the way.
      if (gear > 0 && ray.velocity.x * forward.x + ray.velocity.z * forward.z > STANDING) return;
      if (Math.abs(x * right.x + z * right.z) > car.width * 0.75) return;
      this.room = Math.min(this.room, (x * forward.x + z * forward.z) * gear - car.length / 2);
      return;
    }
    // A wall goes on beyond the hit, so a ray to one side tells how near it is straight behind.
    const facing = -(normal.x * forward.x + normal.z * forward.z) * gear;
    if (facing < 0.15) return;
    const extent =
      Math.sqrt(facing * facing * car.length * car.length + (1 - facing * facing) * car.width * car.width) / 2;
    this.room = Math.min(this.room, (-(x * normal.x + z * normal.z) - extent) / facing);
  }
}
