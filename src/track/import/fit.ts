import { clamp, square } from "../../math/scalar.ts";
import { largest, median, smallest } from "../../math/statistics.ts";
import { axisOf, nextSample, type RoadAxis } from "../road-axis.ts";
import type { TrackPoint } from "../types.ts";
import { agreement, Grid, type Heading, headingsOf, seenFrom } from "./grid.ts";
import { CHANNELS, distance, lengthOf, resample } from "./line.ts";
import type { Bead } from "./noise.ts";
import { smoothPlan, smoothReadings } from "./smooth.ts";

/** Metres between the points of a smoothed track. The work is done at half that. */
const SPACING = 5;
/** GPS errs the same way for seconds on end, so fixes closer than this many metres say nothing new. */
const INDEPENDENT = 3;
/** Metres. No drawing on a map is better, nor any GPS trace, however smoothly its error drifts. */
const LEAST_ERROR = 1.2;
/** A climb steeper than this in GPS heights is an error in them. */
const STEEPEST_GRADE = 0.2;

/** A fix placed against the road: at a node, so many metres to its right. */
interface Sighting {
  readonly fix: TrackPoint;
  readonly node: number;
  readonly right: number;
  weight: number;
}

/** An even number of equal steps along a line. */
function toNodes(line: readonly TrackPoint[], closed: boolean): TrackPoint[] {
  const length = lengthOf(line, closed);
  const step = length / (2 * Math.max(100, Math.round(length / SPACING)));
  return closed ? resample([...line, line[0]], step) : [...resample(line, step), line[line.length - 1]];
}

const axisAlong = (nodes: readonly TrackPoint[], closed: boolean): RoadAxis =>
  axisOf(lengthOf(nodes, closed), nodes.length, closed);

function sight(nodes: readonly Heading[], beads: readonly Bead[], tolerance: number): Sighting[] {
  const grid = new Grid(tolerance);
  for (const [index, node] of nodes.entries()) grid.add(node, index);
  const sightings: Sighting[] = [];
  headingsOf(beads, false).forEach((heading, index) => {
    const { fixes } = beads[index];
    const covered = distance(beads[index - 1] ?? heading, beads[index + 1] ?? heading) / 2;
    const weight = Math.min(1, covered / INDEPENDENT / fixes.length);
    for (const fix of fixes) {
      let [nearest, least] = [-1, tolerance];
      grid.around(fix, (node) => {
        const apart = distance(nodes[node], fix);
        if (apart < least && agreement(nodes[node], heading) > 0.3) [nearest, least] = [node, apart];
      });
      if (nearest >= 0) sightings.push({ fix, node: nearest, right: seenFrom(nodes[nearest], fix).right, weight });
    }
  });
  return sightings;
}

/** The weight and the weighted mean of the values seen at each node. */
function gather(count: number, sightings: readonly Sighting[], value: (sighting: Sighting) => number, scale: number) {
  const weights = new Float64Array(count);
  const means = new Float64Array(count);
  for (const sighting of sightings) {
    const { node, weight } = sighting;
    if (weight <= 0) continue;
    weights[node] += weight * scale;
    means[node] += ((value(sighting) - means[node]) * weight * scale) / weights[node];
  }
  return { weights, means };
}

function fitPlan(
  nodes: readonly TrackPoint[],
  sightings: readonly Sighting[],
  scatter: number,
  closed: boolean,
): TrackPoint[] {
  const headings = headingsOf(nodes, closed);
  const { weights, means } = gather(nodes.length, sightings, ({ right }) => right, 1 / square(scatter));
  const [x, z] = smoothPlan(
    { start: nodes.map((node) => node.x), offset: means.map((right, node) => right * headings[node].dirZ) },
    { start: nodes.map((node) => node.z), offset: means.map((right, node) => -right * headings[node].dirX) },
    weights,
    axisAlong(nodes, closed).spacing,
    closed,
  );
  return x.map((east, node) => ({ x: east, z: z[node] }));
}

