import type { CarFacts } from "../../../car/types.ts";
import { sampleAt } from "../../../track/road-axis.ts";
import type { CentreLine } from "../../../track/types.ts";

/** Metres between the tyres and the road's edge, and between the body and a barrier. */
const EDGE_AIR = 0.3;
const WALL_AIR = 0.55;
/** Samples of the road either way whose edges are looked at. */
const NEARBY = 16;
/** Metres ahead or behind within which a point of the edge is beside the car. It is over half a sample. */
const BESIDE = 1.1;

/** Metres that the car's middle keeps from the road's edge, given the run-off beyond it. */
export function edgeMargin(car: CarFacts, runoff: number): number {
  return Math.max(car.track / 2 + EDGE_AIR, car.width / 2 + WALL_AIR - runoff);
}

type Line = Pick<CentreLine, "x" | "z" | "dirX" | "dirZ">;

/**
 * Metres that a car at sample `i` of a line can move to one side before it meets the edge near sample `near` of the road.
 * Inside a sharp corner the edge comes to a point, which a look straight across the road can miss.
 */
export function roomBeside(road: CentreLine, car: CarFacts, side: number, line: Line, i: number, near: number): number {
  const [edges, runoffs] = side > 0 ? [road.right, road.runoffRight] : [road.left, road.runoffLeft];
  const reach = Math.min(NEARBY, road.count >> 2);
  let room = Infinity;
  for (let step = -reach; step <= reach; step++) {
    const k = sampleAt(road, near + step);
    const x = road.x[k] + side * edges[k] * road.dirZ[k] - line.x[i];
    const z = road.z[k] - side * edges[k] * road.dirX[k] - line.z[i];
    const aside = side * (x * line.dirZ[i] - z * line.dirX[i]);
    const isBeside = Math.abs(x * line.dirX[i] + z * line.dirZ[i]) <= BESIDE && aside > -car.width;
    if (isBeside) room = Math.min(room, aside - edgeMargin(car, runoffs[k]));
  }
  return room;
}
