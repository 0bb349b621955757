import type { CarChoice } from "../../car/spec.ts";
import type { CarResult } from "../../race/types.ts";

export const MOST_RACES = 1_000_000;

/** A track or a driver. The fingerprint is of its content, so that parts run on different files are never merged. */
export interface Named {
  readonly name: string;
  readonly fingerprint: string;
}

/** Everything that decides a league's results. Every driver has one car in every race. */
export interface League {
  /** The release of Whisker, since another may have other built-in drivers. */
  readonly whisker: string;
  /** The rules version. A league with none is of the first. */
  readonly rules?: number;
  readonly tracks: readonly Named[];
  readonly drivers: readonly Named[];
  readonly seeds: number;
  readonly laps: number;
  readonly car: CarChoice;
  /** Seconds for each race, if there is a limit. */
  readonly timeLimit?: number;
  /** The fingerprint of the settings, if there are any. */
  readonly settings?: string;
  /** Each driver runs alone, and a race compares their times. */
  readonly timeTrial?: true;
  /** Seconds added to a car's time for each of its contacts. */
  readonly contactPenalty?: number;
}

/** Part `index` of `count`, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export const WHOLE: Shard = { index: 1, count: 1 };

/** One race of a league, to be run. */
export interface Fixture {
  /** From 1. */
  readonly number: number;
  /** An index into the league's tracks. */
  readonly track: number;
  readonly seed: number;
  /** Indices into the league's drivers, pole first. */
  readonly grid: readonly number[];
}

/** One race of a league, once run. A race that failed has an `error`, and no hash or cars. */
export interface LeagueRace {
  readonly number: number;
  readonly track: string;
  readonly seed: number;
  readonly hash: string | null;
  readonly error: string | null;
  /** In finishing order, after any penalties. `driver` is the league's name for each. */
  readonly cars: readonly CarResult[];
}

/** The races of one shard. They are dealt out in turn, so that each shard gets its share of the long tracks. */
export function fixturesOf({ tracks, drivers, seeds }: League, { index, count }: Shard): Fixture[] {
  const fixtures: Fixture[] = [];
  for (let race = index - 1; race < tracks.length * seeds; race += count) {
    const grid = drivers.map((_, slot) => (slot + race) % drivers.length);
    fixtures.push({ number: race + 1, track: Math.floor(race / seeds), seed: 1 + (race % seeds), grid });
  }
  return fixtures;
}

/** The names, with a number after each repeat. */
export function distinctNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let distinct = name;
    for (let copy = 2; taken.has(distinct); copy++) distinct = `${name} #${copy}`;
    taken.add(distinct);
    return distinct;
  });
}
