import { clamp } from "../math/scalar.ts";
import { dot, Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import { STEP } from "../physics/world.ts";
import { GroundProbe } from "./ground-probe.ts";
import type { CarSpec } from "./spec.ts";
import { DROOP, FULL_TRAVEL, Suspension } from "./suspension.ts";
import type { WheelState } from "./types.ts";
import { Tyre } from "./tyre.ts";

/** Grass and gravel, against asphalt. */
const OFF_ROAD_GRIP = 0.6;
const OFF_ROAD_ROLLING = 0.06;
/** Metres above the ground at rest: inside the hull, so that the probe never starts underground. */
const MOUNT_HEIGHT = 0.6;
/** The probe looks this far past full droop, so that a plane is ready when the wheel lands. */
const PROBE_MARGIN = 0.25;
const TURN = 2 * Math.PI;

/** One corner of the car: it finds the ground, and turns its suspension's and tyre's forces into a push on the body. */
export class Wheel implements WheelState {
  readonly hub: Vector;
  steerAngle = 0;
  /** The way it points in the car's frame: the sine and cosine of `steerAngle`. */
  steerSine = 0;
  steerCosine = 1;
  spin = 0;
  grounded = false;
  offRoad = false;
  skid = 0;
  readonly probe: GroundProbe;
  readonly suspension: Suspension;
  readonly tyre: Tyre;
  private readonly radius: number;
  private readonly rolling: number;
  private readonly arm = new Vector();
  private readonly velocity = new Vector();
  private readonly heading = new Vector();
  private readonly force = new Vector();

  constructor(spec: CarSpec, isFront: boolean, side: -1 | 1, groundMask: number) {
    const { track, wheelbase, wheelRadius } = spec.shape;
    this.hub = new Vector((side * track) / 2, wheelRadius, (isFront ? wheelbase : -wheelbase) / 2);
    this.radius = wheelRadius;
    this.rolling = spec.tyres.rolling;
    const mount = new Vector(this.hub.x, MOUNT_HEIGHT, this.hub.z);
    this.probe = new GroundProbe(mount, MOUNT_HEIGHT + DROOP + PROBE_MARGIN, groundMask);
    this.suspension = new Suspension(spec, isFront);
    this.tyre = new Tyre(spec.tyres, isFront, this.suspension.restingLoad);
  }

  findGround(body: Body): void {
    this.probe.update(body);
    const compression = clamp(MOUNT_HEIGHT - this.probe.distance, -DROOP, FULL_TRAVEL);
    this.grounded = compression > -DROOP;
    this.offRoad = this.grounded && this.probe.offRoad;
    this.suspension.compression = compression;
    this.hub.y = this.radius + compression;
  }

  /** Adds this step's force to the body. The tyre's `drive`, `brake` and `handbrake` are set first. */
  push(body: Body): void {
    const { tyre, suspension } = this;
    if (this.grounded) {
      this.measureContact(body);
      suspension.update();
    }
    if (this.grounded && suspension.load > 0) {
      tyre.load = suspension.load;
      tyre.surfaceGrip = this.offRoad ? OFF_ROAD_GRIP : 1;
      tyre.brake += tyre.load * (this.offRoad ? OFF_ROAD_ROLLING : this.rolling);
      tyre.update();
      this.addContactForce(body);
    } else {
      tyre.release();
    }
    this.skid = clamp((tyre.slip - 0.9) / 1.5, 0, 1);
    const spin = this.spin + (tyre.rollingSpeed * (1 - tyre.handbrake) * STEP) / this.radius;
    this.spin = spin - Math.floor(spin / TURN) * TURN;
  }

  /** Works out where the tyre touches, which way it points along the ground, and how that point is moving. */
  private measureContact(body: Body): void {
    const { arm, velocity, heading, steerSine, steerCosine } = this;
    const { mount, normal, distance } = this.probe;
    const { centreOfMass, angularVelocity: turning, forward, right, up } = body;
    arm.x = mount.x - up.x * distance - centreOfMass.x;
    arm.y = mount.y - up.y * distance - centreOfMass.y;
    arm.z = mount.z - up.z * distance - centreOfMass.z;
    velocity.x = body.velocity.x + turning.y * arm.z - turning.z * arm.y;
    velocity.y = body.velocity.y + turning.z * arm.x - turning.x * arm.z;
    velocity.z = body.velocity.z + turning.x * arm.y - turning.y * arm.x;

    // The wheel rolls at right angles to both its axle and the ground's normal.
    const axleX = right.x * steerCosine - forward.x * steerSine;
    const axleY = right.y * steerCosine - forward.y * steerSine;
    const axleZ = right.z * steerCosine - forward.z * steerSine;
    const x = axleY * normal.z - axleZ * normal.y;
    const y = axleZ * normal.x - axleX * normal.z;
    const z = axleX * normal.y - axleY * normal.x;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    heading.x = x * scale;
    heading.y = y * scale;
    heading.z = z * scale;

    this.suspension.closingSpeed = -dot(velocity, normal);
    this.tyre.rollingSpeed = dot(velocity, heading);
    this.tyre.sideSpeed =
      velocity.x * (normal.y * heading.z - normal.z * heading.y) +
      velocity.y * (normal.z * heading.x - normal.x * heading.z) +
      velocity.z * (normal.x * heading.y - normal.y * heading.x);
  }

  private addContactForce(body: Body): void {
    const { force, heading } = this;
    const { normal } = this.probe;
    const { load, forwardForce, sideForce } = this.tyre;
    force.x = normal.x * load + heading.x * forwardForce + (normal.y * heading.z - normal.z * heading.y) * sideForce;
    force.y = normal.y * load + heading.y * forwardForce + (normal.z * heading.x - normal.x * heading.z) * sideForce;
    force.z = normal.z * load + heading.z * forwardForce + (normal.x * heading.y - normal.y * heading.x) * sideForce;
    body.addForce(force, this.arm);
  }
}
