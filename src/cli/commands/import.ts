import type { Command } from "commander";
import { CAR_HELP, carPath, loadCar } from "../car-source.ts";
import { type ImportFlags, withImportOptions } from "../import-options.ts";
import { writeTrack } from "../track-output.ts";
import { findTrack, loadTrack } from "../track-source.ts";

export function addImportCommand(program: Command): void {
  const command = program
    .command("import")
    .description("convert a table, a map or a GPS log to a track file")
    .argument("<file>", "the circuit or stage; its format is told from its content")
    .option("--car <car>", `warn of the repairs that this car needs: ${CAR_HELP}`, "gt")
    .option("-o, --output <file>", "save the track here, in place of printing it");
  withImportOptions(command).action(
    (source: string, { output, car, ...flags }: ImportFlags & { output?: string; car: string }) =>
      writeTrack(loadTrack(source, loadCar(car), flags), output, [findTrack(source), carPath(car)]),
  );
}
