import { clamp, hypot, lerp, square } from "../math/scalar.ts";
import { DEGREE } from "../math/units.ts";
import { type Vec3, Vector } from "../math/vector.ts";
import { SPACING, toCentreLine } from "./geometry/centre-line.ts";
import type { Knot } from "./geometry/knots.ts";
import { distancesAlong, resample } from "./geometry/spline.ts";
import { nextSample, sampleAt, spanCount, stepsOf } from "./road-axis.ts";
import type { RoadSurface } from "./surfaces.ts";
import type { CentreLine, Waypoint } from "./types.ts";

/** A sphere to drive through, in metres. The smaller it is, the slower the corner. */
export interface RouteWaypoint extends Waypoint {
  /** Metres of road to its left, facing forward. The aim is kept within them. */
  left?: number;
  /** Metres of road to its right. */
  right?: number;
  /** Radians by which the road is banked there, positive with the left edge higher. */
  bank?: number;
}

/** Metres of road taken to lie beside a waypoint that doesn't say. */
export const OPEN_GROUND = 50;
/** Metres that may be free beyond the road's edge. */
export const VERGE = 5;
/** Metres. Waypoints closer than this in plan are in one place. */
const SAME_PLACE = 0.01;
/** The cosine of half the sharpest turn that is part of a curve, and no corner of a polygon. */
const GENTLE = 0.93;
/** A waypoint has a whole inside once the route turns by this many radians over its radius, or at the waypoint itself. */
const FULL_BEND = 0.25;
/** Metres by which a leg that runs against the car's nose seems farther away. */
const WRONG_WAY = 2;
/** Metres by which a later leg must be nearer than an earlier one, if it is not to count as the same street. */
const SAME_STREET = 1;
/** Metres before and after a corner over which the road rounds it, at the least. */
const LEAST_ROUNDING = 4;
/** A very long route is sampled more coarsely. */
const MOST_SAMPLES = 50_000;
/** Metres by which an open route runs on at each end, so that a car there still has a way to point. */
const RUN_ON = 60;

/** A waypoint, with the leg that leads from it to the next. Directions are unit vectors in plan. */
export class RouteNode extends Vector {
  readonly index: number;
  readonly radius: number;
  readonly left: number;
  readonly right: number;
  readonly bank: number;
  readonly surface: RoadSurface;
  next: RouteNode = this;
  previous: RouteNode = this;
  /** Metres along the route's road. */
  distance = 0;
  /** Metres to the next, and the way there. */
  length = 0;
  readonly leg = new Vector();
  /** Midway between the legs in and out. */
  readonly tangent = new Vector();
  isGentle = false;
  /** Whether its sphere overlaps the one before along a curve. */
  isChained = false;
  /** 1 where the inside of the corner is to the right, -1 to the left, and between them where there is hardly a corner. */
  inside = 0;

  constructor(waypoint: RouteWaypoint, index: number) {
    super(waypoint.x, waypoint.y, waypoint.z);
    const { radius, left = OPEN_GROUND, right = OPEN_GROUND, bank = 0, surface = "asphalt" } = waypoint;
    this.surface = surface;
    this.index = index;
    this.radius = radius;
    this.left = left;
    this.right = right;
    this.bank = bank;
  }
}

/** Waypoints in order, and a smooth road along them on which to measure where things are. */
export interface Route {
  readonly waypoints: readonly RouteWaypoint[];
  /** Without those that repeat the one before. An open route has one more at each end, and the last leads to itself. */
  readonly nodes: readonly RouteNode[];
  /** The last waypoint of an open route. */
  readonly end: RouteNode | undefined;
  readonly road: CentreLine;
}

/** A point that the road passes through, with its direction there: a unit vector in plan, and the climb for each metre. */
interface Gate extends Knot {
  readonly way: Readonly<Vec3>;
}

function shapeCorner(node: RouteNode): void {
  const { leg, previous, tangent } = node;
  const sum = hypot(previous.leg.x + leg.x, previous.leg.z + leg.z);
  if (sum < 1e-6) tangent.copy(previous.leg);
  else tangent.set((previous.leg.x + leg.x) / sum, 0, (previous.leg.z + leg.z) / sum);
  node.isGentle = sum / 2 > GENTLE;
  node.isChained = node.isGentle && previous.length < node.radius + previous.radius;
  const turn = leg.x * previous.leg.z - leg.z * previous.leg.x;
  const bend = turn * Math.max(1, (2 * node.radius) / (node.length + previous.length));
  node.inside = node.isGentle ? clamp(bend / FULL_BEND, -1, 1) : Math.sign(turn);
}

/** Metres before and after the corner of a polygon over which the road rounds it. */
function roundingOf({ radius, previous, length }: RouteNode): number {
  return Math.min(Math.max(LEAST_ROUNDING, radius), 0.45 * Math.min(previous.length, length));
}

/** Metres of radius with which the road turns there. */
export function turnRadiusOf(node: RouteNode): number {
  const cosine = node.leg.x * node.previous.leg.x + node.leg.z * node.previous.leg.z;
  return roundingOf(node) * Math.sqrt(Math.max(0, 1 + cosine) / Math.max(0, 1 - cosine));
}

/** The road runs through a waypoint on a curve, and cuts across the corner of a polygon. */
function gatesAt(node: RouteNode): Gate[] {
  const { previous, next, left, right } = node;
  const before = new Vector(previous.leg.x, (node.y - previous.y) / previous.length, previous.leg.z);
  const after = new Vector(node.leg.x, (next.y - node.y) / node.length, node.leg.z);
  const gate = (way: Vector, along: number): Gate => ({
    ...new Vector().copy(node).addScaled(way, along),
    ...{ left, right, bank: node.bank / DEGREE, way },
  });
  if (node.isChained && next.isChained) {
    const share = previous.length / (previous.length + node.length);
    return [gate(new Vector().addScaled(before, 1 - share).addScaled(after, share), 0)];
  }
  const rounding = roundingOf(node);
  return [gate(before, -rounding), gate(after, rounding)];
}

