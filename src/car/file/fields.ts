import { type CarSpec, DIFFERENTIAL_KINDS } from "../spec.ts";

/** One value of a car file. The reader, the JSON Schema and the garage all go by these. */
export type Field = { readonly about: string } & (
  | { readonly kind: "number"; readonly min: number; readonly max: number; readonly unit: string }
  | { readonly kind: "switch" | "ratios" | "curve" }
  | { readonly kind: "choice"; readonly choices: readonly string[] }
);

export type GroupName = { [Key in keyof CarSpec]: CarSpec[Key] extends object ? Key : never }[keyof CarSpec];
export type SheetKey = Exclude<keyof CarSpec, GroupName | "name" | "extends">;

const number = (min: number, max: number, unit: string, about: string) =>
  ({ kind: "number", min, max, unit, about }) as const;
const differential = (about: string) => ({ kind: "choice", choices: DIFFERENTIAL_KINDS, about }) as const;

export const LIST_LIMITS = {
  gears: 12,
  ratio: [0.2, 30],
  curvePoints: 64,
  rpm: [0, 25_000],
  torque: [0, 50_000],
} as const;

/** What a maker's sheet gives. */
export const SHEET_FIELDS = {
  mass: number(100, 12_000, "kg", "With its driver."),
  power: number(2000, 1_500_000, "W", "At the crank, at its peak."),
  frontDrive: number(0, 1, "", "The front axle's share of the drive: 0 is rear drive, and 1 front drive."),
  frontWeight: number(0.25, 0.75, "", "The front axle's share of the weight."),
  centreHeight: number(0.1, 2, "m", "The height of the centre of mass."),
  dragArea: number(0.1, 10, "m²", "Drag coefficient times frontal area."),
  length: number(1.4, 12, "m", "Overall."),
  width: number(0.9, 2.8, "m", "Overall."),
  height: number(0.5, 4.2, "m", "Overall."),
  wheelbase: number(0.9, 7, "m", "Between the axles."),
  track: number(0.7, 2.5, "m", "Between the middles of the left and right tyres."),
  wheelRadius: number(0.1, 0.9, "m", "With the tyre."),
  clearance: number(0.04, 0.8, "m", "From the ground to the hull's floor."),
  steerLock: number(10, 65, "degrees", "The front wheels' angle at full steering."),
} as const satisfies Record<SheetKey, Field>;

export const GROUP_FIELDS = {
  assists: {
    abs: { kind: "switch", about: "Keeps the brakes from locking a wheel." },
    traction: { kind: "switch", about: "Keeps the engine from spinning a wheel." },
  },
  suspension: {
    frequency: number(0.8, 4, "Hz", "At which the body would bounce. It sets the springs."),
    damping: number(0.15, 1, "", "A fraction of critical damping."),
    frontAntiRoll: number(0, 2, "", "The front bar's rate over the springs'. More adds understeer."),
    rearAntiRoll: number(0, 2, "", "The rear bar's rate over the springs'. More adds oversteer."),
    bump: number(0.015, 0.4, "m", "A wheel's travel up to its stop."),
    droop: number(0.02, 0.5, "m", "A wheel's travel down."),
  },
  tyres: {
    grip: number(0.1, 2.5, "g", "Peak sideways force over load, on asphalt."),
    rearGrip: number(0.7, 1.4, "", "Rear grip over front. Above 1, the car runs wide rather than spins."),
    lengthways: number(0.8, 1.4, "", "Lengthways grip over sideways."),
    slidingGrip: number(0.6, 1, "", "Grip in a full slide over peak grip."),
    looseGrip: number(0.5, 1.6, "", "A factor on the grip of gravel, dirt, grass and snow."),
    loadSensitivity: number(0, 0.3, "", "The share of grip lost when the load doubles."),
    frontPeakSlip: number(3, 20, "degrees", "The front tyres' slip at peak grip."),
    rearPeakSlip: number(3, 20, "degrees", "The rear tyres' slip at peak grip."),
    rolling: number(0, 0.05, "", "Rolling resistance over load."),
    inertia: number(0.005, 100, "kg·m²", "Of one wheel."),
  },
  brakes: {
    force: number(100, 500_000, "N", "At the road, for a full pedal."),
    frontShare: number(0, 1, "", "The front axle's share."),
  },
  engine: {
    idle: number(0, 5000, "rpm", "With the throttle shut."),
    revLimit: number(1500, 25_000, "rpm", "Where the limiter cuts in."),
    torque: { kind: "curve", about: "Pairs of rpm and N·m, in rising rpm. With power too, it is scaled to that." },
    inertia: number(0.001, 10, "kg·m²", "With the flywheel."),
    braking: number(0, 0.5, "", "Its drag at the rev limit, over its peak torque."),
  },
  gearbox: {
    ratios: { kind: "ratios", about: "From first gear up. Reverse has first gear's." },
    finalDrive: number(0.1, 200, "", "Turns of the gearbox for one of the wheels."),
    shiftTime: number(0, 2, "s", "Without drive, in an upshift."),
    efficiency: number(0.5, 1, "", "The share of the engine's torque that reaches the wheels."),
  },
  differentials: {
    front: differential("Between the front wheels, if they are driven."),
    rear: differential("Between the rear wheels, if they are driven."),
    centre: differential("Between the axles, if both are driven."),
    lock: number(0.05, 1, "", "The share of its torque by which a limited-slip one lets its sides differ."),
  },
  air: {
    downforceArea: number(0, 6, "m²", "Downforce coefficient times frontal area."),
    frontDownforce: number(0, 1, "", "The front axle's share of it."),
    towDrag: number(0, 1, "", "The factor on drag in a tow; 1 turns the slipstream off."),
  },
  rays: {
    height: number(0.1, 2, "m", "Above the road."),
    frontRayLength: number(1, 300, "m", "The centre ray."),
    outerRayLength: number(1, 300, "m", "The two outer front rays."),
    diagonalRayLength: number(1, 100, "m", "The front diagonals."),
    diagonalRayAngle: number(1, 90, "degrees", "The front diagonals, from the nose."),
    rearRayLength: number(1, 100, "m", "The rear diagonals."),
    rearRayAngle: number(90, 180, "degrees", "The rear diagonals, from the nose."),
  },
} as const satisfies { [Group in GroupName]: Record<keyof CarSpec[Group], Field> };

export const GROUP_NAMES = Object.keys(GROUP_FIELDS) as GroupName[];
