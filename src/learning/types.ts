import type { CarChoice } from "../car/spec.ts";
import type { Senses } from "../drivers/driver.ts";
import type { Frame } from "../race/frame.ts";
import type { Entrant } from "../race/types.ts";
import type { RoadSurface } from "../track/surfaces.ts";
import type { Track } from "../track/types.ts";

/** One number that a car can sense. The last two are its place on the road; the rest are its own motion. */
export type SenseName =
  | "speed"
  | "sideSpeed"
  | "yawRate"
  | "lastSteer"
  | "lastPedal"
  | "grip"
  | "wheelspin"
  | "lockUp"
  | "revs"
  | "offset"
  | "headingError";

/** What a car is shown, in this order. */
export interface ObservationSettings {
  /** Rays that meet the road's edge: radians from the nose, right positive. One number each. */
  readonly edgeRays: readonly number[];
  /** Rays that meet cars and obstacles. Two numbers each: how near, and how fast it is closing. */
  readonly trafficRays: readonly number[];
  /** Metres. */
  readonly rayLength: number;
  /** One number each. */
  readonly senses: readonly SenseName[];
  /** Metres ahead at which to read the centre line. Two numbers each: the angle to it, and its curvature. */
  readonly roadAhead: readonly number[];
}

export interface ActionSettings {
  /** `simple` is steering scaled to the speed, and one pedal. `raw` is steer, accel, brake and handbrake. */
  readonly controls: "simple" | "raw";
  /** Ticks of 1/60 s for which each action is held. */
  readonly repeat: number;
  /** m/s below which a `simple` pedal is held down a little, so that the car can't choose to stop. 0 is never. */
  readonly creep: number;
}

/** A step's reward is the sum of each of these times what it names. */
export interface RewardSettings {
  /** Metres gained along the road. */
  readonly progress: number;
  /** Seconds. */
  readonly time: number;
  /** Seconds with the car's side over the road's edge. */
  readonly edge: number;
  /** Seconds with the car's centre off the road. */
  readonly offRoad: number;
  /** Contacts, counted as in a race. */
  readonly contact: number;
  /** The square of the change in the steering action. */
  readonly steering: number;
  /** An ending by leaving the road, a contact or a stall. */
  readonly failure: number;
}

/** What ends an episode. `null` turns one off. */
export interface EndingSettings {
  /** Metres by which the car's centre may pass the road's edge. */
  readonly offRoad: number | null;
  /** Whether any contact does. */
  readonly contact: boolean;
  /** Seconds without progress. */
  readonly stall: number | null;
  /** Seconds in all. It truncates. */
  readonly seconds: number | null;
  /** Laps from wherever it started. It truncates. */
  readonly laps: number | null;
}

export interface StartSettings {
  readonly place: "anywhere" | "line";
  /** The most that a car starts from the middle of the road, as a share of the room there is. */
  readonly offset: number;
  /** The most radians by which it is askew. */
  readonly heading: number;
  /** The most m/s. It is less where a bend or the surface would not allow it. */
  readonly speed: number;
}

/** Every choice but the tracks, cars and drivers, as plain data. */
export interface EnvironmentSettings {
  /** Of the defaults. */
  readonly version: 1;
  readonly observation: ObservationSettings;
  readonly action: ActionSettings;
  readonly reward: RewardSettings;
  readonly ending: EndingSettings;
  readonly start: StartSettings;
  readonly marshals: boolean;
}

/** Whatever is left out, at either level, takes its default. */
export interface EnvironmentOptions {
  /** Of the defaults. 1 unless given, in every release. */
  version?: 1;
  /** How many cars learn at once. 1 by default. */
  cars?: number;
  /** 1 by default. Car i runs the episodes that a lone car would with `seed + i`. */
  seed?: number;
  /** Each episode draws one. A number is the seed of a generated circuit; 1 to 16 by default. */
  tracks?: readonly (Track | number)[];
  /** A preset's name or a car file, or a list from which each episode draws. `gt` by default. */
  car?: CarChoice | readonly CarChoice[];
  /** Lays every track with it; a list lays each track with each. By default a track keeps its own. */
  surface?: RoadSurface | readonly RoadSurface[];
  /** Drivers that start ahead of each car. With none, the default, it is alone. */
  traffic?: readonly Entrant[];
  /** Whether a car that is stuck, overturned or outside the barriers is put back. False by default. */
  marshals?: boolean;
  observation?: Partial<ObservationSettings>;
  action?: Partial<ActionSettings>;
  reward?: Partial<RewardSettings>;
  ending?: Partial<EndingSettings>;
  start?: Partial<StartSettings>;
}

