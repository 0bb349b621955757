import { Command } from "commander";
import { addCarCommand } from "./commands/car.ts";
import { addCheckCommand } from "./commands/check.ts";
import { addGenerateCommand } from "./commands/generate.ts";
import { addImportCommand } from "./commands/import.ts";
import { addLeagueCommand } from "./commands/league.ts";
import { addPipeCommand } from "./commands/pipe.ts";
import { addPlayCommand } from "./commands/play.ts";
import { addRaceCommand } from "./commands/race.ts";
import { addReplayCommand } from "./commands/replay.ts";
import { addTrainCommand } from "./commands/train.ts";
import { packageVersion } from "./package.ts";

/** Every command and flag. It throws where it would exit. */
export function createProgram(): Command {
  const program = new Command("whisker")
    .description("Race, measure and import for Whisker, a 3D racing sandbox.")
    .version(packageVersion())
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  addPlayCommand(program);
  addRaceCommand(program);
  addLeagueCommand(program);
  addTrainCommand(program);
  addReplayCommand(program);
  addCarCommand(program);
  addCheckCommand(program);
  addImportCommand(program);
  addGenerateCommand(program);
  addPipeCommand(program);
  return program;
}
