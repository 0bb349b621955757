import { clamp, square } from "../math/scalar.ts";
import { atan } from "../math/trig.ts";
import { DEGREE, GRAVITY, KPH_PER_MPS } from "../math/units.ts";
import { gatesAcross, LineFit } from "./geometry/line-fit.ts";
import { series } from "./geometry/series.ts";
import { stoppingPlace } from "./grid.ts";
import { slipperiest } from "./paving.ts";
import { indexAt, nextSample, sampleAt, valueAt } from "./road-axis.ts";
import type { RouteWaypoint } from "./route.ts";
import type { CentreLine } from "./types.ts";

/** The classic driver takes a corner at this many m/s for each metre of its sphere's radius. */
const SPEED_PER_METRE = 8 / KPH_PER_MPS;
/** m/s² that a corner may ask of the tyres: within reach of the car with the least grip, on any line. */
const CORNERING = 7.6;
/** m/s² of braking on a straight: more than any driver uses, since each reckons its own. */
const BRAKING = 13;
/** The share of gravity that a crest may take off the wheels. */
const CREST = 0.5;
/** Metres. The largest holds back no car. */
const LARGEST_RADIUS = 44;
const SMALLEST_RADIUS = 2.5;
/** Metres of radius gained for each metre of road. A large sphere next to a corner would draw the car across it. */
const GROWTH = 0.3;
/** Metres that the line keeps from each edge, which leaves room for a car beside it. */
const EDGE_ROOM = 3.2;
/** The turn, and the least and most metres, from one waypoint to the next. */
const TURN_PER_LEG = 4 * DEGREE;
const SHORTEST_LEG = 3;
const LONGEST_LEG = 40;
/** What a metre costs the line, against a bend's square. Were it free, hairpins would be taken round the outside. */
const LENGTH_COST = 0.5;

/** A smooth way round that keeps clear of the edges: its offset and its curvature at each sample of the centre line. */
function easedLine(line: CentreLine): { offset: Float64Array; curvature: Float64Array } {
  const gates = gatesAcross(line, (side, i) => (side > 0 ? line.right : line.left)[i] - EDGE_ROOM);
  const fit = new LineFit(gates);
  fit.stepCost.set(fit.curvature.map((bend, i) => LENGTH_COST * fit.bendCost[i] * square(bend)));
  fit.relax(16, 1e-3, 0.6);
  const atSamples = (column: Float64Array): Float64Array =>
    series(line.count, (i) => valueAt(gates.axis, column, i * line.spacing));
  return { offset: atSamples(fit.offset), curvature: atSamples(fit.curvature) };
}

/** The fastest that a sample can be taken, in m/s, allowing for its banking and for a crest. */
function cornerSpeed(line: CentreLine, i: number, curvature: number): number {
  const [before, after] = [sampleAt(line, i - 3), sampleAt(line, i + 3)];
  const crest = Math.max(0, (line.grade[before] - line.grade[after]) / (6 * line.spacing));
  const bank = line.camber[i] * Math.sign(curvature);
  const grip = CORNERING / GRAVITY;
  const bend = Math.abs(curvature) * Math.max(0.3, 1 - grip * bank) + grip * crest;
  return Math.sqrt(GRAVITY * Math.min(Math.max(0.1, grip + bank) / bend, CREST / crest));
}

/** The largest radius a step before another, braking with the grip that the bend leaves. `alone` is the bend's own radius. */
function radiusBefore(next: number, alone: number, step: number): number {
  const gripUsed = Math.min(1, square(next / alone));
  const braking = BRAKING * Math.max(0.15, 1 - gripUsed * Math.sqrt(gripUsed));
  return Math.min(next + GROWTH * step, Math.sqrt(next * next + (2 * braking * step) / square(SPEED_PER_METRE)));
}

export function waypointAt(line: CentreLine, i: number, offset: number, radius: number): RouteWaypoint {
  return {
    x: line.x[i] + offset * line.dirZ[i],
    y: line.y[i] - offset * line.camber[i],
    z: line.z[i] - offset * line.dirX[i],
    radius,
    left: line.left[i] + offset,
    right: line.right[i] - offset,
    bank: atan(line.camber[i]),
  };
}

/** Spheres along an eased line: small and close in tight corners, large and far apart on straights. */
export function deriveWaypoints(line: CentreLine): RouteWaypoint[] {
  const { count, spacing } = line;
  const { offset: offsets, curvature } = easedLine(line);
  const alone = curvature.map((bend, i) => cornerSpeed(line, i, bend) / SPEED_PER_METRE);
  const radius = alone.map((metres) => clamp(metres, SMALLEST_RADIUS, LARGEST_RADIUS));
  for (let k = 0; k < 2 * count; k++) {
    const [on, back] = [sampleAt(line, k), sampleAt(line, 2 * count - 1 - k)];
    radius[nextSample(line, on)] = Math.min(radius[nextSample(line, on)], radius[on] + GROWTH * spacing);
    radius[back] = Math.min(radius[back], radiusBefore(radius[nextSample(line, back)], alone[back], spacing));
  }

  const waypoints: RouteWaypoint[] = [];
  const end = line.closed ? count : indexAt(line, stoppingPlace(line));
  for (let i = 0; i < end; ) {
    const first = i;
    let turn = 0;
    let length = 0;
    do {
      turn += Math.abs(curvature[i++]) * spacing;
      length += spacing;
    } while (i < end && (length < SHORTEST_LEG || (turn < TURN_PER_LEG && length < Math.min(LONGEST_LEG, radius[i]))));
    waypoints.push({ ...waypointAt(line, first, offsets[first], radius[first]), ...slipperiest(line, first, i) });
  }
  if (!line.closed) waypoints.push({ ...waypointAt(line, end, 0, radius[end]), ...slipperiest(line, end, end) });
  return waypoints;
}
