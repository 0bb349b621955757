import type { Pose } from "../math/orientation.ts";
import { tan } from "../math/trig.ts";
import { dot, Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import { Aerodynamics, givesTow } from "./aerodynamics.ts";
import { Drivetrain } from "./drivetrain.ts";
import { factsOf } from "./facts.ts";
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

/** How far a limited-slip differential moves the drive toward the more heavily loaded wheel: 0 is open. */
const DIFFERENTIAL_LOCK = 0.7;
/** The handbrake's force on each rear tyre, in that tyre's resting loads: more than it can grip. */
const HANDBRAKE_LOADS = 3;

export class HeldControls implements Required<Controls> {
  steer = 0;
  accel = 0;
  brake = 0;
  handbrake = 0;
}

/** A car's parts on a Havok body. Each step is `applyForces`, the world's step, then `readMotion`. */
export class Vehicle {
  readonly body: Body;
  readonly masks: CarMasks;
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
  private aerodynamics!: Aerodynamics;
  private steeredFor = 0;

  constructor(body: Body, spec: CarSpec, masks: CarMasks, index: number) {
    this.body = body;
    this.masks = masks;
    body.world.setTag(body.id[0], { kind: "car", index, velocity: body.velocity });
    this.fit(spec);
  }

  /** Builds every part afresh for a spec. The car keeps its motion. */
  fit(spec: CarSpec): void {
    const gear = this.drivetrain?.gear ?? 1;
    this.spec = spec;
    this.facts = factsOf(spec);
    this.wheels = [true, false].flatMap((isFront) =>
      ([-1, 1] as const).map((side) => new Wheel(spec, isFront, side, this.masks.wheels)),
    );
    this.drivetrain = new Drivetrain(spec.drivetrain);
    this.drivetrain.gear = gear;
    this.aerodynamics = new Aerodynamics(spec);
    this.raycaster = new Raycaster(layOutRays(spec.shape, spec.rays), this.masks);
    this.scrape = new Scrape();
    this.steeredFor = 0;
    this.body.setMass(spec.mass, centreOfMass(spec), inertiaPerKg(spec.shape));
    this.readMotion();
  }

  teleport(pose: Pose): void {
    this.body.teleport(pose);
    this.drivetrain.gear = 1;
    this.fit(this.spec);
  }

  readMotion(): void {
    const { body, wheels } = this;
    body.read();
    this.speed = Math.sqrt(dot(body.velocity, body.velocity));
    this.forwardSpeed = dot(body.velocity, body.forward);
    for (let i = 0; i < 4; i++) wheels[i].findGround(body);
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
    this.inTow = this.spec.aero.towDrag < 1 && (givesTow(rays[1]) || givesTow(rays[2]));
  }

  applyForces(): void {
    const { body, wheels, acceleration } = this;
    if (this.controls.steer !== this.steeredFor) this.steer();
    this.drivetrain.update(this.controls, this);
    this.sharePedals();
    for (let i = 0; i < 4; i++) {
      wheels[i].suspension.oppositeCompression = wheels[i ^ 1].suspension.compression;
      wheels[i].push(body);
    }
    this.aerodynamics.push(body, this.inTow);
    acceleration.x = dot(body.force, body.right) / this.spec.mass;
    acceleration.z = dot(body.force, body.forward) / this.spec.mass;
    this.scrape.push(body, this.spec.mass);
    body.applyLoads();
  }

  /** Ackermann geometry: both front wheels circle one point, so neither scrubs in a tight turn. */
  private steer(): void {
    const { wheelbase } = this.spec.shape;
    this.steeredFor = this.controls.steer;
    const angle = this.steeredFor * this.spec.steerLock;
    const slope = tan(angle);
    for (let i = 0; i < 2; i++) {
      const wheel = this.wheels[i];
      const ownSlope = slope / (1 - (slope * wheel.hub.x) / wheelbase);
      wheel.steerCosine = 1 / Math.sqrt(1 + ownSlope * ownSlope);
      wheel.steerSine = ownSlope * wheel.steerCosine;
      wheel.steerAngle = slope === 0 ? 0 : (angle * ownSlope) / slope;
    }
  }

  private sharePedals(): void {
    const { brake, handbrake } = this.controls;
    const { force, frontShare } = this.spec.brakes;
    const { wheels } = this;
    wheels[0].tyre.brake = wheels[1].tyre.brake = (brake * force * frontShare) / 2;
    const rearLoad = wheels[2].tyre.load + wheels[3].tyre.load;
    for (let i = 2; i < 4; i++) {
      const { tyre, suspension } = wheels[i];
      const loadShare = rearLoad > 0 ? tyre.load / rearLoad : 0.5;
      tyre.drive = this.drivetrain.force * (0.5 + DIFFERENTIAL_LOCK * (loadShare - 0.5)) * (1 - handbrake);
      tyre.brake = (brake * force * (1 - frontShare)) / 2 + handbrake * HANDBRAKE_LOADS * suspension.restingLoad;
      tyre.handbrake = handbrake;
    }
  }

  private findLevel(): void {
    const { level, wheels } = this;
    level.set(0, 0, 0);
    this.grounded = false;
    for (let i = 0; i < 4; i++) {
      if (!wheels[i].grounded) continue;
      level.addScaled(wheels[i].probe.normal, 1);
      this.grounded = true;
    }
    if (!this.grounded) level.copy(this.body.up);
    const scale = 1 / Math.sqrt(dot(level, level));
    level.set(level.x * scale, level.y * scale, level.z * scale);
  }
}
