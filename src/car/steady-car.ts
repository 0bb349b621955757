import { clamp, square } from "../math/scalar.ts";
import { greatest } from "../math/search.ts";
import { cos, tan } from "../math/trig.ts";
import { DEGREE, GRAVITY } from "../math/units.ts";
import { HALF_AIR_DENSITY } from "./aerodynamics.ts";
import { SLIP_LIMITS } from "./assists.ts";
import { Engine } from "./engine.ts";
import { gearSpeeds, UPSHIFT_REVS } from "./gearbox.ts";
import type { CarSpec } from "./spec.ts";
import { Suspension } from "./suspension.ts";
import { peakForce, slipFor, stiffnessAt } from "./tyre.ts";

/** m/s², beyond any car. */
const MOST = 10 * GRAVITY;
/** The share that is counted on of the force that would tip a rigid car. A real one leans, and rocks. */
const TIPPING = 0.8;

/** The car in a steady state on level asphalt, with the same tyres, springs, engine and air as the real one. */
export class SteadyCar {
  /** m/s of the treads at the rev limit in top gear. */
  readonly gearedSpeed: number;
  private readonly spec: CarSpec;
  private readonly front: Suspension;
  private readonly rear: Suspension;
  private readonly engine: Engine;
  private readonly gears: readonly number[];
  /** kg that one axle's wheels add by having to spin. */
  private readonly axleMass: number;

  constructor(spec: CarSpec) {
    this.spec = spec;
    this.front = new Suspension(spec, true);
    this.rear = new Suspension(spec, false);
    this.engine = new Engine(spec);
    this.gears = gearSpeeds(spec);
    this.gearedSpeed = Math.max(...this.gears);
    this.axleMass = (2 * spec.tyres.inertia) / square(spec.wheelRadius);
  }

  /** Whether the engine and tyres can give this many m/s² at this speed. */
  canGain(speed: number, accel: number): boolean {
    const { mass, tyres, frontDrive } = this.spec;
    const push = mass * accel + this.drag(speed);
    const [front, rear] = [true, false].map((isFront) => this.driveGrip(isFront, speed, push));
    const rolling = (isFront: boolean) =>
      tyres.rolling * 2 * this.wheelLoad(isFront, speed, push) + this.axleMass * accel;
    const atRoad = push + (frontDrive === 0 ? rolling(true) : 0) + (frontDrive === 1 ? rolling(false) : 0);
    if (atRoad > (front + rear) * this.shareAt(SLIP_LIMITS.drive)) return false;

    const peakSlip = (frontDrive * tyres.frontPeakSlip + (1 - frontDrive) * tyres.rearPeakSlip) * DEGREE;
    const tread = speed * (1 + peakSlip * tyres.lengthways * slipFor(atRoad / (front + rear)));
    if (tread > this.gearedSpeed) return false;
    const { engine } = this;
    const ratio = engine.limit / (this.gears.find((top) => tread <= top * UPSHIFT_REVS) ?? this.gearedSpeed);
    const flywheel = tread * ratio > engine.launch ? engine.inertia * ratio * ratio : 0;
    return engine.torqueAt(tread * ratio) * ratio >= push + rolling(true) + rolling(false) + flywheel * accel;
  }

  accel(speed: number): number {
    return greatest(MOST, (accel) => this.canGain(speed, accel));
  }

  /** m/s² from rest with all the power that the tyres can take. */
  traction(): number {
    const { mass, frontWeight, wheelbase, centreHeight } = this.spec;
    const grip = (push: number) => this.driveGrip(true, 0, push) + this.driveGrip(false, 0, push);
    const wheelie = (TIPPING * GRAVITY * frontWeight * wheelbase) / centreHeight;
    return greatest(wheelie, (accel) => mass * accel <= grip(mass * accel) * this.shareAt(SLIP_LIMITS.drive));
  }

  brake(speed: number): number {
    const { mass, brakes, tyres, frontWeight, wheelbase, centreHeight } = this.spec;
    const axle = (isFront: boolean, force: number): number =>
      Math.min(
        brakes.force * (isFront ? brakes.frontShare : 1 - brakes.frontShare),
        this.sideGrip(isFront, speed, -force, 0) *
          tyres.lengthways *
          this.shareAt(isFront ? SLIP_LIMITS.frontBrake : SLIP_LIMITS.rearBrake),
      );
    const stoppie = (mass * GRAVITY * (1 - frontWeight) * wheelbase) / centreHeight;
    const force = greatest(TIPPING * stoppie, (tried) => tried <= axle(true, tried) + axle(false, tried));
    return (force + this.drag(speed)) / mass;
  }

  lateral(speed: number): number {
    const { mass, frontWeight, wheelbase, track, centreHeight, steerLock, tyres } = this.spec;
    const onFullLock = (speed * speed * tan(steerLock * DEGREE)) / wheelbase;
    const tipping = (TIPPING * (GRAVITY + this.downforce(speed) / mass) * track) / (2 * centreHeight);
    return greatest(Math.min(onFullLock, tipping, MOST), (lateral) => {
      const steer = (lateral * wheelbase) / (speed * speed) + tyres.frontPeakSlip * DEGREE;
      const force = mass * lateral;
      return (
        this.sideGrip(true, speed, 0, force) * cos(steer) >= force * frontWeight &&
        this.sideGrip(false, speed, 0, force) >= force * (1 - frontWeight)
      );
    });
  }

  private drag(speed: number): number {
    return HALF_AIR_DENSITY * this.spec.dragArea * speed * speed;
  }

  private downforce(speed: number): number {
    return HALF_AIR_DENSITY * this.spec.air.downforceArea * speed * speed;
  }

  /** The share of its peak force that a tyre gives at a slip. */
  private shareAt(slip: number): number {
    return slip * stiffnessAt(slip, this.spec.tyres.slidingGrip);
  }

  /** An axle's lengthways grip in newtons, or 0 if it is not driven. */
  private driveGrip(isFront: boolean, speed: number, forwardForce: number): number {
    const { frontDrive, tyres } = this.spec;
    return frontDrive === (isFront ? 0 : 1) ? 0 : this.sideGrip(isFront, speed, forwardForce, 0) * tyres.lengthways;
  }

  /** Newtons on each wheel of an axle, after the load transfer that a force at the road causes. */
  private wheelLoad(isFront: boolean, speed: number, forwardForce: number): number {
    const { air, centreHeight, wheelbase } = this.spec;
    const [front, rear] = [this.front.restingLoad, this.rear.restingLoad];
    const pitch = clamp((forwardForce * centreHeight) / wheelbase / 2, -rear, front);
    const pressed = (this.downforce(speed) * (isFront ? air.frontDownforce : 1 - air.frontDownforce)) / 2;
    return pressed + (isFront ? front - pitch : rear + pitch);
  }

  /** An axle's sideways grip in newtons, under the given forces at the road. */
  private sideGrip(isFront: boolean, speed: number, forwardForce: number, sideForce: number): number {
    const { centreHeight, track, tyres } = this.spec;
    const { restingLoad, rollRate } = isFront ? this.front : this.rear;
    const load = this.wheelLoad(isFront, speed, forwardForce);
    const rollShare = rollRate / (this.front.rollRate + this.rear.rollRate);
    const roll = clamp((sideForce * centreHeight * rollShare) / track, 0, load);
    return peakForce(tyres, isFront, load + roll, restingLoad) + peakForce(tyres, isFront, load - roll, restingLoad);
  }
}
