// A way is blocked when a chain of boxes, with no room for a car between any two, runs from one side of it to the other.
import { clamp, hypot } from "../math/scalar.ts";
import { Vector } from "../math/vector.ts";
import { surfacePoint } from "./coordinates.ts";
import type { Notes } from "./geometry/notes.ts";
import { valueAt } from "./road-axis.ts";
import type { CentreLine, Obstacle } from "./types.ts";

/** Metres: what a driver needs to get by, and less than the narrowest car. */
const CAR_ROOM = 2.5;
const CAR_WIDTH = 1.7;
/** Metres above the ground: a car goes over a box that ends below the one, and under a box that starts above the other. */
const CAR_FLOOR = 0.2;
const CAR_ROOF = 1.2;
/** Metres between the places measured along an edge. */
const EDGE_STEP = 0.5;
const MOST_NAMED = 3;

type Bounds = "road" | "barriers";

/** The worst first. */
const VERDICTS: readonly { bounds: Bounds; room: number; outcome: string }[] = [
  { bounds: "barriers", room: CAR_WIDTH, outcome: "no car can pass" },
  { bounds: "barriers", room: CAR_ROOM, outcome: `the way through is under ${CAR_ROOM} m wide, so cars may get stuck` },
  { bounds: "road", room: CAR_ROOM, outcome: "cars have room to pass only on the run-off" },
];

/** A box as one stretch of the track meets it. A long box can lie across several. */
interface Meeting {
  readonly index: number;
  readonly box: Obstacle;
  /** The stretch, as samples of the line. */
  readonly samples: ReadonlySet<number>;
  /** Metres from the box to the left and to the right bound. */
  readonly gaps: Record<Bounds, readonly [left: number, right: number]>;
}

/** Metres in plan from a box to a point, or to a rectangle of some size round it. */
function gapTo(box: Obstacle, x: number, z: number, sizeX = 0, sizeZ = 0): number {
  return hypot(
    Math.max(0, Math.abs(x - box.x) - (box.size[0] + sizeX) / 2),
    Math.max(0, Math.abs(z - box.z) - (box.size[2] + sizeZ) / 2),
  );
}

function isAtCarHeight(box: Obstacle, ground: number): boolean {
  return box.y < ground + CAR_ROOF && box.y + box.size[1] > ground + CAR_FLOOR;
}

function isBeside(box: Obstacle, line: CentreLine, i: number): boolean {
  const left = line.left[i] + line.runoffLeft[i];
  const right = line.right[i] + line.runoffRight[i];
  if (gapTo(box, line.x[i], line.z[i]) > Math.max(left, right) + CAR_ROOM + line.spacing) return false;
  const offset = clamp((box.x - line.x[i]) * line.dirZ[i] - (box.z - line.z[i]) * line.dirX[i], -left, right);
  return isAtCarHeight(box, line.y[i] - offset * line.camber[i]);
}

/** Each run of samples that a box is beside. */
function stretchesBeside(box: Obstacle, line: CentreLine): number[][] {
  const stretches: number[][] = [];
  for (let i = 0; i < line.count; i++) {
    if (!isBeside(box, line, i)) continue;
    if (stretches.at(-1)?.at(-1) !== i - 1) stretches.push([]);
    stretches[stretches.length - 1].push(i);
  }
  const crossesStart =
    line.closed && stretches.length > 1 && stretches[0][0] === 0 && stretches.at(-1)?.at(-1) === line.count - 1;
  if (crossesStart) stretches[0].push(...(stretches.pop() ?? []));
  return stretches;
}

function meet(box: Obstacle, index: number, line: CentreLine, samples: readonly number[]): Meeting {
  const point = new Vector();
  function gapToEdge(side: number, widths: readonly Float64Array[]): number {
    let gap = Infinity;
    for (const sample of samples) {
      for (let along = 0; along < line.spacing; along += EDGE_STEP) {
        const distance = sample * line.spacing + along;
        const offset = side * widths.reduce((sum, column) => sum + valueAt(line, column, distance), 0);
        const { x, y, z } = surfacePoint(line, distance, offset, point);
        if (isAtCarHeight(box, y)) gap = Math.min(gap, gapTo(box, x, z));
      }
    }
    return gap;
  }
  const gaps: Meeting["gaps"] = {
    road: [gapToEdge(-1, [line.left]), gapToEdge(1, [line.right])],
    barriers: [gapToEdge(-1, [line.left, line.runoffLeft]), gapToEdge(1, [line.right, line.runoffRight])],
  };
  return { index, box, samples: new Set(samples), gaps };
}

/** Groups of boxes with less than `room` from each to another. */
function chains(meetings: readonly Meeting[], room: number): Meeting[][] {
  const areLinked = (a: Meeting, { box, samples }: Meeting): boolean =>
    gapTo(a.box, box.x, box.z, box.size[0], box.size[2]) < room && [...samples].some((i) => a.samples.has(i));
  const left = new Set(meetings);
  const found: Meeting[][] = [];
  for (const first of left) {
    const chain = [first];
    left.delete(first);
    for (const link of chain) {
      for (const other of left) if (areLinked(link, other) && left.delete(other)) chain.push(other);
    }
    found.push(chain);
  }
  return found;
}

function closes(chain: readonly Meeting[], bounds: Bounds, room: number): boolean {
  return [0, 1].every((side) => chain.some(({ gaps }) => gaps[bounds][side] < room));
}

function describe(chain: readonly Meeting[]): string {
  const indices = [...new Set(chain.map(({ index }) => index))].sort((a, b) => a - b);
  const names = indices.slice(0, MOST_NAMED).map((index) => `obstacles[${index}]`);
  if (indices.length > MOST_NAMED) names.push(`${indices.length - MOST_NAMED} more`);
  const last = names.pop();
  return names.length === 0 ? `${last} blocks the road` : `${names.join(", ")} and ${last} block the road`;
}

export function warnOfBlockages(obstacles: readonly Obstacle[], line: CentreLine, notes: Notes): void {
  const meetings = obstacles.flatMap((box, index) =>
    stretchesBeside(box, line).map((samples) => meet(box, index, line, samples)),
  );
  for (const group of chains(meetings, CAR_ROOM)) {
    for (const { bounds, room, outcome } of VERDICTS) {
      const chain = chains(group, room).find((each) => closes(each, bounds, room));
      if (!chain) continue;
      notes.warn("blocked places", chain[0].box, describe(chain), outcome);
      break;
    }
  }
}
