import { requireFinite } from "../math/errors.ts";
import { clamp } from "../math/scalar.ts";
import { displaySpeed, requireSpeedType, type SpeedType } from "../math/units.ts";
import type { Quat, Vec3 } from "../math/vector.ts";
import type { CarFacts, Controls, RayReading, WheelContact } from "./types.ts";
import { Vehicle } from "./vehicle.ts";

/** A car: three controls in, its motion out. Get one from `addCar`; a race makes its own. */
export class CarController {
  /** @internal */
  readonly vehicle: Vehicle;
  private unit: SpeedType;

  /** @internal */
  constructor(vehicle: Vehicle, speedType: SpeedType = "KPH") {
    if (!(vehicle instanceof Vehicle)) {
      throw new TypeError(
        'A CarController can\'t be made with new. Call addCar(scene), from "whisker-racing/babylon".',
      );
    }
    this.vehicle = vehicle;
    this.unit = speedType;
  }

  /** The unit of `CurrentSpeed`: "KPH" or "MPH". It changes nothing else. */
  get speedType(): SpeedType {
    return this.unit;
  }

  set speedType(speedType: SpeedType) {
    this.unit = requireSpeedType(speedType);
  }

  /**
   * Sets the controls, which hold until the next call. Each is clamped; a non-finite number throws and changes nothing.
   * @param steer -1 to 1, right positive, as a fraction of the steering lock.
   * @param accel -1 to 1; negative reverses.
   * @param brake 0 to 1; it never reverses. (Unity's runs from -1 to 0.)
   * @param handbrake 0 to 1; locks the rear wheels.
   */
  Move(steer: number, accel: number, brake: number, handbrake = 0): void {
    requireFinite("steer", steer);
    requireFinite("accel", accel);
    requireFinite("brake", brake);
    requireFinite("handbrake", handbrake);
    const { controls } = this.vehicle;
    controls.steer = clamp(steer, -1, 1);
    controls.accel = clamp(accel, -1, 1);
    controls.brake = clamp(brake, 0, 1);
    controls.handbrake = clamp(handbrake, 0, 1);
  }

  /** The length of the velocity in km/h or mph, by `speedType`. Never negative. */
  get CurrentSpeed(): number {
    return displaySpeed(this.vehicle.speed, this.speedType);
  }

  /** What `Move` last stored. */
  get controls(): Readonly<Required<Controls>> {
    return this.vehicle.controls;
  }

  /** Metres, as of the last physics step: the point on the ground midway between the axles. */
  get position(): Readonly<Vec3> {
    return this.vehicle.body.position;
  }

  /** As of the last physics step. Unturned, the car faces +Z. */
  get rotation(): Readonly<Quat> {
    return this.vehicle.body.rotation;
  }

  /** m/s, in world coordinates. */
  get velocity(): Readonly<Vec3> {
    return this.vehicle.body.velocity;
  }

  /** From 1; -1 is reverse. */
  get gear(): number {
    return this.vehicle.drivetrain.gearbox.gear;
  }

  /** The forward gear to hold, from 1; 0, the default, is automatic. A lower gear waits until the engine can take it. */
  get manualGear(): number {
    return this.vehicle.drivetrain.gearbox.manualGear;
  }

  set manualGear(gear: number) {
    requireFinite("manualGear", gear);
    this.vehicle.drivetrain.gearbox.manualGear = clamp(Math.round(gear), 0, this.facts.gears) + 0;
  }

  /** Engine speed in revolutions a minute. */
  get rpm(): number {
    return this.revs * this.vehicle.spec.engine.revLimit;
  }

  /** Engine speed as a fraction of its limit. */
  get revs(): number {
    return this.vehicle.drivetrain.revs;
  }

  /** Whether it is in another car's slipstream. */
  get inTow(): boolean {
    return this.vehicle.inTow;
  }

  /** Front left, front right, rear left, rear right. */
  get wheels(): readonly WheelContact[] {
    return this.vehicle.wheels;
  }

  /** The seven rays as last cast: front, front left and right, diagonal left and right, rear left and right. */
  get rays(): readonly RayReading[] {
    return this.vehicle.raycaster.readings;
  }

  /** Its size and what it can do. */
  get facts(): CarFacts {
    return this.vehicle.facts;
  }
}
