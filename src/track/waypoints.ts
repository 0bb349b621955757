import { clamp, hypot, square } from "../math/scalar.ts";
import { atan } from "../math/trig.ts";
import { DEGREE, GRAVITY, KPH_PER_MPS } from "../math/units.ts";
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
/** Samples between the points that are eased together, coarse first so that long bends settle quickly. */
const STRIDES = [12, 6, 3, 2, 1];
const SWEEPS = 30;

/** A way round the track: an offset from each sample of the centre line. */
class Path {
  readonly offset: Float64Array;
  readonly x: Float64Array;
  readonly z: Float64Array;
  private readonly line: CentreLine;

  constructor(line: CentreLine) {
    this.line = line;
    this.offset = new Float64Array(line.count);
    this.x = line.x.slice();
    this.z = line.z.slice();
  }

  /** Moves a point across the road to where the path bends most evenly. */
  ease(i: number, stride: number): void {
    const { line, x, z } = this;
    const { count } = line;
    const [near, far] = [stride, 2 * stride];
    const [a, b, c, d] = [(i + count - far) % count, (i + count - near) % count, (i + near) % count, (i + far) % count];
    const toX = (4 * (x[b] + x[c]) - x[a] - x[d]) / 6 - line.x[i];
    const toZ = (4 * (z[b] + z[c]) - z[a] - z[d]) / 6 - line.z[i];
    const middle = (line.right[i] - line.left[i]) / 2;
    const reach = Math.max(0, (line.right[i] + line.left[i]) / 2 - EDGE_ROOM);
    this.offset[i] = clamp(toX * line.dirZ[i] - toZ * line.dirX[i], middle - reach, middle + reach);
    x[i] = line.x[i] + this.offset[i] * line.dirZ[i];
    z[i] = line.z[i] - this.offset[i] * line.dirX[i];
  }

  /** 1/m, positive turning right. */
  curvature(i: number): number {
    const { x, z } = this;
    const [a, b] = [(i + x.length - 2) % x.length, (i + 2) % x.length];
    const [inX, inZ, outX, outZ] = [x[i] - x[a], z[i] - z[a], x[b] - x[i], z[b] - z[i]];
    return (2 * (outX * inZ - outZ * inX)) / (hypot(inX, inZ) * hypot(outX, outZ) * hypot(inX + outX, inZ + outZ));
  }
}

function easedPath(line: CentreLine): Path {
  const path = new Path(line);
  for (const stride of STRIDES.filter((samples) => samples * 12 <= line.count)) {
    for (let sweep = 0; sweep < SWEEPS; sweep++) for (let i = 0; i < line.count; i++) path.ease(i, stride);
  }
  return path;
}

/** The fastest that a sample can be taken, in m/s, allowing for its banking and for a crest. */
function cornerSpeed(line: CentreLine, i: number, curvature: number): number {
  const [before, after] = [(i + line.count - 3) % line.count, (i + 3) % line.count];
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

/** Spheres along an eased line: small and close in tight corners, large and far apart on straights. */
export function deriveWaypoints(line: CentreLine): Required<RouteWaypoint>[] {
  const { count, spacing } = line;
  const path = easedPath(line);
  const curvature = line.curvature.map((_, i) => path.curvature(i));
  const alone = curvature.map((bend, i) => cornerSpeed(line, i, bend) / SPEED_PER_METRE);
  const radius = alone.map((metres) => clamp(metres, SMALLEST_RADIUS, LARGEST_RADIUS));
  for (let k = 0; k < 2 * count; k++) {
    const [on, back] = [k % count, count - 1 - (k % count)];
    radius[(on + 1) % count] = Math.min(radius[(on + 1) % count], radius[on] + GROWTH * spacing);
    radius[back] = Math.min(radius[back], radiusBefore(radius[(back + 1) % count], alone[back], spacing));
  }

  const waypoints: Required<RouteWaypoint>[] = [];
  for (let i = 0; i < count; ) {
    const offset = path.offset[i];
    waypoints.push({
      x: path.x[i],
      y: line.y[i] - offset * line.camber[i],
      z: path.z[i],
      radius: radius[i],
      left: line.left[i] + offset,
      right: line.right[i] - offset,
      bank: atan(line.camber[i]),
    });
    let turn = 0;
    let length = 0;
    do {
      turn += Math.abs(curvature[i++]) * spacing;
      length += spacing;
    } while (
      i < count &&
      (length < SHORTEST_LEG || (turn < TURN_PER_LEG && length < Math.min(LONGEST_LEG, radius[i])))
    );
  }
  return waypoints;
}
