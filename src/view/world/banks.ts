import { SURFACE_LIST, SURFACES } from "../../track/surfaces.ts";
import { groundBeside } from "../../track/verges.ts";
import { mix, type Paint, shade } from "../shapes/paint.ts";
import type { Point, Shape } from "../shapes/shape.ts";
import { SNOW } from "../surface-looks.ts";
import { BARRIER_THICKNESS } from "./barriers.ts";
import { besideWall, pointAt, SIDES, wallAt } from "./cross-section.ts";
import { groundPaint } from "./land.ts";
import { hash } from "./noise.ts";
import { CONCRETE } from "./palette.ts";
import { endsOf, type RoadSegment, type Roadway } from "./roadway.ts";
import type { Sections } from "./sections.ts";
import type { Terrain } from "./terrain.ts";

/** Metres of level ground behind a barrier, and the fall per metre of the bank beyond it. */
const SHOULDER = 2;
const PAVEMENT = 4;
const FALL = 0.55;
const WIDEST_BANK = 26;
/** Metres from a bridge's road to its underside. */
const DECK_DEPTH = 0.9;
const PIER_SPACING = 14;
const FASCIA = 0xd8453a;

/** A bank across: the barrier's foot, the shoulder's edge, the bank's toe, and the foot of any wall below that. */
type Profile = readonly [Point, Point, Point, Point];

function profileAt({ line, footprint, theme }: Roadway, terrain: Terrain, index: number, side: number): Profile {
  const shoulder = theme === "city" ? PAVEMENT : SHOULDER;
  const at = (out: number): Point =>
    besideWall(line, index, side, BARRIER_THICKNESS + out, -0.05 - FALL * Math.max(0, out - shoulder));
  let out = 0;
  while (out < WIDEST_BANK) {
    const [x, y, z] = at(out + 1);
    // It stops halfway to any other part of the track, and a wall holds it up from there.
    if (!footprint.isClear(x, z, 0.8 * (out + 1))) break;
    out++;
    if (out > shoulder && y < terrain.heightAt(x, z) - 0.3) break;
  }
  const toe = at(out);
  const ground = terrain.heightAt(toe[0], toe[2]);
  const foot = [toe[0], toe[1] < ground - 0.25 ? toe[1] : ground - 2, toe[2]];
  return [at(0), at(Math.min(out, shoulder)), toe, foot];
}

function buildBank(roadway: Roadway, shape: Shape, near: Profile, far: Profile, side: number, index: number): void {
  const { line, segments, palette } = roadway;
  const verge = groundBeside(SURFACE_LIST[line.surface[segments[index].from]]) === SURFACES.snow ? SNOW : palette.verge;
  const [x, , z] = near[1];
  const ground = shade(groundPaint(roadway, x, z), 0.98 + 0.04 * hash(index, side));
  const shoulder = roadway.theme === "city" ? shade(CONCRETE, 0.97 + 0.04 * (index % 2)) : mix(ground, verge, 0.5);
  const paints: Paint[] = [shoulder, ground, shade(CONCRETE, 0.84 + 0.12 * hash(side, index))];
  paints.forEach((paint, i) => {
    shape.sided(side, paint, [near[i], far[i], far[i + 1]]).sided(side, paint, [near[i], far[i + 1], near[i + 1]]);
  });
}

function buildDeck({ line }: Roadway, shape: Shape, { from, to }: RoadSegment): void {
  const corner = (i: number, side: number, lift: number): Point => besideWall(line, i, side, BARRIER_THICKNESS, lift);
  const under = (i: number, side: number): Point => corner(i, side, -DECK_DEPTH);
  for (const side of SIDES) {
    const fascia = [corner(from, side, -0.05), corner(to, side, -0.05), under(to, side), under(from, side)];
    shape.sided(side, FASCIA, fascia);
  }
  shape.face(CONCRETE, [under(from, -1), under(from, 1), under(to, 1), under(to, -1)]);
}

/** Piers stand under a deck wherever they are clear of the road below. */
function buildPiers({ line, footprint }: Roadway, terrain: Terrain, shape: Shape, index: number): boolean {
  let built = false;
  for (const side of SIDES) {
    const [x, y, z] = pointAt(line, index, side * wallAt(line, index, side) * 0.7, -DECK_DEPTH / 2);
    if (!footprint.isClear(x, z, 1.6, line.y[index] - 2.5)) continue;
    const base = terrain.heightAt(x, z) - 2;
    if (base < y) shape.post(CONCRETE, [x, base, z], 1.5, y - base);
    built = true;
  }
  return built;
}

/** Closes the end of the banks where a deck begins, or the road stops. */
function buildAbutment(shape: Shape, left: Profile, right: Profile): void {
  const depth = Math.min(left[3][1], right[3][1]) - 4;
  const outline = [left[2], left[1], left[0], right[0], right[1], right[2]];
  for (let i = 1; i < outline.length; i++) {
    const [a, b] = [outline[i - 1], outline[i]];
    shape.twoSided(shade(CONCRETE, 0.9), [a, b, [b[0], depth, b[2]], [a[0], depth, a[2]]]);
  }
}

/** Joins the road to the land: by banks where there is room, walls where there isn't, and piers under a bridge. */
export function buildBanks(roadway: Roadway, terrain: Terrain, sections: Sections): void {
  const { line, segments, deck } = roadway;
  const profilesAt = (sample: number) => SIDES.map((side) => profileAt(roadway, terrain, sample, side));
  const profiles = segments.map(({ from }) => profilesAt(from));
  for (const { index } of endsOf(line)) {
    const [left, right] = profilesAt(index);
    buildAbutment(sections.at(index * line.spacing), left, right);
  }
  let lastPier = -Infinity;
  segments.forEach((segment, index) => {
    const shape = sections.at(segment.start);
    const near = profiles[index];
    const far = profiles[index + 1] ?? profilesAt(segment.to);
    if (deck[segment.from] !== deck[segment.to]) buildAbutment(shape, far[0], far[1]);
    if (!deck[segment.from]) {
      for (const side of SIDES) buildBank(roadway, shape, near[(side + 1) / 2], far[(side + 1) / 2], side, index);
      lastPier = segment.end - PIER_SPACING / 2;
      return;
    }
    buildDeck(roadway, shape, segment);
    if (segment.start - lastPier >= PIER_SPACING && buildPiers(roadway, terrain, shape, segment.from))
      lastPier = segment.start;
  });
}
