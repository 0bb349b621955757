import type { TrackFile } from "./types.ts";
import { versionOf } from "./version.ts";

const KEY_ORDER = ["x", "z", "y", "width", "left", "right", "bank", "surface", "radius", "size"];

function listToJson(list: readonly object[]): string {
  const rows = list.map((entry) => `    ${JSON.stringify(entry, KEY_ORDER, 1).replace(/\n */g, " ")}`);
  return rows.length > 0 ? `[\n${rows.join(",\n")}\n  ]` : "[]";
}

/** The text of a track file, a point to a line. Reading it back gives exactly the same numbers. */
export function trackToJson(file: TrackFile): string {
  const version = versionOf(file);
  const { name, width, runoff, theme, surface, points, waypoints, obstacles } = file;
  const closed = file.closed === false ? false : undefined;
  const fields = Object.entries({ version, name, closed, width, runoff, theme, surface, points, waypoints, obstacles })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${Array.isArray(value) ? listToJson(value) : JSON.stringify(value)}`);
  return `{\n${fields.join(",\n")}\n}\n`;
}
