import { surfacePoint } from "../../track/coordinates.ts";
import { gridSlots } from "../../track/grid.ts";
import { indexAt, valueAt } from "../../track/road-axis.ts";
import { ROAD_SURFACES } from "../../track/surfaces.ts";
import type { CentreLine, Obstacle } from "../../track/types.ts";
import type { Paint } from "../shapes/paint.ts";
import type { Point } from "../shapes/shape.ts";
import { ROAD_LOOKS } from "../surface-looks.ts";
import { CHARCOAL } from "./palette.ts";
import { type Roadway, timingLines } from "./roadway.ts";
import type { Sections } from "./sections.ts";

const ROAD_PAINT = 0xeeeeea;
/** Metres above the true surface, which the drawn road may stray from by a little less. */
const LIFT = 0.025;
/** Metres of track from one crossing to the next, at least. */
const CROSSING_SPACING = 170;
const GRID_BOXES = 24;

/** Paints a rectangle, given in metres along the track and right of its centre, if the road there takes paint. */
function paintRectangle(
  line: CentreLine,
  sections: Sections,
  paint: Paint,
  distance: number,
  offset: number,
  length: number,
  width: number,
): void {
  if (!ROAD_LOOKS[ROAD_SURFACES[line.surface[indexAt(line, distance)]]].isMarked) return;
  const corner = (along: number, across: number): Point => {
    const { x, y, z } = surfacePoint(line, distance + along, offset + across, { x: 0, y: 0, z: 0 });
    return [x, y + LIFT, z];
  };
  sections
    .at(indexAt(line, distance) * line.spacing)
    .face(paint, [corner(0, 0), corner(length, 0), corner(length, width), corner(0, width)]);
}

/** Divides the road between its edge lines into an odd number of strips. */
function strips(line: CentreLine, distance: number, about: number): { left: number; width: number; count: number } {
  const left = 0.5 - valueAt(line, line.left, distance);
  const across = valueAt(line, line.right, distance) - 0.5 - left;
  const count = Math.round(across / about) | 1;
  return { left, width: across / count, count };
}

function paintChequer(line: CentreLine, distance: number, sections: Sections): void {
  const { left, width, count } = strips(line, distance, 0.7);
  for (let row = 0; row < 3; row++) {
    for (let strip = 0; strip < count; strip++) {
      paintRectangle(
        line,
        sections,
        (row + strip) % 2 ? CHARCOAL : ROAD_PAINT,
        distance + row * width,
        left + strip * width,
        width,
        width,
      );
    }
  }
}

/** A bracket round the nose of each car on the grid. */
function paintGrid(line: CentreLine, obstacles: readonly Obstacle[], sections: Sections): void {
  const [nose, half, stroke, arm] = [2.5, 1.25, 0.16, 1.5];
  for (const { distance, offset } of gridSlots(line, obstacles, GRID_BOXES)) {
    paintRectangle(line, sections, ROAD_PAINT, distance + nose, offset - half, 1.5 * stroke, 2 * half);
    for (const left of [offset - half, offset + half - stroke]) {
      paintRectangle(line, sections, ROAD_PAINT, distance + nose - arm, left, arm, stroke);
    }
  }
}

/** A zebra crossing where each straight runs into a corner. */
function paintCrossings({ line, bend, deck }: Roadway, sections: Sections): void {
  for (let distance = line.start + 60; distance < line.finish - 200; distance += 4) {
    const here = indexAt(line, distance);
    if (deck[here] || Math.abs(bend[here]) > 1 / 150 || Math.abs(bend[indexAt(line, distance + 24)]) < 1 / 90) continue;
    const { left, width, count } = strips(line, distance, 0.6);
    for (let strip = 1; strip < count; strip += 2)
      paintRectangle(line, sections, ROAD_PAINT, distance, left + strip * width, 4, width);
    distance += CROSSING_SPACING;
  }
}

export function buildMarkings(roadway: Roadway, obstacles: readonly Obstacle[], sections: Sections): void {
  for (const distance of timingLines(roadway.line)) paintChequer(roadway.line, distance, sections);
  paintGrid(roadway.line, obstacles, sections);
  if (roadway.theme === "city") paintCrossings(roadway, sections);
}
