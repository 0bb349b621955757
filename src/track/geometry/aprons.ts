// The road that a stage is given behind its start, for the grid, and past its finish, for stopping.
import { hypot, smoothStep } from "../../math/scalar.ts";
import { atan2, cos, sin } from "../../math/trig.ts";
import { DEGREE } from "../../math/units.ts";
import { SPACING } from "./centre-line.ts";
import type { Knot } from "./knots.ts";
import { BARRIER_GAP } from "./neighbours.ts";
import { series } from "./series.ts";
import { type Polyline, resample } from "./spline.ts";

/** Metres: as long as it is made where there is room, as short as it may be cut, and how far it runs straight. */
interface Apron {
  readonly most: number;
  readonly least: number;
  readonly straight: number;
}

/** Room for 42 cars, and for a road car to stop from 250 km/h. */
const GRID: Apron = { most: 220, least: 60, straight: 30 };
const RUN_OUT: Apron = { most: 320, least: 80, straight: 50 };
/** The turns that are tried, in this order, to keep it clear of the rest of the road, and their radius in metres. */
const TURNS = [0, 30, -30, 60, -60, 100, -100].map((degrees) => degrees * DEGREE);
const TURN_RADIUS = 90;
/** Metres over which the road's slope and banking fade to level. */
const LEVELLING = 50;

/** Metres of each end of a stage that must be clear of the other end and its apron, and the height that parts them too. */
const END = 100;
const LEVELS_APART = 6;
/** Metres by which a finish line is moved back until they are, and the most in all. */
const CUT_STEP = 20;
const MOST_CUT = 400;

const half = ({ left, right }: Knot): number => Math.max(left, right);
const knotAt = ({ x, y, z, left, right, bank }: Polyline, i: number): Knot => ({
  ...{ x: x[i], y: y[i], z: z[i] },
  ...{ left: left[i], right: right[i], bank: bank[i] },
});

/** Points that carry a road on from its last two. */
function carryOn([before, end]: readonly Knot[], { most, straight }: Apron, turn: number): Knot[] {
  const heading = atan2(end.x - before.x, end.z - before.z);
  const grade = (end.y - before.y) / hypot(end.x - before.x, end.z - before.z);
  // A smooth step is at its steepest one and a half times as steep as a ramp.
  const turning = 1.5 * TURN_RADIUS * Math.abs(turn) + SPACING;
  let { x, y, z } = end;
  return Array.from({ length: most / SPACING }, (_, i) => {
    const along = (i + 0.5) * SPACING;
    const way = heading + turn * smoothStep(straight, straight + turning, along);
    const tilt = smoothStep(LEVELLING, 0, along);
    x += SPACING * sin(way);
    y += SPACING * grade * tilt;
    z += SPACING * cos(way);
    return { ...end, x, y, z, bank: end.bank * tilt };
  });
}

/** The apron for the end of a list of points: the straightest that is clear of them, or else the one that gets farthest. */
function apronAfter(road: readonly Knot[], apron: Apron, runoff: number): Knot[] {
  const end = road[road.length - 1];
  const room = (other: Knot): number => half(end) + half(other) + runoff + BARRIER_GAP;
  const others = road.filter(
    (other, i) =>
      (road.length - i) * SPACING > 2 * room(other) && hypot(other.x - end.x, other.z - end.z) < 2 * apron.most,
  );
  const isBlocked = ({ x, z }: Knot): boolean => others.some((other) => hypot(other.x - x, other.z - z) < room(other));
  let best: Knot[] = [];
  for (const turn of TURNS) {
    const points = carryOn(road.slice(-2), apron, turn);
    // A stage may end beside its own road, so what counts is whether the apron runs into it further on.
    const blocked = points.findIndex((point, i) => i * SPACING >= apron.least && isBlocked(point));
    const clear = blocked < 0 ? points : points.slice(0, blocked);
    if (clear.length > best.length) best = clear;
    if (blocked < 0) break;
  }
  return best;
}

/** Whether the first so many points of a road and its last lie on each other. */
function endsOverlap(road: readonly Knot[], first: number, last: number): boolean {
  const tail = road.slice(-last);
  return road.slice(0, first).some((one, i) =>
    tail.some((other, k) => {
      const room = half(one) + half(other) + BARRIER_GAP;
      const isApart = (road.length - tail.length + k - i) * SPACING > 2 * room;
      return isApart && hypot(one.x - other.x, one.z - other.z) < room && Math.abs(one.y - other.y) < LEVELS_APART;
    }),
  );
}

function withAprons(given: readonly Knot[], runoff: number) {
  const runOut = apronAfter(given, RUN_OUT, runoff);
  const backwards = given.concat(runOut).reverse();
  const grid = apronAfter(backwards, GRID, runoff);
  const knots = backwards.concat(grid).reverse();
  const end = Math.min(END / SPACING, given.length >> 2);
  const overlaps = endsOverlap(knots, grid.length + end, runOut.length + end);
  return { knots, overlaps, behind: grid.length * SPACING, beyond: runOut.length * SPACING };
}

/** A stage with both aprons, and the metres that each adds. */
export interface Aproned {
  readonly polyline: Polyline;
  readonly behind: number;
  readonly beyond: number;
  /** The stage's vertex at the finish line: its last, unless it comes back to its start and had to be cut short. */
  readonly last: number;
}

export function addAprons(stage: Polyline, runoff: number): Aproned {
  const given = Array.from(stage.x, (_, i) => knotAt(stage, i));
  const whole = withAprons(given, runoff);
  let [road, kept] = [whole, given.length];
  while (road.overlaps && (given.length - kept) * SPACING < Math.min(MOST_CUT, (given.length * SPACING) / 2)) {
    kept -= CUT_STEP / SPACING;
    road = withAprons(given.slice(0, kept), runoff);
  }
  // If no cut parts them, a bridge may.
  if (road.overlaps) [road, kept] = [whole, given.length];
  const { knots, behind, beyond } = road;
  const column = (field: keyof Knot): Float64Array => series(knots.length, (i) => knots[i][field]);
  const [x, y, z, left, right, bank] = (["x", "y", "z", "left", "right", "bank"] as const).map(column);
  return { polyline: resample({ x, y, z, left, right, bank }, SPACING, false), behind, beyond, last: kept - 1 };
}
