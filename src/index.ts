// Everything exported here is kept working in every later release, so the list is short on purpose.
import { createEngine } from "./host/create-race.ts";
import { loadHavok } from "./host/havok.ts";
import { LearningEnvironment } from "./learning/environment.ts";
import type { Environment, EnvironmentOptions } from "./learning/types.ts";
import type { Race, RaceOptions } from "./race/types.ts";
import { buildTrack } from "./track/build.ts";
import { generateTrack as generateFile } from "./track/generate.ts";
import type { Track } from "./track/types.ts";

export { CarController } from "./car/car-controller.ts";
export type { CarFile } from "./car/spec.ts";
export type {
  CarFacts,
  CarModel,
  CarTuning,
  Controls,
  HitKind,
  PresetName,
  RayReading,
  Swivel,
  WheelContact,
  WheelState,
} from "./car/types.ts";
export { CarAIDriver, type CarAIDriverOptions } from "./drivers/classic/car-ai-driver.ts";
export type { ClassicSettings } from "./drivers/classic/settings.ts";
export type { ChaseTarget } from "./drivers/classic/streets/trail.ts";
export type { ClassicWaypoint } from "./drivers/classic/waypoints.ts";
export type {
  Driver,
  DriverControls,
  DriverFactory,
  DriverSetup,
  DriverTuning,
  Insight,
  Rival,
  RoadPoint,
  Senses,
  TrackSense,
} from "./drivers/driver.ts";
export { RacerDriver, type RacerLevel, type RacerOptions } from "./drivers/racer/racer-driver.ts";
export { Recovery } from "./drivers/recovery.ts";
export { writeBot } from "./learning/bot-file.ts";
export type { Environment, EnvironmentOptions, Episode, Policy } from "./learning/types.ts";
export { InputError } from "./math/errors.ts";
export type { Random } from "./math/random.ts";
export type { SpeedType } from "./math/units.ts";
export type { Quat, Vec3 } from "./math/vector.ts";
export type { CarFrame, Frame, RaceEvent, Standing } from "./race/frame.ts";
export { openReplay, type Replay } from "./race/replay/open.ts";
export { type RaceRecorder, recordRace } from "./race/replay/record.ts";
export type { CarResult, Command, Entrant, ExternalSeat, Race, RaceOptions, RaceResult } from "./race/types.ts";
export { bundledTrack } from "./track/bundled.ts";
export { type ParseOptions, parseTrack } from "./track/parse.ts";
export type { SurfaceName } from "./track/surfaces.ts";
export type { CentreLine, Obstacle, Track, TrackFile, TrackPoint, Waypoint } from "./track/types.ts";

/** Sets up a race on its grid, in Node or a browser. Step it yourself, and `dispose` it when done. */
export function createRace(options: RaceOptions): Promise<Race> {
  return createEngine(options);
}

/** Sets up cars that learn, in Node or a browser, each at the start of its first episode. `dispose` it when done. */
export async function createEnvironment(options: EnvironmentOptions = {}): Promise<Environment> {
  return new LearningEnvironment(await loadHavok(), options);
}

/** A random circuit, ready to race. The same whole number always gives the same one. Its `file` is what to save. */
export function generateTrack(seed: number): Track {
  return buildTrack(generateFile(seed));
}
