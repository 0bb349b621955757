import type { Bot } from "../../bots/bot.ts";
import type { CarChoice } from "../../car/spec.ts";
import { BUILT_IN_DRIVERS } from "../../drivers/built-in.ts";
import { clamp } from "../../math/scalar.ts";
import type { Havok } from "../../physics/havok.ts";
import { RaceEngine } from "../../race/engine.ts";
import { Recorder } from "../../race/replay/recorder.ts";
import { CHUNK_TICKS } from "../../race/replay/recording.ts";
import { type RaceSettings, settingsCommands } from "../../race/settings.ts";
import { Telemetry } from "../../race/telemetry.ts";
import type { Entrant, RaceResult } from "../../race/types.ts";
import type { Track } from "../../track/types.ts";
import { type TracePoint, Tracer } from "../plot/trace.ts";
import { type Checkpoint, takeCheckpoint } from "./checkpoint.ts";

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
  readonly car: CarChoice;
  readonly laps: number;
  readonly timeLimit?: number;
  readonly startInterval?: number;
  readonly seed: number;
  readonly settings?: RaceSettings;
  readonly telemetry?: boolean;
  readonly plot?: boolean;
  /** Whether each advance has a checkpoint, and whether that has a recording. */
  readonly checkpoints?: boolean;
  readonly record?: boolean;
}

export interface Advance {
  readonly type: "advance";
  /** How far the race has come, from 0 to 1. */
  readonly fraction: number;
  /** Metres that each car has raced, in grid order. */
  readonly progress: readonly number[];
  /** These two are since the last advance. */
  readonly telemetry: string;
  readonly trace: readonly TracePoint[];
  readonly checkpoint?: Checkpoint;
}

/** At "start" the input is sound, and the cars are on the grid. The last advance is of the last tick. */
export type JobReport = { type: "start" } | Advance | { type: "done"; result: RaceResult };

/** How far the last car still racing has come, or the clock if that is farther, from 0 to 1. */
function fractionDone({ frame, track, plan }: RaceEngine): number {
  const racing = frame.cars.filter(({ standing }) => standing.status === "racing");
  const driven = Math.min(...racing.map(({ standing }) => standing.progress / (frame.laps * track.length)));
  return clamp(Math.max(driven, frame.time / plan.timeLimit), 0, 1);
}

/** The latest tick for the checkpoint after one at `tick`: a chunk's end, 5 s on, or 1% on as checkpoints grow large. */
function checkpointAfter(tick: number): number {
  return CHUNK_TICKS * Math.ceil((tick + 1 + Math.floor(tick / 100)) / CHUNK_TICKS);
}

/** Runs a job in this process, with `drivers` for its grid. It awaits nothing, so nothing that a bot puts off can run meanwhile. */
export function* runJob(havok: Havok, job: Job, drivers: readonly Entrant[]): Generator<JobReport> {
  const { track, car, laps, timeLimit, startInterval, seed, settings } = job;
  const race = new RaceEngine(havok, { track, drivers, car, laps, timeLimit, startInterval, seed }, BUILT_IN_DRIVERS);
  try {
    const recorder = job.record ? new Recorder(race) : undefined;
    for (const command of settings ? settingsCommands(settings, drivers.length) : []) race.command(command);
    yield { type: "start" };
    const table = job.telemetry ? new Telemetry(track.origin, race.heat.cars) : undefined;
    const tracer = job.plot ? new Tracer() : undefined;
    let telemetry = table?.header ?? "";
    while (!race.over) {
      const since = race.frame.tick;
      const lastTick = !job.checkpoints ? Infinity : since === 0 ? 1 : checkpointAfter(since);
      const reportAt = performance.now() + REPORT_EVERY;
      const trace: TracePoint[] = [];
      do {
        race.step();
        recorder?.capture();
        if (table) telemetry += table.rows(race.frame);
        if (tracer) trace.push(...tracer.points(race.frame));
      } while (!race.over && race.frame.tick < lastTick && performance.now() < reportAt);
      const checkpoint = job.checkpoints ? takeCheckpoint(race, recorder, since) : undefined;
      const progress = race.frame.cars.map(({ standing }) => standing.progress);
      yield { type: "advance", fraction: fractionDone(race), progress, telemetry, trace, checkpoint };
      telemetry = "";
    }
    yield { type: "done", result: race.result() };
  } finally {
    race.dispose();
  }
}
