// A league's journal is JSON Lines in UTF-8: a heading that says which league it is, then each race as it ended.
import * as z from "zod/mini";
import { InputError } from "../../math/errors.ts";
import { FIRST_RULES } from "../../race/rules.ts";
import { fixturesOf, type League, type LeagueRace, type Shard } from "./league.ts";
import { differencesBetween, isRaceOf, leagueSchema, raceSchema, shardSchema } from "./stored.ts";

const FORMAT = "whisker-league-journal";
const VERSION = 1;
const LINE_FEED = 0x0a;
/** How the two kinds of line begin. */
const HEADING_START = `{"format":"${FORMAT}"`;
const RACE_START = '{"number":';

const headingSchema = z.object({ version: z.literal(VERSION), league: leagueSchema, shard: shardSchema });

export interface Journal {
  readonly races: readonly LeagueRace[];
  /** The bytes that hold whole lines. Any after them are of a line that was torn. */
  readonly length: number;
}

interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
  /** The offset of the next. */
  readonly end: number;
}

export function headingLine(league: League, shard: Shard): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, league, shard })}\n`;
}

export function raceLine({ number, ...rest }: LeagueRace): string {
  return `${JSON.stringify({ number, ...rest })}\n`;
}

/** Those that aren't blank. Each is decoded alone, since a large journal would not fit in one string. */
function linesOf(bytes: Uint8Array): Line[] {
  const decoder = new TextDecoder();
  const lines: Line[] = [];
  for (let number = 1, start = 0; start < bytes.length; number++) {
    const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    const text = decoder.decode(bytes.subarray(start, end)).trim();
    if (text) lines.push({ number, text, end });
    start = end;
  }
  return lines;
}

function parse({ text }: Line): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether a race's line was cut off as it was written. After a power cut, the part that was lost may read as zeros. */
function isTornRace(line: Line): boolean {
  const [written] = line.text.split("\0", 1);
  return parse(line) === undefined && (written.startsWith(RACE_START) || RACE_START.startsWith(written));
}

/** Many other kinds of file hold zeros near their start, so here they count only after the format's name. */
function isTornHeading(line: Line): boolean {
  return HEADING_START.startsWith(line.text) || (line.text.startsWith(HEADING_START) && parse(line) === undefined);
}

/** Why a first line is not the heading of this league's journal. */
function faultInHeading(line: Line, league: League, shard: Shard): string | undefined {
  const data = parse(line) as { format?: unknown; version?: unknown } | null | undefined;
  if (data?.format !== FORMAT) {
    if (!line.text.replaceAll("\0", "").includes(FORMAT)) return "is not a league's journal. Name a new file";
    if (line.text.includes("{\0")) return "was saved as UTF-16. Save it as UTF-8";
    return `is damaged at line ${line.number}, which says what league it is of`;
  }
  if (typeof data.version === "number" && data.version > VERSION) {
    return `is of version ${data.version}, and needs a newer Whisker`;
  }
  const { data: stored, error } = headingSchema.safeParse(data);
  if (!stored) return `is damaged at line ${line.number}, in ${error.issues[0].path.join(".")}`;
  const [was, now] = [stored.league, league].map(({ rules }) => rules ?? FIRST_RULES);
  if (was !== now) {
    return `was raced under rules ${was}, and this Whisker has rules ${now}. Finish it with the release that began it, or name a new journal`;
  }
  const differences = differencesBetween(stored.league, league);
  const [part, wanted] = [stored.shard, shard].map(({ index, count }) => `${index}/${count}`);
  if (part !== wanted) differences.push(`--shard (${part}, against ${wanted})`);
  if (differences.length === 0) return undefined;
  return `is the journal of another league. It and this command differ in their ${differences.join(", ")}. Put that back to go on, or name a new journal`;
}

/** The races that a journal holds. Throws an `InputError` unless it is empty, or a sound one of this league and shard. */
export function readJournal(fileName: string, bytes: Uint8Array, league: League, shard: Shard): Journal {
  const refuse = (reason: string) => new InputError(`${fileName} ${reason}. The file was left as it is.`);
  const [heading, ...lines] = linesOf(bytes);
  if (!heading || (lines.length === 0 && isTornHeading(heading))) return { races: [], length: 0 };
  const fault = faultInHeading(heading, league, shard);
  if (fault) throw refuse(fault);
  const last = lines.at(-1);
  if (last && isTornRace(last)) lines.pop();

  const fixtures = new Map(fixturesOf(league, shard).map((fixture) => [fixture.number, fixture]));
  const races = new Map<number, LeagueRace>();
  for (const line of lines) {
    // Two commands may have begun it at once, or two copies been joined.
    if (line.text === heading.text) continue;
    const damaged = (how: string) => refuse(`is damaged: line ${line.number} ${how}. Delete that line to go on`);
    const race = raceSchema.safeParse(parse(line)).data;
    if (!race) throw damaged("is not a whole race");
    const fixture = fixtures.get(race.number);
    if (!fixture || !isRaceOf(league, fixture, race)) throw damaged("is not a race of this league");
    const twin = races.get(race.number);
    if (twin && raceLine(twin) !== raceLine(race)) throw damaged(`gives race ${race.number} a second result`);
    races.set(race.number, race);
  }
  return { races: [...races.values()], length: (lines.at(-1) ?? heading).end };
}
