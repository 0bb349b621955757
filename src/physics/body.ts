import type { HP_BodyId } from "@babylonjs/havok";
import type { Pose } from "../math/orientation.ts";
import { dot, Rotation, type Vec3, Vector } from "../math/vector.ts";
import { bodyKey, toQuaternion, toVector3, unwrap } from "./havok.ts";
import { STEP, type World } from "./world.ts";

/** Havok slows any body under this many m/s by `CREEP_BRAKING` m/s², which would keep a car from easing away. */
const CREEP_SPEED = 0.1;
const CREEP_BRAKING = 0.3;
/** m/s under which that braking is left to bring a body to a dead stop. */
const AT_REST = 0.0003;

/** A moving body, with its state as of the last `read`. World coordinates and SI units. */
export class Body implements Pose {
  readonly world: World;
  readonly id: HP_BodyId;
  readonly key: number;
  readonly position = new Vector();
  readonly rotation = new Rotation();
  readonly right = new Vector(1, 0, 0);
  readonly up = new Vector(0, 1, 0);
  readonly forward = new Vector(0, 0, 1);
  readonly centreOfMass = new Vector();
  /** Of the centre of mass. */
  readonly velocity = new Vector();
  readonly angularVelocity = new Vector();
  /** Gathered through a step; `applyLoads` spends them. The torque is about the centre of mass. */
  readonly force = new Vector();
  readonly torque = new Vector();
  private readonly localCentre = new Vector();
  private readonly nextVelocity = new Vector();
  private mass = 1;

  /** Takes charge of a dynamic body that is already in the world. */
  constructor(world: World, id: HP_BodyId) {
    this.world = world;
    this.id = id;
    this.key = bodyKey(id[0]);
    const { havok } = world;
    // Air and tyres are the only losses, and a sleeping body would ignore them.
    havok.HP_Body_SetLinearDamping(id, 0);
    havok.HP_Body_SetAngularDamping(id, 0);
    // Havok adds gravity bit by bit through a step, after our impulses, so a car at rest would seem to be falling.
    havok.HP_Body_SetGravityFactor(id, 0);
    havok.HP_Body_SetActivationControl(id, havok.ActivationControl.ALWAYS_ACTIVE);
    this.read();
  }

  /** `inertia` is per kg, about the body's own axes. */
  setMass(mass: number, centre: Readonly<Vec3>, inertia: Readonly<Vec3>): void {
    this.mass = mass;
    this.localCentre.copy(centre);
    this.world.havok.HP_Body_SetMassProperties(this.id, [toVector3(centre), mass, toVector3(inertia), [0, 0, 0, 1]]);
    this.read();
  }

  /** Bits for what it is, and for what it touches. */
  setFilter(membership: number, collideWith: number): void {
    const { havok, id: world } = this.world;
    const shape = unwrap(havok, havok.HP_Body_GetShape(this.id), "finding a body's shape");
    // Havok filters a pair as their bounds meet, so one that overlaps already is never looked at again.
    havok.HP_World_RemoveBody(world, this.id);
    havok.HP_Shape_SetFilterInfo(shape, [membership >>> 0, collideWith >>> 0]);
    havok.HP_World_AddBody(world, this.id, false);
  }

  read(): void {
    const { havok, scratch } = this.world;
    const id = this.id[0];
    havok._HP_Body_GetQTransform(id, scratch);
    havok._HP_Body_GetLinearVelocity(id, scratch + 32);
    havok._HP_Body_GetAngularVelocity(id, scratch + 48);
    const floats = havok.HEAPF32;
    const at = scratch >> 2;
    const { position, rotation, velocity, angularVelocity } = this;
    position.x = floats[at];
    position.y = floats[at + 1];
    position.z = floats[at + 2];
    rotation.x = floats[at + 3];
    rotation.y = floats[at + 4];
    rotation.z = floats[at + 5];
    rotation.w = floats[at + 6];
    velocity.x = floats[at + 8];
    velocity.y = floats[at + 9];
    velocity.z = floats[at + 10];
    angularVelocity.x = floats[at + 12];
    angularVelocity.y = floats[at + 13];
    angularVelocity.z = floats[at + 14];
    this.deriveAxes();
    this.toWorld(this.localCentre, this.centreOfMass);
  }

