import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { CarController } from "../car/car-controller.ts";
import { type ChosenCar, chooseCar } from "../car/choice.ts";
import type { CarChoice } from "../car/spec.ts";
import { tunedSpec } from "../car/tuning.ts";
import type { CarTuning, RayReading, WheelContact } from "../car/types.ts";
import { HeldControls } from "../car/vehicle.ts";
import type { Driver, DriverControls, Insight, Senses } from "../drivers/driver.ts";
import { requireFinite } from "../math/errors.ts";
import { atan2 } from "../math/trig.ts";
import type { SpeedType } from "../math/units.ts";
import type { Vec3 } from "../math/vector.ts";
import { type CarFrame, TICK } from "../race/frame.ts";
import { blankCar, type CarData, copyMotion } from "../race/frame-data.ts";
import type { DrivenCar } from "../stepper/driven-car.ts";
import { CarNode } from "./car-node.ts";
import type { Chassis } from "./chassis.ts";
import { checkedPose, liftOutOfGround } from "./placing.ts";
import type { Show } from "./show.ts";

/** Metres by which a car that asks for a reset is lifted, to clear what it was lying on. */
const RIGHTING_LIFT = 0.5;

const NO_RAYS: readonly RayReading[] = [];
/** The car that each driver was last given to. */
const seats = new WeakMap<Driver, SceneCar>();

/** A wheel in your scene. */
export interface SceneWheel extends WheelContact {
  /** What it stands on; undefined in the air. */
  readonly body: PhysicsBody | undefined;
}

/**
 * Checks a car, and warns of whatever in its file is ignored.
 * @internal
 */
export function checkedCar(choice: CarChoice): ChosenCar {
  const chosen = chooseCar(choice);
  for (const warning of chosen.warnings) console.warn(warning);
  return chosen;
}

/**
 * What a car needs of its fleet.
 * @internal
 */
export interface Keeper extends Show {
  /** Brings its senses up to date, after a change between two steps. */
  sense(car: SceneCar): void;
}

/** A car in your scene, made by `addCar`. */
export class SceneCar extends CarController {
  /** Parent your meshes to this. Its origin is on the ground midway between the axles, and it faces +Z. */
  readonly node: TransformNode;
  /** The chassis, as the scene's collision callbacks and raycasts name it. */
  readonly body: PhysicsBody;
  /** @internal */
  driven: DrivenCar;
  /** @internal */
  readonly show: Keeper;
  /**
   * What the host's last `Move` and `manualGear` asked for. A race decides when the car gets it.
   * @internal
   */
  readonly asked = Object.assign(new HeldControls(), { gear: 0 });
  private readonly engine: unknown;
  private readonly chassis: Chassis;
  private readonly mover: CarNode;
  private choice: CarChoice;
  /** Before any tuning. */
  private own: ChosenCar;
  private data: CarData;

  /** @internal */
  constructor(
    driven: DrivenCar,
    body: Chassis,
    made: { choice: CarChoice; own: ChosenCar; speedType: SpeedType },
    keeper: Keeper,
  ) {
    super(driven.vehicle, made.speedType);
    this.choice = made.choice;
    this.own = made.own;
    this.body = this.chassis = body;
    this.node = body.transformNode;
    this.mover = new CarNode(this.node);
    this.engine = this.node.getScene().getPhysicsEngine();
    this.driven = driven;
    this.show = keeper;
    this.data = blankCar(driven.index, this.node.name, made.own);
  }

  /** @internal */
  get frame(): CarFrame {
    const { data, driven } = this;
    copyMotion(this.vehicle, data);
    data.index = driven.index;
    data.standing.startTime = driven.startDelay * TICK;
    data.onTrack = driven.isInWorld;
    return data;
  }

  /** Metres, in the world, as of the last step. An impulse here pushes it without turning it. */
  get centreOfMass(): Vector3 {
    const { x, y, z } = this.vehicle.body.centreOfMass;
    return new Vector3(x, y, z);
  }

  /**
   * False once its body, or the scene's physics, has gone. Havok must then never be asked about it.
   * @internal
   */
  get isLive(): boolean {
    return !this.body.isDisposed && this.node.getScene().getPhysicsEngine() === this.engine;
  }

  /** Who drives it, 60 times a second. With none, it keeps the controls of your last `Move`. */
  get driver(): Driver | undefined {
    return this.driven.driver;
  }

  set driver(driver: Driver | undefined) {
    // A driver with an insight follows one car's state, and two cars would leave each other stuck.
    const other = driver && "insight" in Object(driver) ? seats.get(driver) : undefined;
    if (other && other !== this && other.isLive && other.driver === driver) {
      throw new Error(`This driver is already driving ${other.node.name}. Make a new one for each car.`);
    }
    if (driver) this.driven.setDriver(driver);
    else this.driven.removeDriver();
    if (driver) seats.set(driver, this);
  }

