import { lerp } from "../../math/scalar.ts";
import { Vector } from "../../math/vector.ts";
import type { Paint } from "../shapes/paint.ts";
import type { PropName } from "../shapes/props.ts";
import { SIDES } from "./cross-section.ts";
import { Landscaper } from "./landscaper.ts";
import type { Placement } from "./placer.ts";
import { fromTimingLine, type Roadway } from "./roadway.ts";
import type { Terrain } from "./terrain.ts";

/** Metres between masts on one side of the road, and from a start or a finish to the last on a country road. */
const MAST_SPACING = 64;
const LIT_STRETCH = 70;
const MAST_SCALE = 1.5;
/** Taller than a mast is, so that it may stand on a steep bank. */
const MAST_ROOM = [4.2, 40, 1];

/** Metres: how far toward the road and how high a prop's lamp is, and the radii of its halo and of its pool of light. */
const FITTINGS: Partial<Record<PropName, { out: number; up: number; halo: number; pool: number; paint: Paint }>> = {
  streetLamp: { out: 1, up: 7.35, halo: 1.9, pool: 10, paint: 0xffd696 },
  floodlight: { out: 0.4, up: 22.3, halo: 9, pool: 36, paint: 0xe6eeff },
};

/** A light beside the road. */
export interface Lamp {
  readonly head: Vector;
  readonly haloRadius: number;
  /** The middle of its pool of light, which is level with the road. */
  readonly pool: Vector;
  readonly poolRadius: number;
  readonly paint: Paint;
}

/** The lamps that are put up for a race after dark: all round a circuit, and on a country road only where people stand. */
export function raiseMasts(roadway: Roadway, terrain: Terrain, scenery: readonly Placement[]): Placement[] {
  const { line, bend, theme, isCountryRoad } = roadway;
  if (theme === "city") return [];
  const land = new Landscaper(roadway, terrain);
  const site = { scale: [MAST_SCALE, MAST_SCALE, MAST_SCALE] };
  const raise = (distance: number, side: number): boolean =>
    land.beside("streetLamp", distance, side, 0.7, MAST_ROOM, undefined, site);
  for (const side of SIDES) {
    for (let distance = (MAST_SPACING * (2 + side)) / 4; distance < line.length; distance += MAST_SPACING) {
      if (!isCountryRoad || fromTimingLine(line, distance) < LIT_STRETCH) raise(distance, side);
    }
  }
  let last = -Infinity;
  for (const { prop, sample = 0 } of scenery) {
    const distance = sample * line.spacing;
    if (prop !== "crowd" || fromTimingLine(line, distance) < LIT_STRETCH || distance - last < MAST_SPACING / 3)
      continue;
    if (raise(distance, -Math.sign(bend[sample]))) last = distance;
  }
  return land.placer.placements;
}

/** The lights among some scenery, each aimed at the road beside it. */
export function lampsAmong({ line }: Roadway, scenery: readonly Placement[]): Lamp[] {
  return scenery.flatMap(({ prop, x, y, z, heading, scale: [size], sample }) => {
    const fitting = FITTINGS[prop];
    if (!fitting || sample === undefined) return [];
    const out = fitting.out * size;
    return {
      head: new Vector(x - out * Math.cos(heading), y + fitting.up * size, z + out * Math.sin(heading)),
      haloRadius: fitting.halo * size,
      pool: new Vector(lerp(x, line.x[sample], 0.65), line.y[sample], lerp(z, line.z[sample], 0.65)),
      poolRadius: fitting.pool * size + 0.4 * Math.hypot(x - line.x[sample], z - line.z[sample]),
      paint: fitting.paint,
    };
  });
}
