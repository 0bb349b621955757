import { gapAlong } from "../../track/road-axis.ts";
import { ADVERTS, ROW, rowV } from "../shapes/atlas-layout.ts";
import { WHITE } from "../shapes/paint.ts";
import { besideWall, SIDES } from "./cross-section.ts";
import { hash } from "./noise.ts";
import { CONCRETE, STEEL } from "./palette.ts";
import { type RoadSegment, type Roadway, sampleAhead } from "./roadway.ts";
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

/** The row of the atlas that faces a segment of barrier. */
function facingOf(roadway: Roadway, { from, start }: RoadSegment, side: number): number {
  const { line, theme } = roadway;
  const away = -side * roadway.bend[sampleAhead(line, from, -6)];
  if (away > 1 / 45) return ROW.chevrons;
  if (away > 1 / 100 && theme === "countryside" && !roadway.deck[from]) return ROW.tyres;
  const run = Math.floor(start / ADVERT_RUN);
  const nearStart = Math.abs(gapAlong(line, 0, start)) < 200;
  if (nearStart || hash(run >> 1, side) < (theme === "countryside" ? 0.2 : 0.45)) {
    return ROW.advert + ((run + (side > 0 ? 0 : 3)) % ADVERTS);
  }
  if (theme === "speedway") return ROW.whiteWall;
  return theme === "city" || roadway.deck[from] ? ROW.concrete : ROW.guardRail;
}

/** Catch fences stand where there would be a crowd. */
function isFenced({ line, theme, outside }: Roadway, distance: number, side: number): boolean {
  if (theme === "city") return true;
  return side === outside && (theme === "speedway" || Math.abs(gapAlong(line, 0, distance)) < 160);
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
    const paint = row === ROW.guardRail ? STEEL : CONCRETE;
    const [near, far] = [at(from, BARRIER_THICKNESS, BARRIER_HEIGHT), at(to, BARRIER_THICKNESS, BARRIER_HEIGHT)];
    parts.solids
      .at(start)
      .sided(side, paint, [at(from, 0, BARRIER_HEIGHT), at(to, 0, BARRIER_HEIGHT), far, near])
      .sided(side, paint, [near, far, at(to, BARRIER_THICKNESS, -0.05), at(from, BARRIER_THICKNESS, -0.05)]);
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

/** A low barrier whose face is where the cars' wall is, with a fence on it in places. */
export function buildBarriers(roadway: Roadway, parts: Trackside): void {
  for (const side of SIDES) {
    const rows = roadway.segments.map((segment) => facingOf(roadway, segment, side));
    for (let first = 0, end = 1; end <= rows.length; end++) {
      if (rows[end] === rows[first]) continue;
      buildRun(roadway, roadway.segments.slice(first, end), side, rows[first], parts);
      first = end;
    }
    buildFence(roadway, side, parts);
  }
}
