import type { Controls } from "../car/types.ts";
import { HeldControls } from "../car/vehicle.ts";
import { clamp } from "../math/scalar.ts";

/** Controls are rounded to these fractions before the car gets them, so that a recording holds them exactly. */
export const STEER_STEPS = 4096;
export const PEDAL_STEPS = 256;

export const COASTING: Readonly<Controls> = new HeldControls();
export const PARKED: Readonly<Controls> = Object.assign(new HeldControls(), { brake: 1 });

/** Writes the controls, clamped and rounded, into `out`. Doing it twice changes nothing. */
export function quantise(controls: Readonly<Controls>, out: HeldControls): void {
  // Adding 0 turns -0 into 0, which is all that a recording can hold.
  out.steer = Math.round(clamp(controls.steer, -1, 1) * STEER_STEPS) / STEER_STEPS + 0;
  out.accel = Math.round(clamp(controls.accel, -1, 1) * PEDAL_STEPS) / PEDAL_STEPS + 0;
  out.brake = Math.round(clamp(controls.brake, 0, 1) * PEDAL_STEPS) / PEDAL_STEPS + 0;
  out.handbrake =
    controls.handbrake === undefined ? 0 : Math.round(clamp(controls.handbrake, 0, 1) * PEDAL_STEPS) / PEDAL_STEPS + 0;
}

export function areControls(answer: unknown): answer is Controls {
  if (typeof answer !== "object" || answer === null) return false;
  const controls = answer as Controls;
  return (
    Number.isFinite(controls.steer) &&
    Number.isFinite(controls.accel) &&
    Number.isFinite(controls.brake) &&
    (controls.handbrake === undefined || Number.isFinite(controls.handbrake))
  );
}

function inWords(value: unknown): string {
  if (value instanceof Promise) return "a promise";
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** Why something that `areControls` refused is no set of controls. */
export function faultInControls(answer: unknown): string {
  if (typeof answer !== "object" || answer === null || answer instanceof Promise) {
    return `expected { steer, accel, brake }, but got ${inWords(answer)}`;
  }
  const controls = answer as Controls;
  const name = (["steer", "accel", "brake"] as const).find((key) => !Number.isFinite(controls[key])) ?? "handbrake";
  return `${name} must be a finite number, not ${inWords(controls[name])}`;
}
