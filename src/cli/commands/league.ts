import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import { decodeText } from "../../bots/bot.ts";
import { MOST_RACES, type Shard, WHOLE } from "../../bots/league/league.ts";
import type { LeagueResult } from "../../bots/league/standings.ts";
import { InputError } from "../../math/errors.ts";
import { MOST_LAPS } from "../../race/plan.ts";
import { otherRules } from "../../race/rules.ts";
import { printable, quoted } from "../../track/import/text.ts";
import { seconds, wholeNumber } from "../arguments.ts";
import { CAR_HELP } from "../car-source.ts";
import { fileFault } from "../file-fault.ts";
import { interruptible } from "../interrupt.ts";
import { type LeagueOptions, loadLeague } from "../league/load-league.ts";
import { requireSeparateOutputs } from "../output-paths.ts";
import { DRIVER_HELP } from "../racing/driver-source.ts";

const MOST_JOBS = 1024;

interface LeagueFlags extends LeagueOptions {
  jobs?: number;
  shard?: Shard;
  merge?: string[];
  journal?: string;
  json?: boolean;
  csv?: boolean;
}

function parseShard(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_RACES) return { index, count };
  throw new InputError(`--shard needs I/N with I from 1 to N, such as 2/8, not ${quoted(text)}.`);
}

function readText(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new InputError(`${printable(path)}: The file cannot be read: ${fileFault(error)}.`);
  }
}

// What only a league needs is loaded on demand, so that the other commands start no slower.

async function merge(paths: readonly string[]): Promise<LeagueResult> {
  const { mergeParts, readPart } = await import("../../bots/league/parts.ts");
  return mergeParts(paths.map((path) => readPart(printable(path), readText(path))));
}

async function report(result: LeagueResult, flags: LeagueFlags): Promise<void> {
  const { printLeague } = await import("../league/league-output.ts");
  printLeague(result, flags.json || flags.shard ? "json" : flags.csv ? "csv" : "table");
  const other = otherRules(result.league.rules);
  if (other) console.error(`This league was raced under ${other}, so running it again may give other results.`);
  for (const { number, track, seed, error } of result.races.filter((each) => each.error !== null)) {
    console.error(printable(`Error: Race ${number} (${track}, seed ${seed}) counts for nobody. ${error}`));
    process.exitCode = 1;
  }
}

async function league(flags: LeagueFlags): Promise<void> {
  if (flags.merge) return report(await merge(flags.merge), flags);
  const { shard = WHOLE, jobs = availableParallelism(), journal: path, ...options } = flags;
  const { JournalFile } = await import("../league/journal-file.ts");
  const { raceShard } = await import("../league/race-shard.ts");
  const loaded = loadLeague(options);
  requireSeparateOutputs([path], loaded.paths);
  const journal = path === undefined ? undefined : new JournalFile(path, loaded.league, shard);
  await interruptible(async (stop) => report(await raceShard(loaded, shard, { jobs, stop, journal }), flags));
}

export function addLeagueCommand(program: Command): void {
  const setUp = ["track", "driver", "seeds", "laps", "timeLimit", "car", "settings", "timeTrial", "contactPenalty"];
  const racing = [...setUp, "jobs", "shard", "journal"];
  program
    .command("league")
    .description("rank drivers over many races, on all cores")
    .option("--track <tracks...>", "bundled tracks or track files (default: the five full-size circuits)")
    .option("--driver <drivers...>", DRIVER_HELP)
    .option(
      "--seeds <n>",
      "races on each track (default: one for each driver, or 1 time trial)",
      wholeNumber("--seeds", 1, MOST_RACES),
    )
    .option("--laps <n>", "laps in each race; a stage is driven once", wholeNumber("--laps", 1, MOST_LAPS), 3)
    .option("--time-limit <seconds>", "end each race then, ranking the unfinished by distance", seconds("--time-limit"))
    .option("--car <car>", CAR_HELP, "gt")
    .option("--settings <file>", "apply driver and car settings; its single cars are the drivers, in order")
    .option("--time-trial", "run each driver alone, and compare their times")
    .option("--contact-penalty <seconds>", "add this to a car's time for each contact", seconds("--contact-penalty"))
    .option("--jobs <n>", "races to run at once (default: one for each core)", wholeNumber("--jobs", 1, MOST_JOBS))
    .option("--shard <i/n>", "run only part I of N, and print it as JSON for --merge", parseShard)
    .option("--journal <file>", "add each race to this file as it ends; the same command again goes on from there")
    .addOption(new Option("--merge <parts...>", "rank the league from the files of all its shards").conflicts(racing))
    .option("--json", "print the standings and every race as JSON")
    .addOption(new Option("--csv", "print the standings as CSV").conflicts(["json", "shard"]))
    .action(league);
}
