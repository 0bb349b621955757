// Racelogic's VBOX format, which many lap timers also write.

import { InputError } from "../../math/errors.ts";
import { median } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { readNumber } from "./cell.ts";
import { requirePointCount } from "./line.ts";
import { describeDamage, logLines } from "./log-lines.ts";
import type { MapFile } from "./map-file.ts";
import { isOnEarth } from "./projection.ts";
import { quoted } from "./text.ts";

interface NumberedLine {
  readonly number: number;
  readonly text: string;
}

const MINUTES_IN_DEGREE = 60;
/** The low bits of `sats` count satellites, and the others are flags. */
const SATELLITE_BITS = 63;
/** Past this share of damaged rows, the columns are not what the file says. */
const MOST_DAMAGED = 0.25;

export function isVbo(text: string): boolean {
  const head = text.slice(0, 200_000);
  return /^[ \t]*\[column names\]/im.test(head) || (/^[ \t]*\[header\]/im.test(head) && /^[ \t]*\[data\]/im.test(head));
}

function readSections(text: string): Map<string, NumberedLine[]> {
  const sections = new Map<string, NumberedLine[]>();
  let section: NumberedLine[] = [];
  logLines(text).forEach((line, index) => {
    const title = /^\[([^\]]{1,40})\]$/.exec(line)?.[1].trim().toLowerCase();
    if (title !== undefined) {
      section = sections.get(title) ?? [];
      sections.set(title, section);
    } else if (line !== "" && !/^(?:#|\/\/)/.test(line)) section.push({ number: index + 1, text: line });
  });
  return sections;
}

/** Spaces are the rule, but some loggers use commas. */
const cellsOf = (text: string): string[] => text.split(/[\s;]/.test(text) ? /,?[\s;]+/ : ",", 2000);

/** `[column names]` has short names on one line. Without it, `[header]` has a long one on each. */
function readTitles(sections: ReadonlyMap<string, readonly NumberedLine[]>): string[] {
  const [names] = sections.get("column names") ?? [];
  const titles = names ? cellsOf(names.text) : (sections.get("header") ?? []).map(({ text }) => text);
  return titles.map((title) => title.toLowerCase());
}

/** Reads a VBO log as one line. Its angles are in minutes, with west positive. */
export function readVbo(text: string, warnings: string[]): MapFile {
  const sections = readSections(text);
  const titles = readTitles(sections);
  const [latitude, longitude, height, satellites] = [
    /^lat(?:itude)?$/,
    /^lon(?:g|gitude)?$/,
    /^(?:height|alt|altitude)(?: m)?$/,
    /^sat(?:s|ellites)$/,
  ].map((name) => titles.findIndex((title) => name.test(title)));
  if (latitude < 0 || longitude < 0) {
    throw new InputError(`The VBO file needs the columns lat and long, but has ${quoted(titles.join(" "))}.`);
  }
  const rows = sections.get("data") ?? [];
  if (rows.length === 0) throw new InputError("The VBO file has no rows under [data].");
  requirePointCount(rows.length);
  const usualCount = median(rows.slice(0, 100).map((row) => cellsOf(row.text).length));
  const damaged: NumberedLine[] = [];
  const fixes = rows.flatMap((row) => {
    const cells = cellsOf(row.text);
    const [north, west, y, sats] = [latitude, longitude, height, satellites].map((column) =>
      readNumber(cells[column] ?? "", cells[column]?.includes(",") ? "," : "."),
    );
    const place: TrackPoint = { x: -west / MINUTES_IN_DEGREE, z: north / MINUTES_IN_DEGREE };
    if (cells.length >= usualCount && isOnEarth(place)) {
      return [{ place: Number.isFinite(y) ? { ...place, y } : place, isLocked: (sats & SATELLITE_BITS) > 0 }];
    }
    damaged.push(row);
    return [];
  });
  if (damaged.length > MOST_DAMAGED * rows.length) {
    throw new InputError(
      `Line ${damaged[0].number}: ${quoted(damaged[0].text)} has no latitude and longitude in minutes in columns ${latitude + 1} and ${longitude + 1}.`,
    );
  }
  warnings.push(...describeDamage(damaged.map(({ number }) => number)));
  // A file that was converted from another format has no satellites in any row.
  const locked = fixes.filter(({ isLocked }) => isLocked);
  return { shapes: [{ parts: [(locked.length > 0 ? locked : fixes).map(({ place }) => place)] }] };
}
