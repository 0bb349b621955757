import { InputError } from "../math/errors.ts";
import { presetSpec } from "./presets.ts";
import type { CarSpec } from "./spec.ts";
import type { CarTuning, PresetName } from "./types.ts";

/** The least and the most of each value, within which the car stays stable. */
export const CAR_TUNING_RANGES: Readonly<Record<keyof CarTuning, readonly [number, number]>> = {
  mass: [300, 5000],
  power: [20_000, 1_000_000],
  grip: [0.1, 1.5],
  frontRayLength: [1, 300],
  outerRayLength: [1, 300],
  diagonalRayLength: [1, 100],
  diagonalRayAngle: [1, 90],
  rearRayLength: [1, 100],
  rearRayAngle: [90, 180],
  towDrag: [0, 1],
};

/** A preset's own values. */
export function carTuningOf(preset: PresetName): Required<CarTuning> {
  const { mass, drivetrain, aero, rays } = presetSpec(preset);
  return { mass, power: drivetrain.power, grip: 1, towDrag: aero.towDrag, ...rays };
}

/** The values that a tuning gives, once each is known to be in range. */
export function checkCarTuning(tuning: CarTuning): CarTuning {
  const given = Object.entries(tuning).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(CAR_TUNING_RANGES, name)) {
      throw new InputError(`A car has no setting "${name}". It has ${Object.keys(CAR_TUNING_RANGES).join(", ")}.`);
    }
    const [least, most] = CAR_TUNING_RANGES[name as keyof CarTuning];
    if (typeof value !== "number" || !(value >= least && value <= most)) {
      throw new InputError(`The car's ${name} must be from ${least} to ${most}, not ${String(value)}.`);
    }
  }
  return Object.fromEntries(given);
}

export function tunedSpec(preset: PresetName, tuning: CarTuning): CarSpec {
  const spec = presetSpec(preset);
  const changes = checkCarTuning(tuning);
  if (Object.keys(changes).length === 0) return spec;
  const { mass, power, grip, towDrag, ...rays } = { ...carTuningOf(preset), ...changes };
  return {
    ...spec,
    mass,
    rays,
    tyres: { ...spec.tyres, grip: spec.tyres.grip * grip },
    // Brakes grow with the car, as its springs do, so that the tyres stay the limit.
    brakes: { ...spec.brakes, force: spec.brakes.force * (mass / spec.mass) * Math.max(1, grip) },
    drivetrain: { ...spec.drivetrain, power },
    aero: { ...spec.aero, towDrag },
  };
}
