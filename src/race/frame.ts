import type { CarModel, Controls, PresetName, RayReading, WheelState } from "../car/types.ts";
import type { Insight } from "../drivers/driver.ts";
import type { Quat, Vec3 } from "../math/vector.ts";
import { TICK } from "../stepper/tick.ts";
import type { Obstacle } from "../track/types.ts";

export { STEPS_PER_TICK, TICK } from "../stepper/tick.ts";

/** Seconds from the first frame to the green light. */
export const COUNTDOWN = 3;
export const COUNTDOWN_TICKS = Math.round(COUNTDOWN / TICK);
export const SECTORS = 3;

/** How a car stands in the race. Seconds and metres. */
export interface Standing {
  /** From 1. */
  readonly position: number;
  /** The lap being driven, from 1, and never past the last. */
  readonly lap: number;
  /** Raced since the start line, over all laps; negative on the grid. */
  readonly progress: number;
  /** Time from the first green light to its own: 0, unless cars start one by one. */
  readonly startTime: number;
  /** Time into the lap being driven. */
  readonly lapTime: number;
  /** Times of the finished laps. The first runs from the green light. */
  readonly laps: readonly number[];
  /** Times of every finished sector, three to a lap. */
  readonly sectors: readonly number[];
  /** Time lost to the quickest car so far to this car's place. */
  readonly gap: number;
  readonly wrongWay: boolean;
  /** One that the time limit stopped stays "racing". */
  readonly status: "racing" | "finished" | "retired";
}

/** One car, in world coordinates and SI units. */
export interface CarFrame {
  /** Its slot on the grid, from 0. */
  readonly index: number;
  readonly name: string;
  /** Who drives: "classic", "racer:easy", "human", a bot's name. */
  readonly driver: string;
  /** The preset that it is, or that its file extends. */
  readonly preset: PresetName;
  /** Its name and size. */
  readonly model: CarModel;
  /** False once it has left the track: it has retired, or has stopped after its finish. */
  readonly onTrack: boolean;
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  /** The pose one frame ago, to draw between the two. After a reset it equals the new pose. */
  readonly previousPosition: Readonly<Vec3>;
  readonly previousRotation: Readonly<Quat>;
  readonly velocity: Readonly<Vec3>;
  /** The length of the velocity. */
  readonly speed: number;
  /** m/s² in the car's own frame, gravity left out: x to the right, z forward. */
  readonly acceleration: Readonly<Vec3>;
  readonly controls: Readonly<Required<Controls>>;
  /** From 1; -1 is reverse. */
  readonly gear: number;
  /** The gear that its driver holds, or 0 while the gearbox is automatic. */
  readonly manualGear: number;
  /** Engine speed as a fraction of its limit. */
  readonly revs: number;
  readonly inTow: boolean;
  readonly wheels: readonly WheelState[];
  /** The seven rays; none when a recording is shown from its poses. */
  readonly rays: readonly RayReading[];
  readonly extraRays: readonly RayReading[];
  /** A copy of the frame keeps its `aim`, `desiredSpeed` and `waypoint`. */
  readonly insight: Insight | undefined;
  /** Where it is on this lap: metres past the line, and metres right of the centre. */
  readonly place: { readonly distance: number; readonly offset: number };
  readonly standing: Standing;
}

/** Something that happened during the last tick. `car` is an index. */
export type RaceEvent =
  | {
      /** Reported on every tick of a scrape. `strength` is the change of velocity it caused, in m/s. */
      readonly type: "contact";
      readonly car: number;
      readonly against: "wall" | "obstacle" | "car";
      readonly point: Readonly<Vec3>;
      readonly strength: number;
    }
  | { readonly type: "lap" | "sector"; readonly car: number; readonly time: number }
  | { readonly type: "finish" | "reset"; readonly car: number }
  | { readonly type: "retire"; readonly car: number; readonly reason: string };

/** The race as it stands, as plain data. It is read-only and is updated in place: `structuredClone` what you keep. */
export interface Frame {
  /** Ticks run so far, the countdown's included. */
  readonly tick: number;
  /** Seconds since the green light; negative during the countdown. */
  readonly time: number;
  readonly phase: "countdown" | "racing" | "finished";
  readonly laps: number;
  /** In grid order. */
  readonly cars: readonly CarFrame[];
  /** Car indices, leader first. */
  readonly order: readonly number[];
  readonly events: readonly RaceEvent[];
  /** The track's obstacles, then those dropped during the race. */
  readonly obstacles: readonly Obstacle[];
}
