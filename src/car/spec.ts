import type { CarShape, PresetName } from "./types.ts";

/**
 * A car with every number given. Metres, seconds, kilograms, newtons and watts, but degrees and rpm as on a maker's
 * sheet. It never changes; tuning makes a new one.
 */
export interface CarSpec extends CarShape {
  readonly name: string;
  /** The preset that gives it its look and sound, and whatever its file leaves out. */
  readonly extends: PresetName;
  readonly mass: number;
  /** Watts at the crank, at their peak. */
  readonly power: number;
  /** The share of the drive that goes to the front axle: 0 is rear drive, and 1 front drive. */
  readonly frontDrive: number;
  /** The share of the weight on the front axle at rest. */
  readonly frontWeight: number;
  /** Of the centre of mass. With the track and wheelbase it sets the load transfer. */
  readonly centreHeight: number;
  /** Drag coefficient times frontal area, m². */
  readonly dragArea: number;
  /** From the ground to the hull's floor, at rest. */
  readonly clearance: number;
  /** Degrees, at `steer` 1. */
  readonly steerLock: number;
  readonly assists: Assists;
  readonly suspension: SuspensionSpec;
  readonly tyres: TyreSpec;
  readonly brakes: BrakeSpec;
  readonly engine: EngineSpec;
  readonly gearbox: GearboxSpec;
  readonly differentials: DifferentialSpec;
  readonly air: AirSpec;
  readonly rays: RaySpec;
}

export interface Assists {
  /** Keeps the brakes from locking a wheel. */
  readonly abs: boolean;
  /** Keeps the engine from spinning a wheel, or dragging it into a slide. */
  readonly traction: boolean;
}

export interface SuspensionSpec {
  /** Hz at which the body would bounce. It sets each spring from the weight it carries. */
  readonly frequency: number;
  /** A fraction of critical damping. */
  readonly damping: number;
  /** Each anti-roll bar's rate as a fraction of its axle's spring rate. A stiffer front bar adds understeer. */
  readonly frontAntiRoll: number;
  readonly rearAntiRoll: number;
  /** Metres that a wheel rises before it meets its stop, and that it can drop. */
  readonly bump: number;
  readonly droop: number;
}

export interface TyreSpec {
  /** Peak sideways force over load, for a front tyre at its resting load on asphalt. */
  readonly grip: number;
  /** Rear grip over front. Above 1, the car runs wide at the limit rather than spinning. */
  readonly rearGrip: number;
  /** Lengthways grip over sideways. */
  readonly lengthways: number;
  /** Grip in a full slide over peak grip. */
  readonly slidingGrip: number;
  /** A factor on the grip of gravel, dirt, grass and snow, for a tread that digs in. */
  readonly looseGrip: number;
  /** The fraction of grip lost when the load doubles. */
  readonly loadSensitivity: number;
  /** Degrees of slip at peak grip. Stiffer rear tyres keep the car straight under braking. */
  readonly frontPeakSlip: number;
  readonly rearPeakSlip: number;
  /** Rolling resistance over load. */
  readonly rolling: number;
  /** kg·m², of one wheel with its tyre and brake. */
  readonly inertia: number;
}

export interface BrakeSpec {
  /** Newtons at the road for a full pedal. */
  readonly force: number;
  readonly frontShare: number;
}

export interface EngineSpec {
  /** rpm. */
  readonly idle: number;
  readonly revLimit: number;
  /** Pairs of rpm and N·m, in rising rpm. It is scaled to peak at the car's `power`. */
  readonly torque: readonly (readonly [number, number])[];
  /** kg·m², with the flywheel. */
  readonly inertia: number;
  /** The torque with which it drags at the rev limit with the throttle shut, over its peak torque. */
  readonly braking: number;
}

export interface GearboxSpec {
  /** From first gear up. Reverse has first gear's. */
  readonly ratios: readonly number[];
  readonly finalDrive: number;
  /** Seconds without drive in an upshift. */
  readonly shiftTime: number;
  /** The share of the engine's torque that reaches the wheels. */
  readonly efficiency: number;
}

export const DIFFERENTIAL_KINDS = ["open", "limited-slip", "locked"] as const;
export type DifferentialKind = (typeof DIFFERENTIAL_KINDS)[number];

/** Each counts only where there is drive on both of its sides. */
export interface DifferentialSpec {
  readonly front: DifferentialKind;
  readonly rear: DifferentialKind;
  readonly centre: DifferentialKind;
  /** The share of its torque by which a limited-slip one lets its two sides differ. */
  readonly lock: number;
}

export interface AirSpec {
  /** Downforce coefficient times frontal area, m². */
  readonly downforceArea: number;
  /** The share of downforce on the front axle. Less than the share of weight, for stability at speed. */
  readonly frontDownforce: number;
  /** The factor on drag in a tow. */
  readonly towDrag: number;
}

/** Metres, and degrees from the nose. */
export interface RaySpec {
  /** Above the road. */
  readonly height: number;
  readonly frontRayLength: number;
  readonly outerRayLength: number;
  readonly diagonalRayLength: number;
  readonly diagonalRayAngle: number;
  readonly rearRayLength: number;
  readonly rearRayAngle: number;
}

/** A car as it is saved. Whatever it leaves out is worked out from what it gives and from the preset that it `extends`. */
export type CarFile = {
  readonly version: 1;
  /** A body of its own, as the garage packs it. It changes no race. */
  readonly model?: string;
} & { readonly [Key in keyof CarSpec]?: CarSpec[Key] extends object ? Partial<CarSpec[Key]> : CarSpec[Key] };

/** A preset's name, or a car file. */
export type CarChoice = PresetName | CarFile;
