// A circuit grows from a rough polygon by pushing bays and headlands out of its sides; then its corners are rounded.

import { InputError } from "../math/errors.ts";
import { between, createRandom, type Random } from "../math/random.ts";
import { clamp, lerp, smoothStep } from "../math/scalar.ts";
import { largest } from "../math/statistics.ts";
import { cos, sin } from "../math/trig.ts";
import { DEGREE } from "../math/units.ts";
import { gap } from "./geometry/knots.ts";
import { series } from "./geometry/series.ts";
import { distancesAlong, measurePolygon } from "./geometry/spline.ts";
import { type LayoutPoint, layOut } from "./layout.ts";
import type { Theme, TrackFile } from "./types.ts";

type Vertex = { x: number; z: number };

interface Style {
  theme: Theme;
  width: number;
  runoff: number;
  /** Multiplies the polygon's size, and each corner's radius. */
  size: number;
  sweep: number;
  /** Metres that the land may rise and fall. */
  relief: number;
}

/** Metres. */
const SHORTEST_SIDE = 125;
const SIDE_CLEARANCE = 85;
const BACK_STRAIGHT = 430;
const LONGEST_LAP = 4500;
/** Metres of straight behind the start line, and at least ahead of it. */
const GRID_STRAIGHT = 270;
const RUN_TO_FIRST_CORNER = 90;
const SHARPEST_TURN = 155 * DEGREE;
const SLIGHTEST_TURN = 18 * DEGREE;

function chooseStyle(random: Random): Style {
  if (random() < 0.2) return { theme: "city", width: 11, runoff: 1, size: 0.85, sweep: 0.6, relief: 4 };
  return {
    theme: random() < 0.2 ? "speedway" : "countryside",
    width: Math.round(between(random, 12, 15)),
    runoff: Math.round(between(random, 5, 8)),
    size: between(random, 0.9, 1.15),
    sweep: between(random, 0.9, 1.3),
    relief: random() < 0.3 ? between(random, 10, 18) : between(random, 2, 8),
  };
}

function measure(polygon: readonly Vertex[]): ReturnType<typeof measurePolygon> {
  return measurePolygon(
    series(polygon.length, (i) => polygon[i].x),
    series(polygon.length, (i) => polygon[i].z),
    true,
  );
}

/** The point `along` of the way from a to b, and `right` metres to the side. */
export function beside(a: Vertex, b: Vertex, along: number, right: number): Vertex {
  const across = right / gap(a, b);
  return { x: lerp(a.x, b.x, along) + across * (b.z - a.z), z: lerp(a.z, b.z, along) - across * (b.x - a.x) };
}

function sidesAreClear(a: Vertex, b: Vertex, c: Vertex, d: Vertex): boolean {
  const side = (p: Vertex, from: Vertex, to: Vertex): boolean =>
    (to.x - from.x) * (p.z - from.z) > (to.z - from.z) * (p.x - from.x);
  const isFar = (p: Vertex, from: Vertex, to: Vertex): boolean => {
    const ahead = ((p.x - from.x) * (to.x - from.x) + (p.z - from.z) * (to.z - from.z)) / gap(from, to);
    return gap(p, beside(from, to, clamp(ahead / gap(from, to), 0, 1), 0)) > SIDE_CLEARANCE;
  };
  const cross = side(a, c, d) !== side(b, c, d) && side(c, a, b) !== side(d, a, b);
  return !cross && isFar(a, c, d) && isFar(b, c, d) && isFar(c, a, b) && isFar(d, a, b);
}

function isSound(polygon: readonly Vertex[]): boolean {
  const { chords, turns } = measure(polygon);
  if (chords.some((chord) => chord < SHORTEST_SIDE)) return false;
  if (!chords.slice(0, -1).some((chord) => chord > BACK_STRAIGHT)) return false;
  if (turns.some((turn) => Math.abs(turn) > SHARPEST_TURN || Math.abs(turn) < SLIGHTEST_TURN)) return false;
  const count = polygon.length;
  for (let i = 0; i < count; i++) {
    for (let j = i + 2; j < Math.min(count, count + i - 1); j++) {
      if (!sidesAreClear(polygon[i], polygon[i + 1], polygon[j], polygon[(j + 1) % count])) return false;
    }
  }
  return true;
}

