import type { RoadSurface, SurfaceName } from "../track/surfaces.ts";
import type { Paint } from "./shapes/paint.ts";

/** How a road of one surface is drawn. All but `paint` run from 0 to 1. */
export interface RoadLook {
  readonly paint: Paint;
  /** How much its grain shows. */
  readonly grain: number;
  /** How much darker it is in the ruts that wheels wear. */
  readonly ruts: number;
  /** How much of the sky it mirrors. */
  readonly sheen: number;
  /** Whether it has lines painted on it, and rubber laid. */
  readonly isMarked: boolean;
}

export const SNOW = 0xe9eef5;
export const TRAP_GRAVEL = 0xd6bf8c;

export const ROAD_LOOKS: Readonly<Record<RoadSurface, RoadLook>> = {
  asphalt: { paint: 0x585b63, grain: 0.24, ruts: 0, sheen: 0, isMarked: true },
  wet: { paint: 0x30343d, grain: 0.24, ruts: 0, sheen: 0.9, isMarked: true },
  gravel: { paint: 0xb0a692, grain: 0.9, ruts: 0.16, sheen: 0, isMarked: false },
  dirt: { paint: 0x9c7048, grain: 0.5, ruts: 0.2, sheen: 0, isMarked: false },
  grass: { paint: 0xa6b456, grain: 0.55, ruts: 0.24, sheen: 0, isMarked: false },
  snow: { paint: 0xbfcad9, grain: 0.2, ruts: 0.15, sheen: 0, isMarked: false },
  ice: { paint: 0x7fb2d2, grain: 0.15, ruts: 0, sheen: 1, isMarked: false },
};

export function hasSheen(surface: SurfaceName): boolean {
  return surface !== "kerb" && surface !== "trap" && ROAD_LOOKS[surface].sheen > 0;
}

/** What a tyre leaves or throws up, and how much of it, 0 to 1, when it rolls fast and when it slides. */
export interface Trace {
  readonly paint: Paint;
  readonly rolling: number;
  readonly sliding: number;
}

export interface TyreTraces {
  readonly mark: Trace;
  readonly cloud: Trace;
  /** Seconds for which its cloud hangs in the air. */
  readonly hang: number;
}

const trace = (paint: Paint, rolling: number, sliding: number): Trace => ({ paint, rolling, sliding });
const RUBBER = { mark: trace(0x101114, 0, 0.5), cloud: trace(0xf0f0f2, 0, 1), hang: 1 };

export const TYRE_TRACES: Readonly<Record<SurfaceName, TyreTraces>> = {
  asphalt: RUBBER,
  kerb: RUBBER,
  wet: { mark: trace(0x14161c, 0.12, 0.25), cloud: trace(0xdce6ee, 0.8, 0.9), hang: 0.5 },
  gravel: { mark: trace(0x5e5546, 0.14, 0.4), cloud: trace(0xe6dcc6, 0.8, 1), hang: 1.2 },
  dirt: { mark: trace(0x4a3018, 0.2, 0.45), cloud: trace(0xd2ac7c, 0.8, 1), hang: 1.3 },
  grass: { mark: trace(0x3f4a1c, 0.22, 0.5), cloud: trace(0xb0ac74, 0.25, 0.7), hang: 0.6 },
  snow: { mark: trace(0x8496b4, 0.25, 0.5), cloud: trace(0xffffff, 0.8, 1), hang: 0.9 },
  ice: { mark: trace(0xf4faff, 0, 0.4), cloud: trace(0xf4faff, 0, 0.2), hang: 0.4 },
  trap: { mark: trace(0x6b5a38, 0.45, 0.55), cloud: trace(0xdcc79a, 0.9, 1), hang: 1.2 },
};

/** How much there is of a trace. `pace` and `slide` run from 0 to 1. */
export function amountOf({ rolling, sliding }: Trace, pace: number, slide: number): number {
  return Math.max(rolling * pace, sliding * slide);
}
