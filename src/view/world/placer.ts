import { lerp } from "../../math/scalar.ts";
import type { Paint } from "../shapes/paint.ts";
import type { PropName } from "../shapes/props.ts";
import type { Point } from "../shapes/shape.ts";
import type { TrackFootprint } from "./footprint.ts";
import { cellKey } from "./noise.ts";
import type { Terrain } from "./terrain.ts";

/** Metres: the side of the squares in which ground is claimed. */
const SQUARE = 4;
/** Metres kept between any scenery and the barriers' faces. */
const SETBACK = 0.6;
const LEVEL = [0, 0] as const;

/** One piece of scenery. */
export interface Placement {
  readonly prop: PropName;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** Radians clockwise from north, of its own z. */
  readonly heading: number;
  readonly scale: Point;
  /** The rise for each metre east and north to which it is sheared, so that all of it stands upright on a slope. */
  readonly slope: readonly [number, number];
  /** Metres from there to its farthest corner above ground. */
  readonly radius: number;
  readonly tint: Paint;
  /** 0 to 1: which of its looks it has. */
  readonly style: number;
  /** The sample of the road that it faces, if it stands beside it. */
  readonly sample?: number;
}

/** Where to try a prop. It stands on the lowest ground under it unless `y` is given. */
export interface Site extends Partial<Placement> {
  readonly prop: PropName;
  readonly x: number;
  readonly z: number;
  /** The width, height and depth of the room it needs, in metres. */
  readonly room: Point;
  /** The share of that width and depth which it keeps to itself; crowns of trees may mingle. 1 by default. */
  readonly claim?: number;
  /** Whether it is many things, which each stand on the ground. */
  readonly isSpread?: boolean;
}

/** Hands out ground beside the track, so that scenery stands neither on the road nor in other scenery. */
export class SceneryPlacer {
  readonly placements: Placement[] = [];
  private readonly taken = new Set<number>();

  constructor(
    private readonly footprint: TrackFootprint,
    private readonly terrain: Terrain,
  ) {}

  /** Places a prop if there is room for it, and says whether there was. */
  place(site: Site): boolean {
    const { prop, x, z, room, claim = 1, y, heading = 0, scale = [1, 1, 1], tint = 0xffffff, style = 0 } = site;
    const [width, height, depth] = room;
    const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
    const [across, along] = [Math.ceil(width / 2.5), Math.ceil(depth / 2.5)];
    const mayTouchRoad = !this.footprint.isClear(x, z, Math.hypot(width, depth) / 2 + SETBACK);
    const slope = site.isSpread ? this.terrain.slopeAt(x, z, Math.max(width, depth) / 3) : LEVEL;
    const squares: number[] = [];
    let lowest = Infinity;
    let highest = -Infinity;
    for (let i = 0; i <= across; i++) {
      for (let j = 0; j <= along; j++) {
        const [u, v] = [(i / across - 0.5) * width, (j / along - 0.5) * depth];
        const [px, pz] = [x + u * cos + v * sin, z - u * sin + v * cos];
        const onRim = i === 0 || j === 0 || i === across || j === along;
        if (onRim && mayTouchRoad && !this.footprint.isClear(px, pz, SETBACK)) return false;
        // Large things may share the squares at their rims, so that buildings can stand in a terrace.
        if (!onRim || Math.min(across, along) < 4) {
          const square = squareOf(lerp(x, px, claim), lerp(z, pz, claim));
          if (this.taken.has(square)) return false;
          squares.push(square);
        }
        const ground = this.terrain.heightAt(px, pz) - slope[0] * (px - x) - slope[1] * (pz - z);
        lowest = Math.min(lowest, ground);
        highest = Math.max(highest, ground);
      }
    }
    const base = y ?? (lowest + this.terrain.heightAt(x, z)) / 2;
    // Too steep to build on, or too far above the land for its footings.
    if (highest - base > height * 0.22 || base - lowest > (y === undefined ? 2.5 : 12)) return false;
    for (const square of squares) this.taken.add(square);
    this.placements.push({
      prop,
      x,
      y: base,
      z,
      heading,
      scale,
      slope,
      tint,
      style,
      sample: site.sample,
      radius: Math.hypot(width / 2, height, depth / 2),
    });
    return true;
  }
}

function squareOf(x: number, z: number): number {
  return cellKey(Math.floor(x / SQUARE), Math.floor(z / SQUARE));
}