/** One car's attempt. Seconds and metres. */
export interface Episode {
  /** Its place in the environment's `tracks`. */
  readonly track: number;
  /** Null while it runs. The last two are truncations, and `finish` is the end of a stage. */
  readonly ending: "offRoad" | "contact" | "stall" | "finish" | "seconds" | "laps" | null;
  readonly steps: number;
  readonly seconds: number;
  /** The sum of its rewards. */
  readonly reward: number;
  /** Gained along the road. */
  readonly distance: number;
  /** The time of each whole lap, counted from where it started. */
  readonly laps: readonly number[];
  /** Time with the car's centre off the road. */
  readonly offRoad: number;
  readonly contacts: number;
  readonly resets: number;
}

/** Cars that each drive episode after episode in a world of their own. The arrays have a row for each, and are updated in place. */
export interface Environment {
  readonly cars: number;
  readonly settings: EnvironmentSettings;
  readonly tracks: readonly Track[];
  /** One for each number in a row of observations, and of actions. All lie from -1 to 1. */
  readonly observationNames: readonly string[];
  readonly actionNames: readonly string[];
  /** What each car is to act on next. After an ending, that is the start of its next episode. */
  readonly observations: Float32Array;
  /** Of the last step. */
  readonly rewards: Float32Array;
  /** 1 where the last step ended an episode by a failure or a finish. */
  readonly terminated: Uint8Array;
  /** 1 where it only cut one short. */
  readonly truncated: Uint8Array;
  /** What a car saw as its last episode ended. */
  readonly finalObservations: Float32Array;
  /** Five numbers a car: x, z, radians clockwise from +Z, m/s, and its track's place in `tracks`. */
  readonly poses: Float32Array;
  /** Holds each car's action for one step, and starts again those whose episodes end. Actions are clamped. */
  step(actions: ArrayLike<number>): void;
  /** Starts every car again: with `seed + i` for car i, or else with the next episode of its present seed. */
  reset(seed?: number): void;
  /** The same for one car. */
  resetCar(car: number, seed?: number): void;
  /** A copy of how a car's present episode stands. */
  episode(car: number): Episode;
  /** The last that came to an ending, if any has. */
  lastEpisode(car: number): Episode | undefined;
  /** A recording, as a file's bytes: of the last episode that ended, or with `present` of the one under way. */
  replay(car: number, which?: "last" | "present"): Uint8Array;
  /** All that a bot would be shown, for observations and rewards of your own. Each episode has a new object. */
  senses(car: number): Senses;
  /** A car's world, with itself first and then its traffic. Each episode has a new object. */
  frame(car: number): Frame;
  /** A track's edges from above: x and z of the left one, then of the right one, for each sample of its line. */
  outline(track: number): Float32Array;
  /** Releases the Havok worlds. */
  dispose(): void;
}

/** A network that drives, with the settings that it was trained under. */
export interface Policy {
  /** An environment's `settings` serve. Whatever is left out takes its default. */
  readonly settings?: Pick<EnvironmentOptions, "version" | "observation" | "action">;
  /** From the observation to the action. `weights` has a row for each output, flat or nested, as PyTorch keeps them. */
  readonly layers: readonly {
    readonly weights: ArrayLike<number> | readonly ArrayLike<number>[];
    readonly biases: ArrayLike<number>;
  }[];
  /** Between the layers; `tanh` by default. The last layer's outputs are only clamped. */
  readonly activation?: "tanh" | "relu";
  /** For the comment at the top of the file. */
  readonly note?: string;
}
