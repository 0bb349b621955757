import { InputError } from "./errors.ts";

/** The unit in which a speed is shown. Everything inside is in m/s. */
export type SpeedType = "KPH" | "MPH";

export const KPH_PER_MPS = 3.6;
const MPH_PER_MPS = 2.23693629;
/** Radians in a degree. */
export const DEGREE = Math.PI / 180;
/** m/s². */
export const GRAVITY = 9.81;

export function requireSpeedType(speedType: string): SpeedType {
  if (speedType === "KPH" || speedType === "MPH") return speedType;
  throw new InputError(`speedType must be "KPH" or "MPH", not ${JSON.stringify(speedType)}.`);
}

export function displaySpeed(metresPerSecond: number, speedType: SpeedType): number {
  return metresPerSecond * (speedType === "MPH" ? MPH_PER_MPS : KPH_PER_MPS);
}

export function speedInWords(metresPerSecond: number, speedType: SpeedType): string {
  return `${Math.round(displaySpeed(metresPerSecond, speedType))} ${speedType === "MPH" ? "mph" : "km/h"}`;
}
