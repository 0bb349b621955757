import { InputError } from "../../math/errors.ts";
import { LIMITS } from "../limits.ts";
import { printable, quoted } from "./text.ts";

/** How to read a track. Every field is optional. */
export interface ParseOptions {
  /** Names a track that has no name of its own. It never decides the format. */
  readonly fileName?: string;
  /** Metres across the road, everywhere, in place of any widths in the file. It is not scaled. */
  readonly width?: number;
  /** Multiplies every length in the file: 10 makes a 1:10 model full size. */
  readonly scale?: number;
  /** True makes a circuit and false a stage, whatever the file says or its ends suggest. */
  readonly closed?: boolean;
  /** Metres: the tightest corner that is left as it is, 5.5 by default. A race fits its track to its cars in any case. */
  readonly turningRadius?: number;
  /** Drives the same road the other way, from the same start line. */
  readonly reverse?: boolean;
  /** Flips the track north for south, as a table from three.js or Godot needs. */
  readonly mirror?: boolean;
  /** Uses the altitudes of a KML line that is marked as lying on the ground. */
  readonly altitudes?: boolean;
  /** Which line or layout of a map to take, by number from 1 or by name. The likeliest by default. */
  readonly pick?: number | string;
  /** Titles for a table's columns, in order, in place of its header; "-" skips one. */
  readonly columns?: readonly string[];
}

export function checkOptions({ width, scale, closed, turningRadius }: ParseOptions): void {
  if (closed !== undefined && typeof closed !== "boolean") {
    throw new InputError(`The option closed must be true or false, not ${quoted(String(closed))}.`);
  }
  const { tightestTurn, widestTurn } = LIMITS;
  if (turningRadius !== undefined && !(turningRadius >= tightestTurn && turningRadius <= widestTurn)) {
    throw new InputError(
      `The turning radius must be from ${tightestTurn} to ${widestTurn} m, not ${printable(String(turningRadius))}.`,
    );
  }
  if (width !== undefined && !(width >= LIMITS.narrowestRoad && width <= LIMITS.widestRoad)) {
    throw new InputError(
      `The width must be from ${LIMITS.narrowestRoad} to ${LIMITS.widestRoad} m, not ${printable(String(width))}.`,
    );
  }
  if (scale !== undefined && !(Number.isFinite(scale) && scale > 0)) {
    throw new InputError(`The scale must be a number above 0, not ${printable(String(scale))}.`);
  }
}

/** "tracks/Monza.CSV" gives "Monza". */
export function nameFromFile(fileName = ""): string | undefined {
  const base = fileName.slice(Math.max(fileName.lastIndexOf("/"), fileName.lastIndexOf("\\")) + 1);
  return base.replace(/\.\w{1,8}$/, "").trim() || undefined;
}

const APPLIES_TO = { pick: "maps", columns: "tables", altitudes: "KML and KMZ" } as const;

/** Warnings for the options that were given but mean nothing to this kind of file, which uses only those named. */
export function idleOptions(options: ParseOptions, ...used: (keyof typeof APPLIES_TO)[]): string[] {
  return (Object.keys(APPLIES_TO) as (keyof typeof APPLIES_TO)[])
    .filter((key) => !used.includes(key) && options[key] !== undefined && options[key] !== false)
    .map((key) => `--${key} is ignored: it applies to ${APPLIES_TO[key]}.`);
}
