import { lerp } from "../../math/scalar.ts";
import { mix, type Paint, shade } from "../shapes/paint.ts";
import type { Point, Shape } from "../shapes/shape.ts";
import { SNOW } from "../surface-looks.ts";
import { besideWall } from "./cross-section.ts";
import { groundPaint } from "./land.ts";
import { hash, noise } from "./noise.ts";
import { TIMBER } from "./palette.ts";
import type { RoadSegment, Roadway } from "./roadway.ts";
import type { Sections } from "./sections.ts";

/** What keeps cars on a country road where it has no wall: a bank of earth or snow, a rock face, or a timber fence. */
export type CountryEdge = "bank" | "cutting" | "fence";

/** Across a ridge, as metres out and up: the top of its face, its crest, and the foot of its back. */
const RIDGES = {
  bank: [
    [0.45, 0.75],
    [1.5, 1.25],
    [3.6, -1.2],
  ],
  cutting: [
    [0.6, 1.9],
    [2.2, 3.3],
    [8, -0.5],
  ],
} as const;
const EARTH = 0x8a6c48;
/** Metres between the facets of a ridge, between fence posts, and up to each rail. */
const FACET = 3.5;
const POST_SPACING = 3.5;
const RAILS = [0.5, 0.95];

/** The samples along a run at which it may bend, about `pitch` metres apart. */
function stationsOf({ line }: Roadway, run: readonly RoadSegment[], pitch: number): number[] {
  const [first, last] = [run[0].from, run[run.length - 1].to];
  const spans = Math.min(last - first, Math.ceil(((last - first) * line.spacing) / pitch));
  return Array.from({ length: spans + 1 }, (_, k) => Math.round(lerp(first, last, k / spans)));
}

function buildRidge(
  roadway: Roadway,
  stations: number[],
  side: number,
  kind: keyof typeof RIDGES,
  sections: Sections,
): void {
  const { line, footprint, palette } = roadway;
  const profiles = stations.map((i, k): Point[] => {
    const isEnd = k === 0 || k === stations.length - 1;
    const swell = isEnd ? 0.3 : 0.7 + 0.6 * noise(i * line.spacing, 50 * side, 23);
    // It is squeezed where the road comes back past it.
    const [x, , z] = besideWall(line, i, side, RIDGES[kind][2][0]);
    const room = Math.max(0.12, footprint.clearance(x, z, RIDGES[kind][2][0]) / RIDGES[kind][2][0]);
    const ridge = RIDGES[kind].map(([out, up], n) =>
      besideWall(
        line,
        i,
        side,
        room * out * (0.6 + 0.4 * hash(i, n)),
        up > 0 ? up * swell * (0.85 + 0.3 * hash(n, i)) : up,
      ),
    );
    return [besideWall(line, i, side, 0.03, -0.05), ...ridge];
  });
  for (let k = 1; k < stations.length; k++) {
    const [near, far, i] = [profiles[k - 1], profiles[k], stations[k]];
    const turf = groundPaint(roadway, near[2][0], near[2][2]);
    const face = kind === "cutting" ? palette.rock : mix(EARTH, turf, noise(i * line.spacing, side, 17));
    const paints: Paint[] = palette.isSnowy ? [SNOW, turf, turf] : [face, kind === "cutting" ? face : turf, turf];
    const rough = kind === "cutting" && !palette.isSnowy ? 0.26 : 0.1;
    paints.forEach((paint, n) => {
      sections
        .at(i * line.spacing)
        .sided(side, shade(paint, 1 + rough * (hash(i, n) - 0.7)), [near[n], far[n], far[n + 1]])
        .sided(side, shade(paint, 1 + rough * (hash(n, i) - 0.7)), [near[n], far[n + 1], near[n + 1]]);
    });
  }
}

function buildRails(shape: Shape, [x1, y1, z1]: Point, [x2, y2, z2]: Point, paint: Paint): void {
  for (const top of RAILS) {
    shape.twoSided(paint, [
      [x1, y1 + top - 0.16, z1],
      [x2, y2 + top - 0.16, z2],
      [x2, y2 + top, z2],
      [x1, y1 + top, z1],
    ]);
  }
}

function buildTimberFence({ line }: Roadway, stations: number[], side: number, sections: Sections): void {
  stations.forEach((i, k) => {
    const shape = sections.at(i * line.spacing);
    shape.post(shade(TIMBER, 0.75), besideWall(line, i, side, 0.16, -0.3), 0.16, 1.42);
    if (k === 0) return;
    const [near, far] = [stations[k - 1], i].map((at) => besideWall(line, at, side, 0.04));
    buildRails(shape, near, far, shade(TIMBER, 1 + 0.2 * hash(i, side)));
  });
}

/** Builds an edge along some segments in a row, with its face where the cars' wall is. */
export function buildCountryEdge(
  roadway: Roadway,
  run: readonly RoadSegment[],
  side: number,
  kind: CountryEdge,
  sections: Sections,
): void {
  if (kind === "fence") buildTimberFence(roadway, stationsOf(roadway, run, POST_SPACING), side, sections);
  else buildRidge(roadway, stationsOf(roadway, run, FACET), side, kind, sections);
}
