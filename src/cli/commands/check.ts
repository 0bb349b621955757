import type { Command } from "commander";
import { largest, smallest, spread } from "../../math/statistics.ts";
import type { Track } from "../../track/types.ts";
import { CAR_HELP, loadCar } from "../car-source.ts";
import { type ImportFlags, withImportOptions } from "../import-options.ts";
import { describeTrack, printableJson } from "../track-output.ts";
import { loadTrack } from "../track-source.ts";

/** Metres. A road with no radius under this is a drag strip. */
const STRAIGHT = 100_000;

const toTenth = (value: number): number => Math.round(value * 10) / 10;

function measure({ name, closed, length, file, line, warnings }: Track) {
  const widths = Array.from(line.left, (left, index) => left + line.right[index]);
  const sharpest = largest(Array.from(line.curvature, Math.abs));
  return {
    version: 1,
    name,
    closed,
    length: toTenth(length),
    points: file.points.length,
    narrowest: toTenth(smallest(widths)),
    widest: toTenth(largest(widths)),
    tightestRadius: sharpest > 1 / STRAIGHT ? toTenth(1 / sharpest) : null,
    heightRange: toTenth(spread(Array.from(line.y))),
    warnings: warnings.map(({ message }) => message),
  };
}

function summarise(track: Track): string {
  const { narrowest, widest, tightestRadius, heightRange, warnings } = measure(track);
  const width = narrowest === widest ? `${widest}` : `${narrowest} to ${widest}`;
  const height = heightRange > 0 ? `${heightRange} m from lowest to highest` : "flat";
  const corners = tightestRadius === null ? "straight" : `tightest radius ${tightestRadius} m`;
  const verdict = warnings.length === 0 ? "" : `, with ${warnings.length} warning${warnings.length > 1 ? "s" : ""}`;
  return `${describeTrack(track)}\n${width} m wide, ${corners}, ${height}\nReady to race${verdict}.`;
}

export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("validate a track and describe it")
    .argument("<track>", "a bundled track's name, or a track file in any format")
    .option("--car <car>", `repair the corners for this car: ${CAR_HELP}`, "gt")
    .option("--json", "print the result as JSON");
  withImportOptions(command).action(
    (source: string, { json, car, ...flags }: ImportFlags & { json?: boolean; car: string }) => {
      const track = loadTrack(source, loadCar(car), flags);
      console.log(json ? printableJson(JSON.stringify(measure(track), null, 2)) : summarise(track));
    },
  );
}