/** Points on the cubic from one gate up to the next, about `step` metres apart. */
function trace(from: Gate, to: Gate, step: number): Knot[] {
  const chord = Math.max(SAME_PLACE, hypot(to.x - from.x, to.z - from.z));
  const count = Math.ceil(chord / step);
  return Array.from({ length: count }, (_, i) => {
    const t = i / count;
    const curve = (axis: keyof Vec3): number => {
      const rise = to[axis] - from[axis];
      const bow = lerp(chord * from.way[axis] - rise, rise - chord * to.way[axis], t);
      return from[axis] + t * (rise + (1 - t) * bow);
    };
    const blend = (name: keyof Knot): number => lerp(from[name], to[name], t);
    return {
      x: curve("x"),
      y: curve("y"),
      z: curve("z"),
      left: blend("left"),
      right: blend("right"),
      bank: blend("bank"),
    };
  });
}

/** Builds the road, and tells each node how far along it lies. */
function layRoad(nodes: readonly RouteNode[], closed: boolean): CentreLine {
  const spacing = Math.max(SPACING, nodes.reduce((sum, node) => sum + node.length, 0) / MOST_SAMPLES);
  const gates = nodes.map(gatesAt);
  const points: Knot[] = [];
  const middles = gates.map((own, i) => {
    const corner = own.length > 1 ? trace(own[0], own[1], spacing / 2) : [];
    const middle = points.length + (corner.length >> 1);
    const next = gates[nextSample(stepsOf(gates, closed), i)];
    const leg = next === own ? [] : trace(own[own.length - 1], next[0], spacing / 2);
    for (const point of corner.concat(leg)) points.push(point);
    return middle;
  });
  const [x, y, z, left, right, bank] = (["x", "y", "z", "left", "right", "bank"] as const).map((name) =>
    Float64Array.from(points, (point) => point[name]),
  );
  const road = toCentreLine(resample({ x, y, z, left, right, bank }, spacing, closed), VERGE, closed);
  const distances = distancesAlong(x, z, closed);
  for (const [i, node] of nodes.entries()) node.distance = (distances[middles[i]] * road.length) / distances[x.length];
  return road;
}

/** A node in line with the two at an end of a route, beyond it. */
function runOn(end: RouteNode, inner: RouteNode): RouteNode {
  const share = -RUN_ON / hypot(inner.x - end.x, inner.z - end.z);
  return new RouteNode({ ...end, x: lerp(end.x, inner.x, share), z: lerp(end.z, inner.z, share) }, end.index);
}

/** Undefined unless the waypoints are in at least two places. */
export function buildRoute(waypoints: readonly RouteWaypoint[], closed: boolean): Route | undefined {
  const given = waypoints
    .map((waypoint, index) => new RouteNode(waypoint, index))
    .filter((node, i, all) => {
      const before = all[sampleAt(stepsOf(all, closed), i - 1)];
      return (!closed && i === 0) || hypot(node.x - before.x, node.z - before.z) > SAME_PLACE;
    });
  if (given.length < 2) return undefined;
  const [inner, last] = given.slice(-2);
  const nodes = closed ? given : [runOn(given[0], given[1]), ...given, runOn(last, inner)];
  const order = stepsOf(nodes, closed);
  for (const [i, node] of nodes.entries()) {
    const next = nodes[nextSample(order, i)];
    if (next === node) {
      node.length = RUN_ON;
      node.leg.copy(node.previous.leg);
      continue;
    }
    node.next = next;
    next.previous = node;
    node.length = Math.max(SAME_PLACE, hypot(next.x - node.x, next.z - node.z));
    node.leg.set((next.x - node.x) / node.length, 0, (next.z - node.z) / node.length);
  }
  nodes.forEach(shapeCorner);
  return { waypoints, nodes, end: closed ? undefined : last, road: layRoad(nodes, closed) };
}

/** Metres along a node's leg to the point of it that is nearest to a position. */
export function alongLeg({ x, z, leg, length }: RouteNode, position: Readonly<Vec3>): number {
  return clamp((position.x - x) * leg.x + (position.z - z) * leg.z, 0, length);
}

/**
 * The start of the leg nearest to a car. Height counts, so that it finds its own level at a bridge.
 * With `prefersEarly`, a route that runs along one street twice is joined on its first pass.
 */
export function nearestLeg(
  { nodes, road }: Route,
  position: Readonly<Vec3>,
  forward: Readonly<Vec3>,
  prefersEarly = false,
): RouteNode {
  let nearest = nodes[0];
  let least = Infinity;
  for (let i = 0; i < spanCount(stepsOf(nodes, road.closed)); i++) {
    const node = nodes[i];
    const { leg, length, next } = node;
    const along = alongLeg(node, position);
    const height = node.y + ((next.y - node.y) * along) / length - position.y;
    const squared = square(node.x + leg.x * along - position.x) + square(node.z + leg.z * along - position.z);
    const cost = Math.sqrt(squared + height * height) - (WRONG_WAY / 2) * (leg.x * forward.x + leg.z * forward.z);
    if (cost >= least - (prefersEarly && nearest.next !== node ? SAME_STREET : 0)) continue;
    least = cost;
    nearest = node;
  }
  return nearest;
}
