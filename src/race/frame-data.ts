import type { ChosenCar } from "../car/choice.ts";
import type { RayReading, WheelState } from "../car/types.ts";
import type { Vehicle } from "../car/vehicle.ts";
import { Rotation, Vector } from "../math/vector.ts";
import type { CarFrame, Standing } from "./frame.ts";

export type Writable<Type> = { -readonly [Name in keyof Type]: Type[Name] };

/** A `CarFrame` as a race or a replay writes it. */
export interface CarData extends Writable<CarFrame> {
  readonly position: Vector;
  readonly rotation: Rotation;
  readonly previousPosition: Vector;
  readonly previousRotation: Rotation;
  readonly velocity: Vector;
  readonly acceleration: Vector;
  readonly controls: Writable<CarFrame["controls"]>;
  readonly wheels: readonly (Writable<WheelState> & { readonly hub: Vector })[];
  readonly place: Writable<CarFrame["place"]>;
  readonly standing: Writable<Standing>;
}

const NO_RAYS: readonly RayReading[] = [];

function blankWheel(): CarData["wheels"][number] {
  return {
    hub: new Vector(),
    steerAngle: 0,
    spin: 0,
    angularVelocity: 0,
    grounded: true,
    offRoad: false,
    surface: "asphalt",
    skid: 0,
  };
}

export function blankCar(index: number, name: string, { spec, model }: ChosenCar): CarData {
  return {
    index,
    name,
    driver: "",
    preset: spec.extends,
    model,
    onTrack: true,
    position: new Vector(),
    rotation: new Rotation(),
    previousPosition: new Vector(),
    previousRotation: new Rotation(),
    velocity: new Vector(),
    speed: 0,
    acceleration: new Vector(),
    controls: { steer: 0, accel: 0, brake: 0, handbrake: 0 },
    gear: 1,
    manualGear: 0,
    revs: 0,
    inTow: false,
    wheels: Array.from({ length: 4 }, blankWheel),
    rays: NO_RAYS,
    extraRays: NO_RAYS,
    insight: undefined,
    place: { distance: 0, offset: 0 },
    standing: {
      position: 1,
      lap: 1,
      progress: 0,
      startTime: 0,
      lapTime: 0,
      laps: [],
      sectors: [],
      gap: 0,
      wrongWay: false,
      status: "racing",
    },
  };
}

/** Copies all that a car has with or without a race. */
export function copyMotion(vehicle: Vehicle, out: CarData): void {
  const { body, controls, drivetrain } = vehicle;
  out.position.copy(body.position);
  out.rotation.copy(body.rotation);
  out.velocity.copy(body.velocity);
  out.speed = vehicle.speed;
  out.acceleration.copy(vehicle.acceleration);
  out.controls.steer = controls.steer;
  out.controls.accel = controls.accel;
  out.controls.brake = controls.brake;
  out.controls.handbrake = controls.handbrake;
  out.gear = drivetrain.gearbox.gear;
  out.manualGear = drivetrain.gearbox.manualGear;
  out.revs = drivetrain.revs;
  out.inTow = vehicle.inTow;
  for (let i = 0; i < 4; i++) copyWheel(vehicle.wheels[i], out.wheels[i]);
  out.rays = vehicle.raycaster.readings;
}

function copyWheel(wheel: WheelState, out: CarData["wheels"][number]): void {
  out.hub.copy(wheel.hub);
  out.steerAngle = wheel.steerAngle;
  out.spin = wheel.spin;
  out.angularVelocity = wheel.angularVelocity;
  out.surface = wheel.surface;
  out.grounded = wheel.grounded;
  out.offRoad = wheel.offRoad;
  out.skid = wheel.skid;
}
