import { Vector } from "../../math/vector.ts";
import { ROAD_SURFACES, SURFACE_LIST, type SurfaceName } from "../../track/surfaces.ts";
import { groundBeside, KERB, TRAP } from "../../track/verges.ts";
import { WHITE } from "../shapes/paint.ts";
import { Shape } from "../shapes/shape.ts";
import { ROAD_LOOKS } from "../surface-looks.ts";
import { edgeAt, pointAt, SIDES, surfaceNormal, wallAt } from "./cross-section.ts";
import type { RoadSegment, Roadway } from "./roadway.ts";

/** Metres beyond the edge at which its painted line starts. */
const EDGE_LINE = -0.45;

/** A road's surface, or what lies along or beside it. */
export type StripName = SurfaceName | "lines" | "verge";

/** The strips from the centre line out to one barrier at a sample, and the metres at which each ends. */
function stripsAt(roadway: Roadway, side: number, i: number, first: number): [StripName, number][] {
  const { line } = roadway;
  const { kerb, trap, paved } = side < 0 ? roadway.left : roadway.right;
  const road = ROAD_SURFACES[line.surface[first]];
  const beside = groundBeside(SURFACE_LIST[line.surface[first]]).name;
  const ground = paved[first] ? road : beside === "grass" ? "verge" : beside;
  const edge = edgeAt(line, i, side);
  // It runs a little way under the barrier, so that no crack shows.
  const wall = wallAt(line, i, side) + 0.1;
  const kerbEnd = KERB.from + (paved[first] ? 0 : KERB.width * kerb[i]);
  const hasTrap = !paved[first] && trap[i] > TRAP.least;
  const ends: [StripName, number][] = [
    [road, EDGE_LINE],
    [ROAD_LOOKS[road].isMarked ? "lines" : road, KERB.from],
    ["kerb", kerbEnd],
    [road, Math.max(0, kerbEnd)],
    [ground, hasTrap ? TRAP.from + TRAP.taper * (1 - trap[i]) : Infinity],
    ["trap", Infinity],
  ];
  return ends.map(([name, beyond]) => [name, Math.min(wall, edge + beyond)]);
}

/**
 * The surface from barrier to barrier as plain faces, a shape for each thing that it is laid with, for materials that
 * know nothing of roads. A vertex's details are metres right of the centre line, and along it.
 */
export function buildStrips(roadway: Roadway): Map<StripName, Shape> {
  const { line } = roadway;
  const shapes = new Map<StripName, Shape>();
  const normal = new Vector();
  const lay = ({ from, to, start, end }: RoadSegment, side: number): void => {
    const [near, far] = [from, to].map((i) => stripsAt(roadway, side, i, from));
    for (const [strip, [name]] of near.entries()) {
      const [nearIn, farIn] = [near, far].map((strips) => strips[strip - 1]?.[1] ?? 0);
      const [nearOut, farOut] = [near, far].map((strips) => strips[strip][1]);
      if (nearOut - nearIn + farOut - farIn < 1e-3) continue;
      const shape = shapes.get(name) ?? new Shape();
      shapes.set(name, shape);
      const corner = (i: number, distance: number, reach: number): number => {
        const { x, y, z } = surfaceNormal(line, i, normal);
        return shape.vertex([...pointAt(line, i, side * reach), side * reach, distance], [x, y, z], WHITE);
      };
      const corners = [
        corner(from, start, nearIn),
        corner(to, end, farIn),
        corner(to, end, farOut),
        corner(from, start, nearOut),
      ];
      shape.join(side > 0 ? corners : corners.reverse());
    }
  };
  for (const segment of roadway.segments) for (const side of SIDES) lay(segment, side);
  return shapes;
}
