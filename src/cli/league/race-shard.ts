import { fixturesOf, type LeagueRace, type Shard } from "../../bots/league/league.ts";
import { type LeagueResult, leagueResult } from "../../bots/league/standings.ts";
import { messageOf } from "../../math/errors.ts";
import { printable } from "../../track/import/text.ts";
import type { JournalFile } from "./journal-file.ts";
import { type LoadedLeague, runLeague } from "./run-league.ts";

/** Runs those races of a shard that its journal lacks, and ranks all that have ended. */
export async function raceShard(
  loaded: LoadedLeague,
  shard: Shard,
  { jobs, stop, journal }: { jobs: number; stop: AbortSignal; journal?: JournalFile },
): Promise<LeagueResult> {
  const fixtures = fixturesOf(loaded.league, shard);
  const earlier = journal?.races ?? [];
  const share = ({ length }: readonly LeagueRace[]): string => `${length} of ${fixtures.length} races`;
  if (journal && earlier.length > 0) console.error(`${printable(journal.path)} already holds ${share(earlier)}.`);

  let isJournalKept = true;
  function onRace(race: LeagueRace): string | undefined {
    try {
      // A race that could not be run is tried again next time.
      if (isJournalKept && race.error === null) journal?.add(race);
      return undefined;
    } catch (error) {
      isJournalKept = false;
      process.exitCode = 1;
      return `Error: ${messageOf(error)} The league goes on, but adds no more races to its journal.`;
    }
  }

  const done = new Set(earlier.map(({ number }) => number));
  const waiting = fixtures.filter(({ number }) => !done.has(number));
  const races = [...earlier, ...(await runLeague(loaded, waiting, { jobs, stop, onRace }))];
  const result = leagueResult(loaded.league, shard, races);
  if (races.length === fixtures.length) return result;
  const advice = journal
    ? "The same command goes on from its journal."
    : "With --journal FILE, a league can go on later.";
  console.error(`Interrupted after ${share(races)}. ${advice}`);
  return { ...result, interrupted: true };
}
