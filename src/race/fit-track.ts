import type { CarSpec } from "../car/spec.ts";
import { tan } from "../math/trig.ts";
import { DEGREE } from "../math/units.ts";
import { buildTrack } from "../track/build.ts";
import { LIMITS, USUAL_TURNING_RADIUS } from "../track/limits.ts";
import type { Track } from "../track/types.ts";

/** Metres. Cars whose needs lie between these share the usual road, and so their tracks' records and ghosts compare. */
const USUAL_NEEDS = { least: 4.5, most: 7 } as const;
/** A car needs this many of its lengths as a radius, however far its wheels turn, or its corners meet the barriers. */
const LENGTHS = 1.3;
/** Metres by which a small car's corners may be tighter than it can turn. */
const SWING_ROOM = 0.5;
/** The share of the tightest allowed curvature from which a corner may have been eased. */
const EASED = 0.7;

/** Metres: the tightest corner that all of these cars can take, to the half metre. */
export function turningRadiusOf(cars: readonly CarSpec[]): number {
  const needs = cars.map(({ wheelbase, steerLock, length }) =>
    Math.max(wheelbase / tan(steerLock * DEGREE), LENGTHS * length),
  );
  const most = Math.ceil(2 * Math.max(...needs)) / 2;
  // A car this small has room to swing wide on the narrowest road.
  if (most < USUAL_NEEDS.least) return Math.max(LIMITS.tightestTurn, most - SWING_ROOM);
  return most <= USUAL_NEEDS.most ? USUAL_TURNING_RADIUS : most;
}

const fitted = new WeakMap<Track, Map<number, Track>>();

function rebuilt(track: Track, radius: number): Track {
  const eased = EASED / Math.max(radius, track.turningRadius);
  if (track.line.curvature.every((bend) => Math.abs(bend) < eased)) return track;
  return buildTrack(track.file, radius);
}

/** The track with its corners repaired for these cars. It is the same track if that changes nothing. */
export function fitTrack(track: Track, cars: readonly CarSpec[]): Track {
  const radius = turningRadiusOf(cars);
  if (radius === track.turningRadius) return track;
  const known = fitted.get(track) ?? new Map<number, Track>();
  const fit = known.get(radius) ?? rebuilt(track, radius);
  fitted.set(track, known.set(radius, fit));
  return fit;
}
