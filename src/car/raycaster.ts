import { clamp, wrapSigned } from "../math/scalar.ts";
import { atan2, cos, sin } from "../math/trig.ts";
import { DEGREE } from "../math/units.ts";
import { dot, type Vec3, Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import { LEVEL_ENOUGH, Ray, type World } from "../physics/world.ts";
import type { RayMount } from "./ray-layout.ts";
import type { CarSpec } from "./spec.ts";
import type { HitKind, RayReading } from "./types.ts";

/** Radians that a ray can swivel either side of its resting angle, and the steepest slope that it can take. */
const MOST_TURN = 60 * DEGREE;
const MOST_SLOPE = 1;

/** Metres: something that reaches less than this above a ray may lie under it, on uneven ground. */
const SURELY_SEEN = 0.1;
/** Metres by which a low hit must be the nearer, so that a wall is still read at the ray's own height. */
const NEARER = 0.1;

/** Which bodies rays see: those that run parallel to the ground, and those that are pointed at something. */
export interface RayMasks {
  readonly rays: number;
  readonly pointedRays: number;
}

/** Finds where a ray leaves the road: it sets the ray's distance and normal, and says whether that is within reach. */
export type EdgeFinder = (ray: Ray) => boolean;

class Feeler extends Ray implements RayReading {
  readonly name: RayReading["name"];
  angle: number;
  hit: HitKind | null = null;
  readonly velocity = new Vector();
  car = -1;
  carLength = 0;
  carWidth = 0;

  constructor({ name, angle, length }: RayMount) {
    super();
    this.name = name;
    this.angle = angle;
    this.length = this.distance = length;
  }

  forget(): void {
    const { velocity } = this;
    this.hit = null;
    this.car = -1;
    this.carLength = this.carWidth = 0;
    velocity.x = velocity.y = velocity.z = 0;
  }
}

/** A feeler's geometry, kept apart from the reading that drivers are shown. */
class Socket {
  readonly origin: Vector;
  readonly length: number;
  readonly restingAngle: number;
  readonly seesEdge: boolean;
  /** Radians from the nose, and its cosine and sine. */
  angle = Number.NaN;
  ahead = 1;
  across = 0;
  /** The point of the world that it looks at, if it is pointed. */
  readonly target = new Vector();
  isPointed = false;

  constructor({ x, z, angle, length, edge = false }: RayMount, height: number) {
    this.origin = new Vector(x, height, z);
    this.length = length;
    this.restingAngle = angle;
    this.seesEdge = edge;
    this.turnTo(angle);
  }

  turnTo(angle: number): void {
    if (angle === this.angle) return;
    this.angle = this.restingAngle + clamp(wrapSigned(angle - this.restingAngle, 2 * Math.PI), -MOST_TURN, MOST_TURN);
    this.ahead = cos(this.angle);
    this.across = sin(this.angle);
  }
}

/** A set of rays on a car. But for edge rays, each is a Havok query at its full length that passes through the car itself. */
export class Raycaster {
  readonly readings: readonly RayReading[];
  private readonly feelers: readonly Feeler[];
  private readonly sockets: readonly Socket[];
  private readonly masks: RayMasks;
  private readonly findEdge: EdgeFinder | undefined;
  private readonly height: number;
  /** Metres from the rays down to the hull's floor. */
  private readonly drop: number;
  private readonly low = new Ray();
  private readonly ahead = new Vector();
  private readonly across = new Vector();
  private readonly toTarget = new Vector();

  constructor(
    mounts: readonly RayMount[],
    { rays: { height }, clearance }: CarSpec,
    masks: RayMasks,
    findEdge?: EdgeFinder,
  ) {
    this.height = height;
    this.drop = Math.max(0, height - clearance);
    this.feelers = mounts.map((mount) => new Feeler(mount));
    this.readings = [...this.feelers];
    this.sockets = mounts.map((mount) => new Socket(mount, height));
    this.masks = masks;
    this.findEdge = findEdge;
  }

  /** Turns one ray to an angle from the nose, points it at a place in the world, or lets it rest. */
  swivel(index: number, to: number | Readonly<Vec3> | undefined): void {
    const socket = this.sockets[index];
    socket.isPointed = typeof to === "object";
    if (typeof to === "object") socket.target.copy(to);
    else socket.turnTo(to ?? socket.restingAngle);
  }

  /** The rays run parallel to the ground, whose normal is `level`: tilting with the body, they would miss a far car. */
  cast(body: Body, level: Readonly<Vec3>): void {
    const { ahead, across, feelers, sockets } = this;
    ahead.copy(body.forward).addScaled(level, -dot(body.forward, level));
    const scale = 1 / Math.sqrt(dot(ahead, ahead));
    ahead.set(ahead.x * scale, ahead.y * scale, ahead.z * scale);
    across.x = level.y * ahead.z - level.z * ahead.y;
    across.y = level.z * ahead.x - level.x * ahead.z;
    across.z = level.x * ahead.y - level.y * ahead.x;
    const looksLow = body.world.lowestThing < this.height + SURELY_SEEN;
    for (let i = 0; i < feelers.length; i++) {
      body.toWorld(sockets[i].origin, feelers[i].origin);
      if (sockets[i].isPointed) this.point(feelers[i], sockets[i], level);
      else this.lay(feelers[i], sockets[i]);
      if (sockets[i].seesEdge) feelers[i].hit = this.findEdge?.(feelers[i]) ? "edge" : null;
      else this.castOne(body, feelers[i], sockets[i]);
      if (looksLow && !sockets[i].seesEdge) this.castLow(body, feelers[i], level);
    }
  }

  private lay(feeler: Feeler, socket: Socket): void {
    const { ahead, across } = this;
    const { direction } = feeler;
    feeler.angle = socket.angle;
    direction.x = ahead.x * socket.ahead + across.x * socket.across;
    direction.y = ahead.y * socket.ahead + across.y * socket.across;
    direction.z = ahead.z * socket.ahead + across.z * socket.across;
  }

  /** From where the car is now, and not from where it was when its driver chose the target. */
  private point(feeler: Feeler, socket: Socket, level: Readonly<Vec3>): void {
    const { direction } = feeler;
    const toTarget = this.toTarget.copy(socket.target).addScaled(feeler.origin, -1);
    const ahead = dot(toTarget, this.ahead);
    const across = dot(toTarget, this.across);
    socket.turnTo(atan2(across, ahead));
    this.lay(feeler, socket);
    const slope = clamp(
      dot(toTarget, level) / Math.sqrt(ahead * ahead + across * across) || 0,
      -MOST_SLOPE,
      MOST_SLOPE,
    );
    const scale = 1 / Math.sqrt(1 + slope * slope);
    direction.x = (direction.x + level.x * slope) * scale;
    direction.y = (direction.y + level.y * slope) * scale;
    direction.z = (direction.z + level.z * slope) * scale;
  }

  private castOne({ world, key }: Body, feeler: Feeler, socket: Socket): void {
    feeler.length = socket.length;
    feeler.forget();
    if (world.cast(feeler, socket.isPointed ? this.masks.pointedRays : this.masks.rays, key))
      this.identify(world, feeler);
  }

  /** Looks again from the hull's floor, for what lies under the ray and would still stop the car. The ray drops to it. */
  private castLow({ world, key }: Body, feeler: Feeler, level: Readonly<Vec3>): void {
    const { low } = this;
    low.origin.copy(feeler.origin).addScaled(level, -this.drop);
    low.direction.copy(feeler.direction);
    low.length = feeler.distance - NEARER;
    if (low.length <= 0 || !world.cast(low, this.masks.rays, key)) return;
    const tag = world.tagOf(world.hitBody);
    if (tag ? tag.kind !== "obstacle" : low.normal.y > LEVEL_ENOUGH) return;
    feeler.origin.copy(low.origin);
    feeler.normal.copy(low.normal);
    feeler.distance = low.distance;
    feeler.forget();
    this.identify(world, feeler);
  }

  private identify(world: World, feeler: Feeler): void {
    const { velocity } = feeler;
    const tag = world.tagOf(world.hitBody);
    if (!tag) {
      world.readHitVelocity(velocity);
      feeler.hit = feeler.normal.y > LEVEL_ENOUGH ? "ground" : "wall";
      return;
    }
    if (tag.velocity) velocity.copy(tag.velocity);
    if (tag.kind === "car") feeler.car = tag.index;
    feeler.carLength = tag.size?.length ?? 0;
    feeler.carWidth = tag.size?.width ?? 0;
    feeler.hit = tag.kind === "road" || tag.kind === "verge" ? "ground" : tag.kind;
  }
}
