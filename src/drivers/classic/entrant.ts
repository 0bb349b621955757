import { between } from "../../math/random.ts";
import type { Driver, DriverSetup } from "../driver.ts";
import { CarAIDriver } from "./car-ai-driver.ts";

/** The most liking for either side, and the spread, that a car in a race is given. */
const LIKING = 0.4;
const DISPERSION = 0.04;
/** Shares of full braking. Cars that all braked alike would never pass. */
const BRAKING = { early: 0.58, late: 0.88 } as const;

/** A classic driver for a race, with a line and a braking point of its own from the race's seed. */
export function createClassic({ track, random }: DriverSetup): Driver {
  const inOutLiking = between(random, -LIKING, LIKING);
  const brakingShare = between(random, BRAKING.early, BRAKING.late);
  return new CarAIDriver({ waypoints: track.waypoints, inOutLiking, brakingShare, maxDispersion: DISPERSION, random });
}
