import { smoothStep } from "../../math/scalar.ts";
import { mix, type Paint, shade } from "../shapes/paint.ts";
import { type Point, Shape, type ShapeArrays } from "../shapes/shape.ts";
import { SNOW } from "../surface-looks.ts";
import { choose, hash, noise } from "./noise.ts";
import type { Palette } from "./palette.ts";
import type { Roadway } from "./roadway.ts";
import { CELL, LAND_REACH, type Terrain } from "./terrain.ts";

/** Cells along the side of one mesh. */
const TILE = 20;
const CROPS = [0xd9c05a, 0xe3cf52, 0x8fbf4a, 0xa98a58];
const PARK = 0x6fa84c;

/** 1 in a wood or a city's park, and 0 in the open. */
export function woodland({ woods }: Palette, x: number, z: number): number {
  return smoothStep(0.95 - woods, 1.05 - woods, 0.75 * noise(x, z, 170) + 0.25 * noise(x, z, 47));
}

/** The ground's colour at a point, before slope and facets. */
export function groundPaint({ palette, theme }: Roadway, x: number, z: number): Paint {
  const open = mix(palette.grass[0], palette.grass[1], noise(x, z, 90));
  if (palette.isSnowy) return open;
  if (theme === "city") return woodland(palette, x, z) > 0.9 ? PARK : open;
  return shade(open, 1 - 0.14 * woodland(palette, x, z));
}

/** The crop in the field that a point lies in, if it is in one. */
export function cropAt({ palette }: Roadway, x: number, z: number, fromTrack: number): Paint | undefined {
  if (!palette.hasCrops || fromTrack < 45) return undefined;
  const column = Math.floor(x / (CELL * 7));
  const row = Math.floor(z / (CELL * 5));
  if (hash(column, row) > 0.3 || woodland(palette, (column + 0.5) * CELL * 7, (row + 0.5) * CELL * 5) > 0)
    return undefined;
  return choose(CROPS, hash(row, column));
}

function addCell(shape: Shape, roadway: Roadway, terrain: Terrain, column: number, row: number): void {
  const { heights, distances, columns } = terrain;
  const first = row * columns + column;
  const corners = [first, first + columns, first + columns + 1, first + 1];
  if (corners.some((at) => distances[at] >= LAND_REACH)) return;
  const x = terrain.west + column * CELL;
  const z = terrain.south + row * CELL;
  const southWest = [x, heights[first], z];
  const northEast = [x + CELL, heights[corners[2]], z + CELL];
  const crop = cropAt(roadway, x + CELL / 2, z + CELL / 2, distances[first]);
  const facet = (points: Point[], east: number, north: number, salt: number): void => {
    const rise = Math.hypot(points[1][1] - points[0][1], points[1][1] - points[2][1]);
    const flat = crop ?? groundPaint(roadway, x + east * CELL, z + north * CELL);
    const { rock, snowLine } = roadway.palette;
    // Grass gives way to scree below the snow.
    const aboveSnowLine = points[1][1] - snowLine + 50 * (noise(x, z, 61) - 0.5);
    const bare = Math.max(smoothStep(0.6, 0.9, rise / CELL), smoothStep(-40, -5, aboveSnowLine));
    const paint = aboveSnowLine > 0 && rise < CELL ? SNOW : mix(flat, rock, bare);
    shape.face(shade(paint, 0.96 + 0.08 * hash(column * 2 + salt, row)), points);
  };
  facet([southWest, [x, heights[corners[1]], z + CELL], northEast], 1 / 3, 2 / 3, 0);
  facet([northEast, [x + CELL, heights[corners[3]], z], southWest], 2 / 3, 1 / 3, 1);
}

/** The terrain as square meshes, so that those out of sight cost nothing. */
export function buildLand(roadway: Roadway, terrain: Terrain): ShapeArrays[] {
  const tiles: ShapeArrays[] = [];
  for (let south = 0; south < terrain.rows - 1; south += TILE) {
    for (let west = 0; west < terrain.columns - 1; west += TILE) {
      const shape = new Shape();
      for (let row = south; row < Math.min(south + TILE, terrain.rows - 1); row++) {
        for (let column = west; column < Math.min(west + TILE, terrain.columns - 1); column++) {
          if (terrain.distances[row * terrain.columns + column] < LAND_REACH) {
            addCell(shape, roadway, terrain, column, row);
          }
        }
      }
      if (!shape.isEmpty) tiles.push(shape.arrays());
    }
  }
  return tiles;
}
