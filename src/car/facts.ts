import { greatest } from "../math/search.ts";
import { DEGREE, GRAVITY } from "../math/units.ts";
import { SURFACE_LIST } from "../track/surfaces.ts";
import { HALF_AIR_DENSITY } from "./aerodynamics.ts";
import type { CarSpec } from "./spec.ts";
import { SteadyCar } from "./steady-car.ts";
import type { CarFacts, EnvelopeRow } from "./types.ts";
import { gripOn } from "./tyre.ts";

/** m/s between two rows of an envelope. */
export const ENVELOPE_STEP = 5;
/** m/s. Havok lets nothing go faster. */
const SPEED_LIMIT = 200;

const known = new WeakMap<CarSpec, CarFacts>();

function workOutFacts(spec: CarSpec): CarFacts {
  const { length, width, height, wheelbase, track, wheelRadius, mass, frontDrive, tyres } = spec;
  const car = new SteadyCar(spec);
  const topSpeed = greatest(Math.min(SPEED_LIMIT, car.gearedSpeed), (speed) => car.canGain(speed, 0));
  const envelope = Array.from({ length: Math.ceil(topSpeed / ENVELOPE_STEP) + 3 }, (_, row): EnvelopeRow => {
    const speed = row * ENVELOPE_STEP;
    return Object.freeze({ speed, accel: car.accel(speed), brake: car.brake(speed), lateral: car.lateral(speed) });
  });
  const surfaceGrip = Object.fromEntries(SURFACE_LIST.map((surface) => [surface.name, gripOn(tyres, surface)]));
  return Object.freeze({
    length,
    width,
    height,
    wheelbase,
    track,
    wheelRadius,
    mass,
    steerLock: spec.steerLock * DEGREE,
    topSpeed,
    fullBrake: spec.brakes.force / mass,
    traction: car.traction(),
    frontDrive,
    gears: spec.gearbox.ratios.length,
    assists: Object.freeze({ ...spec.assists }),
    surfaceGrip: Object.freeze(surfaceGrip as CarFacts["surfaceGrip"]),
    // A lightly worked tyre gives twice its grip for each peak slip.
    understeer: ((tyres.frontPeakSlip - tyres.rearPeakSlip / tyres.rearGrip) * DEGREE) / (2 * tyres.grip * GRAVITY),
    dragPerSpeedSquared: (HALF_AIR_DENSITY * spec.dragArea) / mass,
    downforcePerSpeedSquared: (HALF_AIR_DENSITY * spec.air.downforceArea) / mass,
    peakSlipAngle: tyres.frontPeakSlip * DEGREE,
    rearPeakSlipAngle: tyres.rearPeakSlip * DEGREE,
    envelope: Object.freeze(envelope),
  });
}

/** What a car can do, worked out from its parameters. Cars with one spec share one object, so plans can be shared too. */
export function factsOf(spec: CarSpec): CarFacts {
  const facts = known.get(spec) ?? workOutFacts(spec);
  known.set(spec, facts);
  return facts;
}
