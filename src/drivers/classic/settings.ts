import { InputError } from "../../math/errors.ts";
import { clamp } from "../../math/scalar.ts";
import { DEGREE, KPH_PER_MPS } from "../../math/units.ts";
import type { DriverTuning } from "../driver.ts";

/** Every constant of the classic driver's rules. Metres, seconds and radians. */
export interface ClassicSettings {
  /** -1 to 1: which side of a corner it likes, inside positive. 0 by default. */
  inOutLiking: number;
  /** 0 to 1: the width of the random spread added to `inOutLiking` on each visit to a waypoint. 0 by default. */
  maxDispersion: number;
  /** Metres outside a waypoint's radius at which it turns to the next. 0 by default. */
  earlySteer: number;
  /** The aim's shift at a liking of 1, as a share of the waypoint's radius. 0.5 by default. */
  lineShare: number;
  /** Steering for each radian of bearing to the aim. 0.02 a degree by default. */
  steerGain: number;
  /** Accelerator for each m/s too slow. 0.04 a km/h by default. */
  accelGain: number;
  /** Brake for each m/s too fast. 1 a km/h by default. */
  brakeGain: number;
  /** m/s below which no corner or avoidance takes the desired speed. 15 km/h by default. */
  crawlSpeed: number;
  /** m/s: a last cap on the desired speed. At 0 it stops and waits. 150 by default, which no car reaches. */
  speedLimit: number;
  /** Whether it slows for waypoints. True by default. */
  cornerBraking: boolean;
  /** The corner limit in m/s for each metre of a waypoint's radius. 8 km/h a metre by default. */
  cornerSpeed: number;
  /** The share of the car's best braking with which stopping distances are reckoned. 0.75 by default. */
  brakingShare: number;
  /** m/s that the car ahead must make for its tow to raise the desired speed. 150 km/h by default. */
  slipstreamSpeed: number;
  /** m/s added to the desired speed in a tow. 20 km/h by default. */
  slipstreamBoost: number;
  /** Whether it steers away from, and round, what its rays feel. True by default. */
  avoidance: boolean;
  /** Metres of clearance at which a diagonal's hit counts. 0.4 by default. */
  avoidReach: number;
  /** Seconds of closing speed added to `avoidReach`. 0.35 by default. */
  avoidTime: number;
  /** Steering away from a diagonal's hit. 0.04 by default. */
  avoidSteer: number;
  /** m/s at which the aim moves away from a hit. 5 by default. */
  avoidShiftRate: number;
  /** The farthest that it moves, as a share of the waypoint's radius. 0.3 by default. */
  avoidShare: number;
  /** m/s taken off the desired speed while avoiding. 50 km/h by default. */
  avoidSlowing: number;
  /** Metres farther that the braking ray reaches while avoiding. 10 by default. */
  avoidBrakingReach: number;
  /** Whether, on a track, it is told of boxes and stopped cars that its rays have yet to touch. False by default. */
  heedFlags: boolean;
  /** Whether it passes slower cars. It goes round stopped ones either way. True by default. */
  overtaking: boolean;
  /** m/s by which a car must be slower to be worth passing. 2 by default. */
  passingSpeed: number;
  /** Seconds that it sits behind a car before it closes up to try a pass. 3 by default. */
  patience: number;
  /** m/s² for each metre of error in the gap to the car ahead. 24 by default. */
  controlGainP: number;
  /** m/s² for each m/s by which the car ahead is faster. 5 by default. */
  controlGainD: number;
  /** Seconds of its own speed added to the gap. 0.3 by default. Keep `controlGainP` times its square at 2 or more. */
  timeGap: number;
  /** Metres between bumpers at rest. 2.5 by default. */
  standstillGap: number;
}

type NamesOf<Type> = { [Name in keyof ClassicSettings]: ClassicSettings[Name] extends Type ? Name : never };
export type SwitchName = NamesOf<boolean>[keyof ClassicSettings];
export type NumberName = NamesOf<number>[keyof ClassicSettings];

