import type { TrackPoint } from "../../types.ts";
import { distance } from "../line.ts";

/** One line of a map, in metres on a plane that all the map's lines share. */
export interface Way {
  readonly points: readonly TrackPoint[];
}

export interface Vertex {
  readonly point: TrackPoint;
  links: Link[];
  /** The ways that begin or end here. */
  readonly ends: Way[];
}

/** A straight step between two vertices. */
export interface Link {
  readonly from: Vertex;
  readonly to: Vertex;
  /** The ways that take this step, the first of them from `from` to `to`. A gap has none. */
  readonly ways: Way[];
}

/** A link taken from one of its ends. */
export interface Step {
  readonly from: Vertex;
  readonly link: Link;
}

/** Metres. Points this close are one vertex. */
export const SAME_PLACE = 0.1;

export const farEnd = ({ from, link }: Step): Vertex => (link.from === from ? link.to : link.from);
export const lengthOf = ({ from, to }: Link): number => distance(from.point, to.point);
export const westToEast = (a: Vertex, b: Vertex): number => a.point.x - b.point.x || a.point.z - b.point.z;
export const isGap = (link: Link): boolean => link.ways.length === 0;

export function connect(from: Vertex, to: Vertex, ways: readonly Way[]): void {
  if (from === to) return;
  const known = from.links.find((link) => link.from === to || link.to === to);
  if (known) {
    known.ways.push(...ways.filter((way) => !known.ways.includes(way)));
    return;
  }
  const link = { from, to, ways: [...ways] };
  from.links.push(link);
  to.links.push(link);
}

export function disconnect(link: Link): void {
  for (const end of [link.from, link.to]) end.links = end.links.filter((other) => other !== link);
}

/** Joins ways wherever they share a point, at an end or in the middle. The vertices are in no file's order, but west to east. */
export function buildGraph(ways: readonly Way[]): Vertex[] {
  const vertices = new Map<string, Vertex>();
  for (const way of ways) {
    const along = way.points.map((point) => {
      const key = `${Math.round(point.x / SAME_PLACE)},${Math.round(point.z / SAME_PLACE)}`;
      const vertex = vertices.get(key) ?? { point, links: [], ends: [] };
      vertices.set(key, vertex);
      return vertex;
    });
    for (let i = 1; i < along.length; i++) connect(along[i - 1], along[i], [way]);
    const [first, last] = [along[0], along[along.length - 1]];
    if (first !== last) for (const end of [first, last]) end.ends.push(way);
  }
  return [...vertices.values()].sort(westToEast);
}

/** Removes every dead end, back to the fork where it began. */
export function pruneSpurs(vertices: readonly Vertex[]): void {
  for (let vertex of vertices) {
    while (vertex.links.length === 1) {
      const [link] = vertex.links;
      disconnect(link);
      vertex = farEnd({ from: vertex, link });
    }
  }
}
