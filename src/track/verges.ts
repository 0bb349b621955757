import { smoothStep } from "../math/scalar.ts";
import type { TrackPlace } from "./coordinates.ts";
import { blur, series } from "./geometry/series.ts";
import { sampleAt, valueAt } from "./road-axis.ts";
import { SURFACE_LIST, SURFACES, type Surface } from "./surfaces.ts";
import type { CentreLine } from "./types.ts";

/** Metres beyond the edge: where a kerb starts, and how wide a whole one is. */
export const KERB = { from: -0.22, width: 1.3 } as const;
/** Metres beyond the edge at which a whole gravel trap starts, and by which it draws back toward its ends. */
export const TRAP = { from: 1.9, taper: 14, least: 0.02 } as const;
/** The tangent of the banking from which a corner has no kerb, and a track has a paved outside. */
const BANKED = 0.15;
/** Metres by which a deck runs on past the road below it. */
const DECK_RUN_ON = 12;

/** What lies beside one edge, for each sample. */
export interface Verge {
  /** How much of each there is, 0 to 1. */
  readonly kerb: Float64Array;
  readonly trap: Float64Array;
  /** 1 where the run-off is laid like the road. */
  readonly paved: Uint8Array;
}

/** A road's corners as a driver sees them, and what lies beside them. */
export interface Roadside {
  /** The curvature averaged over 30 m. */
  readonly bend: Float64Array;
  /** 1 where the road is carried on a deck. */
  readonly deck: Uint8Array;
  /** The side that faces away from the infield. */
  readonly outside: number;
  readonly left: Verge;
  readonly right: Verge;
}

/** Kerbs line the inside of a corner and the outside of its exit; gravel lies where a car would slide off. Loose roads and stages have neither. */
function planVerge(line: CentreLine, { bend, deck, outside }: Omit<Roadside, "left" | "right">, side: number): Verge {
  const turnsToward = (i: number, back: number, way: number, radius: number): number =>
    smoothStep(0.85 / radius, 1 / radius, bend[sampleAt(line, i - Math.round(back / line.spacing))] * way);
  const isPlain = (i: number): boolean =>
    !line.closed || Math.abs(line.camber[i]) > BANKED || SURFACE_LIST[line.surface[i]].isLoose;
  const kerb = series(line.count, (i) =>
    isPlain(i) ? 0 : Math.max(turnsToward(i, 0, side, 210), turnsToward(i, 25, -side, 130)),
  );
  const trap = series(line.count, (i) => (isPlain(i) ? 0 : turnsToward(i, 8, -side, 95)));
  const isApron = side === outside && line.camber.some((camber) => Math.abs(camber) > BANKED);
  return {
    // Blurring and then sharpening drops scraps of kerb and closes small gaps.
    kerb: blur(line, kerb, 10).map((amount) => smoothStep(0.3, 0.55, amount)),
    trap: blur(line, trap, 22).map((amount) => smoothStep(0.05, 0.8, amount)),
    paved: deck.map((isDeck) => Number(isDeck === 1 || isApron)),
  };
}

const planned = new WeakMap<CentreLine, Roadside>();

export function roadsideOf(line: CentreLine): Roadside {
  const known = planned.get(line);
  if (known) return known;
  const shape = {
    bend: blur(line, line.curvature, 15),
    deck: Uint8Array.from(blur(line, line.bridge, DECK_RUN_ON), (share) => (share > 1e-6 ? 1 : 0)),
    outside: line.curvature.reduce((sum, value) => sum + value, 0) > 0 ? -1 : 1,
  };
  const roadside = { ...shape, left: planVerge(line, shape, -1), right: planVerge(line, shape, 1) };
  planned.set(line, roadside);
  return roadside;
}

/** What grows, or lies, beside a road of this surface. */
export function groundBeside(road: Surface): Surface {
  return road === SURFACES.snow || road === SURFACES.ice ? SURFACES.snow : SURFACES.grass;
}

/** The surface at a place between the barriers. */
export function surfaceAtPlace(line: CentreLine, roadside: Roadside, { index, distance, offset }: TrackPlace): Surface {
  const road = SURFACE_LIST[line.surface[index]];
  const beyond = Math.abs(offset) - valueAt(line, offset < 0 ? line.left : line.right, distance);
  const { kerb, trap, paved } = offset < 0 ? roadside.left : roadside.right;
  if (beyond <= 0 || paved[index] === 1) return road;
  // A kerb is as wet or as icy as its road.
  if (beyond < KERB.from + KERB.width * kerb[index]) return road.grip < SURFACES.kerb.grip ? road : SURFACES.kerb;
  const isTrap = trap[index] > TRAP.least && beyond > TRAP.from + TRAP.taper * (1 - trap[index]);
  return isTrap ? SURFACES.trap : groundBeside(road);
}
