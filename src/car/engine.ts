import { clamp, square } from "../math/scalar.ts";
import { STEP } from "../physics/world.ts";
import type { CarSpec, EngineSpec } from "./spec.ts";
import { curveAtPower, peakTorqueOf, RPM, torqueAt } from "./torque-curve.ts";

/** The most of the rev limit at which the clutch slips when pulling away, and the least above idle. */
const LAUNCH = { most: 0.45, least: 0.1 } as const;
/** The most that the clutch holds, in peak torques. */
const CLUTCH_STRENGTH = 2.5;
/** The throttle over which engine braking fades out, so that the rest of the pedal is even. */
export const OVERRUN = 0.03;

/** The engine and its automatic clutch, which bites as the revs rise, so that it never stalls or creeps. rad/s and N·m. */
export class Engine {
  speed: number;
  /** 0 to 1, each. Set them, then `fire`. */
  throttle = 0;
  dragShare = 1;
  /** What full throttle gives at the gearbox's far end, at these revs or as it pulls away. */
  fullTorque = 0;
  /** N·m·s that the clutch can pass in this step, and that it did pass in the last. */
  clutchLimit = 0;
  clutchImpulse = 0;

  readonly idle: number;
  readonly limit: number;
  readonly launch: number;
  readonly inertia: number;
  private readonly curve: EngineSpec["torque"];
  private readonly peak: number;
  private readonly launchTorque: number;
  private readonly braking: number;

  constructor({ engine, power, gearbox }: CarSpec) {
    this.curve = curveAtPower(engine, power * gearbox.efficiency);
    const [peakRpm, peak] = peakTorqueOf(this.curve);
    this.peak = peak;
    this.idle = this.speed = engine.idle * RPM;
    this.limit = engine.revLimit * RPM;
    this.launch = Math.max(this.idle + LAUNCH.least * this.limit, Math.min(LAUNCH.most * this.limit, peakRpm * RPM));
    this.launchTorque = this.fullTorque = this.torqueAt(this.launch);
    this.inertia = engine.inertia;
    this.braking = (engine.braking * peak) / this.limit;
  }

  /** At full throttle. Below launch speed the clutch slips, and so gives the torque of that. */
  torqueAt(speed: number): number {
    return torqueAt(this.curve, Math.max(speed, this.launch) / RPM);
  }

  /** Spins it up or down for one step, as if nothing held it. */
  fire(): void {
    const { speed, throttle, idle, inertia } = this;
    this.fullTorque = this.torqueAt(speed);
    const drag = this.braking * speed * this.dragShare * Math.max(0, 1 - throttle / OVERRUN);
    // The limiter leaves just what the clutch took last time, and so holds the revs without hunting.
    const untilLimit = ((this.limit - speed) * inertia + this.clutchImpulse) / STEP;
    const torque = clamp(untilLimit, 0, throttle * this.fullTorque) - drag;
    this.speed = Math.max(idle, speed + (torque * STEP) / inertia);
    const bite = Math.max(this.launchTorque, this.peak / 2) * square((speed - idle) / (this.launch - idle));
    this.clutchLimit = Math.min(Math.min(bite, CLUTCH_STRENGTH * this.peak) * STEP, (this.speed - idle) * inertia);
  }
}
