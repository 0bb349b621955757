// Circuits to learn on. They are harder than those made for racing: narrow or wide, with hairpins, chicanes and kinks.
import { between, createRandom, type Random } from "../math/random.ts";
import { lerp, square } from "../math/scalar.ts";
import { buildTrack } from "../track/build.ts";
import { beside, growPolygon, heights } from "../track/generate.ts";
import { gap } from "../track/geometry/knots.ts";
import { measurePolygon } from "../track/geometry/spline.ts";
import { layOut } from "../track/layout.ts";
import { TrackError } from "../track/track-error.ts";
import type { Track, TrackFile } from "../track/types.ts";

type Vertex = { x: number; z: number };

/** Metres: the shortest side that may get a chicane or a kink. */
const LONG_SIDE = 260;

/** 1/m of curvature from which a corner may be wider than the rest. */
const TIGHT = 1 / 35;

/** More often near `low`. */
const skewed = (random: Random, low: number, high: number): number => lerp(low, high, square(random()));

/** Corners to put in a side: none, a chicane, or a fast kink. */
function interrupt(random: Random, from: Vertex, to: Vertex): Vertex[] {
  const length = gap(from, to);
  const kind = random();
  if (length < LONG_SIDE || kind < 0.35) return [];
  const side = random() < 0.5 ? -1 : 1;
  const along = between(random, 0.35, 0.65);
  if (kind < 0.6) return [beside(from, to, along, side * between(random, 12, 40))];
  const step = between(random, 0, 55) / length;
  return [beside(from, to, along, 0), beside(from, to, along + step, side * between(random, 36, 55))];
}

/** Even a fast circuit has some slow corners, to brake for from top speed. */
function drawRadius(random: Random, turn: number, isFast: boolean): number {
  if (Math.abs(turn) < 0.7) return skewed(random, 40, 900);
  return isFast && random() < 0.55 ? between(random, 100, 400) : skewed(random, 10, 140);
}

function drawCircuit(random: Random, name: string): TrackFile {
  const isFast = random() < 0.4;
  const size = isFast ? between(random, 1, 1.7) : between(random, 0.5, 1);
  const stretch = skewed(random, 1, 1.8) * (random() < 0.5 ? -1 : 1);
  const rough = growPolygon(random, 1).map(({ x, z }) => ({ x: x * size * stretch, z: z * size }));
  const polygon = rough.flatMap((vertex, i) => [vertex, ...interrupt(random, vertex, rough[(i + 1) % rough.length])]);
  const { turns } = measurePolygon(
    Float64Array.from(polygon, ({ x }) => x),
    Float64Array.from(polygon, ({ z }) => z),
    true,
  );
  const corners = polygon.map((vertex, i) => ({ ...vertex, radius: drawRadius(random, turns[i], isFast) }));
  const layout = layOut(corners, 0.5);
  const width = skewed(random, 8.2, 18);
  const flare = skewed(random, 1, 1.5);
  const y = heights(random, layout, random() < 0.25 ? between(random, 3, 12) : 0);
  const round = (metres: number): number => Math.round(metres * 100) / 100 + 0;
  const points = layout.map(({ x, z, curvature }, i) => ({
    x: round(x),
    z: round(z),
    y: round(y[i]),
    width: round(width * between(random, 0.92, 1.08) * (Math.abs(curvature) > TIGHT ? flare : 1)),
  }));
  return { version: 1, name, runoff: random() < 0.2 ? 1 : 5, points };
}

/** The same seed always gives the same circuit. */
export function practiceTrack(seed: number): Track {
  const random = createRandom(seed, 1);
  for (;;) {
    try {
      return buildTrack(drawCircuit(random, `Practice ${seed}`));
    } catch (error) {
      if (!(error instanceof TrackError)) throw error;
    }
  }
}
