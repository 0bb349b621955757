import { between, type Random } from "../../math/random.ts";
import { lerp } from "../../math/scalar.ts";
import type { Driver, DriverSetup } from "../driver.ts";
import { CarAIDriver } from "./car-ai-driver.ts";
import { CLASSIC_DEFAULTS } from "./settings.ts";

/** The most liking for either side, and the spread, that a car in a race is given. */
const LIKING = 0.4;
const DISPERSION = 0.04;
/** From the most timid to the boldest. Cars that all drove alike would never pass. */
const BRAKING_SHARE = [0.62, 0.84] as const;
const CORNER_SHARE = [0.9, 1.02] as const;
/** Seconds. */
const PATIENCE = [1, 5] as const;

/** A round number, which reads well in the inspector. */
function draw(random: Random, low: number, high: number): number {
  return Math.round(between(random, low, high) * 100) / 100;
}

/** A classic driver for a race, with a line and a nerve of its own from the race's seed. */
export function createClassic({ track, random }: DriverSetup): Driver {
  const inOutLiking = draw(random, -LIKING, LIKING);
  const nerve = draw(random, 0, 1);
  return new CarAIDriver({
    waypoints: track.waypoints,
    closed: track.closed,
    random,
    inOutLiking,
    maxDispersion: DISPERSION,
    brakingShare: lerp(...BRAKING_SHARE, nerve),
    patience: draw(random, ...PATIENCE),
    // Someone who sized the spheres in a track file meant those speeds.
    cornerSpeed: CLASSIC_DEFAULTS.cornerSpeed * (track.file.waypoints ? 1 : lerp(...CORNER_SHARE, nerve)),
  });
}
