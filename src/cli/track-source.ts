import { existsSync, readdirSync } from "node:fs";
import { distance } from "fastest-levenshtein";
import { chooseCar } from "../car/choice.ts";
import type { CarChoice } from "../car/spec.ts";
import { InputError } from "../math/errors.ts";
import { turningRadiusOf } from "../race/fit-track.ts";
import { printable } from "../track/import/text.ts";
import { parseTrack } from "../track/parse.ts";
import type { Track } from "../track/types.ts";
import type { ImportFlags } from "./import-options.ts";
import { readInput } from "./input-file.ts";
import { packagePath } from "./package.ts";

export function bundledTrackNames(): string[] {
  const folder = packagePath("tracks");
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return files.flatMap((file) => /^([^.]+)\.json$/.exec(file)?.[1] ?? []).sort();
}

/** The file that a TRACK argument means. A bundled name wins, so that it means the same in every folder. */
export function findTrack(nameOrPath: string): string {
  const names = bundledTrackNames();
  const name = nameOrPath.toLowerCase();
  if (names.includes(nameOrPath)) return packagePath("tracks", `${name}.json`);
  if (existsSync(nameOrPath)) return nameOrPath;
  if (names.includes(name)) return packagePath("tracks", `${name}.json`);
  const likely = names.find((each) => distance(each, name.slice(0, 40).replace(/\.json$/, "")) <= 2);
  const hint = likely ? ` Did you mean ${likely}?` : "";
  throw new InputError(
    `There is no such file or bundled track: "${printable(nameOrPath)}".${hint} The bundled tracks are ${names.join(", ")}.`,
  );
}

/** Loads a bundled track or a file in any format, repaired for a car, and prints its warnings to standard error. */
export function loadTrack(nameOrPath: string, car: CarChoice = "gt", { open, ...flags }: ImportFlags = {}): Track {
  const turningRadius = turningRadiusOf([chooseCar(car).spec]);
  const options = { ...flags, closed: open ? false : flags.closed, turningRadius };
  const path = findTrack(nameOrPath);
  const track = readInput(nameOrPath, path, "track", (bytes) => parseTrack(bytes, { fileName: path, ...options }));
  for (const { message } of track.warnings) console.error(`Warning: ${printable(message)}`);
  return track;
}
