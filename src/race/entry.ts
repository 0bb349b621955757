import { CarController } from "../car/car-controller.ts";
import { addVehicle } from "../car/layers.ts";
import { presetSpec } from "../car/presets.ts";
import type { Controls, PresetName, RayReading, WheelState } from "../car/types.ts";
import { HeldControls, type Vehicle } from "../car/vehicle.ts";
import type { Insight } from "../drivers/driver.ts";
import { createRandom } from "../math/random.ts";
import { type Quat, Rotation, type Vec3, Vector } from "../math/vector.ts";
import type { OwnWorld } from "../physics/own-world.ts";
import type { TrackPlace } from "../track/coordinates.ts";
import type { Slot } from "../track/grid.ts";
import { quantise } from "./controls.ts";
import type { CarFrame } from "./frame.ts";
import { Marshal } from "./marshal.ts";
import type { RacePlan } from "./plan.ts";
import { poseIn, TrackPosition } from "./position.ts";
import { Seat } from "./seat.ts";
import { LiveTrackSense, Sensor } from "./senses.ts";
import { Tally } from "./tally.ts";
import { Timing } from "./timing.ts";

/** One car in a race, with everything that follows it round. Seen as a `CarFrame`, it is read-only. */
export class Entry implements CarFrame {
  readonly index: number;
  readonly name: string;
  readonly preset: PresetName;
  readonly vehicle: Vehicle;
  readonly car: CarController;
  readonly sensor: Sensor;
  readonly seat: Seat;
  readonly trackPosition: TrackPosition;
  readonly standing: Timing;
  readonly tally = new Tally();
  readonly marshal = new Marshal();
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  readonly velocity: Readonly<Vec3>;
  readonly acceleration: Readonly<Vec3>;
  readonly controls: Readonly<Required<Controls>>;
  readonly place: TrackPlace;
  readonly previousPosition = new Vector();
  readonly previousRotation = new Rotation();
  onTrack = true;
  private isStopped = false;
  private readonly trackSense = new LiveTrackSense();
  private readonly rounded = new HeldControls();
  private readonly plan: RacePlan;

  constructor(world: OwnWorld, plan: RacePlan, index: number) {
    const { track } = plan;
    const { driver, preset, slot } = plan.grid[index];
    this.plan = plan;
    this.index = index;
    this.name = `Car ${index + 1}`;
    this.preset = preset;
    this.vehicle = addVehicle(world, presetSpec(preset), poseIn(track.line, slot), index);
    this.car = new CarController(this.vehicle, plan.speedType);
    this.sensor = new Sensor(this.vehicle, index, this.trackSense, track.line);
    this.seat = new Seat(
      driver,
      { track, car: this.vehicle.facts, random: createRandom(plan.seed, index) },
      this.sensor,
    );
    this.trackPosition = new TrackPosition(track.line);
    this.standing = new Timing(index, track.length);
    this.position = this.car.position;
    this.rotation = this.car.rotation;
    this.velocity = this.car.velocity;
    this.controls = this.car.controls;
    this.acceleration = this.vehicle.acceleration;
    this.place = this.trackPosition.place;
    this.arriveIn(slot);
  }

  get driver(): string {
    return this.seat.label;
  }

  get speed(): number {
    return this.vehicle.speed;
  }

  get gear(): number {
    return this.car.gear;
  }

  get revs(): number {
    return this.car.revs;
  }

  get inTow(): boolean {
    return this.car.inTow;
  }

  get wheels(): readonly WheelState[] {
    return this.car.wheels;
  }

  get rays(): readonly RayReading[] {
    return this.car.rays;
  }

  get extraRays(): readonly RayReading[] {
    return this.sensor.senses.extraRays;
  }

  get insight(): Insight | undefined {
    return this.seat.takenOver ? undefined : this.seat.driver?.insight;
  }

  get isRacing(): boolean {
    return this.standing.status === "racing" && !this.isStopped;
  }

  /** Ends its race where it is. It drives on, and nothing more is counted. */
  stopRacing(): void {
    this.isStopped = true;
    this.tally.lastDriver = this.driver;
  }

  /** Begins a tick with these controls. */
  move(controls: Readonly<Controls>): void {
    const { rounded } = this;
    this.rememberPose();
    quantise(controls, rounded);
    this.car.Move(rounded.steer, rounded.accel, rounded.brake, rounded.handbrake);
  }

  sense(): void {
    this.sensor.sense();
    this.trackPosition.copyTo(this.trackSense);
  }

  putIn(slot: Slot): void {
    this.vehicle.teleport(poseIn(this.plan.track.line, slot));
    this.arriveIn(slot);
    this.marshal.afterReset(this.trackPosition);
  }

  rememberPose(): void {
    this.previousPosition.copy(this.position);
    this.previousRotation.copy(this.rotation);
  }

  private arriveIn(slot: Slot): void {
    this.trackPosition.jumpTo(slot, this.vehicle.body);
    if (this.isRacing) this.standing.progress = this.trackPosition.progress;
    this.rememberPose();
  }
}
