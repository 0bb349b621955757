import type { CarFacts, Controls } from "../car/types.ts";
import { clamp, square } from "../math/scalar.ts";
import { GRAVITY } from "../math/units.ts";
import { dot } from "../math/vector.ts";
import type { Senses } from "./driver.ts";

/** The shares of a car's braking and cornering that a driver counts on when only its feet keep the wheels turning true. */
const UNAIDED = { brake: 0.72, lateral: 0.9 } as const;
/** The wheel slip that it feels for, in peak slips. */
const WANTED_SLIP = 0.7;
/** How fast its trust in a pedal changes, each second for each peak slip, and between what shares of the reckoned limit. */
const TRUST = { rising: 1, falling: 8, least: 0.15, most: 1.6 } as const;
/** The least share of grip taken to be left in a corner. */
const LEAST_SPARE = 0.3;
/** The rear tyres' slip, in peak slips, from which it lifts, and at which it has lifted altogether. */
const SLIDE = { from: 0.7, to: 1.6 } as const;
/** The load transfer at which wheels are lifting; the shares of the steering given up and taken back each second, and the least. */
const LIFTING = { from: 0.94, unwind: 4, rewind: 2, least: 0.1 } as const;
/** m/s under which a locked wheel does no harm, and the least with which a slide is reckoned. */
const WALKING = 1.5;
const LEAST_SPEED = 5;

/** The envelope's row at a middling speed, which stands for the car's braking and cornering on asphalt. */
export function typicalGrip({ envelope }: CarFacts): CarFacts["envelope"][number] {
  return envelope[Math.min(4, envelope.length - 1)];
}

/** The share of its envelope's braking, and of its cornering, that a driver can get from a car. */
export function usableBrake({ assists }: CarFacts): number {
  return assists.abs ? 1 : UNAIDED.brake;
}

export function usableLateral({ assists }: CarFacts): number {
  return assists.abs && assists.traction ? 1 : UNAIDED.lateral;
}

/** The share of its braking that a driver counts on to stop at a place. */
const STOPPING = 0.85;

/** m/s from which a car can stop within some metres, on what is under it now. */
export function stoppingSpeed({ car, grip }: Senses, metres: number): number {
  return Math.sqrt(2 * STOPPING * typicalGrip(car).brake * usableBrake(car) * grip * Math.max(0, metres));
}

/** Does with the pedals what ABS and traction control would, in a car that lacks them: by reckoning, and then by feel. It also keeps a tall car on its wheels. */
export class Footwork {
  private throttleTrust = 1;
  private brakeTrust: number = UNAIDED.brake;
  private mostSteer = 1;

  ease<Answer extends Controls>(controls: Answer, senses: Senses): Answer {
    const { car, speed, grip, dt } = senses;
    controls.steer = this.keepUpright(controls.steer, senses);
    if (car.assists.abs && car.assists.traction) return controls;
    const typical = typicalGrip(car);
    const used = (speed * senses.yawRate + GRAVITY * senses.right.y) / (typical.lateral * grip);
    const spare = Math.sqrt(Math.max(square(LEAST_SPARE), 1 - square(used) || 0));
    const tail = dot(senses.velocity, senses.right) - (senses.yawRate * car.wheelbase) / 2;
    const slide = Math.abs(tail) / Math.max(LEAST_SPEED, speed) / car.rearPeakSlipAngle;
    const calm = clamp((SLIDE.to - slide) / (SLIDE.to - SLIDE.from), 0, 1);
    if (!car.assists.traction && controls.accel !== 0) {
      // Driven front wheels pull a car out of a slide.
      const allowed = car.traction * grip * spare * Math.max(calm, car.frontDrive);
      const most = (allowed * this.throttleTrust) / senses.fullThrottle;
      if (senses.wheelspin > WANTED_SLIP || Math.abs(controls.accel) > most)
        this.throttleTrust = trustAfter(this.throttleTrust, senses.wheelspin, dt);
      controls.accel = clamp(controls.accel, -most, most) || 0;
    }
    if (!car.assists.abs && controls.brake > 0 && Math.abs(speed) > WALKING) {
      const allowed = typical.brake * grip * spare * Math.max(calm, LEAST_SPARE);
      const most = (allowed * this.brakeTrust) / car.fullBrake;
      if (senses.lockUp > WANTED_SLIP || controls.brake > most)
        this.brakeTrust = trustAfter(this.brakeTrust, senses.lockUp, dt);
      controls.brake = Math.min(controls.brake, senses.lockUp > 2 ? most / 2 : most);
    }
    return controls;
  }

  /** A tall car on good tyres tips before it slides, so the steering is unwound as the inner wheels lift. */
  private keepUpright(steer: number, { loadTransfer, dt }: Senses): number {
    const isLifting = loadTransfer * Math.sign(steer) > LIFTING.from;
    if (isLifting) this.mostSteer = Math.min(this.mostSteer, Math.abs(steer)) * (1 - LIFTING.unwind * dt);
    else this.mostSteer = Math.min(1, this.mostSteer + (LIFTING.rewind * this.mostSteer + LIFTING.least) * dt);
    return clamp(steer, -this.mostSteer, this.mostSteer);
  }
}

function trustAfter(trust: number, slip: number, dt: number): number {
  const room = Math.max(-1, WANTED_SLIP - slip);
  return clamp(trust * (1 + room * (room > 0 ? TRUST.rising : TRUST.falling) * dt), TRUST.least, TRUST.most);
}
