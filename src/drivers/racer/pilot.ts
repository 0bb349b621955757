import type { CarFacts } from "../../car/types.ts";
import { GRAVITY } from "../../math/units.ts";
import { dot } from "../../math/vector.ts";
import type { DriverControls, Senses } from "../driver.ts";
import { Grip, K, type Terrain } from "./grip.ts";
import type { Whereabouts } from "./whereabouts.ts";

Object.assign(K, {
  pitch: 0.1,
  bf: 0.9,
  kp: 9,
  kd: 5.5,
  kr: 1.2,
  kv: 6,
  prev: 0.13,
  ki: 1,
  slide: 1.0,
  cut: 4,
  over: 1.05,
  ...K,
});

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

class Answer implements DriverControls {
  steer = 0;
  accel = 0;
  brake = 0;
  handbrake = 0;
  reset = false;
}

/** The hands and feet: it turns a target into controls, by asking each axle for the force that the target needs. */
export class Pilot {
  readonly controls = new Answer();
  /** The rear tyres' slip as a share of their peak: above 1 is a slide. */
  slide = 0;
  /** The share of the front tyres' grip asked for: above 1 the car runs wide. */
  demand = 0;
  private readonly car: CarFacts;
  private readonly grip: Grip;

  constructor(car: CarFacts, terrain: Terrain) {
    this.car = car;
    this.grip = new Grip(car, terrain);
  }

  fly(senses: Senses, me: Whereabouts, target: Target): DriverControls {
    this.steer(senses, me, target);
    this.pedal(senses, target);
    return this.controls;
  }

  private steer(senses: Senses, me: Whereabouts, target: Target): void {
    const { car, grip } = this;
    const speed = Math.max(3, senses.speed);
    const error = Math.max(-3, Math.min(3, me.offset - target.offset));
    const drift = me.across - (target.slope * me.along) / me.scale;
    // Slowly, a correction takes a distance rather than a time.
    const haste = Math.min(1, speed / (K.hs ?? 13));
    const correction = -K.kp * haste * haste * error - K.kd * haste * drift;
    grip.speed = speed;
    grip.curvature = target.curvature + correction / (speed * speed);
    grip.measure(me.index);
    const mostYaw = (1.1 * grip.mostSideways + GRAVITY * Math.abs(me.bank)) / speed;
    const yawRate = Math.max(-mostYaw, Math.min(mostYaw, grip.curvature * speed));
    const yawError = (yawRate - senses.yawRate) * speed;
    this.demand = grip.sideways / grip.mostSideways;
    const wanted =
      Math.max(-1, Math.min(1, this.demand)) +
      (K.kr * yawError * Math.min(1, (K.kv0 ?? 25) / speed)) / grip.mostSideways;
    const { accel, brake } = this.controls;
    const pitch = (brake * car.fullBrake - accel * grip.engine) / GRAVITY;
    const share = Math.min(1, Math.abs(wanted) / (1 + K.pitch * pitch));
    const braking = (K.bf * brake * car.fullBrake) / grip.mostSideways;
    const worked = Math.min(1, share * share + braking * braking);
    // The tyre's force is a parabola in slip. Its flat top is cut off, since the inverse is steep there.
    const slip = Math.sign(wanted) * car.peakSlipAngle * share * (0.45 + (K.top ?? 0.6) * worked);
    const sideSpeed = dot(senses.velocity, senses.right);
    const swing = (senses.yawRate * car.wheelbase) / 2;
    const slope = (sideSpeed + swing) / speed;
    const travel = slope / (1 + 0.28 * Math.min(2, slope * slope));
    // At a crawl the tyres barely slip, and the wheels just point along the curve.
    const rolling = grip.curvature * car.wheelbase;
    const fast = Math.max(0, Math.min(1, (speed - 5) / 7));
    const angle = rolling + (travel + slip - rolling) * fast;
    this.controls.steer = Math.max(-1, Math.min(1, angle / car.steerLock));
    this.slide = (fast * Math.abs(sideSpeed - swing)) / speed / car.rearPeakSlipAngle;
  }

  private pedal(senses: Senses, target: Target): void {
    const { car, grip, controls } = this;
    const wide = Math.max(0, Math.abs(this.demand) - K.over);
    const loose = Math.max(0, this.slide - K.slide);
    const force = target.acceleration + K.kv * (target.speed - senses.speed) + grip.resistance;
    if (target.speed < 0.2 && senses.speed < 1) {
      controls.accel = 0;
      controls.brake = 1;
    } else if (force > 0) {
      const most =
        senses.speed < 8 ? Infinity : Math.max(grip.mostDrive * (K.md ?? 1.3), grip.resistance * (1 - K.cut * wide));
      controls.accel =
        Math.max(0, Math.min(1, Math.min(force, most) / Math.max(0.1, grip.engine))) *
        Math.max(0, 1 - loose * (K.lc ?? 1));
      controls.brake = 0;
    } else {
      controls.accel = 0;
      controls.brake = Math.min(1, -force / car.fullBrake) * Math.max(0.15, 1 - loose * (K.lb ?? 1.5));
    }
  }
}
