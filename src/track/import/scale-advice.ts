import { InputError } from "../../math/errors.ts";
import { clamp } from "../../math/scalar.ts";
import { median } from "../../math/statistics.ts";
import { isLapChange } from "../geometry/lap-change.ts";
import { LIMITS, USUAL_TURNING_RADIUS } from "../limits.ts";
import type { Track } from "../types.ts";
import type { ParseOptions } from "./options.ts";
import { roundUp } from "./scale.ts";

/** Builds the track of a file that has been read. */
export type Builder = (options: ParseOptions) => Track;

const FACTORS = [1.5, 2, 3, 5, 10, 20];
/** Metres of road that one search may build, which bounds its time. */
const MOST_TRIED = 40_000;
/** The presets that are suggested, the largest first, with the radius in metres that a race in each is built for. */
export const SMALLER_CARS = [
  { car: "gt", turningRadius: USUAL_TURNING_RADIUS },
  { car: "kart", turningRadius: 2.5 },
] as const;

function keepsItsLength(build: Builder, options: ParseOptions): boolean {
  try {
    return !build(options).warnings.some(isLapChange);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The least round scale that needs no great repair. Each is tried, since no formula covers every repair. */
function findScale(build: Builder, options: ParseOptions, length: number): number | undefined {
  let tried = 0;
  for (const factor of FACTORS) {
    tried += factor * length;
    if (tried > MOST_TRIED) break;
    const scale = roundUp(factor * (options.scale ?? 1));
    if (keepsItsLength(build, { ...options, scale })) return scale;
  }
  return undefined;
}

function findRemedy(build: Builder, options: ParseOptions, { length, line, file }: Track): string | undefined {
  const scale = findScale(build, options, length);
  if (scale !== undefined) return `--scale ${scale}`;
  const hasWidths = [file, ...file.points].some((each) => "left" in each || each.width !== undefined);
  if (options.width !== undefined || !hasWidths) return undefined;
  // A file's own widths grow with the scale, so a corner that is too tight for them stays so.
  const usual = Math.round(median(line.left.map((left, i) => left + line.right[i])));
  const width = clamp(usual, LIMITS.narrowestRoad, LIMITS.widestRoad);
  const withWidth = findScale(build, { ...options, width }, length);
  return withWidth === undefined ? undefined : `--scale ${withWidth} --width ${width}`;
}

function findCar(build: Builder, options: ParseOptions, track: Track): string | undefined {
  if (track.length > MOST_TRIED) return undefined;
  return SMALLER_CARS.find(
    ({ turningRadius }) => turningRadius < track.turningRadius && keepsItsLength(build, { ...options, turningRadius }),
  )?.car;
}

/** Builds a track. If repairs changed its lap, that warning comes first, with the options that would avoid it. */
export function buildWithAdvice(build: Builder, options: ParseOptions): Track {
  const track = build(options);
  const change = track.warnings.find(isLapChange);
  if (!change) return track;
  const remedy = findRemedy(build, options, track);
  const car = findCar(build, options, track);
  const message = [
    change.message,
    ...(remedy ? [`Import it with ${remedy} to keep its shape.`] : []),
    ...(car ? [`A smaller car needs no such change: try --car ${car}.`] : []),
  ].join(" ");
  return { ...track, warnings: [{ message }, ...track.warnings.filter((warning) => warning !== change)] };
}
