import type { CarFacts } from "../../car/types.ts";
import { clamp, lerp } from "../../math/scalar.ts";
import { GRAVITY } from "../../math/units.ts";
import { dot } from "../../math/vector.ts";
import type { DriverControls, Senses } from "../driver.ts";
import { typicalGrip } from "../footwork.ts";
import type { CarPlace } from "../perception/car-place.ts";
import { Grip } from "./grip.ts";
import type { Terrain } from "./plan/terrain.ts";

/** m/s² asked for: for each metre off the path, each m/s of drift, and each m/s² that the yaw rate falls short, given `lateral` m/s² of grip. */
const GAIN = { offset: 9, drift: 5.5, yaw: 1.2, lateral: 9 } as const;
/** m/s² asked for, for each m/s off the target speed. */
export const SPEED_GAIN = 6;
/** m/s. For any less it holds the brake. */
export const WORTH_MOVING = 0.6;
/** m/s: the least that steering reckons with, below which the path gains fade, and above which the yaw gain does. */
const LEAST_SPEED = 3;
const FULL_GAINS = 13;
const STEADY_YAW = 25;
/** The most metres off the path that count, and the most yaw asked for, as a share of what the grip can hold. */
const MOST_ERROR = 3;
const MOST_YAW = 1.1;
/** Shares of the peak slip for each share of grip: lightly worked, and more when fully. The front never scrubs. */
const SLIP = { light: 0.45, worked: 0.6 } as const;
/** m/s from which the tyres' slip counts, and over which it comes to count in full. */
const SLIPPING = { from: 5, over: 7 } as const;
/** The front tyres' extra grip for each g of braking, and how hard they brake against the car as a whole. */
const PITCH_GRIP = 0.1;
const FRONT_BRAKING = 0.9;
/** The demand on the front tyres from which the car is running wide. */
const WIDE = 1.05;
/** Traction control trims the throttle, so it may go this far past the plan's, and to the floor below these m/s or above this demand. */
const DRIVE = { allowance: 1.3, launch: 8, slidingDown: 0.7 } as const;
/** How fast the throttle closes as the car runs wide and as its tail slides, and how fast a slide eases the brake, and to what. */
const LIFT = { wide: 4, loose: 1, brake: 1.5, leastBrake: 0.15 } as const;

/** Where the car should be now and what it should be doing, against the racing line. */
export class Target {
  /** Metres right of the line, and their change for each metre along. */
  offset = 0;
  slope = 0;
  /** 1/m, a moment ahead. */
  curvature = 0;
  /** m/s, and the m/s² at which that is changing. */
  speed = 0;
  acceleration = 0;
}

class TrackerControls implements DriverControls {
  steer = 0;
  accel = 0;
  brake = 0;
  handbrake = 0;
  reset = false;
}

/** The hands and feet: it turns a target into controls, by asking each axle for the force that the target needs. */
export class PathTracker {
  readonly controls = new TrackerControls();
  /** The rear tyres' slip as a share of their peak: above 1 is a slide. */
  slide = 0;
  /** The share of the front tyres' grip asked for: above 1 the car runs wide. */
  demand = 0;
  private readonly car: CarFacts;
  private readonly terrain: Terrain;
  private readonly grip: Grip;
  /** The car's cornering, over that for which the gains are meant. */
  private readonly agility: number;

  constructor(car: CarFacts, terrain: Terrain) {
    this.car = car;
    this.terrain = terrain;
    this.grip = new Grip(car, terrain);
    this.agility = typicalGrip(car).lateral / GAIN.lateral;
  }

  /** `felt` is the share of the plan's grip that is really there. */
  drive(senses: Senses, me: CarPlace, target: Target, felt: number): DriverControls {
    this.steer(senses, me, target, felt);
    this.pedal(senses, target);
    return this.controls;
  }

  private steer(senses: Senses, me: CarPlace, target: Target, felt: number): void {
    const { car, grip } = this;
    const speed = Math.max(LEAST_SPEED, senses.speed);
    const error = clamp(me.offset - target.offset, -MOST_ERROR, MOST_ERROR);
    const drift = me.across - (target.slope * me.along) / me.scale;
    // Slowly, a correction takes a distance rather than a time.
    // With less grip, everything takes longer.
    const haste = Math.min(speed / FULL_GAINS, Math.sqrt(Math.min(1, this.agility * grip.gripAt(me.index) * felt)));
    const correction = -GAIN.offset * haste * haste * error - GAIN.drift * haste * drift;
    const curvature = target.curvature + correction / (speed * speed);
    grip.measure(me.index, speed, curvature, felt);
    const mostYaw = (MOST_YAW * grip.mostSideways + GRAVITY * Math.abs(this.terrain.bank[me.index])) / speed;
    const yawRate = clamp(curvature * speed, -mostYaw, mostYaw);
    const yawError = (yawRate - senses.yawRate) * speed;
    this.demand = grip.sideways / grip.mostSideways;
    const wanted =
      clamp(this.demand, -1, 1) + (GAIN.yaw * yawError * Math.min(1, STEADY_YAW / speed)) / grip.mostSideways;
    const { accel, brake } = this.controls;
    const pitch = (brake * car.fullBrake - accel * grip.engine) / GRAVITY;
    const share = Math.min(1, Math.abs(wanted) / (1 + PITCH_GRIP * pitch));
    const braking = (FRONT_BRAKING * brake * car.fullBrake) / grip.mostSideways;
    const worked = Math.min(1, share * share + braking * braking);
    const slip = Math.sign(wanted) * car.peakSlipAngle * share * (SLIP.light + SLIP.worked * worked);
    const sideSpeed = dot(senses.velocity, senses.right);
    const swing = (senses.yawRate * car.wheelbase) / 2;
    const slope = (sideSpeed + swing) / speed;
    // Steering from where the front axle is really going is what countersteers in a slide. This is the slope's angle.
    const travel = slope / (1 + 0.28 * Math.min(2, slope * slope));
    // At a crawl the tyres barely slip, and the wheels just point along the curve.
    const rolling = curvature * car.wheelbase;
    const fast = clamp((speed - SLIPPING.from) / SLIPPING.over, 0, 1);
    this.controls.steer = clamp(lerp(rolling, travel + slip, fast) / car.steerLock, -1, 1);
    this.slide = (fast * Math.abs(sideSpeed - swing)) / speed / car.rearPeakSlipAngle;
  }

  private pedal(senses: Senses, target: Target): void {
    const { car, grip, controls } = this;
    const wide = Math.max(0, Math.abs(this.demand) - WIDE);
    const loose = Math.max(0, this.slide - 1);
    const force = target.acceleration + SPEED_GAIN * (target.speed - senses.speed) + grip.resistance;
    controls.accel = controls.brake = 0;
    if (target.speed <= WORTH_MOVING && senses.speed < 1) controls.brake = 1;
    else if (force > 0) {
      const most = Math.max(grip.mostDrive * DRIVE.allowance, grip.resistance * (1 - LIFT.wide * wide));
      // On steep banking a slow car's grip goes on holding it up, and speed is what gives that back.
      const isSlidingDown = Math.abs(this.demand) > DRIVE.slidingDown && this.demand * target.curvature < 0;
      const drive = senses.speed < DRIVE.launch || isSlidingDown ? force : Math.min(force, most);
      controls.accel = clamp(drive / Math.max(0.1, senses.fullThrottle), 0, 1) * Math.max(0, 1 - loose * LIFT.loose);
    } else controls.brake = Math.min(1, -force / car.fullBrake) * Math.max(LIFT.leastBrake, 1 - loose * LIFT.brake);
  }
}
