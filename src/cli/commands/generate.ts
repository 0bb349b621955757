import type { Command } from "commander";
import { buildTrack } from "../../track/build.ts";
import { generateTrack } from "../../track/generate.ts";
import { generateStage } from "../../track/generate-stage.ts";
import { wholeNumber } from "../arguments.ts";
import { writeTrack } from "../track-output.ts";

export function addGenerateCommand(program: Command): void {
  program
    .command("generate")
    .description("make a random circuit or stage; a seed always gives the same one")
    .option("--seed <number>", "which one", wholeNumber("--seed", 0), 1)
    .option("--open", "make a stage, from one place to another, in place of a circuit")
    .option("-o, --output <file>", "save the track here, in place of printing it")
    .action(({ seed, open, output }: { seed: number; open?: boolean; output?: string }) =>
      writeTrack(buildTrack(open ? generateStage(seed) : generateTrack(seed)), output),
    );
}
