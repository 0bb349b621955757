import { lerp } from "../math/scalar.ts";
import type { EngineSpec } from "./spec.ts";

type Curve = EngineSpec["torque"];

/** rad/s in one rpm. */
export const RPM = Math.PI / 30;
const POWER_SAMPLES = 200;

/** N·m at some rpm. The curve is level beyond its ends. */
export function torqueAt(curve: Curve, rpm: number): number {
  let above = 0;
  while (above < curve.length && curve[above][0] < rpm) above++;
  if (above === 0 || above === curve.length) return curve[above === 0 ? 0 : above - 1][1];
  const low = curve[above - 1];
  const high = curve[above];
  return lerp(low[1], high[1], (rpm - low[0]) / (high[0] - low[0]));
}

/** The most watts that a curve gives up to a rev limit. */
export function peakPowerOf(curve: Curve, revLimit: number): number {
  const evenly = Array.from({ length: POWER_SAMPLES }, (_, i) => ((i + 1) * revLimit) / POWER_SAMPLES);
  const speeds = [...evenly, ...curve.map(([rpm]) => Math.min(rpm, revLimit))];
  return Math.max(...speeds.map((rpm) => torqueAt(curve, rpm) * rpm * RPM));
}

/** The engine's curve, made to peak at a power. */
export function curveAtPower({ torque, revLimit }: Pick<EngineSpec, "torque" | "revLimit">, power: number): Curve {
  const scale = power / peakPowerOf(torque, revLimit);
  return torque.map(([rpm, newtonMetres]) => [rpm, newtonMetres * scale]);
}

/** The first point at which the torque is greatest. */
export function peakTorqueOf(curve: Curve): Curve[number] {
  return curve.reduce((peak, point) => (point[1] > peak[1] ? point : peak));
}