  /** Writes where a point of the body is in the world into `out`. */
  toWorld(local: Readonly<Vec3>, out: Vector): void {
    const { position, right, up, forward } = this;
    out.x = position.x + right.x * local.x + up.x * local.y + forward.x * local.z;
    out.y = position.y + right.y * local.x + up.y * local.y + forward.y * local.z;
    out.z = position.z + right.z * local.x + up.z * local.y + forward.z * local.z;
  }

  /** Adds a force that acts at `arm` from the centre of mass. */
  addForce(force: Readonly<Vec3>, arm: Readonly<Vec3>): void {
    this.force.x += force.x;
    this.force.y += force.y;
    this.force.z += force.z;
    this.torque.x += arm.y * force.z - arm.z * force.y;
    this.torque.y += arm.z * force.x - arm.x * force.z;
    this.torque.z += arm.x * force.y - arm.y * force.x;
  }

  /** Hands the gathered force and torque, and its weight, to Havok as the impulses of one step, and clears them. */
  applyLoads(): void {
    const { havok, scratch } = this.world;
    const { centreOfMass, force, torque } = this;
    force.addScaled(this.world.gravity, this.mass);
    this.cancelCreepBraking();
    const floats = havok.HEAPF32;
    const at = scratch >> 2;
    floats[at] = centreOfMass.x;
    floats[at + 1] = centreOfMass.y;
    floats[at + 2] = centreOfMass.z;
    floats[at + 4] = force.x * STEP;
    floats[at + 5] = force.y * STEP;
    floats[at + 6] = force.z * STEP;
    floats[at + 8] = torque.x * STEP;
    floats[at + 9] = torque.y * STEP;
    floats[at + 10] = torque.z * STEP;
    havok._HP_Body_ApplyImpulse(this.id[0], scratch, scratch + 16);
    havok._HP_Body_ApplyAngularImpulse(this.id[0], scratch + 32);
    force.set(0, 0, 0);
    torque.set(0, 0, 0);
  }

  setVelocity(velocity: Readonly<Vec3>): void {
    this.world.havok.HP_Body_SetLinearVelocity(this.id, toVector3(velocity));
    this.read();
  }

  setAngularVelocity(velocity: Readonly<Vec3>): void {
    this.world.havok.HP_Body_SetAngularVelocity(this.id, toVector3(velocity));
    this.read();
  }

  /** Moves it and leaves it at rest. */
  teleport({ position, rotation }: Pose): void {
    const { havok, id: world } = this.world;
    // Rays would miss a moved body until the next step, unless it leaves the world and comes back.
    havok.HP_World_RemoveBody(world, this.id);
    havok.HP_Body_SetQTransform(this.id, [toVector3(position), toQuaternion(rotation)]);
    havok.HP_World_AddBody(world, this.id, false);
    this.setAngularVelocity(new Vector());
    this.setVelocity(new Vector());
  }

  private cancelCreepBraking(): void {
    const { velocity, force, mass, nextVelocity } = this;
    if (dot(velocity, velocity) > 1) return;
    nextVelocity.copy(velocity).addScaled(force, STEP / mass);
    const speed = Math.sqrt(dot(nextVelocity, nextVelocity));
    if (speed > AT_REST && speed < CREEP_SPEED) force.addScaled(nextVelocity, (mass * CREEP_BRAKING) / speed);
  }

  private deriveAxes(): void {
    const { x, y, z, w } = this.rotation;
    const { right, up, forward } = this;
    right.x = 1 - 2 * (y * y + z * z);
    right.y = 2 * (x * y + w * z);
    right.z = 2 * (x * z - w * y);
    up.x = 2 * (x * y - w * z);
    up.y = 1 - 2 * (x * x + z * z);
    up.z = 2 * (y * z + w * x);
    forward.x = 2 * (x * z + w * y);
    forward.y = 2 * (y * z - w * x);
    forward.z = 1 - 2 * (x * x + y * y);
  }
}
