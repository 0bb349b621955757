import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { CarController } from "../car/car-controller.ts";
import { chooseCar } from "../car/choice.ts";
import type { CarChoice, CarSpec } from "../car/spec.ts";
import { tunedSpec } from "../car/tuning.ts";
import type { CarTuning, RayReading, WheelContact } from "../car/types.ts";
import type { Driver, DriverControls, Insight, Senses } from "../drivers/driver.ts";
import { requireFinite } from "../math/errors.ts";
import { atan2 } from "../math/trig.ts";
import type { SpeedType } from "../math/units.ts";
import type { Vec3 } from "../math/vector.ts";
import type { DrivenCar } from "../stepper/driven-car.ts";
import type { Chassis } from "./chassis.ts";
import { checkedPose, liftOutOfGround } from "./placing.ts";
import { requireWheels, WheelRig } from "./wheel-rig.ts";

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
export function specOf(choice: CarChoice): CarSpec {
  const { spec, warnings } = chooseCar(choice);
  for (const warning of warnings) console.warn(warning);
  return spec;
}

/** A car in your scene, made by `addCar`. */
export class SceneCar extends CarController {
  /** Parent your meshes to this. Its origin is on the ground midway between the axles, and it faces +Z. */
  readonly node: TransformNode;
  /** The chassis, as the scene's collision callbacks and raycasts name it. */
  readonly body: PhysicsBody;
  /** @internal */
  readonly driven: DrivenCar;
  private readonly sense: () => void;
  private readonly engine: unknown;
  private readonly chassis: Chassis;
  private choice: CarChoice;
  /** Before any tuning. */
  private own: CarSpec;
  private rig: WheelRig | undefined;
  private readonly previousPosition = new Vector3();
  private readonly previousRotation = new Quaternion();
  private readonly nextRotation = new Quaternion();

  /** @internal */
  constructor(
    driven: DrivenCar,
    body: Chassis,
    made: { choice: CarChoice; own: CarSpec; speedType: SpeedType },
    sense: () => void,
  ) {
    super(driven.vehicle, made.speedType);
    this.choice = made.choice;
    this.own = made.own;
    this.body = this.chassis = body;
    this.node = body.transformNode;
    this.engine = this.node.getScene().getPhysicsEngine();
    this.driven = driven;
    this.sense = sense;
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
    this.own = specOf(choice);
    this.choice = choice;
    this.chassis.fitHull(this.own);
    this.tune({});
  }

  /** Front left, front right, rear left, rear right. Read it afresh after tuning or a teleport. */
  override get wheels(): readonly SceneWheel[] {
    return super.wheels as readonly SceneWheel[];
  }

  /** What a driver of this car is shown. `track` is null. */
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

  /** As `CarController.Move`. A positive `steer` turns right in a right-handed scene too. */
  override Move(steer: number, accel: number, brake: number, handbrake = 0): void {
    requireFinite("steer", steer);
    // Facing +Z in a right-handed scene, the right side is toward -X.
    super.Move(this.node.getScene().useRightHandedSystem ? -steer : steer, accel, brake, handbrake);
  }

  /** Replaces its tuning, at any time. An empty one restores the car's own values. */
  tune(tuning: CarTuning): void {
    this.requireLive();
    this.vehicle.fit(tunedSpec(this.own, tuning));
    this.sense();
  }

  /** Makes four nodes under `node` steer, spin and ride the suspension. Give them in any order, once they are in place. */
  attachWheels(wheels: readonly TransformNode[]): void {
    requireWheels(this.node, wheels);
    this.rig?.release();
    this.rig = new WheelRig(this.node, wheels);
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
    this.show(1);
    this.sense();
  }

  /** @internal */
  askDriver(): Readonly<DriverControls> | undefined {
    const answer = this.isLive ? this.driven.askDriver(this.node.name) : undefined;
    if (answer?.reset === true && this.isLive) this.setUpright();
    return answer;
  }

  /** @internal */
  rememberPose(): void {
    const { position, rotation } = this;
    this.previousPosition.set(position.x, position.y, position.z);
    this.previousRotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
    this.rig?.beforeStep(this.wheels);
  }

  /**
   * Places the nodes a fraction of the way through the last step.
   * @internal
   */
  show(fraction: number): void {
    const { position, rotation, node, previousPosition } = this;
    node.position.set(position.x, position.y, position.z);
    Vector3.LerpToRef(previousPosition, node.position, fraction, node.position);
    this.nextRotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
    node.rotationQuaternion ??= new Quaternion();
    Quaternion.SlerpToRef(this.previousRotation, this.nextRotation, fraction, node.rotationQuaternion);
    this.rig?.show(this.wheels, this.facts.wheelRadius, fraction);
  }

  private requireLive(): void {
    if (!this.isLive) throw new Error("This car, or its scene's physics, has been disposed.");
  }

  /** A host's scene has no track to go back to, so a reset rights the car where it is. */
  private setUpright(): void {
    const { position, forward } = this.vehicle.body;
    this.teleport({ x: position.x, y: position.y + RIGHTING_LIFT, z: position.z }, atan2(forward.x, forward.z));
  }
}
