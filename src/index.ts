import { createEngine } from "./host/create-race.ts";
import type { Race, RaceOptions } from "./race/types.ts";

export { CarController } from "./car/car-controller.ts";
export { parseTrack } from "./track/parse.ts";

/** Sets up a race on its grid, in Node or a browser. Step it yourself, and `dispose` it when done. */
export function createRace(options: RaceOptions): Promise<Race> {
  return createEngine(options);
}
