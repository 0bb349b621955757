import { classify, type Outing } from "../../bots/league/classification.ts";
import type { Fixture, League, LeagueRace } from "../../bots/league/league.ts";
import { InputError, messageOf } from "../../math/errors.ts";
import type { RaceSettings } from "../../race/settings.ts";
import type { Track } from "../../track/types.ts";
import { Progress } from "../progress.ts";
import type { Advance, BotFile, Job } from "../racing/job.ts";
import { Runner } from "../racing/runner.ts";
import { FixtureQueue } from "./fixture-queue.ts";

/** A league, with the tracks and drivers that it names. */
export interface LoadedLeague {
  readonly league: League;
  readonly tracks: readonly Track[];
  readonly drivers: readonly (string | BotFile)[];
  /** Its single cars are the drivers, in order, wherever each starts. */
  readonly settings?: RaceSettings;
  /** The files that they came from. */
  readonly paths: readonly string[];
}

function settingsOnGrid(settings: RaceSettings, grid: readonly number[]): RaceSettings {
  const starting = [...settings.cars].filter(([driver]) => grid.includes(driver));
  return { ...settings, cars: new Map(starting.map(([driver, own]) => [grid.indexOf(driver), own])) };
}

function jobOf({ league, tracks, drivers, settings }: LoadedLeague, { track, seed, grid }: Fixture): Job {
  const { car, laps, timeLimit } = league;
  return {
    track: tracks[track],
    trackKey: String(track),
    grid: grid.map((driver) => drivers[driver]),
    car,
    laps,
    timeLimit,
    seed,
    settings: settings && settingsOnGrid(settings, grid),
  };
}

export interface LeagueRun {
  readonly jobs: number;
  /** Drops the races under way. A bot may have been hit by the same signal, so they could not be trusted. */
  readonly stop: AbortSignal;
  /** Told of each race as it ends. It may return a line for standard error. */
  onRace?(race: LeagueRace): string | undefined;
}

/** Runs races in `jobs` processes, each taking the next as it comes free, and gives those that ended. */
export async function runLeague(
  loaded: LoadedLeague,
  fixtures: readonly Fixture[],
  { jobs, stop, onRace }: LeagueRun,
): Promise<LeagueRace[]> {
  const { tracks, drivers, timeTrial } = loaded.league;
  const progress = new Progress(`League of ${fixtures.length} race${fixtures.length === 1 ? "" : "s"}`);
  const runners = Array.from({ length: Math.min(jobs, fixtures.length) }, () => new Runner());
  const queue = new FixtureQueue(fixtures);
  const races: LeagueRace[] = [];
  const started = new Set<number>();
  let racesDone = 0;

  async function race(runner: Runner, fixture: Fixture): Promise<LeagueRace | undefined> {
    const { number, seed } = fixture;
    const grids = timeTrial ? drivers.map((_, driver) => [driver]) : [fixture.grid];
    const outings: Outing[] = [];
    const heading = { number, track: tracks[fixture.track].name, seed };
    let counted = 0;
    let atLineStart = true;
    const count = (fraction: number): void => {
      racesDone += fraction - counted;
      counted = fraction;
      progress.update(racesDone / fixtures.length);
    };
    const log = (text: string): void => {
      progress.finish();
      const prefix = `[race ${number}] `;
      process.stderr.write((atLineStart ? prefix : "") + text.replace(/\n(?!$)/g, `\n${prefix}`));
      atLineStart = text.endsWith("\n");
    };
    try {
      for (const grid of grids) {
        let covered: readonly number[] = [];
        const start = (): void => {
          for (const driver of grid) started.add(driver);
        };
        const advance = (report: Advance): void => {
          covered = report.progress;
          count((outings.length + report.fraction) / grids.length);
        };
        const result = await runner.run(jobOf(loaded, { ...fixture, grid }), { start, advance, log });
        if (!result) return undefined;
        outings.push({ grid, result, progress: covered });
      }
      const hash = outings.map(({ result }) => result.hash).join(" ");
      return { ...heading, hash, error: null, cars: classify(loaded.league, outings) };
    } catch (error) {
      // Every race has every bot, so a file that is no bot shows at once. After that, no failure may lose the other races.
      if (error instanceof InputError && started.size < drivers.length) throw error;
      return { ...heading, hash: null, error: messageOf(error), cars: [] };
    } finally {
      if (!stop.aborted) count(1);
    }
  }

  async function work(runner: Runner): Promise<void> {
    for (const fixture of queue.take()) {
      const ended = await race(runner, fixture);
      if (!ended) return;
      races.push(ended);
      const note = onRace?.(ended);
      if (note === undefined) continue;
      progress.finish();
      console.error(note);
    }
  }

  function close(): void {
    for (const runner of runners) runner.close();
  }

  try {
    stop.addEventListener("abort", close);
    if (!stop.aborted) await Promise.all(runners.map(work));
    return races;
  } finally {
    close();
    progress.finish();
  }
}