/** New corners for one side: a kink or hairpin, a bay, or esses. */
function feature(random: Random, a: Vertex, b: Vertex): Vertex[] {
  const depth = gap(a, b) * (random() < 0.65 ? -1 : 0.8);
  const at = (along: number, right: number): Vertex =>
    beside(a, b, along + between(random, -0.1, 0.1), right * depth * between(random, 0.6, 1.4));
  const kind = random();
  if (kind < 0.4) return [at(between(random, 0.2, 0.8), between(random, 0.2, 0.7))];
  const bay = between(random, 0.3, 0.9);
  if (kind < 0.85) return [at(0.35, bay), at(0.65, bay)];
  return [at(0.25, 0.13), at(0.5, -0.1), at(0.75, 0.13)];
}

/** Anticlockwise, with the start straight along the side from the last vertex to the first. */
export function growPolygon(random: Random, size: number): Vertex[] {
  const at = (x: number, z: number, spread: number): Vertex => ({
    x: size * (x + between(random, -spread, spread)),
    z: z === 0 ? 0 : size * (z + between(random, -spread, spread)),
  });
  let polygon = [at(360, 0, 70), at(380, 440, 240), at(-380, 440, 240), at(-360, 0, 70)];
  const corners = between(random, 10, 15);
  for (let attempt = 0; attempt < 150 && polygon.length < corners; attempt++) {
    const [one, other] = [random(), random()].map((draw) => Math.floor(draw * (polygon.length - 1)));
    const side = gap(polygon[one], polygon[one + 1]) > gap(polygon[other], polygon[other + 1]) ? one : other;
    const grown = polygon.toSpliced(side + 1, 0, ...feature(random, polygon[side], polygon[side + 1]));
    if (isSound(grown)) polygon = grown;
  }
  return polygon;
}

/** The circuit's points, unless this try is too long, or lacks a grid straight or a corner worth braking for. */
function tryLayout(random: Random, style: Style): LayoutPoint[] | undefined {
  const polygon = growPolygon(random, style.size);
  if (polygon.length < 9 || !isSound(polygon)) return undefined;
  const { turns } = measure(polygon);
  const corners = polygon.map((vertex, i) => {
    const sharpness = Math.abs(turns[i]) / SHARPEST_TURN;
    const radius = style.sweep * lerp(190, 28, Math.sqrt(sharpness)) * between(random, 0.5, 1.5);
    return { ...vertex, radius: Math.max(22, radius) };
  });
  const [middle, entry] = layOut(corners, 0.5);
  const straight = 2 * gap(middle, entry);
  if (straight < GRID_STRAIGHT + RUN_TO_FIRST_CORNER) return undefined;
  const isClockwise = random() < 0.6;
  const behind = Math.max(0.55, GRID_STRAIGHT / straight);
  const points = layOut(corners, behind);
  const lap = points.reduce((sum, point, i) => sum + gap(point, points[(i + 1) % points.length]), 0);
  const tightest = 1 / largest(series(points.length, (i) => Math.abs(points[i].curvature)));
  if (lap > LONGEST_LAP || tightest < 20 || tightest > 45) return undefined;
  return isClockwise ? points.map((point) => ({ ...point, z: -point.z })) : points;
}

/** Rolling land, level along the start straight. */
export function heights(random: Random, points: LayoutPoint[], relief: number): Float64Array {
  const distances = distancesAlong(
    points.map((point) => point.x),
    points.map((point) => point.z),
    true,
  );
  const phase = between(random, 0, 2 * Math.PI);
  const [first, last] = [distances[1], distances[points.length - 1]];
  return series(points.length, (i) => {
    const t = clamp((distances[i] - first) / (last - first), 0, 1);
    const envelope = smoothStep(0, 0.3, Math.min(t, 1 - t));
    return relief * envelope * (0.5 - 0.3 * cos(2 * Math.PI * t) + 0.45 * sin(4 * Math.PI * t + phase));
  });
}

export function requireSeed(seed: number): number {
  if (Number.isSafeInteger(seed)) return seed;
  throw new InputError(`A seed must be a whole number, not ${seed}`);
}

export function toCentimetre(metres: number): number {
  // Adding 0 turns -0, which JSON cannot write, into 0.
  return Math.round(metres * 100) / 100 + 0;
}

/** A raceable circuit. The same seed always gives the same one. */
export function generateTrack(seed: number): TrackFile {
  const random = createRandom(requireSeed(seed));
  const style = chooseStyle(random);
  let layout: LayoutPoint[] | undefined;
  while (!layout) layout = tryLayout(random, style);
  const [start] = layout;
  const y = heights(random, layout, style.relief);
  const points = layout.map(({ x, z }, i) => ({
    x: toCentimetre(x - start.x),
    z: toCentimetre(z - start.z),
    y: toCentimetre(y[i]),
  }));
  return { version: 1, name: `Circuit ${seed}`, width: style.width, runoff: style.runoff, theme: style.theme, points };
}
