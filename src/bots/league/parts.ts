import * as z from "zod/mini";
import { InputError } from "../../math/errors.ts";
import { FIRST_RULES } from "../../race/rules.ts";
import { fixturesOf, type League, type LeagueRace, MOST_RACES, type Shard, WHOLE } from "./league.ts";
import { type LeagueResult, leagueResult } from "./standings.ts";
import { differencesBetween, isRaceOf, leagueSchema, raceSchema, shardSchema } from "./stored.ts";

const MOST_NAMED = 10;

const partSchema = z.object({
  version: z.literal(1),
  league: leagueSchema,
  shard: shardSchema,
  races: z.array(raceSchema),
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
  const odd = fixtures.find((fixture, i) => !isRaceOf(league, fixture, races[i]));
  return odd && `race ${odd.number} is missing or has the wrong drivers`;
}

/** Reads what `whisker league --shard` printed. */
export function readPart(fileName: string, text: string): Part {
  const refuse = (reason: string) => new InputError(`${fileName} ${reason}.`);
  let data: { version?: unknown; league?: unknown; interrupted?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    throw refuse(text.trim() ? "is not JSON, or was cut short" : "is empty: its shard may not have finished");
  }
  if (data?.league === undefined) throw refuse("is not a part of a league. Make one with whisker league --shard");
  if (typeof data.version === "number" && data.version > 1) {
    throw refuse(`is of version ${data.version}, and needs a newer Whisker`);
  }
  if (data.interrupted) throw refuse("is of a shard that was interrupted. Run that shard to its end");
  const parsed = partSchema.safeParse(data);
  if (!parsed.success) throw refuse(`is damaged at ${parsed.error.issues[0].path.join(".")}`);
  const fault = faultInRaces(parsed.data);
  if (fault) throw refuse(`is damaged: ${fault}`);
  return { fileName, ...parsed.data };
}

function requireSameRules(first: Part, part: Part): void {
  const [wanted, found] = [first, part].map(({ league }) => league.rules ?? FIRST_RULES);
  if (found === wanted) return;
  throw new InputError(
    `${part.fileName} was raced under rules ${found}, and ${first.fileName} under rules ${wanted}. Run every shard with the same release of Whisker.`,
  );
}

function requireSameLeague(first: Part, part: Part): void {
  const differences = differencesBetween(first.league, part.league);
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
