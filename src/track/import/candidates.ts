import { InputError } from "../../math/errors.ts";
import { sum } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { findRoad, MAX_ROUTE } from "./find-road.ts";
import { distance, type FoundRoad, inWords, type Line, lengthOf, requirePointCount, stepsOf } from "./line.ts";
import type { MapFile, Shape } from "./map-file.ts";
import { project } from "./projection.ts";
import { scalePoints } from "./scale.ts";

type Points = readonly TrackPoint[];

/** A line of a map that might be the track. */
export interface Candidate {
  readonly name?: string;
  readonly width?: number;
  readonly line: Line;
  /** The lap or the stage in it, or why it has neither. */
  readonly road: FoundRoad | InputError;
  /** Metres of that road, or else of the line. */
  readonly length: number;
  /** Metres: its length, less for whatever makes it unlikely to be the circuit. */
  readonly merit: number;
}

/** A line as the file gives it. */
export interface FileLine extends Candidate {
  readonly shape: Shape;
  /** Its parts that may belong to a network of roads, which an outline or several laps cannot. */
  readonly ways: readonly Points[];
  /** It goes round more than once, as a recording does. */
  readonly isRepeated: boolean;
}

const MAX_LINES = 5000;
/** A polygon must be this many times as long as a line to be taken in its place. */
const OUTLINE_HANDICAP = 3;

export const isLoop = ({ road }: Candidate): boolean => !(road instanceof InputError) && road.closed;
export const isStage = ({ road }: Candidate): boolean => !(road instanceof InputError) && !road.closed;

export function roadIn(points: Points, isExact = false): Pick<Candidate, "line" | "road" | "length"> {
  const line = { points, geographic: true, isExact };
  try {
    const road = findRoad(line);
    return { line, road, length: road.length };
  } catch (error) {
    if (error instanceof InputError) return { line, road: error, length: sum(stepsOf(points)) };
    throw error;
  }
}

function goesRoundAgain(points: Points, { road, length } = roadIn(points)): boolean {
  return !(road instanceof InputError) && road.closed && sum(stepsOf(points)) > 1.5 * length;
}

/** Whether each part starts about where the one before ended, as when a recording is paused. */
function followOn(parts: readonly Points[], toMetres: (points: Points) => Points): boolean {
  const length = sum(stepsOf(toMetres(parts.flat())));
  const gaps = parts.slice(1).map((part, i) => sum(stepsOf(toMetres([parts[i][parts[i].length - 1], part[0]]))));
  return gaps.every((gap) => gap < Math.min(500, 0.1 * length));
}

function linesOf(shape: Shape, toMetres: (points: Points) => Points) {
  const parts = shape.parts.filter((part) => part.length > 1);
  const each = parts.map((part) => ({ shape, parts: [part], points: toMetres(part) }));
  if (parts.length < 2 || shape.isOutline || !followOn(parts, toMetres)) return each;
  // The segments of one recording count alone only if they are whole laps.
  const laps = each.filter(
    ({ points }) => points.length > 2 && distance(points[0], points[points.length - 1]) < 0.02 * lengthOf(points, true),
  );
  return [{ shape, parts, points: toMetres(parts.flat()) }, ...laps];
}

/** The lines of a map in the file's order, each with its lap or stage. */
export function listLines({ shapes, inMetres }: MapFile, scale: number): FileLine[] {
  const parts = shapes.flatMap((shape) => shape.parts);
  requirePointCount(sum(parts.map((part) => part.length)));
  if (parts.length > MAX_LINES)
    throw new InputError(`The file has ${parts.length} lines, and the limit is ${MAX_LINES}.`);
  const toMetres = (points: Points): Points => scalePoints(inMetres ? points : project(points), scale);
  const lines = shapes.flatMap((shape) => linesOf(shape, toMetres));
  const total = sum(lines.map(({ points }) => sum(stepsOf(points))));
  if (parts.length > 1 && total > 2 * MAX_ROUTE) {
    throw new InputError(`The file's lines come to ${inWords(total)}, and the limit is ${inWords(2 * MAX_ROUTE)}.`);
  }
  return lines.map(({ shape, parts: own, points }) => {
    const { name, width, isOutline } = shape;
    const found = roadIn(points);
    const isRepeated = goesRoundAgain(points, found);
    const isWay = (part: Points): boolean => !(own.length > 1 ? goesRoundAgain(toMetres(part)) : isRepeated);
    const ways = isOutline ? [] : own.filter(isWay);
    return { shape, ways, name, width, ...found, merit: found.length / (isOutline ? OUTLINE_HANDICAP : 1), isRepeated };
  });
}
