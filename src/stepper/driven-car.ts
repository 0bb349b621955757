import type { CarController } from "../car/car-controller.ts";
import { HeldControls, type Vehicle } from "../car/vehicle.ts";
import type { Driver, DriverControls } from "../drivers/driver.ts";
import { areControls, faultInControls, quantise } from "./controls.ts";
import type { TrackPosition } from "./position.ts";
import { Sensor } from "./senses.ts";

/** A car as the stepper runs it: the vehicle, its senses and its driver. */
export class DrivenCar {
  readonly index: number;
  readonly vehicle: Vehicle;
  readonly sensor: Sensor;
  /** Only on a course. */
  readonly trackPosition: TrackPosition | undefined;
  /** False once it has been taken out of the world. Havok must then never be asked about it. */
  isInWorld = true;
  /** Ticks by which its own green light follows the first. */
  startDelay = 0;
  private ownDriver: Driver | undefined = undefined;
  private readonly controller: CarController;
  private readonly rounded = new HeldControls();

  constructor(controller: CarController, index: number, trackPosition?: TrackPosition) {
    this.index = index;
    this.controller = controller;
    this.vehicle = controller.vehicle;
    this.trackPosition = trackPosition;
    this.sensor = new Sensor(this.vehicle, index, trackPosition);
  }

  get driver(): Driver | undefined {
    return this.ownDriver;
  }

  /** Throws, and changes nothing, if it is no driver or asks for rays that can't be cast. */
  setDriver(driver: Driver): void {
    if (typeof driver?.drive !== "function") throw new TypeError("a driver needs a drive(senses) function");
    this.sensor.setExtraRays(driver.extraRays);
    this.ownDriver = driver;
  }

  removeDriver(): void {
    this.sensor.setExtraRays(undefined);
    this.ownDriver = undefined;
  }

  /** Its driver's answer, if it has a driver. An answer that is no set of controls throws, naming the car if it can. */
  askDriver(carName?: string): Readonly<DriverControls> | undefined {
    const { ownDriver: driver } = this;
    if (!driver) return undefined;
    const answer = driver.drive(this.sensor.senses);
    if (areControls(answer)) return answer;
    throw new TypeError(`${carName === undefined ? "" : `The driver of ${carName}: `}${faultInControls(answer)}`);
  }

  obey(controls: Readonly<DriverControls>): void {
    const { rounded } = this;
    quantise(controls, rounded);
    this.controller.Move(rounded.steer, rounded.accel, rounded.brake, rounded.handbrake);
    this.controller.manualGear = controls.gear ?? 0;
    this.vehicle.swivelRays(controls.swivel);
  }
}
