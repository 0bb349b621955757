import type { Bot } from "../../bots/bot.ts";
import type { PresetName } from "../../car/types.ts";
import { BUILT_IN_DRIVERS } from "../../drivers/built-in.ts";
import { clamp } from "../../math/scalar.ts";
import type { Havok } from "../../physics/havok.ts";
import { RaceEngine } from "../../race/engine.ts";
import { Recorder } from "../../race/replay/recorder.ts";
import { writeRecording } from "../../race/replay/write.ts";
import { type RaceSettings, settingsCommands } from "../../race/settings.ts";
import { TELEMETRY_HEADER, telemetryRows } from "../../race/telemetry.ts";
import type { Entrant, RaceResult } from "../../race/types.ts";
import type { Track } from "../../track/types.ts";

/** Milliseconds. Each report wakes another process, which takes a core from a race. */
const REPORT_EVERY = 200;

export interface BotFile extends Bot {
  /** Its name in results: the path as it was given. */
  readonly name: string;
  readonly url: string;
}

/** One race of the command line's, as data that can be sent to another process. */
export interface Job {
  readonly track: Track;
  /** Jobs with the same key have the same track, so what is worked out from it can be kept. */
  readonly trackKey?: string;
  /** One for each car: a built-in driver's name, or a bot. */
  readonly grid: readonly (string | BotFile)[];
  readonly car: PresetName;
  readonly laps: number;
  readonly timeLimit?: number;
  readonly seed: number;
  readonly settings?: RaceSettings;
  readonly telemetry?: boolean;
  readonly record?: boolean;
}

export interface JobListener {
  /** The input is sound, and the cars are on the grid. Called again whenever the race has to be run again. */
  start(): void;
  /** How far the race has come, from 0 to 1, and the telemetry since the last call. */
  advance(fraction: number, telemetry: string): void;
}

export interface Outcome {
  readonly result: RaceResult;
  readonly recording?: Uint8Array;
}

/** How far the last car still racing has come, or the clock if that is farther, from 0 to 1. */
function fractionDone({ frame, track, plan }: RaceEngine): number {
  const racing = frame.cars.filter(({ standing }) => standing.status === "racing");
  const driven = Math.min(...racing.map(({ standing }) => standing.progress / (frame.laps * track.length)));
  return clamp(Math.max(driven, frame.time / plan.timeLimit), 0, 1);
}

/** Runs a job in this process, with `drivers` for its grid. It never yields, so nothing that a bot puts off can run meanwhile. */
export function runJob(havok: Havok, job: Job, drivers: readonly Entrant[], listener: JobListener): Outcome {
  const { track, car, laps, timeLimit, seed, settings } = job;
  const race = new RaceEngine(havok, { track, drivers, car, laps, timeLimit, seed }, BUILT_IN_DRIVERS);
  try {
    const recorder = job.record ? new Recorder(race) : undefined;
    for (const command of settings ? settingsCommands(settings, drivers.length) : []) race.command(command);
    listener.start();
    let rows = job.telemetry ? TELEMETRY_HEADER : "";
    let reportedAt = performance.now();
    while (!race.over) {
      race.step();
      recorder?.capture();
      if (job.telemetry) rows += telemetryRows(race.frame, track.origin);
      if (performance.now() - reportedAt < REPORT_EVERY && !race.over) continue;
      listener.advance(fractionDone(race), rows);
      rows = "";
      reportedAt = performance.now();
    }
    return { result: race.result(), recording: recorder && writeRecording(recorder.recording()) };
  } finally {
    race.dispose();
  }
}
