import { clamp, smoothStep, square } from "../../math/scalar.ts";
import { extentOf } from "../../track/geometry/series.ts";
import type { Point } from "../shapes/shape.ts";
import { besideWall, pointAt, SIDES, wallAt } from "./cross-section.ts";
import { noise } from "./noise.ts";
import type { Roadway } from "./roadway.ts";

/** Metres: the side of a cell of the height field. */
export const CELL = 16;
/** Metres from the track to which there is land. */
export const LAND_REACH = 720;
/** Metres by which the land stays under the road. */
const HEADROOM = 0.22;
/** Metres beyond the barriers over which it is held down too. */
const MARGIN = 1.5;

/** The land: a height field that follows the road's levels, rises to hills far from it, and is nowhere above it. */
export class Terrain {
  /** The position of the grid's first vertex. */
  readonly west: number;
  readonly south: number;
  /** Counted in vertices. */
  readonly columns: number;
  readonly rows: number;
  readonly heights: Float32Array;
  /** Roughly how far each vertex is from the centre line, or `LAND_REACH` if it is farther. */
  readonly distances: Float32Array;

  constructor(roadway: Roadway) {
    const { x, y, z } = roadway.line;
    const border = LAND_REACH + 2 * CELL;
    const [[west, east], [lowest, highest], [south, north]] = [x, y, z].map(extentOf);
    this.west = Math.floor((west - border) / CELL) * CELL;
    this.south = Math.floor((south - border) / CELL) * CELL;
    this.columns = Math.ceil((east + border - this.west) / CELL) + 1;
    this.rows = Math.ceil((north + border - this.south) / CELL) + 1;
    this.heights = new Float32Array(this.columns * this.rows);
    this.distances = new Float32Array(this.columns * this.rows).fill(LAND_REACH);
    this.followRoad(roadway);
    // A track that climbs is set in higher hills.
    this.raiseHills(roadway.palette.hills * (1 + Math.min(0.6, (highest - lowest) / 100)));
    this.digUnderRoad(roadway);
  }

  heightAt(x: number, z: number): number {
    const u = clamp((x - this.west) / CELL, 0, this.columns - 1.001);
    const v = clamp((z - this.south) / CELL, 0, this.rows - 1.001);
    const across = u - Math.floor(u);
    const up = v - Math.floor(v);
    const first = Math.floor(v) * this.columns + Math.floor(u);
    // Each cell is split from its south-west corner to its north-east.
    const corner = across > up ? first + 1 : first + this.columns;
    return (
      this.heights[first] * (1 - Math.max(across, up)) +
      this.heights[corner] * Math.abs(across - up) +
      this.heights[first + this.columns + 1] * Math.min(across, up)
    );
  }

  /** The rise for each metre east and north, over `reach` metres each way. */
  slopeAt(x: number, z: number, reach: number): [number, number] {
    return [
      (this.heightAt(x + reach, z) - this.heightAt(x - reach, z)) / (2 * reach),
      (this.heightAt(x, z + reach) - this.heightAt(x, z - reach)) / (2 * reach),
    ];
  }

  /** Makes each height the mean of the barriers' feet, each carried on up or down its hillside, and weighted steeply toward the nearest. */
  private followRoad({ line, deck, hillside }: Roadway): void {
    const weights = new Float32Array(this.heights.length);
    const spread = (i: number, [x, y, z]: Point, reach: number, softness: number, strength: number): void => {
      const [riseEast, riseNorth] = [hillside.east[i], hillside.north[i]];
      const firstColumn = Math.ceil((x - reach - this.west) / CELL);
      for (let row = Math.ceil((z - reach - this.south) / CELL); this.south + row * CELL < z + reach; row++) {
        const north = this.south + row * CELL - z;
        for (let column = firstColumn; this.west + column * CELL < x + reach; column++) {
          const east = this.west + column * CELL - x;
          const squared = north * north + east * east;
          if (squared >= reach * reach) continue;
          const at = row * this.columns + column;
          const weight = strength * square((1 - squared / (reach * reach)) / (squared + softness * softness));
          weights[at] += weight;
          this.heights[at] += weight * (y + east * riseEast + north * riseNorth);
          if (squared < square(this.distances[at])) this.distances[at] = Math.sqrt(squared);
        }
      }
    };
    const fine = Math.max(1, Math.round(6 / line.spacing));
    for (let i = 0; i < line.count; i += fine) {
      if (i % (fine * 8) === 0) spread(i, pointAt(line, i, 0), LAND_REACH, 50, 8);
      if (deck[i]) continue;
      for (const side of SIDES) spread(i, besideWall(line, i, side, 0), 64, 5, 1);
    }
    for (let at = 0; at < weights.length; at++) {
      if (weights[at] > 0) this.heights[at] = this.heights[at] / weights[at] - HEADROOM;
    }
  }

  private raiseHills(height: number): void {
    for (let at = 0; at < this.heights.length; at++) {
      const distance = this.distances[at];
      if (distance >= LAND_REACH) continue;
      const x = this.west + (at % this.columns) * CELL;
      const z = this.south + Math.floor(at / this.columns) * CELL;
      const hill = square(noise(x, z, 310)) * 1.1 + noise(x, z, 120) * 0.25 - 0.14;
      const bump = (noise(x, z, 53) - 0.4) * 0.07 + (noise(x, z, 19) - 0.5) * 0.016;
      this.heights[at] += height * (hill * smoothStep(0, 380, distance) + bump * smoothStep(8, 70, distance));
    }
  }

  /** Only ever lowers the land, so a point that has been dug stays under its road. */
  private digUnderRoad({ line }: Roadway): void {
    for (let i = 0; i < line.count; i++) {
      const left = wallAt(line, i, -1) + MARGIN;
      const width = left + wallAt(line, i, 1) + MARGIN;
      const steps = Math.ceil(width / 2);
      for (let step = 0; step <= steps; step++) {
        const [x, y, z] = pointAt(line, i, (width * step) / steps - left);
        this.dig(x, y - HEADROOM, z, Math.max(2, line.spacing));
      }
    }
  }

  /** Lowers one triangle as little as will put it under a point, and under the gaps to the points `gap` away. */
  private dig(x: number, y: number, z: number, gap: number): void {
    const { heights, columns } = this;
    const u = (x - this.west) / CELL;
    const v = (z - this.south) / CELL;
    const across = u - Math.floor(u);
    const up = v - Math.floor(v);
    const first = Math.floor(v) * columns + Math.floor(u);
    const corner = across > up ? first + 1 : first + columns;
    const last = first + columns + 1;
    const rise = Math.max(Math.abs(heights[corner] - heights[first]), Math.abs(heights[last] - heights[corner]));
    const excess = this.heightAt(x, z) - (y - (rise / CELL) * gap);
    if (excess <= 0) return;
    const a = 1 - Math.max(across, up);
    const b = Math.abs(across - up);
    const c = Math.min(across, up);
    const share = excess / (a * a + b * b + c * c);
    heights[first] -= a * share;
    heights[corner] -= b * share;
    heights[last] -= c * share;
  }
}
