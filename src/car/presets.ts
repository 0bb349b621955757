import { InputError } from "../math/errors.ts";
import { DEGREE } from "../math/units.ts";
import { STANDARD_RAYS } from "./ray-layout.ts";
import { CAR_SHAPES } from "./shapes.ts";
import type { CarSpec } from "./spec.ts";
import { PRESET_NAMES, type PresetName } from "./types.ts";

const TOW_DRAG = 0.75;

const PRESETS: Readonly<Record<PresetName, CarSpec>> = {
  // A mid-engined racer on slicks, with a wing.
  gt: {
    shape: CAR_SHAPES.gt,
    mass: 1200,
    frontWeight: 0.46,
    centreHeight: 0.36,
    steerLock: 25 * DEGREE,
    suspension: { frequency: 2.1, damping: 0.55, frontAntiRoll: 0.5, rearAntiRoll: 0.15 },
    tyres: {
      grip: 1.27,
      rearGrip: 1.06,
      lengthways: 1.1,
      loadSensitivity: 0.08,
      frontPeakSlip: 8 * DEGREE,
      rearPeakSlip: 5 * DEGREE,
      rolling: 0.013,
    },
    brakes: { force: 23_000, frontShare: 0.68 },
    drivetrain: { power: 230_000, efficiency: 0.87, gearSpeeds: [21, 30, 40, 51, 62, 77], shiftTime: 0.05 },
    aero: { dragArea: 0.95, downforceArea: 1.1, frontDownforce: 0.42, towDrag: TOW_DRAG },
    rays: STANDARD_RAYS,
  },
  // Made like a Mazda MX-5 2.0: light, softly sprung, on road tyres, with a manual gearbox.
  roadster: {
    shape: CAR_SHAPES.roadster,
    mass: 1030,
    frontWeight: 0.52,
    centreHeight: 0.44,
    steerLock: 28 * DEGREE,
    suspension: { frequency: 1.6, damping: 0.5, frontAntiRoll: 0.6, rearAntiRoll: 0.25 },
    tyres: {
      grip: 0.98,
      rearGrip: 1.08,
      lengthways: 1.18,
      loadSensitivity: 0.08,
      frontPeakSlip: 9 * DEGREE,
      rearPeakSlip: 5.2 * DEGREE,
      rolling: 0.012,
    },
    brakes: { force: 14_000, frontShare: 0.74 },
    drivetrain: { power: 118_000, efficiency: 0.78, gearSpeeds: [15, 25, 37, 48, 62, 75], shiftTime: 0.42 },
    aero: { dragArea: 0.68, downforceArea: 0, frontDownforce: 0.5, towDrag: TOW_DRAG },
    rays: STANDARD_RAYS,
  },
  // Made like a Porsche 911 GT3: the engine behind the rear axle gives it its traction.
  supercar: {
    shape: CAR_SHAPES.supercar,
    mass: 1435,
    frontWeight: 0.4,
    centreHeight: 0.4,
    steerLock: 26 * DEGREE,
    suspension: { frequency: 2, damping: 0.55, frontAntiRoll: 0.7, rearAntiRoll: 0.1 },
    tyres: {
      grip: 1.17,
      rearGrip: 1.07,
      lengthways: 1.1,
      loadSensitivity: 0.08,
      frontPeakSlip: 8.5 * DEGREE,
      rearPeakSlip: 4.8 * DEGREE,
      rolling: 0.012,
    },
    brakes: { force: 26_000, frontShare: 0.66 },
    drivetrain: { power: 375_000, efficiency: 0.82, gearSpeeds: [22, 34, 46, 58, 70, 82, 96], shiftTime: 0.12 },
    aero: { dragArea: 0.7, downforceArea: 0.55, frontDownforce: 0.34, towDrag: TOW_DRAG },
    rays: STANDARD_RAYS,
  },
};

export function requirePreset(name: string): PresetName {
  const preset = PRESET_NAMES.find((known) => known === name);
  if (!preset)
    throw new InputError(`There is no car called ${JSON.stringify(name)}. The cars are ${PRESET_NAMES.join(", ")}.`);
  return preset;
}

export function presetSpec(name: PresetName): CarSpec {
  return PRESETS[requirePreset(name)];
}