  /** Its car file or preset. Setting it rebuilds the car as it goes, hull and all, and drops any tuning. */
  get spec(): CarChoice {
    return this.choice;
  }

  set spec(choice: CarChoice) {
    this.requireLive();
    this.own = checkedCar(choice);
    this.data = blankCar(this.driven.index, this.node.name, this.own);
    this.choice = choice;
    this.chassis.fitHull(this.own.spec);
    this.tune({});
  }

  /** Front left, front right, rear left, rear right. Read it afresh after tuning or a teleport. */
  override get wheels(): readonly SceneWheel[] {
    return super.wheels as readonly SceneWheel[];
  }

  /** What a driver of this car is shown. `track` is null outside a race. Joining or leaving one makes it a new object. */
  get senses(): Senses {
    return this.driven.sensor.senses;
  }

  /** The seven rays as last cast, in the order of `Senses.rays`. A disposed car has none. */
  override get rays(): readonly RayReading[] {
    return this.isLive ? super.rays : NO_RAYS;
  }

  /** The readings of its driver's `extraRays`. */
  get extraRays(): readonly RayReading[] {
    return this.isLive ? this.senses.extraRays : NO_RAYS;
  }

  /** What its driver is aiming for and why, if the driver says. */
  get insight(): Insight | undefined {
    return this.driven.driver?.insight;
  }

  /**
   * A race holds a car on the grid in automatic, which must not undo the host's choice.
   * @internal
   */
  override get manualGear(): number {
    return this.driven.trackPosition && !this.driver ? this.asked.gear : super.manualGear;
  }

  /** @internal */
  override set manualGear(gear: number) {
    super.manualGear = gear;
    this.asked.gear = super.manualGear;
  }

  /** As `CarController.Move`. A positive `steer` turns right in a right-handed scene too. */
  override Move(steer: number, accel: number, brake: number, handbrake = 0): void {
    requireFinite("steer", steer);
    const { controls } = this.vehicle;
    const raced = this.driven.trackPosition && { ...controls };
    // Facing +Z in a right-handed scene, the right side is toward -X.
    super.Move(this.node.getScene().useRightHandedSystem ? -steer : steer, accel, brake, handbrake);
    Object.assign(this.asked, controls);
    Object.assign(controls, raced);
  }

  /** Replaces its tuning, at any time, and on every frame if you like. An empty one restores the car's own values. */
  tune(tuning: CarTuning): void {
    this.requireLive();
    this.vehicle.fit(tunedSpec(this.own.spec, tuning));
    this.show.sense(this);
  }

  /** Makes four nodes under `node` steer, spin and ride the suspension. Give them in any order, once they are in place. */
  attachWheels(wheels: readonly TransformNode[]): void {
    this.mover.attachWheels(wheels);
  }

  /**
   * Puts it upright and at rest, lifted if a wheel would be underground.
   * @param position Metres: the point on the ground under the car's middle.
   * @param heading Radians from +Z toward +X, like a node's `rotation.y`.
   */
  teleport(position: Readonly<Vec3>, heading = 0): void {
    this.requireLive();
    this.vehicle.teleport(checkedPose(position, heading));
    this.settle();
  }

  /** Removes it from the scene, with everything parented to `node`. Disposing `node` or the scene does the same. */
  dispose(): void {
    if (!this.node.isDisposed()) this.node.dispose();
  }

  /**
   * Takes up the place in which it has just been put.
   * @internal
   */
  settle(): void {
    liftOutOfGround(this.vehicle);
    this.rememberPose();
    this.place(1);
    this.show.sense(this);
  }

  /** @internal */
  askDriver(): Readonly<DriverControls> | undefined {
    const answer = this.isLive ? this.driven.askDriver(this.node.name) : undefined;
    if (answer?.reset === true && this.isLive) this.setUpright();
    return answer;
  }

  /** @internal */
  rememberPose(): void {
    this.mover.remember(this, this.wheels);
  }

  /**
   * Places the nodes a fraction of the way through the last step.
   * @internal
   */
  place(fraction: number): void {
    this.mover.place(this, this.wheels, this.facts.wheelRadius, fraction);
  }

  private requireLive(): void {
    if (!this.isLive) throw new Error("This car, or its scene's physics, has been disposed.");
  }

  /** Outside a race there is no track to go back to, so a reset rights the car where it is. */
  private setUpright(): void {
    const { position, forward } = this.vehicle.body;
    this.teleport({ x: position.x, y: position.y + RIGHTING_LIFT, z: position.z }, atan2(forward.x, forward.z));
  }
}
