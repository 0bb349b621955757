// What shards and journals share: a league and its races, as they are stored.
import * as z from "zod/mini";
import { PRESET_NAMES } from "../../car/types.ts";
import { carResultSchema } from "../../race/result-schema.ts";
import { type Fixture, type League, type LeagueRace, MOST_RACES, type Named } from "./league.ts";

const ordinal = z.int().check(z.minimum(1), z.maximum(MOST_RACES));
const named = z.array(z.object({ name: z.string(), fingerprint: z.string() })).check(z.minLength(1));

// The keys are in the order in which they are printed, so that what is read back prints the same, byte for byte.
export const leagueSchema = z.object({
  whisker: z.string(),
  rules: z.optional(ordinal),
  tracks: named,
  drivers: named,
  seeds: ordinal,
  laps: ordinal,
  car: z.union([z.enum(PRESET_NAMES), z.looseObject({ version: z.literal(1) })]),
  timeLimit: z.optional(z.number().check(z.positive())),
  settings: z.optional(z.string()),
  timeTrial: z.optional(z.literal(true)),
  contactPenalty: z.optional(z.number().check(z.positive())),
});
export const shardSchema = z.object({ index: ordinal, count: ordinal });
export const raceSchema = z.object({
  number: ordinal,
  track: z.string(),
  seed: ordinal,
  hash: z.nullable(z.string()),
  error: z.nullable(z.string()),
  cars: z.array(carResultSchema),
});

/** Whether a race has a fixture's number, track, seed and grid. A time trial has no grid to keep to. */
export function isRaceOf(league: League, { number, track, seed, grid }: Fixture, race: LeagueRace): boolean {
  const drivers = race.cars.toSorted((a, b) => a.grid - b.grid).map(({ driver }) => driver);
  const expected = race.error === null ? grid.map((driver) => league.drivers[driver].name) : [];
  if (league.timeTrial) for (const names of [drivers, expected]) names.sort();
  const isPlaced = race.number === number && race.track === league.tracks[track].name && race.seed === seed;
  return isPlaced && JSON.stringify(drivers) === JSON.stringify(expected);
}

const DIFFERENCES: Record<Exclude<keyof League, "rules">, string> = {
  whisker: "release of Whisker",
  tracks: "tracks",
  drivers: "drivers or their code",
  seeds: "--seeds",
  laps: "--laps",
  car: "--car",
  timeLimit: "--time-limit",
  settings: "--settings",
  timeTrial: "--time-trial",
  contactPenalty: "--contact-penalty",
};

function describeChange(before: readonly Named[], after: readonly Named[]): string {
  const [was, now] = [before, after].map((list) => list.map(({ name }) => name).join(" "));
  if (was !== now || before.length !== after.length) return `${was}, against ${now}`;
  const changed = before.filter(({ fingerprint }, i) => fingerprint !== after[i].fingerprint);
  return `${changed.map(({ name }) => name).join(" and ")} changed`;
}

/** Each thing but the rules in which two leagues differ, in words, as in "--laps (1, against 3)". */
export function differencesBetween(one: League, other: League): string[] {
  return (Object.keys(DIFFERENCES) as (keyof typeof DIFFERENCES)[]).flatMap((key) => {
    if (JSON.stringify(one[key]) === JSON.stringify(other[key])) return [];
    if (key === "tracks" || key === "drivers") return `${DIFFERENCES[key]} (${describeChange(one[key], other[key])})`;
    const [was, now] = [one[key], other[key]].map((value) => {
      if (value === undefined) return "none";
      return typeof value === "object" || key === "settings" ? "a file" : value === true ? "given" : value;
    });
    return `${DIFFERENCES[key]} (${was === now ? "the file changed" : `${was}, against ${now}`})`;
  });
}