export const CLASSIC_DEFAULTS: Readonly<ClassicSettings> = Object.freeze({
  inOutLiking: 0,
  maxDispersion: 0,
  earlySteer: 0,
  lineShare: 0.5,
  steerGain: 0.02 / DEGREE,
  accelGain: 0.04 * KPH_PER_MPS,
  brakeGain: 1 * KPH_PER_MPS,
  crawlSpeed: 15 / KPH_PER_MPS,
  speedLimit: 150,
  cornerBraking: true,
  cornerSpeed: 8 / KPH_PER_MPS,
  brakingShare: 0.75,
  slipstreamSpeed: 150 / KPH_PER_MPS,
  slipstreamBoost: 20 / KPH_PER_MPS,
  avoidance: true,
  avoidReach: 0.4,
  avoidTime: 0.35,
  avoidSteer: 0.04,
  avoidShiftRate: 5,
  avoidShare: 0.3,
  avoidSlowing: 50 / KPH_PER_MPS,
  avoidBrakingReach: 10,
  heedFlags: false,
  overtaking: true,
  passingSpeed: 2,
  patience: 3,
  controlGainP: 24,
  controlGainD: 5,
  timeGap: 0.3,
  standstillGap: 2.5,
});

/** The least and the most of each number, and its unit. */
export const CLASSIC_RANGES: Readonly<Record<NumberName, readonly [number, number, string?]>> = {
  inOutLiking: [-1, 1],
  maxDispersion: [0, 1],
  earlySteer: [0, 100, "m"],
  lineShare: [0, 1, "radii"],
  steerGain: [0, 10, "per rad"],
  accelGain: [0, 5, "per m/s"],
  brakeGain: [0, 10, "per m/s"],
  crawlSpeed: [1, 20, "m/s"],
  speedLimit: [0, 150, "m/s"],
  cornerSpeed: [0.1, 10, "m/s"],
  brakingShare: [0.1, 1.5],
  slipstreamSpeed: [41, 100, "m/s"],
  slipstreamBoost: [0, 30, "m/s"],
  avoidReach: [0, 20, "m"],
  avoidTime: [0, 3, "s"],
  avoidSteer: [0, 1],
  avoidShiftRate: [0, 30, "m/s"],
  avoidShare: [0, 1, "radii"],
  avoidSlowing: [0, 50, "m/s"],
  avoidBrakingReach: [0, 100, "m"],
  passingSpeed: [0, 50, "m/s"],
  patience: [0, 600, "s"],
  controlGainP: [0, 100, "1/s²"],
  controlGainD: [0, 30, "1/s"],
  timeGap: [0, 3, "s"],
  standstillGap: [0.5, 30, "m"],
};

function isSwitch(name: string): name is SwitchName {
  return Object.hasOwn(CLASSIC_DEFAULTS, name) && !isNumber(name);
}

function isNumber(name: string): name is NumberName {
  return Object.hasOwn(CLASSIC_RANGES, name);
}

export function inWords(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** The defaults with the given values in their place. An unknown name or a value out of range throws. */
export function checkSettings(given: Partial<ClassicSettings>): ClassicSettings {
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue;
    if (isNumber(name)) {
      const [min, max, unit = ""] = CLASSIC_RANGES[name];
      if (typeof value === "number" && value >= min && value <= max) continue;
      const range = `${min} to ${max} ${unit}`.trim();
      throw new InputError(`CarAIDriver's ${name} must be a number from ${range}, not ${inWords(value)}.`);
    }
    if (!isSwitch(name)) {
      const known = Object.keys(CLASSIC_DEFAULTS).join(", ");
      throw new InputError(`CarAIDriver has no option "${name}". It has waypoints, closed, giveWay, random, ${known}.`);
    }
    if (typeof value !== "boolean") {
      throw new InputError(`CarAIDriver's ${name} must be true or false, not ${inWords(value)}.`);
    }
  }
  return tunedSettings(CLASSIC_DEFAULTS, given as DriverTuning);
}

/** A tuning is shared by every kind of driver in mid-race, so it never throws: numbers are brought into range. */
export function tunedSettings(base: Readonly<ClassicSettings>, tuning: DriverTuning): ClassicSettings {
  const settings = { ...base };
  for (const [name, value] of Object.entries(tuning)) {
    if (isSwitch(name) && typeof value === "boolean") settings[name] = value;
    if (isNumber(name) && typeof value === "number" && !Number.isNaN(value)) {
      settings[name] = clamp(value, CLASSIC_RANGES[name][0], CLASSIC_RANGES[name][1]);
    }
  }
  return settings;
}
