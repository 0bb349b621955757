import { rounded } from "../../race/result.ts";
import type { CarResult } from "../../race/types.ts";
import type { League, LeagueRace, Shard } from "./league.ts";

export interface LeagueStanding {
  /** From 1. Drivers level on everything share a rank. */
  rank: number;
  driver: string;
  /** One for each finish, and one for each car beaten in a race from which it did not retire. */
  points: number;
  races: number;
  wins: number;
  /** Its best lap over the race's fastest, averaged over the races in which it did a lap: 1 is the best. */
  pace: number | null;
  contacts: number;
  resets: number;
  /** Races from which it retired. */
  failures: number;
}

/** What `whisker league --json` prints, for a whole league or one shard. Nothing in it varies between runs. */
export interface LeagueResult {
  readonly version: 1;
  readonly league: League;
  readonly shard: Shard;
  readonly standings: readonly LeagueStanding[];
  readonly races: readonly LeagueRace[];
  /** Only if it was stopped with races still to run. */
  readonly interrupted?: true;
}

const bestLap = ({ laps }: CarResult): number => laps.reduce((best, lap) => Math.min(best, lap), Infinity);

function standingOf(driver: string, races: readonly LeagueRace[]): LeagueStanding {
  const standing = { rank: 0, driver, points: 0, races: 0, wins: 0, pace: null, contacts: 0, resets: 0, failures: 0 };
  const paces: number[] = [];
  for (const { cars } of races) {
    const car = cars.find((each) => each.driver === driver);
    if (!car) continue;
    standing.races++;
    standing.contacts += car.wallContacts + car.carContacts;
    standing.resets += car.resets;
    if (car.finished) standing.points++;
    if (car.error === null) standing.points += cars.filter(({ position }) => position > car.position).length;
    else standing.failures++;
    if (car.error === null && car.position === 1) standing.wins++;
    if (car.laps.length > 0) paces.push(bestLap(car) / Math.min(...cars.map(bestLap)));
  }
  if (paces.length === 0) return standing;
  return { ...standing, pace: rounded(paces.reduce((sum, pace) => sum + pace) / paces.length) };
}

function compare(a: LeagueStanding, b: LeagueStanding): number {
  const pace = ({ pace }: LeagueStanding): number => pace ?? Number.MAX_VALUE;
  return b.points - a.points || pace(a) - pace(b) || a.contacts - b.contacts || a.failures - b.failures;
}

/** Ranks the drivers. The races may come in any order. */
export function leagueResult(league: League, shard: Shard, inAnyOrder: readonly LeagueRace[]): LeagueResult {
  const races = inAnyOrder.toSorted((a, b) => a.number - b.number);
  const standings = league.drivers.map(({ name }) => standingOf(name, races)).sort(compare);
  for (const standing of standings) standing.rank = 1 + standings.findIndex((other) => compare(other, standing) === 0);
  return { version: 1, league, shard, standings, races };
}
