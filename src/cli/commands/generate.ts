import type { Command } from "commander";
import { InputError } from "../../math/errors.ts";
import { buildTrack } from "../../track/build.ts";
import { generateTrack } from "../../track/generate.ts";
import { quoted } from "../../track/import/text.ts";
import { writeTrack } from "../track-output.ts";

function toSeed(text: string): number {
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InputError(`--seed needs a whole number from 0 to ${Number.MAX_SAFE_INTEGER}, not ${quoted(text)}.`);
}

export function addGenerateCommand(program: Command): void {
  program
    .command("generate")
    .description("make a random circuit; a seed always gives the same one")
    .option("--seed <number>", "which circuit", toSeed, 1)
    .option("-o, --output <file>", "save the track here, in place of printing it")
    .action(({ seed, output }: { seed: number; output?: string }) =>
      writeTrack(buildTrack(generateTrack(seed)), output),
    );
}
