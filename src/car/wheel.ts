import { clamp, square } from "../math/scalar.ts";
import { atan2 } from "../math/trig.ts";
import { dot, type Vec3, Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import { STEP } from "../physics/world.ts";
import type { SurfaceName } from "../track/surfaces.ts";
import { GroundProbe } from "./ground-probe.ts";
import { Rotor } from "./rotor.ts";
import type { CarSpec } from "./spec.ts";
import { Suspension } from "./suspension.ts";
import type { WheelContact } from "./types.ts";
import { gripOn, Tyre } from "./tyre.ts";

/** Wheel radii above the ground at rest: inside the hull, so that the probe never starts underground. */
const MOUNT_HEIGHT = 1.8;
/** The probe looks this many metres past full droop, so that a plane is ready when the wheel lands. */
const PROBE_MARGIN = 0.25;
/** A body under this share of the car's mass is pushed as if it had that much, or the stiff tyre would shake it to bits. */
const LIGHT_BODY = 0.5;
/** m/s under which slip is given against this speed, since at rest it has no meaning. */
const CRAWL = 1;
const TURN = 2 * Math.PI;

/** One corner of the car: it finds the ground, and turns its suspension's and tyre's forces into a push on the body. */
export class Wheel implements WheelContact {
  readonly isFront: boolean;
  readonly hub: Vector;
  steerAngle = 0;
  /** The way it points in the car's frame: the sine and cosine of `steerAngle`. */
  steerSine = 0;
  steerCosine = 1;
  spin = 0;
  grounded = false;
  offRoad = false;
  skid = 0;
  readonly point = new Vector();
  readonly probe: GroundProbe;
  readonly suspension: Suspension;
  readonly tyre: Tyre;
  readonly rotor: Rotor;
  private readonly spec: CarSpec;
  private readonly radius: number;
  private readonly mountHeight: number;
  private readonly arm = new Vector();
  private readonly velocity = new Vector();
  private readonly heading = new Vector();
  private readonly force = new Vector();

  constructor(spec: CarSpec, isFront: boolean, side: -1 | 1, groundMask: number) {
    const { track, wheelbase, wheelRadius } = spec;
    this.spec = spec;
    this.isFront = isFront;
    this.radius = wheelRadius;
    this.hub = new Vector((side * track) / 2, wheelRadius, (isFront ? wheelbase : -wheelbase) / 2);
    this.suspension = new Suspension(spec, isFront);
    this.mountHeight = Math.max(MOUNT_HEIGHT * wheelRadius, this.suspension.fullTravel + PROBE_MARGIN);
    const mount = new Vector(this.hub.x, this.mountHeight, this.hub.z);
    this.probe = new GroundProbe(mount, this.mountHeight + this.suspension.droop + PROBE_MARGIN, groundMask);
    this.tyre = new Tyre(spec, isFront, this.suspension.restingLoad);
    this.rotor = new Rotor(spec.tyres.inertia / square(wheelRadius));
  }

  get angularVelocity(): number {
    return this.rotor.speed / this.radius;
  }

  get surface(): SurfaceName {
    return this.probe.surface.name;
  }

  get normal(): Readonly<Vec3> {
    return this.probe.normal;
  }

  get load(): number {
    return this.tyre.load;
  }

  get slipRatio(): number {
    const { rollingSpeed } = this.tyre;
    return this.grounded ? (this.rotor.speed - rollingSpeed) / Math.max(CRAWL, Math.abs(rollingSpeed)) : 0;
  }

  get slipAngle(): number {
    return this.grounded ? atan2(this.tyre.sideSpeed, Math.max(CRAWL, Math.abs(this.tyre.rollingSpeed))) : 0;
  }

  get body(): unknown {
    return this.grounded ? this.probe.ground.bodyOf?.(this.probe.bodyKey) : undefined;
  }

  /** What it reports, but for the body. Its parts hold Havok's handles, which JSON refuses. */
  toJSON(): WheelContact {
    const { hub, steerAngle, spin, angularVelocity, grounded, offRoad, surface, skid } = this;
    const { point, normal, load, slipRatio, slipAngle } = this;
    const state = { hub, steerAngle, spin, angularVelocity, grounded, offRoad, surface, skid };
    return { ...state, point, normal, load, slipRatio, slipAngle };
  }

  /** Goes on from where the wheel that it replaces was. */
  takeOver(old: Wheel): void {
    this.spin = old.spin;
    this.skid = old.skid;
    this.tyre.takeOver(old.tyre);
    this.rotor.speed = old.rotor.speed;
    this.rotor.impulse = old.rotor.impulse;
  }

  findGround(body: Body): void {
    const { probe, suspension } = this;
    probe.update(body);
    const compression = clamp(this.mountHeight - probe.distance, -suspension.droop, suspension.fullTravel);
    this.grounded = compression > -suspension.droop;
    this.offRoad = this.grounded && probe.offRoad;
    suspension.compression = compression;
    this.hub.y = this.radius + compression;
    this.point.copy(probe.mount).addScaled(body.up, this.grounded ? -probe.distance : compression - this.mountHeight);
  }

  /** Begins a step by loading the tyre. The rotor's `drag` is set first. */
  press(body: Body): void {
    const { tyre, suspension, rotor } = this;
    // Its host may have moved a loose body since the last step, or disposed of it.
    if (this.probe.support.isMoving) this.findGround(body);
    const { surface } = this.probe;
    this.measureContact(body);
    suspension.update();
    tyre.load = this.grounded ? suspension.load : 0;
    tyre.surfaceGrip = gripOn(this.spec.tyres, surface);
    tyre.treadSpeed = rotor.speed;
    tyre.prepare();
    rotor.drag += tyre.load * (this.spec.tyres.rolling + surface.rolling);
  }

  /** Ends a step, once the wheel's speed is settled, by adding its force to the body. */
  push(body: Body): void {
    const { tyre, rotor } = this;
    tyre.treadSpeed = rotor.speed;
    tyre.grip();
    if (tyre.load > 0) this.addContactForce(body);
    this.skid = clamp((tyre.slip - 0.9) / 1.5, 0, 1);
    const spin = this.spin + (rotor.speed * STEP) / this.radius;
    this.spin = spin - Math.floor(spin / TURN) * TURN;
  }

  /** Works out which way the tyre points along the ground, and how it is moving over it. */
  private measureContact(body: Body): void {
    const { arm, velocity, heading, point, steerSine, steerCosine } = this;
    const { centreOfMass, angularVelocity: turning, forward, right } = body;
    const normal = this.grounded ? this.probe.normal : body.up;
    const carried = this.probe.support.velocity;
    arm.x = point.x - centreOfMass.x;
    arm.y = point.y - centreOfMass.y;
    arm.z = point.z - centreOfMass.z;
    velocity.x = body.velocity.x + turning.y * arm.z - turning.z * arm.y - carried.x;
    velocity.y = body.velocity.y + turning.z * arm.x - turning.x * arm.z - carried.y;
    velocity.z = body.velocity.z + turning.x * arm.y - turning.y * arm.x - carried.z;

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
    const { normal, support } = this.probe;
    const { load, forwardForce, sideForce } = this.tyre;
    force.x = normal.x * load + heading.x * forwardForce + (normal.y * heading.z - normal.z * heading.y) * sideForce;
    force.y = normal.y * load + heading.y * forwardForce + (normal.z * heading.x - normal.x * heading.z) * sideForce;
    force.z = normal.z * load + heading.z * forwardForce + (normal.x * heading.y - normal.y * heading.x) * sideForce;
    body.addForce(force, this.arm);
    if (support.mass > 0) {
      support.push(body.world, this.point, force, -Math.min(1, support.mass / (LIGHT_BODY * this.spec.mass)));
    }
  }
}
