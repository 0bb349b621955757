import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { distance } from "fastest-levenshtein";
import { InputError } from "../math/errors.ts";
import { MAX_FILE_BYTES, printable, requireSize } from "../track/import/text.ts";
import { type ParseOptions, parseTrack } from "../track/parse.ts";
import type { Track } from "../track/types.ts";
import { fileFault } from "./file-fault.ts";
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

/** A pipe has no size to ask for, so reading also stops just past the limit. */
function readBytes(path: string): Uint8Array {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new InputError("This is a folder. Name a track file in it.");
  requireSize(stats.size);
  const bytes = Buffer.allocUnsafe((stats.size || MAX_FILE_BYTES) + 1);
  const file = openSync(path, "r");
  try {
    let filled = 0;
    for (let count = -1; count !== 0 && filled < bytes.length; filled += count) {
      count = readSync(file, bytes, filled, bytes.length - filled, null);
    }
    if (filled > MAX_FILE_BYTES) throw new InputError(`The input is over the limit of ${MAX_FILE_BYTES / 1e6} MB.`);
    return bytes.subarray(0, filled);
  } finally {
    closeSync(file);
  }
}

/** Loads a bundled track or a file in any format that `parseTrack` reads, and prints its warnings to standard error. */
export function loadTrack(nameOrPath: string, options: ParseOptions = {}): Track {
  const path = findTrack(nameOrPath);
  try {
    const track = parseTrack(readBytes(path), { fileName: path, ...options });
    for (const { message } of track.warnings) console.error(`Warning: ${printable(message)}`);
    return track;
  } catch (error) {
    if (error instanceof InputError) {
      error.message = `${printable(nameOrPath)}: ${error.message.split("\n").map(printable).join("\n")}`;
    } else if (error instanceof Error && "syscall" in error) {
      throw new InputError(`${printable(nameOrPath)}: The file cannot be read: ${fileFault(error)}.`);
    }
    throw error;
  }
}
