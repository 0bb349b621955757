import type { Command } from "commander";
import { largest, smallest, spread } from "../../math/statistics.ts";
import type { ParseOptions } from "../../track/parse.ts";
import type { Track } from "../../track/types.ts";
import { withImportOptions } from "../import-options.ts";
import { describeTrack, printableJson } from "../track-output.ts";
import { loadTrack } from "../track-source.ts";

const toTenth = (value: number): number => Math.round(value * 10) / 10;

function measure({ name, length, file, line, warnings }: Track) {
  const widths = Array.from(line.left, (left, index) => left + line.right[index]);
  return {
    version: 1,
    name,
    length: toTenth(length),
    points: file.points.length,
    narrowest: toTenth(smallest(widths)),
    widest: toTenth(largest(widths)),
    tightestRadius: toTenth(1 / largest(Array.from(line.curvature, Math.abs))),
    heightRange: toTenth(spread(Array.from(line.y))),
    warnings: warnings.map(({ message }) => message),
  };
}

function summarise(track: Track): string {
  const { narrowest, widest, tightestRadius, heightRange, warnings } = measure(track);
  const width = narrowest === widest ? `${widest}` : `${narrowest} to ${widest}`;
  const height = heightRange > 0 ? `${heightRange} m from lowest to highest` : "flat";
  const verdict = warnings.length === 0 ? "" : `, with ${warnings.length} warning${warnings.length > 1 ? "s" : ""}`;
  return `${describeTrack(track)}\n${width} m wide, tightest radius ${tightestRadius} m, ${height}\nReady to race${verdict}.`;
}

export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("validate a track and describe it")
    .argument("<track>", "a bundled track's name, or a track file in any format")
    .option("--json", "print the result as JSON");
  withImportOptions(command).action((source: string, { json, ...options }: ParseOptions & { json?: boolean }) => {
    const track = loadTrack(source, options);
    console.log(json ? printableJson(JSON.stringify(measure(track), null, 2)) : summarise(track));
  });
}
