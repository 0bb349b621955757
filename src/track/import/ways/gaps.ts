// Maps are drawn by many hands, and ways that are meant to meet often miss by a few metres.

import type { TrackPoint } from "../../types.ts";
import { agreement, Grid, type Heading, headingsOf, seenFrom } from "../grid.ts";
import { distance, nearestBetween, pointBetween } from "../line.ts";
import { connect, disconnect, farEnd, isGap, type Link, lengthOf, SAME_PLACE, type Vertex } from "./graph.ts";

/** Metres from a loose end to another end, and to the side of another way. */
export const LONGEST_GAP = 30;
const LONGEST_SIDE_GAP = 15;
/** The cosine of a turn of 135°. Anything sharper goes back the way it came. */
export const U_TURN = -0.7;
/** An end that lies behind counts as this many times as far away. */
const BEHIND = 3;
/** Links looked at round one end. It bounds the cost of a scribble. */
const MOST_NEARBY = 1000;

/** Where a way stops, facing out of it. */
interface End extends Heading {
  readonly vertex: Vertex;
  readonly link: Link;
}

/** The links that pass through each square of the map that has an end in or beside it. */
class LinksNearEnds {
  private readonly cells = new Map<string, Set<Link>>();

  constructor(ends: readonly End[]) {
    for (const end of ends) for (const key of this.keysAround(end)) this.cells.set(key, new Set());
  }

  add(link: Link): void {
    const pieces = Math.ceil(lengthOf(link) / LONGEST_SIDE_GAP);
    for (let piece = 0; piece <= pieces; piece++) {
      const { x, z } = pointBetween(link.from.point, link.to.point, piece / (pieces || 1));
      const cell = this.cells.get(this.keyOf(x, z));
      if (cell && cell.size < MOST_NEARBY / 9) cell.add(link);
    }
  }

  around(end: End): Link[] {
    return this.keysAround(end).flatMap((key) => [...(this.cells.get(key) ?? [])]);
  }

  private keysAround({ x, z }: End): string[] {
    const offsets = [-LONGEST_GAP, 0, LONGEST_GAP];
    return offsets.flatMap((east) => offsets.map((north) => this.keyOf(x + east, z + north)));
  }

  private keyOf(x: number, z: number): string {
    return `${Math.floor(x / LONGEST_GAP)},${Math.floor(z / LONGEST_GAP)}`;
  }
}

function endsAt(vertex: Vertex): End[] {
  return vertex.links.map((link) => ({
    ...headingsOf([farEnd({ from: vertex, link }).point, vertex.point], false)[1],
    vertex,
    link,
  }));
}

const leadsInto = (end: End, other: End): boolean => -agreement(end, other) > U_TURN;

/** Whether a car that arrives here has no way on, as where one way stops, or two merge and stop. */
const isLoose = (end: End, together: readonly End[]): boolean => !together.some((other) => leadsInto(end, other));

/** The best of some choices by a cost, if any costs less than `most`. */
function cheapest<Choice>(choices: readonly Choice[], cost: (choice: Choice) => number, most: number) {
  let best: Choice | undefined;
  let least = most;
  for (const choice of choices) {
    const price = cost(choice);
    if (price < least) [best, least] = [choice, price];
  }
  return best;
}

function nextEnd(end: End, ends: readonly End[]): End | undefined {
  const behind = farEnd({ from: end.vertex, link: end.link });
  const cost = (other: End): number => {
    if (other.vertex === end.vertex || other.vertex === behind || !leadsInto(end, other)) return Infinity;
    const isBehind = seenFrom(end, other).ahead < 0 && seenFrom(other, end).ahead < 0;
    return distance(end, other) * (isBehind ? BEHIND : 1);
  };
  return cheapest(ends, cost, LONGEST_GAP);
}

const nearestOn = ({ from, to }: Link, end: End): TrackPoint => nearestBetween(from.point, to.point, end);

/** Joins an end to the side of the nearest other way, cutting a link in two if need be. */
function joinToSide(end: End, nearby: LinksNearEnds, vertices: Vertex[]): void {
  const isOther = (link: Link): boolean =>
    link.from.links.includes(link) && !link.ways.some((way) => end.vertex.ends.includes(way));
  const side = cheapest(
    nearby.around(end).filter(isOther),
    (link) => distance(end, nearestOn(link, end)),
    LONGEST_SIDE_GAP,
  );
  if (!side) return;
  const point = nearestOn(side, end);
  let junction = [end.vertex, side.from, side.to].find((vertex) => distance(vertex.point, point) < SAME_PLACE);
  if (junction !== side.from && junction !== side.to) {
    junction ??= vertices[vertices.push({ point, links: [], ends: [] }) - 1];
    disconnect(side);
    connect(side.from, junction, side.ways);
    connect(junction, side.to, side.ways);
    for (const link of junction.links) nearby.add(link);
  }
  connect(end.vertex, junction, []);
}

/** Links each loose end to the end that carries on from it, or else to a way that it all but touches. */
export function bridgeGaps(vertices: Vertex[]): void {
  const groups = vertices.filter(({ ends }) => ends.length > 0).map(endsAt);
  const ends = groups.flat();
  const loose = new Set(groups.flatMap((together) => together.filter((end) => isLoose(end, together))));
  const grid = new Grid(LONGEST_GAP);
  for (const [index, end] of ends.entries()) grid.add(end, index);
  for (const end of loose) {
    const near: End[] = [];
    grid.around(end, (index) => near.push(ends[index]));
    // Two ways that meet at a sharp angle may be a hairpin, which only another loose end can prove wrong.
    const next = nextEnd(end, end.vertex.ends.length > 1 ? near.filter((other) => loose.has(other)) : near);
    if (next) connect(end.vertex, next.vertex, []);
  }
  const unmatched = [...loose].filter(({ vertex }) => vertex.links.length === 1);
  const nearby = new LinksNearEnds(unmatched);
  for (const vertex of vertices) {
    for (const link of vertex.links) if (link.from === vertex && !isGap(link)) nearby.add(link);
  }
  for (const end of unmatched) if (end.vertex.links.length === 1) joinToSide(end, nearby, vertices);
}
