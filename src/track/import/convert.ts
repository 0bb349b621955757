import { InputError } from "../../math/errors.ts";
import { largest, smallest, spread } from "../../math/statistics.ts";
import { describeLapChange, isLapChange } from "../geometry/lap-change.ts";
import { LIMITS } from "../limits.ts";
import type { Track, TrackPoint } from "../types.ts";
import { assemble, type Locator, shortName } from "./assemble.ts";
import { chooseRoad } from "./choose.ts";
import { lineFromTable } from "./csv.ts";
import { findRoad } from "./find-road.ts";
import { CHANNELS, type FoundRoad, lengthOf, stepsOf, withoutRepeats } from "./line.ts";
import type { MapFile } from "./map-file.ts";
import { blamingNoise } from "./noise.ts";
import { idleOptions, type ParseOptions } from "./options.ts";
import { refuseScaleModel, roundUp, scalePoints } from "./scale.ts";
import type { Table } from "./table.ts";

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

/** Metres. Dense points are the lap itself, and sparse ones only guide a curve that is meant to be longer. */
const DENSE = 5;
/** Metres. Shorter steps are mostly jitter, which would add to the length. */
const SHORTEST_STEP = 0.75;

/** Smoothing a line and rounding its corners are repairs too, so the lap is measured against the line itself. */
function measuredAgainst(length: number, track: Track): Track {
  const change = describeLapChange(length - (track.line.cut ?? 0), track.length, track.closed);
  return { ...track, warnings: [...track.warnings.filter((each) => !isLapChange(each)), ...(change ? [change] : [])] };
}

/** Metres round a lap that a model with no widths is scaled up to. */
const ROOMY_LAP = 300;

function refuseTinyLap({ length, closed }: FoundRoad, scale: number): void {
  if (length >= LIMITS.shortestLap) return;
  throw new InputError(
    `The ${closed ? "lap" : "stage"} is ${length.toFixed(1)} m long, and must be at least ${LIMITS.shortestLap} m. If it is a scale model, import it with --scale ${roundUp((scale * ROOMY_LAP) / length)} or its true scale.`,
  );
}

export function trackFromTable(table: Table, options: ParseOptions): Track {
  const { scale = 1 } = options;
  const warnings = [...table.warnings, ...idleOptions(options, "columns")];
  const { isYUp, ...line } = lineFromTable(table, options, warnings);
  const scaled = scalePoints(line.points, scale);
  if (options.width === undefined) refuseScaleModel({ points: scaled }, scale);
  const road = findRoad({ ...line, points: scaled }, options.closed);
  if (!line.geographic) refuseTinyLap(road, scale);
  const drawn = line.geographic ? fromStartLine(road.draw()) : road.draw();
  const points = line.lineNumbers && scaled.includes(drawn[0]) ? drawn : drawn.map(rounded);
  const locate: Locator = (paths) =>
    paths.map(([, index, field]) => {
      const number = typeof index === "number" ? line.lineNumbers?.[scaled.indexOf(points[index])] : undefined;
      return number === undefined ? undefined : `Line ${number}${field === undefined ? "" : `, ${field}`}`;
    });
  // A Y-up table was mirrored as it was read.
  const remaining = { ...options, closed: options.closed ?? road.closed, mirror: options.mirror && !isYUp };
  const track = blamingNoise(road.noise ?? 0, () =>
    assemble({ version: 1, points }, remaining, [...warnings, ...road.warnings], locate),
  );
  if (road.noise !== undefined) return track;
  if (line.geographic) return measuredAgainst(road.length, track);
  const isDense = largest(stepsOf(drawn)) < DENSE;
  return isDense ? measuredAgainst(lengthOf(withoutRepeats(drawn, SHORTEST_STEP), road.closed), track) : track;
}

/** `found` holds the warnings of the map's reader. */
export function trackFromMap(map: MapFile, options: ParseOptions, found: readonly string[]): Track {
  const warnings = [...found];
  const { road, name, width } = chooseRoad(map, options, warnings);
  const file = { version: 1, name: shortName(name), width, points: fromStartLine(road.draw()).map(rounded) };
  const remaining = { ...options, closed: options.closed ?? road.closed };
  const track = blamingNoise(road.noise ?? 0, () =>
    assemble(file, remaining, [...warnings, ...road.warnings], () => []),
  );
  return road.noise === undefined ? measuredAgainst(road.length, track) : track;
}
