import { between } from "../../math/random.ts";
import type { Driver, DriverSetup } from "../driver.ts";
import { CarAIDriver } from "./car-ai-driver.ts";

/** The most liking for either side, and the spread, that a car in a race is given. */
const LIKING = 0.4;
const DISPERSION = 0.04;

/** A classic driver for a race, with a line of its own from the race's seed. */
export function createClassic({ track, random }: DriverSetup): Driver {
  const inOutLiking = between(random, -LIKING, LIKING);
  return new CarAIDriver({ waypoints: track.waypoints, inOutLiking, maxDispersion: DISPERSION, random });
}
