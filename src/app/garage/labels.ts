import type { GroupName } from "../../car/file/fields.ts";
import { capitalised } from "../format.ts";
import type { ValuePath } from "./car-values.ts";

/** Those that their keys would not spell out. */
const LABELS: Readonly<Record<string, string>> = {
  abs: "ABS",
  traction: "Traction control",
  steerLock: "Steering lock",
  frontAntiRoll: "Front anti-roll",
  rearAntiRoll: "Rear anti-roll",
  lengthways: "Lengthways grip",
  rolling: "Rolling drag",
  torque: "Torque curve",
  braking: "Engine braking",
  frontRayLength: "Front ray",
  outerRayLength: "Outer rays",
  diagonalRayLength: "Diagonals",
  diagonalRayAngle: "Diagonal angle",
  rearRayLength: "Rear rays",
  rearRayAngle: "Rear angle",
  extends: "Based on",
};

export function labelOf(path: ValuePath | readonly [GroupName]): string {
  const key = path[path.length - 1];
  return LABELS[key] ?? capitalised(key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

/** A file's unit as the garage shows it, and the stored amount for each one shown. */
export function shownUnit(unit: string): { unit: string; scale: number } {
  if (unit === "W") return { unit: "kW", scale: 1000 };
  return { unit: unit === "degrees" ? "°" : unit, scale: 1 };
}
