import type { Fixture, League, LeagueRace } from "../../bots/league/league.ts";
import { InputError, messageOf } from "../../math/errors.ts";
import type { Track } from "../../track/types.ts";
import { Progress } from "../progress.ts";
import type { BotFile, Job } from "../racing/job.ts";
import { Runner } from "../racing/runner.ts";
import { FixtureQueue } from "./fixture-queue.ts";

/** A league, with the tracks and drivers that it names. */
export interface LoadedLeague {
  readonly league: League;
  readonly tracks: readonly Track[];
  readonly drivers: readonly (string | BotFile)[];
}

function jobOf({ league, tracks, drivers }: LoadedLeague, { track, seed, grid }: Fixture): Job {
  const { car, laps, timeLimit } = league;
  return {
    track: tracks[track],
    trackKey: String(track),
    grid: grid.map((driver) => drivers[driver]),
    car,
    laps,
    timeLimit,
    seed,
  };
}

/** Runs races in `jobs` processes, each taking the next as it comes free. */
export async function runLeague(
  loaded: LoadedLeague,
  fixtures: readonly Fixture[],
  jobs: number,
): Promise<LeagueRace[]> {
  const { tracks, drivers } = loaded.league;
  const progress = new Progress(`League of ${fixtures.length} race${fixtures.length === 1 ? "" : "s"}`);
  const runners = Array.from({ length: Math.min(jobs, fixtures.length) }, () => new Runner());
  const queue = new FixtureQueue(fixtures);
  const races: LeagueRace[] = [];
  let anyStarted = false;
  let racesDone = 0;

  async function race(runner: Runner, fixture: Fixture): Promise<LeagueRace> {
    const { number, seed, grid } = fixture;
    const heading = { number, track: tracks[fixture.track].name, seed };
    let counted = 0;
    let atLineStart = true;
    const advance = (fraction: number): void => {
      racesDone += fraction - counted;
      counted = fraction;
      progress.update(racesDone / fixtures.length);
    };
    const start = (): void => {
      anyStarted = true;
    };
    const log = (text: string): void => {
      progress.finish();
      const prefix = `[race ${number}] `;
      process.stderr.write((atLineStart ? prefix : "") + text.replace(/\n(?!$)/g, `\n${prefix}`));
      atLineStart = text.endsWith("\n");
    };
    try {
      const { hash, cars } = (await runner.run(jobOf(loaded, fixture), { start, advance, log })).result;
      const named = cars.map((car) => ({ ...car, driver: drivers[grid[car.grid - 1]].name }));
      return { ...heading, hash, error: null, cars: named };
    } catch (error) {
      // Every race has every bot, so a file that is no bot shows at once. After that, no failure may lose the other races.
      if (error instanceof InputError && !anyStarted) throw error;
      return { ...heading, hash: null, error: messageOf(error), cars: [] };
    } finally {
      advance(1);
    }
  }

  try {
    await Promise.all(
      runners.map(async (runner) => {
        for (const fixture of queue.take()) races.push(await race(runner, fixture));
      }),
    );
    return races;
  } finally {
    queue.clear();
    for (const runner of runners) runner.close();
    progress.finish();
  }
}