/** Smooths one channel over about `reach` metres each way. */
function fitChannel(
  { count, spacing, closed }: RoadAxis,
  seen: readonly Sighting[],
  value: (fix: TrackPoint) => number,
  reach: number,
): number[] {
  const level = median(seen.map(({ fix }) => value(fix)));
  const total = seen.reduce((weight, sighting) => weight + sighting.weight, 0);
  const { weights, means } = gather(count, seen, ({ fix }) => value(fix) - level, count / total);
  const nodes = Math.min(reach / spacing, 60);
  const stiffness = new Float64Array(count).fill(square(nodes * nodes * nodes));
  return smoothReadings([{ start: Array(count).fill(level), offset: means }], weights, stiffness, closed)[0];
}

/** The more the heights scatter, the more they are smoothed; and more again until no slope is absurd. */
function fitHeights(axis: RoadAxis, seen: readonly Sighting[]): number[] {
  const height = (fix: TrackPoint): number => fix.y ?? 0;
  const rough = fitChannel(axis, seen, height, 25);
  const errors = seen.map(({ fix, node }) => Math.abs(height(fix) - rough[node]));
  const scatter = 1.5 * median(errors) + 0.05;
  const trusted = seen.map((each, i) => ({ ...each, weight: each.weight / (1 + square(errors[i] / (4 * scatter))) }));
  for (let reach = 15 + 45 * Math.sqrt(scatter); ; reach *= 1.5) {
    const heights = fitChannel(axis, trusted, height, reach);
    const steepest = largest(heights.map((y, node) => Math.abs(heights[nextSample(axis, node)] - y))) / axis.spacing;
    if (!(steepest > STEEPEST_GRADE) || reach / axis.spacing > 60) return heights;
  }
}

/** Gives the plan its heights, widths and banking, and thins it to the spacing that is saved. */
function finish(plan: TrackPoint[], sightings: readonly Sighting[], first: number, closed: boolean): TrackPoint[] {
  const axis = axisAlong(plan, closed);
  for (const channel of CHANNELS) {
    const seen = sightings.filter(({ fix, weight }) => fix[channel] !== undefined && weight > 0);
    if (seen.length === 0 || seen.length < sightings.length / 4) continue;
    const value = (fix: TrackPoint): number => fix[channel] ?? 0;
    const given = seen.map(({ fix }) => value(fix));
    const [least, most] = [smallest(given), largest(given)];
    const values = channel === "y" ? fitHeights(axis, seen) : fitChannel(axis, seen, value, 6);
    values.forEach((fitted, node) => {
      plan[node][channel] = channel === "y" ? fitted : clamp(fitted, least, most);
    });
  }
  return [...plan.slice(first), ...plan.slice(0, first)].filter((_, node) => node % 2 === 0);
}

/** Eases a clean line that was drawn by hand, so that its curvature has no steps. */
export function fitDrawing(line: readonly TrackPoint[], closed: boolean): TrackPoint[] {
  const nodes = toNodes(line, closed);
  const weight = axisAlong(nodes, closed).spacing / INDEPENDENT;
  const sightings = nodes.map((fix, node) => ({ fix, node, right: 0, weight }));
  return finish(fitPlan(nodes, sightings, LEAST_ERROR, closed), sightings, 0, closed);
}

/** Draws one smooth lap or stage through every pass of a trace, starting from a rough one. */
export function fitTrace(
  rough: readonly TrackPoint[],
  beads: readonly Bead[],
  noise: number,
  tolerance: number,
  closed: boolean,
): TrackPoint[] {
  let plan: TrackPoint[] = [...rough];
  let sightings: Sighting[] = [];
  let scatter = 0;
  for (let round = 0; round < 2; round++) {
    const nodes = toNodes(plan, closed);
    sightings = sight(headingsOf(nodes, closed), beads, tolerance);
    scatter = Math.max(noise, 1.5 * median(sightings.map(({ right }) => Math.abs(right))), LEAST_ERROR);
    // A pass through the pit lane or the gravel has next to no say.
    for (const sighting of sightings) sighting.weight /= 1 + square(square(sighting.right / (3 * scatter)));
    plan = fitPlan(nodes, sightings, scatter, closed);
  }
  const start = closed ? sightings.find(({ right }) => Math.abs(right) < 3 * scatter) : undefined;
  return finish(plan, sightings, start?.node ?? 0, closed);
}
