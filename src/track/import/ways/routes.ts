import { sum } from "../../../math/statistics.ts";
import type { TrackPoint } from "../../types.ts";
import { withoutKinks } from "../noise.ts";
import { findCycles, mostDistinct } from "./cycles.ts";
import { bridgeGaps, LONGEST_GAP } from "./gaps.ts";
import {
  buildGraph,
  farEnd,
  isGap,
  lengthOf,
  pruneSpurs,
  type Step,
  type Vertex,
  type Way,
  westToEast,
} from "./graph.ts";
import { findSections } from "./sections.ts";

/** A line made of several ways. If it is a cycle, its last point is its first. */
export interface Route {
  readonly points: readonly TrackPoint[];
  /** The metres that it runs along each way. */
  readonly ways: ReadonlyMap<Way, number>;
  /** The length of each gap that it crosses. */
  readonly gaps: readonly number[];
  /** Metres: its length, less for each unlikely turn. */
  readonly merit: number;
}

export const MAX_LAYOUTS = 20;

const lengthAlong = (steps: readonly Step[]): number => sum(steps.map(({ link }) => lengthOf(link)));

/** The steps in the direction in which most of their length was drawn. */
function asDrawn(steps: readonly Step[]): readonly Step[] {
  const drawn = steps.filter(({ link }) => !isGap(link));
  const forward = lengthAlong(drawn.filter(({ from, link }) => link.from === from));
  return 2 * forward >= lengthAlong(drawn) ? steps : steps.map((step) => ({ ...step, from: farEnd(step) })).reverse();
}

/** A cycle that starts where it joins the earliest of its ways. */
function fromFirstWay(steps: readonly Step[], order: ReadonlyMap<Way, number>): Step[] {
  const ranks = steps.map(({ link }) => order.get(link.ways[0]) ?? Infinity);
  const earliest = ranks.reduce((least, rank) => Math.min(least, rank));
  const start = Math.max(
    0,
    ranks.findIndex((rank, i) => rank === earliest && ranks.at(i - 1) !== earliest),
  );
  return [...steps.slice(start), ...steps.slice(0, start)];
}

function toRoute(steps: readonly Step[], merit: number): Route {
  const ways = new Map<Way, number>();
  for (const { link } of steps) for (const way of link.ways) ways.set(way, (ways.get(way) ?? 0) + lengthOf(link));
  const gaps = steps.filter(({ link }) => isGap(link)).map(({ link }) => lengthOf(link));
  const points = [steps[0].from.point, ...steps.map((step) => farEnd(step).point)];
  // Ways that overlap leave a gap that runs backward.
  return { points: gaps.length > 0 ? withoutKinks(points, LONGEST_GAP) : points, ways, gaps, merit };
}

/** The steps to the vertex that is furthest by road. Adds all that it reaches to `seen`. */
function furthestFrom(start: Vertex, seen: Set<Vertex>): Step[] {
  const reached = new Map<Vertex, { metres: number; by?: Step }>([[start, { metres: 0 }]]);
  let [furthest, most] = [start, 0];
  for (const [from, { metres }] of reached) {
    seen.add(from);
    if (metres > most) [furthest, most] = [from, metres];
    const onward = from.links.map((link) => ({ link, next: farEnd({ from, link }) }));
    // Links are in the file's order, which must not decide between two ways to one place.
    for (const { link, next } of onward.sort((a, b) => westToEast(a.next, b.next))) {
      if (!reached.has(next)) reached.set(next, { metres: metres + lengthOf(link), by: { from, link } });
    }
  }
  const steps: Step[] = [];
  for (let step = reached.get(furthest)?.by; step; step = reached.get(step.from)?.by) steps.push(step);
  return steps.reverse();
}

/** The longest road from end to end of each connected part of the graph. */
function findPaths(vertices: readonly Vertex[]): Step[][] {
  const seen = new Set<Vertex>();
  return vertices.flatMap((vertex) => {
    if (seen.has(vertex) || vertex.links.length !== 1) return [];
    const out = furthestFrom(vertex, seen);
    return [furthestFrom(farEnd(out[out.length - 1]), seen)];
  });
}

/**
 * The laps that some ways make, the likeliest circuit first, and then any open road that is much longer than they are.
 * Their shapes and order do not depend on the order or direction of the ways.
 */
export function findRoutes(ways: readonly Way[]): { routes: Route[]; isComplete: boolean } {
  const vertices = buildGraph(ways);
  bridgeGaps(vertices);
  const paths = findPaths(vertices);
  pruneSpurs(vertices);
  const { cycles, isComplete } = findCycles(findSections(vertices));
  const order = new Map(ways.map((way, index) => [way, index]));
  const laps = mostDistinct(cycles, MAX_LAYOUTS).map(({ sections, merit }) =>
    toRoute(fromFirstWay(asDrawn(sections.flatMap(({ steps }) => steps)), order), merit),
  );
  const longestLap = Math.max(0, ...laps.map((lap) => sum([...lap.ways.values()])));
  const roads = paths
    .filter((steps) => lengthAlong(steps) > 1.5 * longestLap)
    .map((steps) => toRoute(asDrawn(steps), lengthAlong(steps)))
    .sort((a, b) => b.merit - a.merit);
  // One way by itself is a line of the file already.
  const isJoined = ({ ways: used }: Route): boolean => used.size > 1;
  return { routes: [...laps, ...roads].filter(isJoined).slice(0, MAX_LAYOUTS), isComplete };
}
