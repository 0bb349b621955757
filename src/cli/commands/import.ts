import type { Command } from "commander";
import type { ParseOptions } from "../../track/parse.ts";
import { withImportOptions } from "../import-options.ts";
import { writeTrack } from "../track-output.ts";
import { findTrack, loadTrack } from "../track-source.ts";

export function addImportCommand(program: Command): void {
  const command = program
    .command("import")
    .description("convert a table, a map or a GPS log to a track file")
    .argument("<file>", "the circuit; its format is told from its content")
    .option("-o, --output <file>", "save the track here, in place of printing it");
  withImportOptions(command).action((source: string, { output, ...options }: ParseOptions & { output?: string }) =>
    writeTrack(loadTrack(source, options), output, findTrack(source)),
  );
}
