import { SURFACE_LIST } from "../../track/surfaces.ts";
import { ADVERTS, ROW, rowV } from "../shapes/atlas-layout.ts";
import { type Paint, WHITE } from "../shapes/paint.ts";
import { buildCountryEdge, type CountryEdge } from "./country-edges.ts";
import { besideWall, SIDES, wallAt } from "./cross-section.ts";
import { riseBeside } from "./hillside.ts";
import { hash, noise } from "./noise.ts";
import { CONCRETE, isRural, STEEL } from "./palette.ts";
import { endsOf, fromTimingLine, type RoadSegment, type Roadway, sampleAhead } from "./roadway.ts";
import type { Trackside } from "./sections.ts";

/** Metres. */
export const BARRIER_HEIGHT = 1;
export const BARRIER_THICKNESS = 0.4;
const FENCE_HEIGHT = 3.8;
/** Metres of barrier to one width of the atlas. */
const PANEL = 8;
/** Metres between changes of advert. */
const ADVERT_RUN = 48;
const POST_SPACING = 10;
/** The slope across a road from which it is cut into the hill on one side, and railed on the other. */
const HILLSIDE = 0.1;
/** The top and back of a wall that is not of concrete. */
const WALL_PAINTS: Readonly<Record<number, Paint>> = {
  [ROW.guardRail]: STEEL,
  [ROW.stoneWall]: 0xb0aa9c,
  [ROW.bales]: 0xdcba58,
};

/** A row of the atlas on a low wall, or one of a country road's own edges. */
type BarrierKind = number | CountryEdge;

function advertAt(distance: number, side: number): number {
  return ROW.advert + ((Math.floor(distance / ADVERT_RUN) + (side > 0 ? 0 : 3)) % ADVERTS);
}

/** `away` is the curvature, positive on the outside of a bend. */
function circuitBarrier(
  { line, theme, deck }: Roadway,
  { from, start }: RoadSegment,
  side: number,
  away: number,
): number {
  if (away > 1 / 45) return ROW.chevrons;
  if (away > 1 / 100 && isRural(theme) && !deck[from]) return ROW.tyres;
  const isSponsored = hash(Math.floor(start / ADVERT_RUN) >> 1, side) < (isRural(theme) ? 0.2 : 0.45);
  if (isSponsored || fromTimingLine(line, start) < 200) return advertAt(start, side);
  if (theme === "speedway") return ROW.whiteWall;
  return theme === "city" || deck[from] ? ROW.concrete : ROW.guardRail;
}

function countryBarrier(roadway: Roadway, { from, start }: RoadSegment, side: number, away: number): BarrierKind {
  const { line, deck, hillside, palette } = roadway;
  if (fromTimingLine(line, start) < 45) return advertAt(start, side);
  if (deck[from]) return ROW.stoneWall;
  if (palette.isSnowy) return "bank";
  const isLoose = SURFACE_LIST[line.surface[from]].isLoose;
  if (away > 1 / 32) return isLoose ? ROW.bales : ROW.stoneWall;
  const rise = riseBeside(line, hillside, from, side);
  if (rise > HILLSIDE) return "cutting";
  if (!isLoose && (rise < -HILLSIDE || away > 1 / 120)) return ROW.guardRail;
  return noise(start, 900 * side, 130) < 0.5 ? "bank" : "fence";
}

function barrierAt(roadway: Roadway, segment: RoadSegment, side: number): BarrierKind {
  const away = -side * roadway.bend[sampleAhead(roadway.line, segment.from, -6)];
  return (roadway.isCountryRoad ? countryBarrier : circuitBarrier)(roadway, segment, side, away);
}

/** Catch fences stand where there would be a crowd. */
function isFenced({ line, theme, outside, isCountryRoad }: Roadway, distance: number, side: number): boolean {
  if (theme === "city") return true;
  return !isCountryRoad && side === outside && (theme === "speedway" || fromTimingLine(line, distance) < 160);
}

