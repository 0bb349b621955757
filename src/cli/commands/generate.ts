import type { Command } from "commander";
import { buildTrack } from "../../track/build.ts";
import { generateTrack } from "../../track/generate.ts";
import { wholeNumber } from "../arguments.ts";
import { writeTrack } from "../track-output.ts";

export function addGenerateCommand(program: Command): void {
  program
    .command("generate")
    .description("make a random circuit; a seed always gives the same one")
    .option("--seed <number>", "which circuit", wholeNumber("--seed", 0), 1)
    .option("-o, --output <file>", "save the track here, in place of printing it")
    .action(({ seed, output }: { seed: number; output?: string }) =>
      writeTrack(buildTrack(generateTrack(seed)), output),
    );
}
