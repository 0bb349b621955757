// Smoothing opens a corner by drawing it in. Between two close, parallel legs there is no room, and it would eat them both.

import { hypot, smoothStep } from "../../math/scalar.ts";
import { sampleAt, stepsOf } from "../road-axis.ts";
import { SPACING } from "./centre-line.ts";
import { CLOSEST_PASS } from "./neighbours.ts";
import { entryAt, slopes } from "./series.ts";
import { type Polyline, resample } from "./spline.ts";

/** A sample that is too tight. */
export interface TightCorner {
  readonly index: number;
  /** 1/m, positive turning right. */
  readonly bend: number;
  /** Metres of radius that it needs. */
  readonly needed: number;
}

/** A turn is given this much more room than it needs, since it is no perfect arc. */
const SPARE = 1.2;
/** A hairpin is thin if its legs stay within this many radii of each other. */
const THIN = 2.8;
/** Metres over which a leg swings out, and more for each metre that it moves. */
const SWING = 30;
const SWING_PER_METRE = 6;

/** Swings the legs of each thin hairpin apart into a bulb. Gives the same polyline if there are none. */
export function openHairpins(polyline: Polyline, corners: readonly TightCorner[], closed: boolean): Polyline {
  const { x, z } = polyline;
  const axis = stepsOf(x, closed);
  const leftward = new Float64Array(axis.count);
  for (const { index, bend, needed } of corners) {
    const room = SPARE * needed;
    const turn = Math.ceil((2 * room) / SPACING);
    const apart = (samples: number): number =>
      hypot(
        entryAt(x, index + samples, closed) - entryAt(x, index - samples, closed),
        entryAt(z, index + samples, closed) - entryAt(z, index - samples, closed),
      );
    const [near, far] = [apart(turn), apart(turn + SWING / SPACING)];
    // A stage's legs climb, and have no length to spare even if they fan out.
    const widest = closed ? Math.max(near, far) : near;
    if (Math.min(near, far) < CLOSEST_PASS || widest > THIN * room) continue;
    const shift = room - 1 / Math.abs(bend);
    const reach = turn + Math.ceil((SWING + SWING_PER_METRE * shift) / SPACING);
    for (let k = -reach; k <= reach; k++) {
      const i = sampleAt(axis, index + k);
      const wanted = shift * smoothStep(reach, turn, Math.abs(k));
      if (wanted > Math.abs(leftward[i])) leftward[i] = Math.sign(bend) * wanted;
    }
  }
  if (leftward.every((shift) => shift === 0)) return polyline;
  const [dx, dz] = [slopes(x, SPACING, closed), slopes(z, SPACING, closed)];
  const scales = leftward.map((shift, i) => shift && shift / hypot(dx[i], dz[i]));
  return resample(
    { ...polyline, x: x.map((at, i) => at - scales[i] * dz[i]), z: z.map((at, i) => at + scales[i] * dx[i]) },
    SPACING,
    closed,
  );
}
