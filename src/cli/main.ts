#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { InputError, messageOf } from "../math/errors.ts";
import { addCarCommand } from "./commands/car.ts";
import { addCheckCommand } from "./commands/check.ts";
import { addGenerateCommand } from "./commands/generate.ts";
import { addImportCommand } from "./commands/import.ts";
import { addLeagueCommand } from "./commands/league.ts";
import { addPlayCommand } from "./commands/play.ts";
import { addRaceCommand } from "./commands/race.ts";
import { addReplayCommand } from "./commands/replay.ts";
import { packageVersion } from "./package.ts";

const BAD_INPUT = 2;
const FAILURE = 1;

const program = new Command("whisker")
  .description("Race, measure and import for Whisker, a 3D racing sandbox.")
  .version(packageVersion())
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();
addPlayCommand(program);
addRaceCommand(program);
addLeagueCommand(program);
addReplayCommand(program);
addCarCommand(program);
addCheckCommand(program);
addImportCommand(program);
addGenerateCommand(program);

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : FAILURE));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else {
    console.error(`Error: ${messageOf(error)}`);
    process.exitCode = error instanceof InputError ? BAD_INPUT : FAILURE;
  }
}
