import type { Vec3 } from "../math/vector.ts";
import type { SurfaceName } from "../track/surfaces.ts";

export const PRESET_NAMES = ["gt", "roadster", "supercar", "kart", "hatch", "rally", "drift", "truck"] as const;
/** A built-in car. */
export type PresetName = (typeof PRESET_NAMES)[number];

/** What a driver asks of a car. */
export interface Controls {
  /** -1 to 1, right positive, as a fraction of the steering lock. */
  steer: number;
  /** -1 to 1; negative reverses. */
  accel: number;
  /** 0 to 1; it never reverses. */
  brake: number;
  /** 0 to 1; locks the rear wheels. */
  handbrake?: number;
}

/** The seven rays, in the order in which they are listed everywhere. */
export const RAY_NAMES = [
  "front",
  "frontLeft",
  "frontRight",
  "diagonalLeft",
  "diagonalRight",
  "rearLeft",
  "rearRight",
] as const;
/** One of the seven rays. */
export type RayName = (typeof RAY_NAMES)[number];

/** The rays that a driver may swivel: all but the two that find a tow. */
export const SWIVELLING_RAYS = ["front", "diagonalLeft", "diagonalRight", "rearLeft", "rearRight"] as const;

/**
 * Where rays look, each within 60° of its resting angle. A number is radians from the nose, right positive, parallel to
 * the ground. A point is one in the world to look at, up or down as well. A ray that is left out rests.
 */
export type Swivel = { [Name in (typeof SWIVELLING_RAYS)[number]]?: number | Readonly<Vec3> };

/**
 * What a ray met. `ground` is level enough to drive on, and so no obstacle. A host scene's other bodies are walls.
 * Only a ray that asks for it meets the road's `edge`.
 */
export type HitKind = "ground" | "wall" | "obstacle" | "car" | "edge";

/** One ray as it was last cast, in world coordinates. */
export interface RayReading {
  readonly name: RayName | "extra";
  /** Radians from the nose, right positive, as it was swivelled. */
  readonly angle: number;
  readonly origin: Readonly<Vec3>;
  /** A unit vector. */
  readonly direction: Readonly<Vec3>;
  /** Its full length in metres. */
  readonly length: number;
  /** What it met, or null. */
  readonly hit: HitKind | null;
  /** Metres to the hit, or `length` if there is none. */
  readonly distance: number;
  /** The unit normal of the surface hit. */
  readonly normal: Readonly<Vec3>;
  /** The velocity of what was hit in m/s; zero for anything fixed. */
  readonly velocity: Readonly<Vec3>;
  /** The index of the car hit, or -1. */
  readonly car: number;
  /** That car's size in metres, or 0. */
  readonly carLength: number;
  readonly carWidth: number;
}

/** One wheel, for drawing. The four are listed front left, front right, rear left, rear right. */
export interface WheelState {
  /** The hub in the car's own frame, in metres. It moves with the suspension. */
  readonly hub: Readonly<Vec3>;
  /** Radians, right positive. */
  readonly steerAngle: number;
  /** Radians rolled forward, 0 up to 2π. */
  readonly spin: number;
  /** rad/s, forward positive. */
  readonly angularVelocity: number;
  readonly grounded: boolean;
  /** Whether it is beyond a track's edge. */
  readonly offRoad: boolean;
  /** What it is on, or was last on. */
  readonly surface: SurfaceName;
  /** 0 while the tyre grips, rising to 1 in a full slide. */
  readonly skid: number;
}

/** One wheel, and how it meets the ground. World coordinates. */
export interface WheelContact extends WheelState {
  /** Where it touches, or in the air the bottom of its tyre. */
  readonly point: Readonly<Vec3>;
  /** The unit normal of the ground there. */
  readonly normal: Readonly<Vec3>;
  /** Newtons on the ground. */
  readonly load: number;
  /** How much faster than the ground its tread runs: 0 rolling, -1 locked, and above 0 driving. */
  readonly slipRatio: number;
  /** Radians by which it travels right of where it points. */
  readonly slipAngle: number;
}

/** The most a car can do at one speed on level asphalt, in m/s and m/s². `accel` and `brake` include drag. */
export interface EnvelopeRow {
  readonly speed: number;
  readonly accel: number;
  readonly brake: number;
  readonly lateral: number;
}

/** A car's size in metres. Its origin is on the ground at rest, midway between the axles; it faces +Z. */
export interface CarShape {
  readonly length: number;
  readonly width: number;
  readonly height: number;
  readonly wheelbase: number;
  /** Between the middles of the left and right tyres. */
  readonly track: number;
  readonly wheelRadius: number;
}

/** What is needed to draw a car and to hear it. */
export interface CarModel extends CarShape {
  readonly name: string;
  /** rpm. */
  readonly revLimit: number;
  /** Its file's `model`, if it has one. */
  readonly body?: string;
}

/** What a driver may know about its car. */
export interface CarFacts extends CarShape {
  /** kg. */
  readonly mass: number;
  /** Radians by which the front wheels turn at `steer` 1. */
  readonly steerLock: number;
  /** m/s, alone on level road. */
  readonly topSpeed: number;
  /** Drag's deceleration in m/s² is this times the speed squared. */
  readonly dragPerSpeedSquared: number;
  /** Downforce per kg in m/s² is this times the speed squared. */
  readonly downforcePerSpeedSquared: number;
  /** The deceleration in m/s² that `brake` 1 asks for. The tyres may allow less. */
  readonly fullBrake: number;
  /** The most m/s² that the driven tyres can give from rest, whatever the engine has. */
  readonly traction: number;
  /** The share of the drive that goes to the front axle. */
  readonly frontDrive: number;
  /** How many forward gears it has. */
  readonly gears: number;
  /** Without them, it is for the driver to keep the wheels from locking and spinning. */
  readonly assists: { readonly abs: boolean; readonly traction: boolean };
  /** Its tyres' grip on each surface, as a factor on that of asphalt. */
  readonly surfaceGrip: Readonly<Record<SurfaceName, number>>;
  /** Radians of extra steering for each m/s² of gentle cornering: K in the yaw rate v δ / (L + K v²). */
  readonly understeer: number;
  /** Radians of slip at which a front tyre gives its most sideways grip. */
  readonly peakSlipAngle: number;
  /** The same for a rear tyre. */
  readonly rearPeakSlipAngle: number;
  /** Worked out from the car's parameters, every 5 m/s from 0 to past the top speed. */
  readonly envelope: readonly EnvelopeRow[];
}

/** Changes to a car. Whatever is left out keeps the car's own value. */
export interface CarTuning {
  /** kg. */
  mass?: number;
  /** Peak engine power in watts. */
  power?: number;
  /** A factor on the tyres' grip; 1 is standard. */
  grip?: number;
  /** The share of the drive that goes to the front axle, 0 to 1. */
  frontDrive?: number;
  /** Whether the ABS is on. */
  abs?: boolean;
  /** Whether traction control is on. */
  traction?: boolean;
  /** Metres, for the centre ray. */
  frontRayLength?: number;
  /** Metres, for the two outer front rays. */
  outerRayLength?: number;
  /** Metres. */
  diagonalRayLength?: number;
  /** Degrees from the nose. */
  diagonalRayAngle?: number;
  /** Metres. */
  rearRayLength?: number;
  /** Degrees from the nose. */
  rearRayAngle?: number;
  /** The factor on drag in a tow: 0.75 is standard, and 1 turns the slipstream off. */
  towDrag?: number;
}
