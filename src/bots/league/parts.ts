import * as z from "zod/mini";
import { PRESET_NAMES } from "../../car/types.ts";
import { InputError } from "../../math/errors.ts";
import { carResultSchema } from "../../race/result-schema.ts";
import { FIRST_RULES } from "../../race/rules.ts";
import { fixturesOf, type League, type LeagueRace, MOST_RACES, type Shard, WHOLE } from "./league.ts";
import { type LeagueResult, leagueResult } from "./standings.ts";

const MOST_NAMED = 10;

const ordinal = z.int().check(z.minimum(1), z.maximum(MOST_RACES));
const named = z.array(z.object({ name: z.string(), fingerprint: z.string() })).check(z.minLength(1));
// The keys are in the order in which they are printed, so that merged parts equal the whole byte for byte.
const partSchema = z.object({
  version: z.literal(1),
  league: z.object({
    whisker: z.string(),
    rules: z.optional(ordinal),
    tracks: named,
    drivers: named,
    seeds: ordinal,
    laps: ordinal,
    car: z.enum(PRESET_NAMES),
    timeLimit: z.optional(z.number().check(z.positive())),
  }),
  shard: z.object({ index: ordinal, count: ordinal }),
  races: z.array(
    z.object({
      number: ordinal,
      track: z.string(),
      seed: ordinal,
      hash: z.nullable(z.string()),
      error: z.nullable(z.string()),
      cars: z.array(carResultSchema),
    }),
  ),
});

export interface Part {
  readonly fileName: string;
  readonly league: League;
  readonly shard: Shard;
  readonly races: readonly LeagueRace[];
}

function faultInRaces({ league, shard, races }: Omit<Part, "fileName">): string | undefined {
  if (shard.index > shard.count || league.tracks.length * league.seeds > MOST_RACES)
    return "no league has such a shard";
  const fixtures = fixturesOf(league, shard);
  if (races.length !== fixtures.length) return `it should hold ${fixtures.length} races, but has ${races.length}`;
  const odd = fixtures.find(({ number, grid }, i) => {
    const { error, cars } = races[i];
    const drivers = cars.toSorted((a, b) => a.grid - b.grid).map(({ driver }) => driver);
    const expected = error === null ? grid.map((driver) => league.drivers[driver].name) : [];
    return races[i].number !== number || JSON.stringify(drivers) !== JSON.stringify(expected);
  });
  return odd && `race ${odd.number} is missing or has the wrong drivers`;
}

/** Reads what `whisker league --shard` printed. */
export function readPart(fileName: string, text: string): Part {
  const refuse = (reason: string) => new InputError(`${fileName} ${reason}.`);
  let data: { version?: unknown; league?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    throw refuse(text.trim() ? "is not JSON, or was cut short" : "is empty: its shard may not have finished");
  }
  if (data?.league === undefined) throw refuse("is not a part of a league. Make one with whisker league --shard");
  if (typeof data.version === "number" && data.version > 1) {
    throw refuse(`is of version ${data.version}, and needs a newer Whisker`);
  }
  const parsed = partSchema.safeParse(data);
  if (!parsed.success) throw refuse(`is damaged at ${parsed.error.issues[0].path.join(".")}`);
  const fault = faultInRaces(parsed.data);
  if (fault) throw refuse(`is damaged: ${fault}`);
  return { fileName, ...parsed.data };
}

const DIFFERENCES: Record<Exclude<keyof League, "rules">, string> = {
  whisker: "release of Whisker",
  tracks: "tracks",
  drivers: "drivers or their code",
  seeds: "--seeds",
  laps: "--laps",
  car: "--car",
  timeLimit: "--time-limit",
};

function requireSameRules(first: Part, part: Part): void {
  const [wanted, found] = [first, part].map(({ league }) => league.rules ?? FIRST_RULES);
  if (found === wanted) return;
  throw new InputError(
    `${part.fileName} was raced under rules ${found}, and ${first.fileName} under rules ${wanted}. Run every shard with the same release of Whisker.`,
  );
}

function requireSameLeague(first: Part, part: Part): void {
  const keys = Object.keys(DIFFERENCES) as (keyof typeof DIFFERENCES)[];
  const differences = keys
    .filter((key) => JSON.stringify(part.league[key]) !== JSON.stringify(first.league[key]))
    .map((key) => DIFFERENCES[key]);
  if (part.shard.count !== first.shard.count) differences.push("number of shards");
  if (differences.length === 0) return;
  throw new InputError(
    `${part.fileName} is not of the same league as ${first.fileName}. They differ in their ${differences.join(", ")}.`,
  );
}

/** The whole league, from every one of its parts in any order. */
export function mergeParts(parts: readonly Part[]): LeagueResult {
  const [first] = parts;
  const { count } = first.shard;
  const byIndex = new Map<number, Part>();
  for (const part of parts) {
    requireSameRules(first, part);
    requireSameLeague(first, part);
    const twin = byIndex.get(part.shard.index);
    if (twin)
      throw new InputError(`${twin.fileName} and ${part.fileName} are both shard ${part.shard.index}/${count}.`);
    byIndex.set(part.shard.index, part);
  }
  const missing = Array.from({ length: count }, (_, i) => i + 1).filter((index) => !byIndex.has(index));
  if (missing.length > 0) {
    const names = missing.slice(0, MOST_NAMED).map((index) => `${index}/${count}`);
    const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : "";
    throw new InputError(`The league is missing shard${missing.length > 1 ? "s" : ""} ${names.join(", ")}${more}.`);
  }
  return leagueResult(
    first.league,
    WHOLE,
    parts.flatMap(({ races }) => races),
  );
}
