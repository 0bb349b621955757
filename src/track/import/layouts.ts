import { wrapSigned } from "../../math/scalar.ts";
import { largest, smallest, sum } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { type Candidate, type FileLine, isLoop, roadIn } from "./candidates.ts";
import { distance, inWords, nearestBetween, resample, stepsOf } from "./line.ts";
import { type Circuit, type MapFile, namesPitLane, type Shape } from "./map-file.ts";
import { measureNoise } from "./noise.ts";
import { projectionAmong } from "./projection.ts";
import { scalePoints } from "./scale.ts";
import type { Way } from "./ways/graph.ts";
import { findRoutes, MAX_LAYOUTS, type Route } from "./ways/routes.ts";

/** A line joined from several of the file's. */
export interface Layout extends Candidate {
  readonly lines: ReadonlySet<FileLine>;
  readonly wayCount: number;
  readonly warnings: readonly string[];
}

interface MapWay extends Way {
  readonly line: FileLine;
}

/** A layout takes a name or a width that this share of its length has. */
const MOST_OF_IT = 0.6;
/** A layout that the file itself names beats any other up to this many times as long. */
const NAMED_ADVANTAGE = 2;
/** A lap through the pits must be this many times as long as a closed line to be taken in its place. */
const PIT_HANDICAP = 2;
/** Degrees between lines that have nothing to do with each other. */
const REGION = 1;
/** Metres. A narrower gap is only rounding. */
const NOTABLE_GAP = 0.5;
/** Metres of scatter in streets that were traced by hand. Ways that scatter more were logged by GPS. */
const HAND_WOBBLE = 0.5;
/** Metres from the middle of a pit lane to a point of the lap that it serves. */
const PIT_REACH = 150;

const isPitLane = ({ isPitLane, name }: Shape): boolean => isPitLane === true || namesPitLane(name);
const isCycle = (points: readonly TrackPoint[]): boolean => points[0] === points[points.length - 1];
const lengthOf = ({ points }: Way): number => sum(stepsOf(points));

/** Splits a list wherever its values, in order, leap by more than a region. */
function splitAtLeaps<Item>(items: readonly Item[], degrees: (item: Item) => number): Item[][] {
  const sorted = items.map(degrees).sort((a, b) => a - b);
  const starts = sorted.filter((value, i) => i === 0 || value - sorted[i - 1] > REGION);
  const groups = starts.map((): Item[] => []);
  for (const item of items) groups[starts.findLastIndex((start) => start <= degrees(item))].push(item);
  return groups;
}

/** The lines that may join, in metres. A file of the world's circuits needs a plane for each region. */
function toRegions(lines: readonly FileLine[], inMetres: boolean | undefined, scale: number): MapWay[][] {
  const parts = [...new Map(lines.flatMap((line) => line.ways.map((part) => [part, line] as const)))];
  const regions = inMetres
    ? [parts]
    : splitAtLeaps(parts, ([part]) => part[0].z).flatMap((band) =>
        splitAtLeaps(band, ([part]) => wrapSigned(part[0].x - band[0][0][0].x, 360)),
      );
  return regions
    .filter((region) => region.length > 1)
    .map((region) => {
      const project = inMetres ? undefined : projectionAmong(region.flatMap(([part]) => part));
      return region.flatMap(([part, line]) => {
        const points = scalePoints(project?.(part) ?? part, scale);
        return points.length > 1 ? { line, points: line.shape.isBackward ? points.toReversed() : points } : [];
      });
    });
}

/** A real start line is beside the pits, and a way's first point is as likely to be in a corner. */
function startingAtPits(points: readonly TrackPoint[], pitLanes: readonly Way[]): readonly TrackPoint[] {
  if (!isCycle(points)) return points;
  for (const lane of pitLanes) {
    const middle = resample(lane.points, lengthOf(lane) / 8 || 1)[4];
    const misses = points.slice(1).map((to, i) => distance(middle, nearestBetween(points[i], to, middle)));
    const before = misses.indexOf(smallest(misses));
    if (misses[before] > PIT_REACH) continue;
    const start = nearestBetween(points[before], points[before + 1], middle);
    return [start, ...points.slice(before + 1), ...points.slice(1, before + 1), start];
  }
  return points;
}

