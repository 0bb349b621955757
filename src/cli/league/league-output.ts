import Papa from "papaparse";
import type { LeagueResult, LeagueStanding } from "../../bots/league/standings.ts";
import { counted, printable } from "../../track/import/text.ts";
import { describeTimeLimit } from "../race-output.ts";
import { type Column, formatTable } from "../table.ts";
import { printableJson } from "../track-output.ts";

const COLUMNS: Column<LeagueStanding>[] = [
  { title: "Rank", cell: (row) => row.rank },
  { title: "Driver", cell: (row) => row.driver, left: true },
  { title: "Points", cell: (row) => row.points },
  { title: "Wins", cell: (row) => row.wins },
  { title: "Pace", cell: (row) => row.pace?.toFixed(3) ?? "-" },
  { title: "Contacts", cell: (row) => row.contacts },
  { title: "Resets", cell: (row) => row.resets },
  { title: "Failures", cell: (row) => row.failures },
];

/** Each driver's first failure, with what is needed to race it again. */
function firstFailures({ standings, races }: LeagueResult): string[] {
  return standings.flatMap(({ driver }) => {
    for (const { number, track, seed, cars } of races) {
      const car = cars.find((each) => each.driver === driver && each.error !== null);
      if (car) return printable(`${driver} first failed in race ${number} (${track}, seed ${seed}): ${car.error}`);
    }
    return [];
  });
}

function describeLeague(result: LeagueResult): string {
  const { tracks, seeds, laps, timeLimit, timeTrial, contactPenalty } = result.league;
  const penalty = contactPenalty ? `, with ${contactPenalty} s for each contact` : "";
  const heading = `${counted(result.races.length, timeTrial ? "time trial" : "race")} of ${counted(laps, "lap")}${describeTimeLimit(timeLimit)}: ${counted(tracks.length, "track")} by ${counted(seeds, "seed")}${penalty}`;
  return [
    result.interrupted ? `${heading}, interrupted` : heading,
    "",
    formatTable(COLUMNS, result.standings),
    ...firstFailures(result),
  ].join("\n");
}

function leagueCsv({ standings }: LeagueResult): string {
  const rows = standings.map((row) => ({ ...row, driver: printable(row.driver) }));
  // A spreadsheet would run a name that begins like a formula.
  return Papa.unparse(rows, { escapeFormulae: /^\s*[=+\-@]/, newline: "\n" });
}

export function printLeague(result: LeagueResult, format: "table" | "json" | "csv"): void {
  if (format === "json") console.log(printableJson(JSON.stringify(result, null, 2)));
  else console.log(format === "csv" ? leagueCsv(result) : describeLeague(result));
}
