import { InputError } from "../../math/errors.ts";
import { sum } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { distance, inWords, loopLength, requirePointCount, stepsOf, straightness } from "./line.ts";
import { findLoop, type Loop, MAX_ROUTE } from "./loop.ts";
import type { ParseOptions } from "./options.ts";
import { project } from "./projection.ts";
import { scalePoints } from "./scale.ts";
import { quoted } from "./text.ts";

/** A line or an outline in a map file. Its points hold longitude as x and latitude as z, unless the map is in metres. */
export interface Shape {
  readonly name?: string;
  /** The road's width, if the file gives one. */
  readonly width?: number;
  /** The ring of a polygon, which may be a site's boundary and so yields to a line. */
  readonly isOutline?: boolean;
  /** The segments of a recording or the strokes of a drawing: one lap together, or each its own. */
  readonly parts: readonly (readonly TrackPoint[])[];
}

export interface MapFile {
  readonly name?: string;
  readonly shapes: readonly Shape[];
  /** Already projected. */
  readonly inMetres?: boolean;
}

interface Candidate extends Omit<Shape, "parts"> {
  readonly points: readonly TrackPoint[];
}

const MAX_LINES = 5000;
const MOST_LISTED = 8;

/** Links lines that meet end to end, in whatever order and direction they come, going straight on at a fork. */
function chain(lines: readonly (readonly TrackPoint[])[]): TrackPoint[][] {
  const keyOf = ({ x, z }: TrackPoint): string => `${Math.round(x * 1e6)},${Math.round(z * 1e6)}`;
  const isClosed = (line: readonly TrackPoint[]): boolean => keyOf(line[0]) === keyOf(line[line.length - 1]);
  const unused = new Set(lines.filter((line) => !isClosed(line)));
  const ends = new Map<string, (readonly TrackPoint[])[]>();
  for (const line of unused) {
    for (const key of [keyOf(line[0]), keyOf(line[line.length - 1])])
      ends.set(key, [...(ends.get(key) ?? []).slice(0, 7), line]);
  }
  const chains: TrackPoint[][] = [];
  for (const first of unused) {
    unused.delete(first);
    const points = [...first];
    while (!isClosed(points)) {
      const [before, end] = points.slice(-2);
      const ways = (ends.get(keyOf(end)) ?? [])
        .filter((line) => unused.has(line))
        .map((line) => ({ line, onward: keyOf(line[0]) === keyOf(end) ? line : line.toReversed() }))
        .sort((a, b) => straightness(before, end, b.onward[1]) - straightness(before, end, a.onward[1]));
      if (ways.length === 0) break;
      unused.delete(ways[0].line);
      for (const point of ways[0].onward.slice(1)) points.push(point);
    }
    if (points.length > first.length) chains.push(points);
  }
  return chains;
}

/** Whether each part starts about where the one before ended, as when a recording is paused. */
function followOn(
  parts: readonly (readonly TrackPoint[])[],
  toMetres: (points: TrackPoint[]) => readonly TrackPoint[],
): boolean {
  const length = sum(stepsOf(toMetres(parts.flat())));
  const gaps = parts.slice(1).map((part, i) => sum(stepsOf(toMetres([parts[i][parts[i].length - 1], part[0]]))));
  return gaps.every((gap) => gap < Math.min(500, 0.1 * length));
}

function listCandidates({ shapes, inMetres }: MapFile, scale: number): Candidate[] {
  const toMetres = (points: readonly TrackPoint[]): readonly TrackPoint[] =>
    scalePoints(inMetres ? points : project(points), scale);
  const candidates: Candidate[] = [];
  const strokes: (readonly TrackPoint[])[] = [];
  for (const { parts: given, ...shape } of shapes) {
    const parts = given.filter((part) => part.length > 1);
    const joined = parts.length > 1 && !shape.isOutline && followOn(parts, toMetres);
    if (joined) candidates.push({ ...shape, points: toMetres(parts.flat()) });
    for (const part of parts) {
      const points = toMetres(part);
      // The segments of one recording count alone only if they are whole laps.
      if (
        !joined ||
        (points.length > 2 && distance(points[0], points[points.length - 1]) < 0.02 * loopLength(points))
      ) {
        candidates.push({ ...shape, points });
      }
      if (!joined && !shape.isOutline) strokes.push(part);
    }
  }
  const common = shapes.every(({ name }) => name === shapes[0].name)
    ? { name: shapes[0]?.name, width: shapes[0]?.width }
    : {};
  return [...candidates, ...chain(strokes).map((points) => ({ ...common, points: toMetres(points) }))];
}

