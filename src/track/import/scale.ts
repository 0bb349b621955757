import { InputError } from "../../math/errors.ts";
import { median } from "../../math/statistics.ts";
import { isRecord } from "../keys.ts";
import { DEFAULT_WIDTH, LIMITS } from "../limits.ts";
import type { TrackPoint } from "../types.ts";
import { inWords } from "./line.ts";

const LENGTHS = /^(?:x|y|z|width|left|right|radius|size|runoff|points|waypoints|obstacles)$/i;
/** Metres across a road on which two cars can race. */
const ROOMY_WIDTH = 10;
/** A track, a list, an obstacle, its size, and a number in it. */
const DEEPEST_LENGTH = 4;

/** Multiplies the lengths in a track file or a part of one. It need not be valid yet, since a model's widths are not. */
export function scaleLengths(value: unknown, scale: number, depth = 0): unknown {
  if (scale === 1 || depth > DEEPEST_LENGTH) return value;
  // Rounding drops the digits that only binary arithmetic put there.
  if (typeof value === "number") return Number((value * scale).toPrecision(13));
  if (Array.isArray(value)) return value.map((item) => scaleLengths(item, scale, depth + 1));
  if (!isRecord(value)) return value;
  const scaled = { ...value };
  for (const key of Object.keys(value)) {
    if (LENGTHS.test(key)) scaled[key] = scaleLengths(value[key], scale, depth + 1);
  }
  return scaled;
}

export function scalePoints(points: readonly TrackPoint[], scale: number): readonly TrackPoint[] {
  return scaleLengths(points, scale) as readonly TrackPoint[];
}

/** Gives a track file, valid or not, one width throughout. */
export function withWidth(file: unknown, width: number | undefined): unknown {
  if (width === undefined || !isRecord(file)) return file;
  const strip = (record: Record<string, unknown>): [string, unknown][] =>
    Object.entries(record).filter(([key]) => !/^(?:width|left|right)$/i.test(key));
  const stripPoint = (point: unknown): unknown => (isRecord(point) ? Object.fromEntries(strip(point)) : point);
  const fields = strip(file).map(([key, value]) => [
    key,
    /^points$/i.test(key) && Array.isArray(value) ? value.map(stripPoint) : value,
  ]);
  return { ...Object.fromEntries(fields), width };
}

/** The round number at or above a value: 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15 and so on. */
export function roundUp(value: number): number {
  let decade = 1;
  while (decade * 10 < value) decade *= 10;
  while (decade > value) decade /= 10;
  const digits = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8].find((leading) => leading * decade >= value * 0.999) ?? 10;
  return Number((digits * decade).toPrecision(2));
}

/** Refuses a road that is too narrow for the car along much of its length, naming the scale that would fit. */
export function refuseScaleModel(file: unknown, scale: number): void {
  if (!isRecord(file) || !Array.isArray(file.points)) return;
  const widths = file.points.filter(isRecord).flatMap((point) => {
    const full = point.width ?? file.width ?? DEFAULT_WIDTH;
    if (typeof full !== "number") return [];
    const { left = full / 2, right = full / 2 } = point;
    return typeof left === "number" && typeof right === "number" && left + right > 1e-6 && left + right < Infinity
      ? [left + right]
      : [];
  });
  const narrow = widths.filter((width) => width < LIMITS.narrowestRoad);
  if (narrow.length <= file.points.length / 4) return;
  const narrowest = narrow.reduce((least, width) => Math.min(least, width));
  const fitting = roundUp(scale * Math.max(ROOMY_WIDTH / median(widths), (1.5 * LIMITS.narrowestRoad) / narrowest));
  throw new InputError(
    `The road is ${inWords(median(narrow))} wide, too narrow for the car, so this looks like a scale model. Import it with --scale ${fitting} to make the road ${inWords((median(widths) * fitting) / scale)} wide.`,
  );
}
