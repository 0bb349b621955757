import type { CarShape } from "./types.ts";

/** A car's physical parameters, in SI units. They never change; tuning makes a new set. */
export interface CarSpec {
  readonly shape: CarShape;
  readonly mass: number;
  /** The share of the weight on the front axle at rest. */
  readonly frontWeight: number;
  /** Of the centre of mass. With the track and wheelbase it sets the load transfer. */
  readonly centreHeight: number;
  /** Radians, at `steer` 1. */
  readonly steerLock: number;
  readonly suspension: SuspensionSpec;
  readonly tyres: TyreSpec;
  readonly brakes: BrakeSpec;
  readonly drivetrain: DrivetrainSpec;
  readonly aero: AeroSpec;
  readonly rays: RaySpec;
}

export interface SuspensionSpec {
  /** Hz at which the body would bounce. It sets each spring from the weight it carries. */
  readonly frequency: number;
  /** A fraction of critical damping. */
  readonly damping: number;
  /** Each anti-roll bar's rate as a fraction of its axle's spring rate. A stiffer front bar adds understeer. */
  readonly frontAntiRoll: number;
  readonly rearAntiRoll: number;
}

export interface TyreSpec {
  /** Peak sideways force over load, for a front tyre at its resting load. */
  readonly grip: number;
  /** Rear grip over front. Above 1, the car runs wide at the limit rather than spinning. */
  readonly rearGrip: number;
  /** Lengthways grip over sideways. */
  readonly lengthways: number;
  /** The fraction of grip lost when the load doubles. */
  readonly loadSensitivity: number;
  /** Radians of slip at peak grip. Stiffer rear tyres keep the car straight under braking. */
  readonly frontPeakSlip: number;
  readonly rearPeakSlip: number;
  /** Rolling resistance over load. */
  readonly rolling: number;
}

export interface BrakeSpec {
  /** Newtons at the road for a full pedal: enough to reach the ABS at any speed. */
  readonly force: number;
  readonly frontShare: number;
}

/** The engine drives the rear wheels. */
export interface DrivetrainSpec {
  /** Watts at the crank, at their peak. */
  readonly power: number;
  /** The share that reaches the road, after friction and spinning up the engine and wheels. */
  readonly efficiency: number;
  /** Road speed at the rev limit in each gear, in m/s. */
  readonly gearSpeeds: readonly number[];
  /** Seconds without drive in an upshift. */
  readonly shiftTime: number;
}

export interface AeroSpec {
  /** Drag coefficient times frontal area, m². */
  readonly dragArea: number;
  /** Downforce coefficient times frontal area, m². */
  readonly downforceArea: number;
  /** The share of downforce on the front axle. Less than the share of weight, for stability at speed. */
  readonly frontDownforce: number;
  /** The factor on drag in a tow. */
  readonly towDrag: number;
}

/** Metres, and degrees from the nose. */
export interface RaySpec {
  readonly frontRayLength: number;
  readonly outerRayLength: number;
  readonly diagonalRayLength: number;
  readonly diagonalRayAngle: number;
  readonly rearRayLength: number;
  readonly rearRayAngle: number;
}
