import type { Command } from "commander";
import { MOST_CARS, MOST_LAPS } from "../../race/plan.ts";
import { repeated, seconds, wholeNumber } from "../arguments.ts";
import { CAR_HELP, carPath, loadCar } from "../car-source.ts";
import { type ImportFlags, withImportOptions } from "../import-options.ts";
import { interruptible } from "../interrupt.ts";
import { requireSeparateOutputs } from "../output-paths.ts";
import { Progress } from "../progress.ts";
import { PLOT_HELP, printRace, TELEMETRY_HELP } from "../race-output.ts";
import { DRIVER_HELP, loadDrivers } from "../racing/driver-source.ts";
import type { Job } from "../racing/job.ts";
import { RaceFiles } from "../racing/race-files.ts";
import { runRace } from "../racing/run-race.ts";
import type { RunnerListener } from "../racing/runner.ts";
import { loadSettings } from "../settings-source.ts";
import { findTrack, loadTrack } from "../track-source.ts";

interface RaceFlags extends ImportFlags {
  cars?: number;
  driver?: string[];
  car: string;
  laps: number;
  timeLimit?: number;
  startInterval?: number;
  seed: number;
  json?: boolean;
  telemetry?: string;
  plot?: string;
  record?: string;
  settings?: string;
}

/** Races, saves and prints. If it is stopped, all of that is of the race so far. */
async function raceAndSave(job: Job, files: RaceFiles, json: boolean | undefined, stop: AbortSignal): Promise<void> {
  const progress = new Progress("Racing");
  const listener: RunnerListener = {
    start: () => files.start(),
    advance(report) {
      progress.update(report.fraction);
      return files.add(report);
    },
    log(text) {
      progress.finish();
      process.stderr.write(text);
    },
  };
  const whole = await runRace(job, listener, stop).finally(() => progress.finish());
  const result = whole ?? files.resultSoFar;
  if (!result) {
    console.error("Interrupted before the race began, so no file was written.");
    return;
  }
  if (!whole) console.error("Interrupted. The result, and any recording, telemetry or plot, are of the race so far.");
  const faults = await files.save(whole !== undefined);
  printRace(result, json);
  if (faults.length > 0) throw new Error(faults.join(" "));
}

async function race(source: string, flags: RaceFlags, command: Command): Promise<void> {
  const {
    cars,
    driver,
    car,
    laps,
    timeLimit,
    startInterval,
    seed,
    json,
    telemetry,
    plot,
    record,
    settings,
    ...importOptions
  } = flags;
  const drivers = loadDrivers(driver ?? ["classic"]);
  const chosen = loadCar(car);
  const job: Job = {
    track: loadTrack(source, chosen, importOptions),
    grid: Array.from({ length: cars ?? driver?.length ?? 8 }, (_, slot) => drivers[slot % drivers.length]),
    car: chosen,
    laps,
    timeLimit,
    startInterval,
    seed,
    settings: loadSettings(settings),
    telemetry: telemetry !== undefined,
    plot: plot !== undefined,
    checkpoints: true,
    record: record !== undefined,
  };
  if (!job.track.closed && laps > 1 && command.getOptionValueSource("laps") === "cli") {
    console.error("Note: this track is a stage, which is driven once, so --laps is ignored.");
  }
  const botPaths = drivers.flatMap((each) => (typeof each === "string" ? [] : each.name));
  requireSeparateOutputs([telemetry, plot, record], [findTrack(source), carPath(car), settings, ...botPaths]);
  const files = new RaceFiles(job.track, { telemetry, plot, record });
  await interruptible((stop) => raceAndSave(job, files, json, stop).finally(() => files.close()));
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
    .option("--driver <name>", `${DRIVER_HELP}; repeat it to fill the grid from the front`, repeated)
    .option("--car <car>", CAR_HELP, "gt")
    .option("--laps <n>", "laps to race", wholeNumber("--laps", 1, MOST_LAPS), 3)
    .option("--time-limit <seconds>", "end the race then, ranking the unfinished by distance", seconds("--time-limit"))
    .option(
      "--start-interval <seconds>",
      "on a stage, start the cars one by one, this far apart",
      seconds("--start-interval"),
    )
    .option("--seed <n>", "the same seed gives the same race", wholeNumber("--seed", 0), 1)
    .option("--json", "print the result as JSON")
    .option("--telemetry <file>", TELEMETRY_HELP)
    .option("--plot <file>", PLOT_HELP)
    .option("--record <file>", "save a recording, for whisker replay or the game")
    .option("--settings <file>", "apply driver and car settings saved by the inspector");
  withImportOptions(command).action(race);
}
