import { chmodSync, existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../math/errors.ts";
import { printable } from "../track/import/text.ts";
import { trackToJson } from "../track/save.ts";
import type { Track } from "../track/types.ts";
import { fileFault } from "./file-fault.ts";
import { requireSeparateOutputs } from "./output-paths.ts";

/** JSON escapes only the first 32 control characters, and terminals obey others too. */
export function printableJson(json: string): string {
  return json.split("\n").map(printable).join("\n");
}

export function describeTrack({ name, length, file }: Track): string {
  return `${printable(name)}: ${Math.round(length)} m, ${file.points.length} points`;
}

/** Writes beside the file and then renames, so that a full disk or a crash leaves the old one whole. */
function replaceFile(path: string, text: string): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) {
    writeFileSync(path, text);
    return;
  }
  const target = old ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.whisker-${process.pid}.tmp`);
  try {
    writeFileSync(temporary, text, { flush: true });
    if (old) chmodSync(temporary, old.mode);
    renameSync(temporary, target);
  } finally {
    if (existsSync(temporary)) rmSync(temporary);
  }
}

/** Prints a track's JSON, or saves it at `output`, which may never be the `source` it came from. */
export function writeTrack(track: Track, output: string | undefined, source?: string): void {
  const json = printableJson(trackToJson(track.file));
  if (output === undefined || output === "-") {
    process.stdout.write(json);
    return;
  }
  requireSeparateOutputs([output], [source]);
  try {
    if (!existsSync(dirname(output))) throw new Error("its folder does not exist");
    const replaced = statSync(output, { throwIfNoEntry: false })?.isFile();
    replaceFile(output, json);
    console.error(`${replaced ? "Replaced" : "Wrote"} ${printable(output)} (${describeTrack(track)})`);
  } catch (error) {
    throw new InputError(`Cannot write ${printable(output)}: ${fileFault(error)}.`);
  }
}
