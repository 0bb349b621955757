import { InputError } from "../../math/errors.ts";
import { clamp, hypot, square } from "../../math/scalar.ts";
import { type Vec3, Vector } from "../../math/vector.ts";
import type { Waypoint } from "../../track/types.ts";
import { inWords } from "./settings.ts";

/** A sphere to drive through, in metres. The smaller it is, the slower the corner. */
export interface ClassicWaypoint extends Waypoint {
  /** Metres of road to its left, facing forward. The aim is kept within them. */
  left?: number;
  /** Metres of road to its right. */
  right?: number;
}

/** Metres. Waypoints closer than this in plan are in one place. */
const SAME_PLACE = 0.01;
/** The cosine of half the sharpest turn that is part of a curve, and no corner of a polygon. */
const GENTLE = 0.93;
/** A waypoint has a whole inside once the route turns by this many radians over its radius, or at the waypoint itself. */
const FULL_BEND = 0.25;
/** Metres by which a leg that runs against the car's nose seems farther away. */
const WRONG_WAY = 2;

/** A waypoint, with the leg that leads from it to the next. Directions are unit vectors in plan. */
export class Node extends Vector {
  readonly index: number;
  readonly radius: number;
  /** Infinite where the road is not known. */
  readonly left: number;
  readonly right: number;
  next: Node = this;
  previous: Node = this;
  /** Metres from the first waypoint. */
  along = 0;
  length = 0;
  readonly leg = new Vector();
  /** Midway between the legs in and out. */
  readonly tangent = new Vector();
  isGentle = false;
  /** Whether its sphere overlaps the one before along a curve, so that the limit glides from one to the other. */
  isChained = false;
  /** 1 where the inside of the corner is to the right, -1 to the left, and between them where there is hardly a corner. */
  inside = 0;

  constructor({ x, y, z, radius, left, right }: ClassicWaypoint, index: number) {
    super(x, y, z);
    this.index = index;
    this.radius = radius;
    this.left = left ?? Infinity;
    this.right = right ?? Infinity;
  }
}

/** Where a point is beside the route. Set `point` and `node`, then `project`. */
export class RoutePlace {
  readonly point = new Vector();
  /** The start of its leg. */
  node: Node;
  /** Metres from the first waypoint. */
  along = 0;
  /** Metres right of the leg. */
  offset = 0;

  constructor(node: Node) {
    this.node = node;
  }

  project(): void {
    const { node, point } = this;
    const { next, leg } = node;
    const x = point.x - node.x;
    const z = point.z - node.z;
    // Measured between the two bisectors, `along` has no jumps for a point beside a curve.
    const start = node.isGentle ? node.tangent : leg;
    const end = next.isGentle ? next.tangent : leg;
    const past = x * start.x + z * start.z;
    const short = (next.x - point.x) * end.x + (next.z - point.z) * end.z;
    this.along = node.along + (past > 0 && short > 0 ? (node.length * past) / (past + short) : x * leg.x + z * leg.z);
    this.offset = x * leg.z - z * leg.x;
  }
}

function checkWaypoint(waypoint: ClassicWaypoint, index: number): ClassicWaypoint {
  const fault = (name: keyof ClassicWaypoint, wanted: string): InputError =>
    new InputError(`CarAIDriver's waypoints[${index}].${name} must be ${wanted}, not ${inWords(waypoint?.[name])}.`);
  for (const name of ["x", "y", "z", "radius"] as const) {
    if (!Number.isFinite(waypoint?.[name])) throw fault(name, "a number of metres");
  }
  if (waypoint.radius <= 0) throw fault("radius", "above 0");
  const { x, y, z, radius, left, right } = waypoint;
  if (left !== undefined && !Number.isFinite(left)) throw fault("left", "a number of metres");
  if (right !== undefined && !Number.isFinite(right)) throw fault("right", "a number of metres");
  return { x, y, z, radius, left, right };
}

function shapeCorner(node: Node): void {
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

/** A closed loop of waypoints, checked and copied. */
export class Route {
  readonly waypoints: readonly ClassicWaypoint[];
  readonly nodes: readonly Node[];
  /** Metres round. */
  readonly length: number;

  constructor(waypoints: readonly ClassicWaypoint[]) {
    if (!Array.isArray(waypoints)) {
      throw new InputError(`CarAIDriver needs waypoints, a list of { x, y, z, radius }, not ${inWords(waypoints)}.`);
    }
    this.waypoints = Array.from(waypoints, checkWaypoint);
    const nodes = this.waypoints
      .map((waypoint, index) => new Node(waypoint, index))
      .filter(
        (node, i, all) =>
          hypot(node.x - all[(i || all.length) - 1].x, node.z - all[(i || all.length) - 1].z) > SAME_PLACE,
      );
    if (nodes.length < 2) throw new InputError("CarAIDriver needs at least two waypoints, in different places.");
    let along = 0;
    for (const [i, node] of nodes.entries()) {
      const next = nodes[(i + 1) % nodes.length];
      node.next = next;
      next.previous = node;
      node.along = along;
      node.length = Math.max(SAME_PLACE, hypot(next.x - node.x, next.z - node.z));
      node.leg.set((next.x - node.x) / node.length, 0, (next.z - node.z) / node.length);
      along += node.length;
    }
    nodes.forEach(shapeCorner);
    this.nodes = nodes;
    this.length = along;
  }

  /** The start of the leg nearest to a car. Height counts, so that it finds its own level at a bridge. */
  nearestLeg(position: Readonly<Vec3>, forward: Readonly<Vec3>): Node {
    let nearest = this.nodes[0];
    let least = Infinity;
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i];
      const { leg, length, next } = node;
      const along = clamp((position.x - node.x) * leg.x + (position.z - node.z) * leg.z, 0, length);
      const height = node.y + ((next.y - node.y) * along) / length - position.y;
      const squared = square(node.x + leg.x * along - position.x) + square(node.z + leg.z * along - position.z);
      const cost = Math.sqrt(squared + height * height) - (WRONG_WAY / 2) * (leg.x * forward.x + leg.z * forward.z);
      if (cost >= least) continue;
      least = cost;
      nearest = node;
    }
    return nearest;
  }
}
