import type { Pose } from "../math/orientation.ts";
import { atan2, tan } from "../math/trig.ts";
import { DEGREE } from "../math/units.ts";
import { dot, type Vec3, Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import { Aerodynamics, givesTow } from "./aerodynamics.ts";
import { keepFromLocking, keepFromSpinning } from "./assists.ts";
import type { Clearance } from "./clearance.ts";
import { Drivetrain } from "./drivetrain.ts";
import { factsOf } from "./facts.ts";
import { type Ground, PLAIN_GROUND } from "./ground-probe.ts";
import { centreOfMass, inertiaPerKg } from "./hull.ts";
import { layOutRays } from "./ray-layout.ts";
import { Raycaster, type RayMasks } from "./raycaster.ts";
import { Scrape } from "./scrape.ts";
import type { CarSpec } from "./spec.ts";
import type { CarFacts, Controls, Swivel } from "./types.ts";
import { Wheel } from "./wheel.ts";

/** Which bodies a car's wheels stand on, and which its rays see. */
export interface CarMasks extends RayMasks {
  readonly wheels: number;
}

/** The handbrake's force on each rear tyre, in what that tyre grips at rest. */
const HANDBRAKE_LOADS = 2.5;
/** The tangent of 80°. With a great lock on a wide car, the inner wheel would otherwise turn past square. */
const MOST_WHEEL_SLOPE = 5.67;

export class HeldControls implements Required<Controls> {
  steer = 0;
  accel = 0;
  brake = 0;
  handbrake = 0;
}

/** A car's parts on a Havok body. Each step is `applyForces`, the world's step, then `readMotion`. */
export class Vehicle {
  readonly body: Body;
  masks: CarMasks;
  readonly controls = new HeldControls();
  spec!: CarSpec;
  facts!: CarFacts;
  wheels!: readonly Wheel[];
  drivetrain!: Drivetrain;
  raycaster!: Raycaster;
  scrape!: Scrape;
  /** m/s: the length of the velocity, and its part along the nose. */
  speed = 0;
  forwardSpeed = 0;
  /** m/s² from the tyres and the air, in the car's frame. */
  readonly acceleration = new Vector();
  /** The ground's normal under the car, or the roof's direction in the air. */
  readonly level = new Vector(0, 1, 0);
  grounded = false;
  inTow = false;
  /** Only where all the ground is smooth. */
  clearance: Clearance | undefined = undefined;
  private aerodynamics!: Aerodynamics;
  private steeredFor = 0;
  private index: number;
  private readonly ground: Ground;

  constructor(body: Body, spec: CarSpec, masks: CarMasks, index: number, ground = PLAIN_GROUND) {
    this.body = body;
    this.masks = masks;
    this.index = index;
    this.ground = ground;
    this.build(spec);
  }

  /** Builds every part for another spec. Each goes on from where it was, so this may be done on every tick. */
  fit(spec: CarSpec): void {
    const { wheels, drivetrain, scrape } = this;
    this.build(spec);
    for (const [i, wheel] of this.wheels.entries()) wheel.takeOver(wheels[i]);
    this.drivetrain.takeOver(drivetrain);
    this.scrape = scrape;
    this.steer();
  }

  /** Gives it another index and other masks, as when it joins a race. */
  reassign(index: number, masks: CarMasks): void {
    this.index = index;
    this.masks = masks;
    this.fit(this.spec);
  }

  teleport(pose: Pose): void {
    this.body.teleport(pose);
    this.build(this.spec);
  }

  /** Sets it going in m/s, with its wheels rolling and in a gear to suit. */
  launch(velocity: Readonly<Vec3>): void {
    this.body.setVelocity(velocity);
    this.readMotion();
    for (const { rotor } of this.wheels) rotor.speed = this.forwardSpeed;
    this.drivetrain.catchUp();
  }

  readMotion(): void {
    const { body, wheels } = this;
    body.read();
    this.speed = Math.sqrt(dot(body.velocity, body.velocity));
    this.forwardSpeed = dot(body.velocity, body.forward);
    this.grounded = false;
    for (let i = 0; i < 4; i++) {
      wheels[i].findGround(body);
      this.grounded ||= wheels[i].grounded;
    }
  }

  /** Sets where the rays look from their next cast on. */
  swivelRays(swivel: Readonly<Swivel> | undefined): void {
    const { raycaster } = this;
    raycaster.swivel(0, swivel?.front);
    raycaster.swivel(3, swivel?.diagonalLeft);
    raycaster.swivel(4, swivel?.diagonalRight);
    raycaster.swivel(5, swivel?.rearLeft);
    raycaster.swivel(6, swivel?.rearRight);
  }

  /** Casts the seven rays, and works out the slipstream afresh from them. */
  feel(): void {
    this.findLevel();
    this.raycaster.cast(this.body, this.level);
    const rays = this.raycaster.readings;
    this.inTow = this.spec.air.towDrag < 1 && (givesTow(rays[1]) || givesTow(rays[2]));
  }

  applyForces(): void {
    const { body, wheels, acceleration } = this;
    if (this.controls.steer !== this.steeredFor) this.steer();
    this.sharePedals();
    for (let i = 0; i < 4; i++) {
      wheels[i].suspension.oppositeCompression = wheels[i ^ 1].suspension.compression;
      wheels[i].press(body);
    }
    this.turnWheels();
    for (let i = 0; i < 4; i++) wheels[i].push(body);
    this.clearance?.update(wheels, this.spec);
    this.aerodynamics.push(body, this.inTow);
    acceleration.x = dot(body.force, body.right) / this.spec.mass;
    acceleration.z = dot(body.force, body.forward) / this.spec.mass;
    this.scrape.push(body, this.spec.mass);
    body.applyLoads();
  }

  private build(spec: CarSpec): void {
    const { body, index } = this;
    const manualGear = this.drivetrain?.gearbox.manualGear ?? 0;
    this.spec = spec;
    this.facts = factsOf(spec);
    this.wheels = [true, false].flatMap((isFront) =>
      ([-1, 1] as const).map((side) => new Wheel(spec, isFront, side, this.masks.wheels)),
    );
    for (const { probe } of this.wheels) probe.ground = this.ground;
    this.drivetrain = new Drivetrain(
      spec,
      this.wheels.map(({ rotor }) => rotor),
    );
    this.drivetrain.gearbox.manualGear = manualGear;
    this.aerodynamics = new Aerodynamics(spec);
    this.raycaster = new Raycaster(layOutRays(spec), spec, this.masks);
    this.scrape = new Scrape();
    this.steeredFor = 0;
    body.world.setTag(body.id[0], { kind: "car", index, velocity: body.velocity, size: this.facts });
    body.setMass(spec.mass, centreOfMass(spec), inertiaPerKg(spec));
    this.readMotion();
  }

  /** Ackermann geometry: both front wheels circle one point, so neither scrubs in a tight turn. */
  private steer(): void {
    const { wheelbase } = this.spec;
    this.steeredFor = this.controls.steer;
    const slope = tan(this.steeredFor * this.spec.steerLock * DEGREE);
    for (let i = 0; i < 2; i++) {
      const wheel = this.wheels[i];
      // Its distance across to that point, over that of the car's middle.
      const across = Math.max(1 - (slope * wheel.hub.x) / wheelbase, Math.abs(slope) / MOST_WHEEL_SLOPE);
      const ownSlope = slope / across;
      wheel.steerCosine = 1 / Math.sqrt(1 + ownSlope * ownSlope);
      wheel.steerSine = ownSlope * wheel.steerCosine;
      wheel.steerAngle = atan2(slope, across);
    }
  }

  private sharePedals(): void {
    const { brake, handbrake } = this.controls;
    const { force, frontShare } = this.spec.brakes;
    for (let i = 0; i < 4; i++) {
      const { rotor, suspension, isFront } = this.wheels[i];
      rotor.brake = (brake * force * (isFront ? frontShare : 1 - frontShare)) / 2;
      rotor.drag = isFront ? 0 : handbrake * HANDBRAKE_LOADS * this.spec.tyres.grip * suspension.restingLoad;
    }
  }

  private turnWheels(): void {
    const { wheels, drivetrain } = this;
    const { assists } = this.spec;
    const { gearbox } = drivetrain;
    gearbox.roadSpeed = (wheels[2].tyre.rollingSpeed + wheels[3].tyre.rollingSpeed) / 2;
    gearbox.isGrounded = this.grounded;
    if (assists.abs) keepFromLocking(wheels);
    if (assists.traction) keepFromSpinning(wheels, drivetrain.shares, drivetrain.engine);
    drivetrain.drive(this.controls);
    for (let i = 0; i < 4; i++) wheels[i].rotor.begin(wheels[i].tyre);
    drivetrain.solve();
  }

  private findLevel(): void {
    const { level, wheels } = this;
    level.set(0, 0, 0);
    for (let i = 0; i < 4; i++) if (wheels[i].grounded) level.addScaled(wheels[i].probe.normal, 1);
    if (!this.grounded) level.copy(this.body.up);
    const scale = 1 / Math.sqrt(dot(level, level));
    level.set(level.x * scale, level.y * scale, level.z * scale);
  }
}
