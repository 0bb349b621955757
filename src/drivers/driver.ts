import type { CarFacts, Controls, RayReading, Swivel } from "../car/types.ts";
import type { Random } from "../math/random.ts";
import type { SpeedType } from "../math/units.ts";
import type { Vec3 } from "../math/vector.ts";
import type { RoadSurface } from "../track/surfaces.ts";
import type { Track, Waypoint } from "../track/types.ts";

/** A car's place on the track. Metres and radians. */
export interface TrackSense {
  /** Past the start line, 0 up to the track's length. */
  readonly distance: number;
  /** From the centre line, right positive. */
  readonly offset: number;
  /** Positive when the nose points right of the road. */
  readonly headingError: number;
  /** Raced since the start line, over all laps; negative on the grid. */
  readonly progress: number;
  /** From the centre line to the road's left edge here. */
  readonly left: number;
  /** From the centre line to the road's right edge here. */
  readonly right: number;
}

/** Another car, as anyone can see it. World coordinates, metres and m/s. */
export interface Rival {
  readonly index: number;
  readonly position: Readonly<Vec3>;
  readonly velocity: Readonly<Vec3>;
  /** The unit vector along its nose. */
  readonly forward: Readonly<Vec3>;
  /** Along its nose; negative in reverse. */
  readonly speed: number;
  /** Its size in metres. */
  readonly length: number;
  readonly width: number;
  /** Null in a scene that has no Whisker track. */
  readonly track: TrackSense | null;
}

/** A point of the road, seen from a car. Metres and radians, measured in plan. */
export interface RoadPoint {
  /** How far ahead of the car it is, along the centre line. */
  readonly distance: number;
  /** To the car's right. */
  readonly x: number;
  /** Above the car. */
  readonly y: number;
  /** In front of the car. */
  readonly z: number;
  /** From the nose to the point, right positive. */
  readonly angle: number;
  /** From the nose to the way the road runs there, right positive. */
  readonly heading: number;
  /** Of the centre line: 1 over the bend's radius, positive turning right. */
  readonly curvature: number;
  /** From the centre line to the road's left edge there. */
  readonly left: number;
  /** From the centre line to the road's right edge there. */
  readonly right: number;
  /** Metres climbed for each metre travelled. */
  readonly grade: number;
  /** Positive with the left edge higher. */
  readonly bank: number;
  /** What the road is laid with there. `car.surfaceGrip` gives the grip of each. */
  readonly surface: RoadSurface;
}

/** What a driver knows on one tick. It is read-only, and is updated in place: copy what you keep. */
export interface Senses extends Rival {
  /** Seconds since the last answer. */
  readonly dt: number;
  /** Seconds since the green light. */
  readonly time: number;
  /** The unit vector out of the car's right side. */
  readonly right: Readonly<Vec3>;
  /** The unit vector out of the car's roof. */
  readonly up: Readonly<Vec3>;
  /** Radians per second, turning right positive. */
  readonly yawRate: number;
  /** Whether any wheel is on the ground. */
  readonly grounded: boolean;
  /** The grip of what its wheels are on, or were last on, as a factor on that of asphalt. */
  readonly grip: number;
  /** How far the worst wheel is spinning, and locking, in peak slips: past 1 it has let go. */
  readonly wheelspin: number;
  readonly lockUp: number;
  /** How far its weight has moved on to the left wheels (1, as in a right turn) or the right (-1). At either it tips. */
  readonly loadTransfer: number;
  /** From 1; -1 is reverse. */
  readonly gear: number;
  /** Engine speed as a fraction of its limit. */
  readonly revs: number;
  /** The m/s² that `accel` 1 asks for, in this gear and at these revs. The tyres may allow less. */
  readonly fullThrottle: number;
  /** Whether the car is in another's slipstream. */
  readonly inTow: boolean;
  /** Replaced by a new object when the car is tuned. */
  readonly car: CarFacts;
  /** Front, front left, front right, diagonal left, diagonal right, rear left, rear right. */
  readonly rays: readonly RayReading[];
  /** One reading for each of the driver's `extraRays`. */
  readonly extraRays: readonly RayReading[];
  /** The nearest cars ahead and behind, in no set order: up to 8 each way, within 250 m. */
  readonly rivals: readonly Rival[];
  /** The fixed boxes on the track, those dropped during the race included. */
  readonly obstacles: Track["obstacles"];
  /**
   * The road `distance` metres farther round the lap, `offset` metres right of its centre line. Each call gives a new
   * object, which may be kept. It throws in a scene that has no Whisker track.
   */
  readonly roadAhead: (distance: number, offset?: number) => RoadPoint;
}

/** A driver's answer. */
export interface DriverControls extends Controls {
  /** Asks to be put back on the road, at rest and no farther along. */
  reset?: boolean;
  /** The forward gear to hold, from 1. With none, or 0, the gearbox is automatic. */
  gear?: number;
  /** Where the rays look for the next answer. Without it they rest. */
  swivel?: Readonly<Swivel>;
}

/** Why a driver does what it does, for drawing and the inspector. Reading it changes nothing. */
export interface Insight {
  /** The point steered for, in world coordinates. */
  readonly aim: Readonly<Vec3>;
  /** m/s. */
  readonly desiredSpeed: number;
  /** What it is doing and which rule set its speed, in words. */
  describe(speedType: SpeedType): string;
  /** The values of its settings before any tuning. */
  readonly defaults?: Readonly<object>;
  readonly waypoints?: readonly Waypoint[];
  /** The index of the waypoint being chased. */
  readonly waypoint?: number;
  /** A closed racing line with its planned speeds in m/s. The same object for as long as the plan stands. */
  readonly line?: {
    readonly x: Float64Array;
    readonly y: Float64Array;
    readonly z: Float64Array;
    readonly speed: Float64Array;
  };
  /** The path it has chosen for the next few seconds. */
  path?(): readonly Readonly<Vec3>[];
}

/** Named values that change how a driver behaves. A driver passes over the names it doesn't know. */
export type DriverTuning = Readonly<Record<string, number | boolean>>;

/** Anything that drives: an AI, a bot, a keyboard. It is asked 60 times a second. */
export interface Driver {
  drive(senses: Senses): DriverControls;
  /** Range rays to cast beside the seven, from the car's middle: radians from the nose, right positive, and metres. */
  readonly extraRays?:
    | readonly {
        readonly angle: number;
        readonly length?: number;
        /** Makes it meet the road's edge, and nothing else. */
        readonly edge?: boolean;
        /** @internal False for a ray that is of no use on a track, where `Senses.obstacles` tells all. */
        readonly onTrack?: boolean;
      }[]
    | undefined;
  readonly insight?: Insight | undefined;
  /** Values of its own for a race's telemetry, which it keeps up to date. The names are those that it has at first. */
  readonly telemetry?: Readonly<Record<string, number | boolean>>;
  /** @internal What a race in a host's scene lists it as. The marshals treat "human" as a person. */
  readonly listedAs?: string;
  /** Sets the named values, and returns every other to what the driver was made with. */
  tune?(tuning: DriverTuning): void;
}

/** What a driver is given before a race. */
export interface DriverSetup {
  readonly track: Track;
  readonly car: CarFacts;
  /** This car's own stream, from the race's seed: numbers from 0 up to 1. */
  readonly random: Random;
}

/** Makes a fresh driver for one car in one race. A bot file's default export is one. */
export type DriverFactory = (setup: DriverSetup) => Driver;
