// Circuits to learn on. They are harder than those made for racing: narrow or wide, with hairpins, chicanes and kinks.
import { between, createRandom, type Random } from "../math/random.ts";
import { lerp, square } from "../math/scalar.ts";
import { cos, sin } from "../math/trig.ts";
import { buildTrack } from "../track/build.ts";
import { beside, growPolygon, heights } from "../track/generate.ts";
import { gap } from "../track/geometry/knots.ts";
import { measurePolygon } from "../track/geometry/spline.ts";
import { type Corner, type LayoutPoint, layOut } from "../track/layout.ts";
import { TrackError } from "../track/track-error.ts";
import type { Track, TrackFile } from "../track/types.ts";

type Vertex = { x: number; z: number };
/** The road has its `width` there only if the corner is tight. */
type WideCorner = Corner & { width: number };

/** The share of circuits that have no slow corner. */
const SPEEDWAYS = 0.13;

/** Metres: the shortest side that may get a chicane, a kink or a spur. */
const LONG_SIDE = 260;

/** 1/m of curvature from which a corner may be wider than the rest. */
const TIGHT = 1 / 35;
/** Radians of turn from which a corner may come to a point on its inside. Rays can't see round it until the last moment. */
const HAIRPIN = 1.9;

/** More often near `low`. */
const skewed = (random: Random, low: number, high: number): number => lerp(low, high, square(random()));

/** Corners to put in a side: none, a fast kink, a chicane, or a spur out to a hairpin, on the `outside`. */
function interrupt(random: Random, from: Vertex, to: Vertex, outside: number): Vertex[] {
  const length = gap(from, to);
  const kind = random();
  if (length < LONG_SIDE || kind < 0.3) return [];
  const side = random() < 0.5 ? -1 : 1;
  const along = between(random, 0.35, 0.65);
  if (kind < 0.55) return [beside(from, to, along, side * between(random, 12, 40))];
  if (kind < 0.72) {
    const [half, depth] = [between(random, 35, 65) / length, between(random, 110, 220)];
    return [-half, 0, half].map((shift) => beside(from, to, along + shift, shift === 0 ? outside * depth : 0));
  }
  const step = between(random, 0, 55) / length;
  return [beside(from, to, along, 0), beside(from, to, along + step, side * between(random, 36, 55))];
}

/** Even a fast circuit has some slow corners, to brake for from top speed. */
function drawRadius(random: Random, turn: number, isFast: boolean): number {
  if (Math.abs(turn) < 0.7) return skewed(random, 40, 900);
  return isFast && random() < 0.55 ? between(random, 100, 400) : skewed(random, 10, 140);
}

function drawCorner(random: Random, turn: number, width: number, isFast: boolean): Omit<WideCorner, "x" | "z"> {
  if (Math.abs(turn) < HAIRPIN || random() < 0.4)
    return { radius: drawRadius(random, turn, isFast), width: width * skewed(random, 1, 1.4) };
  const flared = between(random, Math.max(width, 11), 23);
  return { radius: flared / 2 + skewed(random, 1.5, 7), width: flared };
}

function drawRoadCourse(random: Random, width: number): WideCorner[] {
  const isFast = random() < 0.4;
  const size = isFast ? between(random, 1, 1.7) : between(random, 0.5, 1);
  const stretch = skewed(random, 1, 1.8) * (random() < 0.5 ? -1 : 1);
  const rough = growPolygon(random, 1).map(({ x, z }) => ({ x: x * size * stretch, z: z * size }));
  const polygon = rough.flatMap((vertex, i) => [
    vertex,
    ...interrupt(random, vertex, rough[(i + 1) % rough.length], Math.sign(stretch)),
  ]);
  const { turns } = measurePolygon(
    Float64Array.from(polygon, ({ x }) => x),
    Float64Array.from(polygon, ({ z }) => z),
    true,
  );
  return polygon.map((vertex, i) => ({ ...vertex, ...drawCorner(random, turns[i], width, isFast) }));
}

/** Only long bends, in which a car learns to keep its speed where it can't see far. */
function drawSpeedway(random: Random, width: number): WideCorner[] {
  const count = 4 + Math.floor(3 * random());
  const [long, short] = [between(random, 550, 950) * (random() < 0.5 ? -1 : 1), between(random, 350, 550)];
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (i + between(random, 0.3, 0.7))) / count;
    return { x: long * cos(angle), z: short * sin(angle), radius: between(random, 130, 500), width };
  });
}

function drawCircuit(random: Random, name: string): TrackFile {
  const width = skewed(random, 8.2, 18);
  const corners = (random() < SPEEDWAYS ? drawSpeedway : drawRoadCourse)(random, width);
  const layout = layOut(corners, 0.5);
  const widthAt = (point: LayoutPoint): number =>
    Math.abs(point.curvature) > TIGHT
      ? corners.reduce((one, other) => (gap(point, other) < gap(point, one) ? other : one)).width
      : width;
  const y = heights(random, layout, random() < 0.25 ? between(random, 3, 12) : 0);
  const round = (metres: number): number => Math.round(metres * 100) / 100 + 0;
  const points = layout.map((point, i) => ({
    x: round(point.x),
    z: round(point.z),
    y: round(y[i]),
    width: round(widthAt(point) * between(random, 0.92, 1.08)),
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