function tryLoop(points: readonly TrackPoint[]): Loop | InputError {
  try {
    return findLoop({ points, geographic: true });
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Chooses the loop that `pick` numbers or names, or else the longest, and says so if there was a choice. */
export function chooseLoop(
  map: MapFile,
  { pick, scale = 1 }: ParseOptions,
  warnings: string[],
): { loop: Loop; name?: string; width?: number } {
  const parts = map.shapes.flatMap((shape) => shape.parts);
  requirePointCount(sum(parts.map((part) => part.length)));
  if (parts.length > MAX_LINES)
    throw new InputError(`The file has ${parts.length} lines, and the limit is ${MAX_LINES}.`);
  const candidates = listCandidates(map, scale);
  const total = sum(candidates.map(({ points }) => sum(stepsOf(points))));
  if (candidates.length > 1 && total > 2 * MAX_ROUTE) {
    throw new InputError(`The file's lines come to ${inWords(total)}, and the limit is ${inWords(2 * MAX_ROUTE)}.`);
  }
  const all = candidates.map((candidate, index) => ({
    ...candidate,
    number: index + 1,
    loop: tryLoop(candidate.points),
  }));
  if (all.length === 0) throw new InputError("The file has no line or polygon to make a track from.");
  type Listed = (typeof all)[number];
  const lengthOf = ({ loop, points }: Listed): number =>
    loop instanceof InputError ? sum(stepsOf(points)) : loop.length;
  const describe = (each: Listed): string =>
    `${each.number}${each.name ? ` ${quoted(each.name)}` : ""} (${inWords(lengthOf(each))}${each.loop instanceof InputError ? ", not a loop" : ""})`;
  const list = (some: readonly Listed[]): string =>
    some.slice(0, MOST_LISTED).map(describe).join(", ") +
    (some.length > MOST_LISTED ? ` and ${some.length - MOST_LISTED} more` : "");

  const loops = all.filter(({ loop }) => !(loop instanceof InputError));
  const ordered = [...loops, ...all.filter(({ loop }) => loop instanceof InputError)];
  const named = (each: Listed): boolean => each.name?.toLowerCase() === String(pick).toLowerCase();
  const picked =
    pick === undefined ? all : all.filter(/^\d+$/.test(String(pick)) ? (each) => each.number === Number(pick) : named);
  if (picked.length === 0)
    throw new InputError(`The file has no line ${quoted(String(pick))} to --pick. It has ${list(ordered)}.`);
  const pickedLoops = picked.filter(({ loop }) => !(loop instanceof InputError));
  const merit = (each: Listed): number => lengthOf(each) / (each.isOutline ? 3 : 1);
  // Of two about as long the first wins, so a whole recording beats its own laps.
  const best = (pickedLoops.length > 0 ? pickedLoops : picked).reduce((a, b) => (merit(b) > 1.03 * merit(a) ? b : a));
  if (best.loop instanceof InputError) {
    if (picked.length === 1) throw best.loop;
    throw new InputError(
      `None of the file's ${picked.length} lines makes a track. The longest is number ${best.number}. ${best.loop.message}`,
    );
  }
  if (pick === undefined && all.length > 1) {
    const others = ordered.filter((each) => each !== best);
    warnings.push(
      `The file has ${all.length} lines. Took ${describe(best)}; choose another with --pick N: ${list(others)}.`,
    );
  }
  return { loop: best.loop, name: best.name ?? map.name, width: best.width };
}
