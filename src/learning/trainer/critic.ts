// The critic guesses how much reward lies ahead, which tells a good action from a lucky one. It is shown the road to come
// as well as the rays. It never drives, and is no part of the bot.
import type { Senses, TrackSense } from "../../drivers/driver.ts";
import { clamp } from "../../math/scalar.ts";
import { valueAt } from "../../track/road-axis.ts";
import type { CentreLine } from "../../track/types.ts";
import { safeSpeed } from "../starts.ts";
import type { NetworkShape } from "./optimiser.ts";

const HIDDEN = [48, 48];
/** Metres ahead at which it is told which way the road runs. */
const SIGHTS = [0, 12, 25, 42, 65, 95, 135];
/** m/s² at which it is told the speed for the bends to come, and the most m/s that it is told. */
const HARD = 13;
const FASTEST = 80;
/** Of the numbers that `foresee` writes, in a mirror. */
const SIGNS = [...SIGHTS.map(() => -1), -1, 1, 1, 1, 1];

export function criticShape(actor: NetworkShape): NetworkShape {
  const extra = SIGNS.map((sign, i) => ({ twin: actor.inputs.length + i, sign }));
  return { inputs: [...actor.inputs, ...extra], hidden: HIDDEN, outputs: [{ twin: 0, sign: 1 }] };
}

/** Writes what only the critic knows into `out`, from `from`. */
export function foresee(line: CentreLine, senses: Senses, out: Float64Array, from: number): void {
  const { forward, speed, car } = senses;
  const { distance, offset, left, right } = senses.track as TrackSense;
  let at = from;
  for (const ahead of SIGHTS) {
    const turn =
      valueAt(line, line.dirX, distance + ahead) * forward.z - valueAt(line, line.dirZ, distance + ahead) * forward.x;
    out[at++] = turn * (ahead === 0 ? 6 : 2);
  }
  const safe = safeSpeed(line, car, distance, FASTEST, HARD);
  out[at++] = (3 * (offset - (right - left) / 2)) / (left + right);
  out[at++] = clamp((left + right - 11) / 4, -2, 2);
  out[at++] = (safe - 40) / 15;
  out[at++] = clamp((speed - safe) / 8, -2, 3);
  out[at] = (safeSpeed(line, car, distance + 2.5 * speed, FASTEST, HARD) - 40) / 15;
}