/** Builds segments that share a facing, with a whole number of panels so that no word is cut. */
function buildRun(roadway: Roadway, run: readonly RoadSegment[], side: number, row: number, parts: Trackside): void {
  const { line } = roadway;
  const lengths = run.map(({ from, to }) => {
    const [a, b] = [besideWall(line, from, side, 0), besideWall(line, to, side, 0)];
    return Math.hypot(b[0] - a[0], b[2] - a[2]);
  });
  const total = lengths.reduce((sum, length) => sum + length);
  // Words read from left to right on either side, and chevrons point the way round.
  const reading = row === ROW.chevrons ? 1 : -side;
  const perMetre = (reading * Math.max(1, Math.round(total / PANEL))) / (total || 1);
  let u = 0;
  run.forEach(({ from, to, start }, index) => {
    const next = u + lengths[index] * perMetre;
    const at = (i: number, out: number, lift: number): readonly number[] => besideWall(line, i, side, out, lift);
    parts.signs.at(start).sided(side, WHITE, [
      [...at(from, 0, -0.05), u, rowV(row, 1)],
      [...at(to, 0, -0.05), next, rowV(row, 1)],
      [...at(to, 0, BARRIER_HEIGHT), next, rowV(row, 0)],
      [...at(from, 0, BARRIER_HEIGHT), u, rowV(row, 0)],
    ]);
    const paint = WALL_PAINTS[row] ?? CONCRETE;
    const [near, far] = [at(from, BARRIER_THICKNESS, BARRIER_HEIGHT), at(to, BARRIER_THICKNESS, BARRIER_HEIGHT)];
    parts.solids
      .at(start)
      .sided(side, paint, [at(from, 0, BARRIER_HEIGHT), at(to, 0, BARRIER_HEIGHT), far, near])
      .sided(side, paint, [near, far, at(to, BARRIER_THICKNESS, -0.05), at(from, BARRIER_THICKNESS, -0.05)]);
    // A wall on a country road is seen from its ends.
    const section = (i: number): (readonly number[])[] => [
      at(i, 0, -0.05),
      at(i, 0, BARRIER_HEIGHT),
      at(i, BARRIER_THICKNESS, BARRIER_HEIGHT),
      at(i, BARRIER_THICKNESS, -0.05),
    ];
    if (roadway.isCountryRoad && index === 0) parts.solids.at(start).sided(side, paint, section(from));
    if (roadway.isCountryRoad && index === run.length - 1) parts.solids.at(start).sided(-side, paint, section(to));
    u = next;
  });
}

function buildFence(roadway: Roadway, side: number, parts: Trackside): void {
  const { line } = roadway;
  const middle = BARRIER_THICKNESS / 2;
  let lastPost = -Infinity;
  for (const { from, to, start, end } of roadway.segments) {
    if (!isFenced(roadway, start, side)) continue;
    const corner = (i: number, distance: number, top: boolean): number[] => [
      ...besideWall(line, i, side, middle, top ? FENCE_HEIGHT : BARRIER_HEIGHT),
      distance / 12,
      top ? rowV(ROW.fence, 0.1) : rowV(ROW.fence + 1, 0.9),
    ];
    parts.fences
      .at(start)
      .sided(side, WHITE, [
        corner(from, start, false),
        corner(to, end, false),
        corner(to, end, true),
        corner(from, start, true),
      ]);
    if (start - lastPost < POST_SPACING - 0.5 && isFenced(roadway, end, side)) continue;
    lastPost = start;
    const foot = besideWall(line, from, side, middle, BARRIER_HEIGHT);
    parts.solids.at(start).post(STEEL, foot, 0.13, FENCE_HEIGHT - BARRIER_HEIGHT);
  }
}

/** A striped wall across the road where it stops. */
function buildEnd({ line }: Roadway, index: number, way: number, parts: Trackside): void {
  const corner = (side: number, lift: number, out = 0): number[] => {
    const [x, y, z] = besideWall(line, index, side, BARRIER_THICKNESS, lift);
    return [x + way * out * line.dirX[index], y, z + way * out * line.dirZ[index]];
  };
  const panels = Math.ceil((wallAt(line, index, -1) + wallAt(line, index, 1)) / PANEL);
  parts.signs.at(index * line.spacing).sided(way, WHITE, [
    [...corner(-1, -0.05), 0, rowV(ROW.tyres, 1)],
    [...corner(-1, BARRIER_HEIGHT), 0, rowV(ROW.tyres, 0)],
    [...corner(1, BARRIER_HEIGHT), panels, rowV(ROW.tyres, 0)],
    [...corner(1, -0.05), panels, rowV(ROW.tyres, 1)],
  ]);
  const level = (lift: number): number[][] => {
    const outline = [corner(-1, lift, 0.02), corner(-1, lift, 1), corner(1, lift, 1), corner(1, lift, 0.02)];
    return way > 0 ? outline : outline.reverse();
  };
  parts.solids.at(index * line.spacing).prism(CONCRETE, level(-3), level(BARRIER_HEIGHT));
}

/** A low barrier whose face is where the cars' wall is, with a fence on it in places. */
export function buildBarriers(roadway: Roadway, parts: Trackside): void {
  for (const side of SIDES) {
    const kinds = roadway.segments.map((segment) => barrierAt(roadway, segment, side));
    for (let first = 0, end = 1; end <= kinds.length; end++) {
      const kind = kinds[first];
      if (kinds[end] === kind) continue;
      const run = roadway.segments.slice(first, end);
      if (typeof kind === "number") buildRun(roadway, run, side, kind, parts);
      else buildCountryEdge(roadway, run, side, kind, parts.solids);
      first = end;
    }
    buildFence(roadway, side, parts);
  }
  for (const { index, way } of endsOf(roadway.line)) buildEnd(roadway, index, way, parts);
}
