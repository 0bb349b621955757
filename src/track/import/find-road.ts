import { InputError } from "../../math/errors.ts";
import { sum } from "../../math/statistics.ts";
import { LIMITS } from "../limits.ts";
import type { TrackPoint } from "../types.ts";
import { distance, type FoundRoad, inWords, type Line, stepsOf, withoutRepeats } from "./line.ts";
import { findLoop } from "./loop.ts";
import { measureNoise, withoutGlitches } from "./noise.ts";
import { findStage } from "./stage.ts";

/** Metres: the longest trace of many laps. */
export const MAX_ROUTE = 5_000_000;

/** Finds one lap in a line, or else a stage; `closed` overrules the guess. Throws an InputError if there is neither. */
export function findRoad({ points: given, geographic, isExact, lineNumbers }: Line, closed?: boolean): FoundRoad {
  const sound = geographic ? withoutGlitches(given) : given;
  const line = { points: withoutRepeats(sound, geographic ? 0.01 : 1e-6), geographic, isExact };
  const [kind, fewest] = closed ? ["loop", 3] : ["road", 2];
  const { length: count } = line.points;
  if (count < fewest) {
    throw new InputError(`The line is not a ${kind}: it needs ${fewest} distinct points, and has ${count}.`);
  }
  const total = sum(stepsOf(line.points));
  if (!(total <= MAX_ROUTE)) throw tooLong(total);
  const noise = measureNoise(line, true);
  if (noise === 0) refuseSpike(line.points, given, lineNumbers);
  const road = (count > 2 && findLoop(line, noise, closed)) || findStage(line, closed === undefined);
  if (road.length > LIMITS.longestLap) throw tooLong(road.length);
  const wild = given.length - sound.length;
  if (wild === 0) return road;
  return {
    ...road,
    warnings: [...road.warnings, `Points that leap off the line are left out: ${wild} of ${given.length}.`],
  };
}

/** A point far out from two neighbours that lie together is a slip in typing, and no road could follow it. */
function refuseSpike(
  points: readonly TrackPoint[],
  given: readonly TrackPoint[],
  lineNumbers?: readonly number[],
): void {
  if (points.length < 8) return;
  points.forEach((point, index) => {
    const [before, after] = [points[(index || points.length) - 1], points[(index + 1) % points.length]];
    const away = Math.min(distance(before, point), distance(point, after));
    if (away < 50 || away < 20 * distance(before, after)) return;
    const at = given.indexOf(point);
    const name = lineNumbers ? `Line ${lineNumbers[at]}: the point` : `Point ${at + 1}`;
    throw new InputError(
      `${name} lies ${inWords(away)} from its neighbours, and the line comes straight back. Check its coordinates.`,
    );
  });
}

function tooLong(metres: number): InputError {
  const length = Number.isFinite(metres) ? `${inWords(metres)} long` : "too long to measure";
  return new InputError(
    `The line is ${length}, and the limit for a lap or a stage is ${inWords(LIMITS.longestLap)}. If it is not in metres, give a --scale.`,
  );
}
