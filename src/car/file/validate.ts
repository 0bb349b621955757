import { presetSpec } from "../presets.ts";
import type { CarFile, CarSpec } from "../spec.ts";
import { peakPowerOf } from "../torque-curve.ts";
import { completeCar } from "./complete.ts";
import { SHEET_FIELDS } from "./fields.ts";
import { CarError, type CarFault, checkValues } from "./schema.ts";

/** The share by which `power` and a torque curve may differ without a word. */
const POWER_TOLERANCE = 0.05;
const LEAST_USUAL_FINAL_DRIVE = 1.5;

export interface CheckedCar {
  /** What to save. */
  readonly file: CarFile;
  readonly spec: CarSpec;
  readonly warnings: readonly string[];
}

const short = (value: number): number => Number(value.toPrecision(3));
const rises = (values: readonly number[]): boolean => values.every((value, i) => i === 0 || value > values[i - 1]);

/** Values that are each in range, but can't be in one car. */
function misfits(spec: CarSpec): CarFault[] {
  const { length, width, height, wheelbase, engine, gearbox, power } = spec;
  const atMost = (key: keyof typeof SHEET_FIELDS, most: number, what: string) =>
    [spec[key] <= most, [key], `is ${short(spec[key])} m, and must be at most ${what}, ${short(most)} m`] as const;
  const { min, max } = SHEET_FIELDS.power;
  const rules = [
    atMost("wheelbase", length, "the length"),
    atMost("track", width, "the width"),
    atMost("centreHeight", height, "the height"),
    atMost("clearance", height / 2, "half the height"),
    atMost("wheelRadius", wheelbase / 2, "half the wheelbase"),
    [
      engine.idle <= engine.revLimit / 2,
      ["engine", "idle"],
      `must be at most half the rev limit of ${engine.revLimit}`,
    ],
    [rises(engine.torque.map(([rpm]) => rpm)), ["engine", "torque"], "must be listed in rising rpm"],
    [
      peakPowerOf(engine.torque, engine.revLimit) > 0 && power >= min && power <= max,
      ["engine", "torque"],
      `must give from ${min} to ${max} W below the rev limit`,
    ],
    [rises(gearbox.ratios.toReversed()), ["gearbox", "ratios"], "must fall from first gear to top"],
  ] as const;
  return rules.filter(([holds]) => !holds).map(([, path, message]) => ({ path: [...path], message }));
}

function powerDoubts({ power, engine }: CarFile, spec: CarSpec): string[] {
  const ofCurve = engine?.torque && peakPowerOf(engine.torque, spec.engine.revLimit);
  if (!power || !ofCurve || Math.abs(ofCurve / power - 1) < POWER_TOLERANCE) return [];
  return [
    `The torque curve peaks at ${short(ofCurve / 1000)} kW, and is scaled to the power, ${short(power / 1000)} kW.`,
  ];
}

/** A sheet may give overall ratios, as an electric car's does. No real final drive is then left to find. */
function gearDoubts({ gearbox }: CarFile, { gearbox: { finalDrive } }: CarSpec): string[] {
  if (!gearbox?.ratios || gearbox.finalDrive || finalDrive >= LEAST_USUAL_FINAL_DRIVE) return [];
  const advice = "If the ratios are overall ones, give a final drive of 1.";
  return [`A final drive of ${short(finalDrive)} is worked out, to suit the top speed. ${advice}`];
}

/** Checks parsed JSON against the car format. Throws a `CarError` that lists every fault. */
export function validateCar(value: unknown): CheckedCar {
  const { file, warnings } = checkValues(value);
  const spec = completeCar(file, presetSpec(file.extends ?? "gt"));
  const faults = misfits(spec);
  if (faults.length > 0) throw new CarError(faults);
  return { file, spec, warnings: [...warnings, ...powerDoubts(file, spec), ...gearDoubts(file, spec)] };
}
