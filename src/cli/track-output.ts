import { statSync } from "node:fs";
import { printable } from "../track/import/text.ts";
import { trackToJson } from "../track/save.ts";
import type { Track } from "../track/types.ts";
import { Output } from "./output/output.ts";
import { requireSeparateOutputs } from "./output-paths.ts";

/** JSON escapes only the first 32 control characters, and terminals obey others too. */
export function printableJson(json: string): string {
  return json.split("\n").map(printable).join("\n");
}

export function describeTrack({ name, length, closed, file }: Track): string {
  return `${printable(name)}: ${closed ? "" : "a stage of "}${Math.round(length)} m, ${file.points.length} points`;
}

/** Prints a track's JSON, or saves it at `output`, which may never be one of the `sources` that it came from. */
export async function writeTrack(
  track: Track,
  output: string | undefined,
  sources: (string | undefined)[] = [],
): Promise<void> {
  const json = printableJson(trackToJson(track.file));
  if (output === undefined || output === "-") {
    process.stdout.write(json);
    return;
  }
  requireSeparateOutputs([output], sources);
  const file = new Output(output);
  const replaced = statSync(output, { throwIfNoEntry: false })?.isFile();
  await file.save(Buffer.from(json));
  console.error(`${replaced ? "Replaced" : "Wrote"} ${printable(output)} (${describeTrack(track)})`);
}
