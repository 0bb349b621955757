import { InputError } from "../math/errors.ts";
import { describeValue, isRecord } from "../track/keys.ts";
import { GROUP_FIELDS, SHEET_FIELDS } from "./file/fields.ts";
import type { CarSpec } from "./spec.ts";
import type { CarTuning } from "./types.ts";

const rangeOf = ({ min, max }: { min: number; max: number }) => [min, max] as const;
const { rays: RAYS, air: AIR } = GROUP_FIELDS;

/** The least and the most of each number, within which the car stays stable; null marks a switch. */
export const CAR_TUNING_RANGES = {
  mass: rangeOf(SHEET_FIELDS.mass),
  power: rangeOf(SHEET_FIELDS.power),
  grip: [0.1, 1.5],
  frontDrive: rangeOf(SHEET_FIELDS.frontDrive),
  abs: null,
  traction: null,
  frontRayLength: rangeOf(RAYS.frontRayLength),
  outerRayLength: rangeOf(RAYS.outerRayLength),
  diagonalRayLength: rangeOf(RAYS.diagonalRayLength),
  diagonalRayAngle: rangeOf(RAYS.diagonalRayAngle),
  rearRayLength: rangeOf(RAYS.rearRayLength),
  rearRayAngle: rangeOf(RAYS.rearRayAngle),
  towDrag: rangeOf(AIR.towDrag),
} as const satisfies Record<keyof CarTuning, readonly [number, number] | null>;

/** A car's own values. */
export function carTuningOf({ mass, power, frontDrive, assists, air, rays }: CarSpec): Required<CarTuning> {
  const { height: _, ...reach } = rays;
  return { mass, power, grip: 1, frontDrive, ...assists, towDrag: air.towDrag, ...reach };
}

/** The values that a tuning gives, once each is known to be in range. */
export function checkCarTuning(tuning: CarTuning): CarTuning {
  if (!isRecord(tuning)) {
    throw new InputError(`A car's tuning must be an object such as { grip: 0.8 }, not ${describeValue(tuning)}.`);
  }
  const given = Object.entries(tuning).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(CAR_TUNING_RANGES, name)) {
      throw new InputError(`A car has no setting "${name}". It has ${Object.keys(CAR_TUNING_RANGES).join(", ")}.`);
    }
    const range = CAR_TUNING_RANGES[name as keyof CarTuning];
    if (range ? typeof value === "number" && value >= range[0] && value <= range[1] : typeof value === "boolean")
      continue;
    const wanted = range ? `from ${range[0]} to ${range[1]}` : "true or false";
    throw new InputError(`The car's ${name} must be ${wanted}, not ${describeValue(value)}.`);
  }
  return Object.fromEntries(given);
}

/** The gears stay as they are, so more power is felt in every one. */
export function tunedSpec(spec: CarSpec, tuning: CarTuning): CarSpec {
  const changes = checkCarTuning(tuning);
  if (Object.keys(changes).length === 0) return spec;
  const { mass, power, grip, frontDrive, abs, traction, towDrag, ...rays } = { ...carTuningOf(spec), ...changes };
  const heavier = mass / spec.mass;
  return {
    ...spec,
    ...{ mass, power, frontDrive },
    assists: { abs, traction },
    rays: { ...spec.rays, ...rays },
    tyres: { ...spec.tyres, grip: spec.tyres.grip * grip, inertia: spec.tyres.inertia * heavier },
    // Brakes grow with the car, as its springs do, so that the tyres stay the limit.
    brakes: { ...spec.brakes, force: spec.brakes.force * heavier * Math.max(1, grip) },
    engine: { ...spec.engine, inertia: spec.engine.inertia * Math.min(1, Math.sqrt(power / spec.power)) },
    air: { ...spec.air, towDrag },
  };
}
