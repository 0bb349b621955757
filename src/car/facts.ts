import { clamp } from "../math/scalar.ts";
import { cos, tan } from "../math/trig.ts";
import { GRAVITY } from "../math/units.ts";
import { HALF_AIR_DENSITY } from "./aerodynamics.ts";
import { driveForceAt } from "./drivetrain.ts";
import type { CarSpec } from "./spec.ts";
import { Suspension } from "./suspension.ts";
import type { CarFacts, EnvelopeRow } from "./types.ts";
import { peakForce, SLIP_LIMITS, stiffnessAt } from "./tyre.ts";

/** m/s between two rows of an envelope. */
export const ENVELOPE_STEP = 5;

/** The greatest value up to `most` for which `holds` is true, given that it holds below some value and not above. */
function greatest(most: number, holds: (value: number) => boolean): number {
  let [low, high] = [0, most];
  for (let halvings = 0; halvings < 30; halvings++) {
    const middle = (low + high) / 2;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** The car in a steady state at one speed on level road, with the same tyres, springs and air as the real one. */
class SteadyCar {
  private readonly spec: CarSpec;
  private readonly speed: number;
  private readonly front: Suspension;
  private readonly rear: Suspension;
  private readonly downforce: number;
  private readonly drag: number;
  private readonly rolling: number;

  constructor(spec: CarSpec, speed: number) {
    this.spec = spec;
    this.speed = speed;
    this.front = new Suspension(spec, true);
    this.rear = new Suspension(spec, false);
    this.downforce = HALF_AIR_DENSITY * spec.aero.downforceArea * speed * speed;
    this.drag = HALF_AIR_DENSITY * spec.aero.dragArea * speed * speed;
    this.rolling = spec.tyres.rolling * (spec.mass * GRAVITY + this.downforce);
  }

  /** Negative above the top speed. */
  accel(): number {
    const engine = driveForceAt(this.spec.drivetrain, this.speed);
    const push = greatest(engine, (force) => force <= this.lengthways(false, force, SLIP_LIMITS.drive));
    return (push - this.drag - this.rolling) / this.spec.mass;
  }

  brake(): number {
    const { force: most, frontShare } = this.spec.brakes;
    const front = (force: number): number =>
      Math.min(most * frontShare, this.lengthways(true, -force, SLIP_LIMITS.frontBrake));
    const rear = (force: number): number =>
      Math.min(most * (1 - frontShare), this.lengthways(false, -force, SLIP_LIMITS.rearBrake));
    return (greatest(most, (force) => force <= front(force) + rear(force)) + this.drag) / this.spec.mass;
  }

  lateral(): number {
    const { mass, frontWeight, shape, steerLock, tyres } = this.spec;
    const speedSquared = this.speed * this.speed;
    const onFullLock = (speedSquared * tan(steerLock)) / shape.wheelbase;
    return greatest(Math.min(onFullLock, 10 * GRAVITY), (lateral) => {
      const steer = (lateral * shape.wheelbase) / speedSquared + tyres.frontPeakSlip;
      const force = mass * lateral;
      return (
        this.axleGrip(true, 0, force) * cos(steer) >= force * frontWeight &&
        this.axleGrip(false, 0, force) >= force * (1 - frontWeight)
      );
    });
  }

  private lengthways(isFront: boolean, forwardForce: number, slip: number): number {
    return this.axleGrip(isFront, forwardForce, 0) * this.spec.tyres.lengthways * slip * stiffnessAt(slip);
  }

  /** An axle's sideways grip in newtons, after the load transfer that the given forces at the road cause. */
  private axleGrip(isFront: boolean, forwardForce: number, sideForce: number): number {
    const { aero, centreHeight, shape, tyres } = this.spec;
    const { restingLoad, rollRate } = isFront ? this.front : this.rear;
    const pitch = ((isFront ? -forwardForce : forwardForce) * centreHeight) / shape.wheelbase;
    const air = this.downforce * (isFront ? aero.frontDownforce : 1 - aero.frontDownforce);
    const load = Math.max(0, restingLoad + (pitch + air) / 2);
    const rollShare = rollRate / (this.front.rollRate + this.rear.rollRate);
    const roll = clamp((sideForce * centreHeight * rollShare) / shape.track, 0, load);
    return peakForce(tyres, isFront, load + roll, restingLoad) + peakForce(tyres, isFront, load - roll, restingLoad);
  }
}

const known = new WeakMap<CarSpec, CarFacts>();

function workOutFacts(spec: CarSpec): CarFacts {
  const topSpeed = greatest(Math.max(...spec.drivetrain.gearSpeeds), (speed) => new SteadyCar(spec, speed).accel() > 0);
  const envelope = Array.from({ length: Math.ceil(topSpeed / ENVELOPE_STEP) + 3 }, (_, row): EnvelopeRow => {
    const speed = row * ENVELOPE_STEP;
    const car = new SteadyCar(spec, speed);
    return Object.freeze({ speed, accel: Math.max(0, car.accel()), brake: car.brake(), lateral: car.lateral() });
  });
  return Object.freeze({
    ...spec.shape,
    mass: spec.mass,
    steerLock: spec.steerLock,
    topSpeed,
    fullBrake: spec.brakes.force / spec.mass,
    dragPerSpeedSquared: (HALF_AIR_DENSITY * spec.aero.dragArea) / spec.mass,
    downforcePerSpeedSquared: (HALF_AIR_DENSITY * spec.aero.downforceArea) / spec.mass,
    peakSlipAngle: spec.tyres.frontPeakSlip,
    rearPeakSlipAngle: spec.tyres.rearPeakSlip,
    envelope: Object.freeze(envelope),
  });
}

/** What a car can do, worked out from its parameters. Cars with one spec share one object, so plans can be shared too. */
export function factsOf(spec: CarSpec): CarFacts {
  const facts = known.get(spec) ?? workOutFacts(spec);
  known.set(spec, facts);
  return facts;
}
