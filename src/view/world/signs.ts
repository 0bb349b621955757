import { indexAt } from "../../track/road-axis.ts";
import type { CentreLine } from "../../track/types.ts";
import { BOARD_DISTANCES, ROW, rowV } from "../shapes/atlas-layout.ts";
import { type Paint, WHITE } from "../shapes/paint.ts";
import type { Point } from "../shapes/shape.ts";
import { BARRIER_HEIGHT, BARRIER_THICKNESS } from "./barriers.ts";
import { besideWall, edgeAt, pointAt, SIDES, wallAt } from "./cross-section.ts";
import { CHARCOAL, STEEL } from "./palette.ts";
import { type Roadway, sampleAhead } from "./roadway.ts";
import type { Trackside } from "./sections.ts";

/** Metres from the road up to the gantry's beam, and the beam's own height. */
export const GANTRY_CLEARANCE = 6.6;
const BEAM = 1.6;
const START_LIGHTS = 5;
/** Metres between two start lights. */
const LIGHT_PITCH = 0.95;
/** A corner tighter than this radius in metres has braking boards, if a straight leads up to it. */
const SLOW_CORNER = 85;

/** Builds things that stand square to the track at one sample. Sizes are [left, right] offsets and [low, high] heights. */
class SignBuilder {
  constructor(
    private readonly line: CentreLine,
    private readonly index: number,
    private readonly parts: Trackside,
  ) {}

  at(offset: number, y: number, ahead: number): Point {
    const [x, , z] = pointAt(this.line, this.index, offset);
    return [x + ahead * this.line.dirX[this.index], y, z + ahead * this.line.dirZ[this.index]];
  }

  slab(paint: Paint, [left, right]: Point, [low, high]: Point, depth: number): void {
    const level = (y: number): Point[] => [
      this.at(left, y, depth / 2),
      this.at(right, y, depth / 2),
      this.at(right, y, -depth / 2),
      this.at(left, y, -depth / 2),
    ];
    this.parts.solids.at(this.index * this.line.spacing).prism(paint, level(low), level(high));
  }

  /** A part of the atlas, facing the oncoming cars if `ahead` is negative and the other way if not. */
  picture(row: number, span: Point, [left, right]: Point, [low, high]: Point, ahead: number): void {
    const [from, to] = ahead < 0 ? span : span.toReversed();
    this.parts.signs.at(this.index * this.line.spacing).sided(-ahead, WHITE, [
      [...this.at(left, low, ahead), from, rowV(row, 1)],
      [...this.at(left, high, ahead), from, rowV(row, 0)],
      [...this.at(right, high, ahead), to, rowV(row, 0)],
      [...this.at(right, low, ahead), to, rowV(row, 1)],
    ]);
  }
}

/** Builds the gantry over the start line, and returns where its lights are. */
export function buildGantry({ line }: Roadway, parts: Trackside): Point[] {
  const builder = new SignBuilder(line, 0, parts);
  const [left, right] = SIDES.map((side) => side * wallAt(line, 0, side));
  const feet = SIDES.map((side) => besideWall(line, 0, side, 0)[1]);
  const low = Math.max(
    ...SIDES.map((side) => pointAt(line, 0, side * edgeAt(line, 0, side))[1] + GANTRY_CLEARANCE),
    ...feet.map((y) => y + 4),
  );
  const beam = [low, low + BEAM];
  builder.slab(CHARCOAL, [left - 0.8, left - 0.05], [feet[0] - 1, low], 1.1);
  builder.slab(CHARCOAL, [right + 0.05, right + 0.8], [feet[1] - 1, low], 1.1);
  builder.slab(CHARCOAL, [left - 0.8, right + 0.8], [low, low + BEAM + 0.12], 1.1);
  const half = Math.min(BEAM * 4, -left, right);
  for (const ahead of [-0.6, 0.6]) {
    builder.picture(ROW.advert, [0, 1], [-half, half], beam, ahead);
    builder.picture(ROW.chequer, [0, (-half - left + 0.7) / BEAM / 8], [left - 0.7, -half], beam, ahead);
    builder.picture(ROW.chequer, [0, (right - half + 0.7) / BEAM / 8], [half, right + 0.7], beam, ahead);
  }
  const panel = (START_LIGHTS * LIGHT_PITCH) / 2 + 0.1;
  builder.slab(0x111216, [-panel, panel], [low - 1.05, low], 0.5);
  return Array.from({ length: START_LIGHTS }, (_, i) =>
    builder.at((i - (START_LIGHTS - 1) / 2) * LIGHT_PITCH, low - 0.53, -0.25),
  );
}

function buildBoard({ line, footprint }: Roadway, parts: Trackside, index: number, side: number, board: number): void {
  const [x, foot, z] = besideWall(line, index, side, 2.8);
  if (!footprint.isClear(x, z, 2)) return;
  const builder = new SignBuilder(line, index, parts);
  const span = (from: number, to: number): number[] =>
    [from, to].map((out) => side * (wallAt(line, index, side) + BARRIER_THICKNESS + out)).sort((a, b) => a - b);
  const face = [foot + BARRIER_HEIGHT + 0.4, foot + BARRIER_HEIGHT + 1.7];
  builder.slab(STEEL, span(0, 0.14), [foot - 0.9, face[0]], 0.1);
  builder.slab(STEEL, span(0, 2.5), face, 0.1);
  builder.picture(ROW.boards, [board / 4, (board + 1) / 4], span(0, 2.5), face, -0.08);
}

/** Counts down the metres to each slow corner at the end of a straight, on the side a driver brakes on. */
export function buildBrakingBoards(roadway: Roadway, parts: Trackside): void {
  const { line, bend } = roadway;
  for (let i = 0; i < line.count; i++) {
    const entering =
      Math.abs(bend[i]) > 1 / SLOW_CORNER && Math.abs(bend[sampleAhead(line, i, -line.spacing)]) <= 1 / SLOW_CORNER;
    if (!entering) continue;
    let straight = 40;
    while (straight < 220 && Math.abs(bend[sampleAhead(line, i, -straight)]) < 1 / 170) straight += 5;
    if (straight < 130) continue;
    BOARD_DISTANCES.forEach((metres, board) => {
      if (metres < straight)
        buildBoard(roadway, parts, indexAt(line, i * line.spacing - metres), -Math.sign(bend[i]), board);
    });
  }
}