function describeGaps(all: readonly number[]): string[] {
  const gaps = all.filter((gap) => gap >= NOTABLE_GAP);
  if (gaps.length === 0) return [];
  const widest = inWords(largest(gaps));
  return [
    gaps.length === 1
      ? `The lines miss each other once, by ${widest}, and the gap is closed.`
      : `The lines miss each other ${gaps.length} times, by up to ${widest}, and the gaps are closed.`,
  ];
}

function toLayout(route: Route, ways: readonly MapWay[], pitLanes: readonly Way[]): Layout {
  const total = sum(stepsOf(route.points));
  const used = ways.filter((way) => route.ways.has(way));
  const usual = <Value>(read: (line: FileLine) => Value): Value | undefined => {
    const metres = new Map<Value, number>();
    for (const way of used) metres.set(read(way.line), (metres.get(read(way.line)) ?? 0) + (route.ways.get(way) ?? 0));
    return [...metres].find(([, along]) => along > MOST_OF_IT * total)?.[0];
  };
  const isDrawn = measureNoise({ points: route.points, geographic: true }, isCycle(route.points)) < HAND_WOBBLE;
  const found = roadIn(startingAtPits(route.points, pitLanes), isDrawn);
  return {
    name: usual(({ name }) => name),
    width: usual(({ width }) => width),
    ...found,
    // Laps that were logged one to a line join into a route that is several laps long.
    merit: (route.merit * found.length) / total,
    lines: new Set(used.map(({ line }) => line)),
    wayCount: used.length,
    warnings: describeGaps(route.gaps),
  };
}

/** The last resort, for a map that lacks the straight beside the pits, or has a street called Pit Road. */
function throughPits(ways: readonly MapWay[]): Layout[] {
  const warning = "The only way round is through a line that is marked as a pit lane.";
  return findRoutes(ways)
    .routes.map((route) => toLayout(route, ways, []))
    .filter((layout) => isLoop(layout) && [...layout.lines].some(({ shape }) => isPitLane(shape)))
    .map((layout) => ({ ...layout, merit: layout.merit / PIT_HANDICAP, warnings: [warning, ...layout.warnings] }));
}

function layoutsOf(ways: readonly MapWay[], circuits: readonly Circuit[], warnings: string[]): Layout[] {
  const roads = ways.filter(({ line }) => !isPitLane(line.shape));
  const pitLanes = ways
    .filter(({ line }) => isPitLane(line.shape))
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, MAX_LAYOUTS);
  const named = circuits.slice(0, MAX_LAYOUTS).flatMap(({ name, shapes }): Layout[] => {
    const members = new Set(shapes);
    const [route] = findRoutes(roads.filter(({ line }) => members.has(line.shape))).routes;
    const layout = route && toLayout(route, roads, pitLanes);
    return layout ? [{ ...layout, name: name ?? layout.name, merit: layout.merit * NAMED_ADVANTAGE }] : [];
  });
  const { routes, isComplete } = findRoutes(roads);
  if (!isComplete) {
    warnings.push("The lines fork too often to try every way round. If the lap is wrong, export only the circuit.");
  }
  const isNew = ({ length }: Layout): boolean => !named.some((other) => Math.abs(other.length - length) < 0.01);
  const layouts = [...named, ...routes.map((route) => toLayout(route, roads, pitLanes)).filter(isNew)];
  return pitLanes.length === 0 || layouts.some(isLoop) ? layouts : [...layouts, ...throughPits(ways)];
}

/** The circuits and stages that a map's lines make when they are joined: first those that the file names, then the likeliest. */
export function listLayouts(map: MapFile, lines: readonly FileLine[], scale: number, warnings: string[]): Layout[] {
  const notes: string[] = [];
  const layouts = toRegions(lines, map.inMetres, scale).flatMap((ways) => layoutsOf(ways, map.circuits ?? [], notes));
  warnings.push(...new Set(notes));
  return layouts;
}
