import { clamp } from "../../math/scalar.ts";
import { Vector } from "../../math/vector.ts";
import { blur } from "../../track/geometry/series.ts";
import { finishNumbered } from "../shapes/paint.ts";
import type { Shape } from "../shapes/shape.ts";
import { edgeAt, pointAt, SIDES, surfaceNormal, wallAt } from "./cross-section.ts";
import type { Roadway } from "./roadway.ts";
import type { Sections } from "./sections.ts";

/** Roughly where tyres darken the asphalt: wide before and after a corner, and tight at its apex. */
function wornLine({ line, bend }: Roadway): Float64Array {
  const around = blur(line, blur(line, bend, 60), 40);
  const swing = bend.map((here, i) => clamp((here - 1.15 * around[i]) * 420, -1, 1));
  return blur(line, blur(line, swing, 14), 14).map((side, i) => side * Math.max(0, edgeAt(line, i, side) - 2));
}

/**
 * The surface from barrier to barrier. Its shader draws the lines, kerbs and verges, so they can't flicker. A vertex's
 * details are metres beyond the edge, along the track, from the worn line, and from the centre; its red, green and blue
 * are the amounts of kerb, gravel trap and paving, and its finish is its surface.
 */
export function buildRoad(roadway: Roadway, sections: Sections): void {
  const { line } = roadway;
  const worn = wornLine(roadway);
  for (const side of SIDES) {
    const { kerb, trap, paved } = side < 0 ? roadway.left : roadway.right;
    /** A segment takes its surface and its paving from its `first` sample, as a wheel does. */
    const across = (shape: Shape, i: number, distance: number, first: number): number[] => {
      const { x, y, z } = surfaceNormal(line, i, new Vector());
      const beside = paved[first] ? 255 : (Math.round(kerb[i] * 255) << 16) | (Math.round(trap[i] * 255) << 8);
      const amounts = finishNumbered(line.surface[first]) + beside;
      const edge = edgeAt(line, i, side);
      // It runs a little way under the barrier, so that no crack shows.
      return [0, edge, wallAt(line, i, side) + 0.1].map((reach) => {
        const offset = side * reach;
        const point = [...pointAt(line, i, offset), reach - edge, distance, offset - worn[i], offset];
        return shape.vertex(point, [x, y, z], amounts);
      });
    };
    for (const { from, to, start, end } of roadway.segments) {
      const shape = sections.at(start);
      const near = across(shape, from, start, from);
      const far = across(shape, to, end, from);
      for (let strip = 0; strip < 2; strip++) {
        const corners = [near[strip], far[strip], far[strip + 1], near[strip + 1]];
        shape.join(side > 0 ? corners : corners.reverse());
      }
    }
  }
}
