import { lerp } from "../../math/scalar.ts";
import { SECTORS } from "../../race/frame.ts";
import { stoppingPlace } from "../../track/grid.ts";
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
/** A country road has chevrons round the outside of a corner tighter than this radius, so many metres apart. */
const CHEVRONS = { radius: 55, pitch: 9 } as const;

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

/** Builds a gantry with a row of the atlas on its beam, and returns the height of the beam's underside. */
function buildGantry(line: CentreLine, index: number, row: number, parts: Trackside): number {
  const builder = new SignBuilder(line, index, parts);
  const [left, right] = SIDES.map((side) => side * wallAt(line, index, side));
  const feet = SIDES.map((side) => besideWall(line, index, side, 0)[1]);
  const low = Math.max(
    ...SIDES.map((side) => pointAt(line, index, side * edgeAt(line, index, side))[1] + GANTRY_CLEARANCE),
    ...feet.map((y) => y + 4),
  );
  const beam = [low, low + BEAM];
  builder.slab(CHARCOAL, [left - 0.8, left - 0.05], [feet[0] - 1, low], 1.1);
  builder.slab(CHARCOAL, [right + 0.05, right + 0.8], [feet[1] - 1, low], 1.1);
  builder.slab(CHARCOAL, [left - 0.8, right + 0.8], [low, low + BEAM + 0.12], 1.1);
  const half = Math.min(BEAM * 4, -left, right);
  for (const ahead of [-0.6, 0.6]) {
    builder.picture(row, [0, 1], [-half, half], beam, ahead);
    builder.picture(ROW.chequer, [0, (-half - left + 0.7) / BEAM / 8], [left - 0.7, -half], beam, ahead);
    builder.picture(ROW.chequer, [0, (right - half + 0.7) / BEAM / 8], [half, right + 0.7], beam, ahead);
  }
  return low;
}

/** Builds the gantries over the start and the finish, and returns where the start lights are. */
export function buildGantries({ line }: Roadway, parts: Trackside): Point[] {
  const start = sampleAhead(line, 0, line.start);
  const low = buildGantry(line, start, line.closed ? ROW.advert : ROW.start, parts);
  if (!line.closed) buildGantry(line, sampleAhead(line, 0, line.finish), ROW.finish, parts);
  const builder = new SignBuilder(line, start, parts);
  const panel = (START_LIGHTS * LIGHT_PITCH) / 2 + 0.1;
  builder.slab(0x111216, [-panel, panel], [low - 1.05, low], 0.5);
  return Array.from({ length: START_LIGHTS }, (_, i) =>
    builder.at((i - (START_LIGHTS - 1) / 2) * LIGHT_PITCH, low - 0.53, -0.25),
  );
}

/** One of the four pictures in a row of the atlas, and its size in metres. */
interface Board {
  readonly row: number;
  readonly place: number;
  readonly width: number;
  readonly height: number;
  readonly isMirrored?: boolean;
}

const boardOf = (row: number, place: number): Board => ({ row, place, width: 2.5, height: 1.3 });

function buildBoard({ line, footprint }: Roadway, parts: Trackside, index: number, side: number, board: Board): void {
  const { row, place, width, height, isMirrored } = board;
  const [x, foot, z] = besideWall(line, index, side, 2.8);
  if (!footprint.isClear(x, z, 2)) return;
  const builder = new SignBuilder(line, index, parts);
  const span = (from: number, to: number): number[] =>
    [from, to].map((out) => side * (wallAt(line, index, side) + BARRIER_THICKNESS + out)).sort((a, b) => a - b);
  const face = [foot + BARRIER_HEIGHT + 0.4, foot + BARRIER_HEIGHT + 0.4 + height];
  builder.slab(STEEL, span(0, 0.14), [foot - 0.9, face[0]], 0.1);
  builder.slab(STEEL, span(0, width), face, 0.1);
  const across = [(place + 0.02) / 4, (place + 0.98) / 4];
  builder.picture(row, isMirrored ? across.reverse() : across, span(0, width), face, -0.08);
}

/** Counts down the metres to each slow corner at the end of a straight, on the side a driver brakes on. */
function buildBrakingBoards(roadway: Roadway, parts: Trackside): void {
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
        buildBoard(
          roadway,
          parts,
          indexAt(line, i * line.spacing - metres),
          -Math.sign(bend[i]),
          boardOf(ROW.boards, board),
        );
    });
  }
}

function buildChevrons(roadway: Roadway, parts: Trackside): void {
  const { line, bend } = roadway;
  for (let i = 0; i < line.count; i += Math.ceil(CHEVRONS.pitch / line.spacing)) {
    if (Math.abs(bend[i]) < 1 / CHEVRONS.radius) continue;
    const chevron = { row: ROW.stageBoards, place: 3, width: 1, height: 1, isMirrored: bend[i] < 0 };
    buildBoard(roadway, parts, i, -Math.sign(bend[i]), chevron);
  }
}

/** Marks each split, and then the place to stop. */
function buildStageBoards(roadway: Roadway, parts: Trackside): void {
  const { line } = roadway;
  for (let place = 0; place < SECTORS; place++) {
    const split = lerp(line.start, line.finish, (place + 1) / SECTORS);
    const index = indexAt(line, place + 1 < SECTORS ? split : stoppingPlace(line));
    for (const side of SIDES) buildBoard(roadway, parts, index, side, boardOf(ROW.stageBoards, place));
  }
}

export function buildBoards(roadway: Roadway, parts: Trackside): void {
  if (roadway.isCountryRoad) buildChevrons(roadway, parts);
  else buildBrakingBoards(roadway, parts);
  if (!roadway.line.closed) buildStageBoards(roadway, parts);
}
