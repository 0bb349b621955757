import { appendFileSync, closeSync, openSync, readFileSync } from "node:fs";
import type { Command } from "commander";
import { requirePreset } from "../../car/presets.ts";
import { BUILT_IN_DRIVERS } from "../../drivers/built-in.ts";
import { createEngine } from "../../host/create-race.ts";
import { InputError } from "../../math/errors.ts";
import { MOST_CARS, MOST_LAPS } from "../../race/plan.ts";
import { Recorder } from "../../race/replay/recorder.ts";
import { writeRecording } from "../../race/replay/write.ts";
import { settingsCommands } from "../../race/settings.ts";
import { readSettings } from "../../race/settings-file.ts";
import { TELEMETRY_HEADER, telemetryRows } from "../../race/telemetry.ts";
import type { Race } from "../../race/types.ts";
import { printable } from "../../track/import/text.ts";
import type { ParseOptions } from "../../track/parse.ts";
import { repeated, wholeNumber } from "../arguments.ts";
import { withImportOptions } from "../import-options.ts";
import { Progress } from "../progress.ts";
import { printRace } from "../race-output.ts";
import { fileFault, loadTrack } from "../track-source.ts";

interface RaceFlags extends ParseOptions {
  cars?: number;
  driver?: string[];
  car: string;
  laps: number;
  seed: number;
  json?: boolean;
  telemetry?: string;
  record?: string;
  settings?: string;
}

function openForWriting(path: string): number {
  try {
    return openSync(path, "w");
  } catch (error) {
    throw new InputError(`Cannot write ${printable(path)}: ${fileFault(error)}.`);
  }
}

function loadSettings(path: string): ReturnType<typeof readSettings>["settings"] {
  try {
    const { settings, warnings } = readSettings(readFileSync(path));
    for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);
    return settings;
  } catch (error) {
    const reason = error instanceof InputError ? error.message : `The file cannot be read: ${fileFault(error)}.`;
    throw new InputError(`${printable(path)}: ${reason}`);
  }
}

/** How far the last car still racing has come, from 0 to 1. */
function fractionDone({ frame, track }: Race): number {
  const racing = frame.cars.filter(({ standing }) => standing.status === "racing");
  return Math.min(1, ...racing.map(({ standing }) => standing.progress / (frame.laps * track.length)));
}

async function runRace(source: string, flags: RaceFlags): Promise<void> {
  const { cars, driver, car, laps, seed, json, telemetry, record, settings, ...importOptions } = flags;
  const track = loadTrack(source, importOptions);
  const race = await createEngine({ track, cars, drivers: driver, car: requirePreset(car), laps, seed });
  const log = telemetry === undefined ? undefined : openForWriting(telemetry);
  if (log !== undefined) appendFileSync(log, TELEMETRY_HEADER);
  const tape = record === undefined ? undefined : { file: openForWriting(record), recorder: new Recorder(race) };
  const changes = settings === undefined ? [] : settingsCommands(loadSettings(settings), race.frame.cars.length);
  for (const command of changes) race.command(command);
  const progress = new Progress("Racing");
  while (!race.over) {
    race.step();
    tape?.recorder.capture();
    const rows = log === undefined ? "" : telemetryRows(race.frame, track.origin);
    if (log !== undefined && rows) appendFileSync(log, rows);
    if (race.frame.tick % 60 === 0) progress.update(fractionDone(race));
  }
  progress.finish();
  if (log !== undefined) closeSync(log);
  if (tape) {
    appendFileSync(tape.file, writeRecording(tape.recorder.recording()));
    closeSync(tape.file);
  }
  printRace(race.result(), json);
  race.dispose();
}

export function addRaceCommand(program: Command): void {
  const command = program
    .command("race")
    .description("run a race without a display")
    .argument("<track>", "a bundled track's name, or a track file in any format")
    .option(
      "--cars <n>",
      "cars on the grid (default: the number of drivers, or 8)",
      wholeNumber("--cars", 1, MOST_CARS),
    )
    .option(
      "--driver <name>",
      `${Object.keys(BUILT_IN_DRIVERS).join(", ")}; repeat it to fill the grid from the front`,
      repeated,
    )
    .option("--car <preset>", "gt, roadster or supercar", "gt")
    .option("--laps <n>", "laps to race", wholeNumber("--laps", 1, MOST_LAPS), 3)
    .option("--seed <n>", "the same seed gives the same race", wholeNumber("--seed", 0), 1)
    .option("--json", "print the result as JSON")
    .option("--telemetry <file>", "write each car's motion and controls as CSV, at 20 Hz")
    .option("--record <file>", "save a recording, for whisker replay or the game")
    .option("--settings <file>", "apply driver and car settings saved by the inspector");
  withImportOptions(command).action(runRace);
}
