import { type Controls, SWIVELLING_RAYS, type Swivel } from "../car/types.ts";
import { HeldControls } from "../car/vehicle.ts";
import type { DriverControls } from "../drivers/driver.ts";
import { clamp } from "../math/scalar.ts";
import type { Vec3 } from "../math/vector.ts";

/** Controls are rounded to these fractions before the car gets them, so that a recording holds them exactly. */
export const STEER_STEPS = 4096;
export const PEDAL_STEPS = 256;

export const COASTING: Readonly<DriverControls> = new HeldControls();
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

function isRayTarget(to: unknown): boolean {
  if (typeof to !== "object" || to === null) return to === undefined || Number.isFinite(to);
  const { x, y, z } = to as Vec3;
  return Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z);
}

function faultInSwivel(swivel: unknown): string | undefined {
  if (swivel === undefined) return undefined;
  if (typeof swivel !== "object" || swivel === null) {
    return `swivel must be an object such as { front: 0.2 }, not ${inWords(swivel)}`;
  }
  for (const name in swivel) {
    if (!(SWIVELLING_RAYS as readonly string[]).includes(name)) {
      return `swivel can't turn ${inWords(name)}. The rays that swivel are ${SWIVELLING_RAYS.join(", ")}`;
    }
  }
  const given = swivel as Swivel;
  // Named one by one, since it runs on every tick.
  const { front, diagonalLeft, diagonalRight, rearLeft, rearRight } = given;
  if (
    isRayTarget(front) &&
    isRayTarget(diagonalLeft) &&
    isRayTarget(diagonalRight) &&
    isRayTarget(rearLeft) &&
    isRayTarget(rearRight)
  )
    return undefined;
  const name = SWIVELLING_RAYS.find((ray) => !isRayTarget(given[ray])) ?? "front";
  return `swivel.${name} must be a finite angle or { x, y, z }, not ${inWords(given[name])}`;
}

export function areControls(answer: unknown): answer is DriverControls {
  if (typeof answer !== "object" || answer === null) return false;
  const controls = answer as DriverControls;
  return (
    Number.isFinite(controls.steer) &&
    Number.isFinite(controls.accel) &&
    Number.isFinite(controls.brake) &&
    (controls.handbrake === undefined || Number.isFinite(controls.handbrake)) &&
    (controls.gear === undefined || Number.isFinite(controls.gear)) &&
    faultInSwivel(controls.swivel) === undefined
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
  const controls = answer as DriverControls;
  const isBad = (key: keyof Controls) => !Number.isFinite(controls[key] ?? (key === "handbrake" ? 0 : Number.NaN));
  const name = (["steer", "accel", "brake", "handbrake"] as const).find(isBad) ?? "gear";
  return faultInSwivel(controls.swivel) ?? `${name} must be a finite number, not ${inWords(controls[name])}`;
}
