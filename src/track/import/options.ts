import { InputError } from "../../math/errors.ts";
import { LIMITS } from "../limits.ts";
import { printable } from "./text.ts";

/** How to read a track. Every field is optional. */
export interface ParseOptions {
  /** Names a track that has no name of its own. It never decides the format. */
  readonly fileName?: string;
  /** Metres across the road, everywhere, in place of any widths in the file. It is not scaled. */
  readonly width?: number;
  /** Multiplies every length in the file: 10 makes a 1:10 model full size. */
  readonly scale?: number;
  /** Drives the same road the other way, from the same start line. */
  readonly reverse?: boolean;
  /** Which line of a GeoJSON, GPX or KML file to take, by number from 1 or by name. The longest loop by default. */
  readonly pick?: number | string;
  /** Titles for a table's columns, in order, in place of its header; "-" skips one. */
  readonly columns?: readonly string[];
}

export function checkOptions({ width, scale }: ParseOptions): void {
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

/** Warnings for the options that were given but mean nothing to this kind of file. */
export function idleOptions(options: ParseOptions, ...idle: ("pick" | "columns")[]): string[] {
  const appliesTo = { pick: "GeoJSON, GPX and KML", columns: "tables" };
  return idle
    .filter((key) => options[key] !== undefined)
    .map((key) => `--${key} is ignored: it applies to ${appliesTo[key]}.`);
}
