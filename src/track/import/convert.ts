import { smallest, spread } from "../../math/statistics.ts";
import type { Track, TrackPoint } from "../types.ts";
import { assemble, shortName } from "./assemble.ts";
import { lineFromTable } from "./csv.ts";
import { CHANNELS } from "./line.ts";
import { findLoop } from "./loop.ts";
import { idleOptions, type ParseOptions } from "./options.ts";
import { refuseScaleModel, scalePoints } from "./scale.ts";
import { chooseLoop, type MapFile } from "./shapes.ts";
import { readTable } from "./table.ts";

const toMillimetre = (value: number): number => Math.round(value * 1000) / 1000 + 0;

/** A projection's origin and the height above the sea mean nothing here: the start becomes 0, 0, and the lowest height 0. */
function fromStartLine(points: readonly TrackPoint[]): TrackPoint[] {
  const heights = points.map(({ y }) => y ?? 0);
  const [lowest, isFlat] = [smallest(heights), spread(heights) < 0.01];
  return points.map(({ x, z, y = 0, ...rest }) => {
    const point = { x: x - points[0].x, z: z - points[0].z, ...rest };
    return isFlat ? point : { ...point, y: y - lowest };
  });
}

function rounded(point: TrackPoint): TrackPoint {
  const short: TrackPoint = { x: toMillimetre(point.x), z: toMillimetre(point.z) };
  for (const channel of CHANNELS) {
    if (point[channel] !== undefined) short[channel] = toMillimetre(point[channel]);
  }
  return short;
}

export function trackFromTable(text: string, options: ParseOptions): Track {
  const { scale = 1 } = options;
  const table = readTable(text);
  const warnings = [...table.warnings, ...idleOptions(options, "pick")];
  const { points: given, geographic } = lineFromTable(table, options.columns, warnings);
  const scaled = scalePoints(given, scale);
  if (options.width === undefined) refuseScaleModel({ points: scaled }, scale);
  const loop = findLoop({ points: scaled, geographic, lineNumbers: table.rows.map(({ line }) => line) });
  const drawn = geographic ? fromStartLine(loop.draw()) : loop.draw();
  const points = scaled.includes(drawn[0]) ? drawn : drawn.map(rounded);
  return assemble({ version: 1, points }, options, [...warnings, ...loop.warnings], (paths) =>
    paths.map(([, index, field]) => {
      const row = typeof index === "number" ? table.rows[scaled.indexOf(points[index])] : undefined;
      return row && `Line ${row.line}${field === undefined ? "" : `, ${field}`}`;
    }),
  );
}

export function trackFromMap(map: MapFile, options: ParseOptions, warnings: string[]): Track {
  const { loop, name, width } = chooseLoop(map, options, warnings);
  const file = { version: 1, name: shortName(name), width, points: fromStartLine(loop.draw()).map(rounded) };
  return assemble(file, options, [...warnings, ...idleOptions(options, "columns"), ...loop.warnings], () => []);
}
