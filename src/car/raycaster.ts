import { cos, sin } from "../math/trig.ts";
import { dot, type Vec3, Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import { Ray } from "../physics/world.ts";
import { RAY_HEIGHT, type RayMount } from "./ray-layout.ts";
import type { HitKind, RayReading } from "./types.ts";

/** A surface within 45° of level is road rising ahead, not something to avoid. */
const LEVEL_ENOUGH = 0.7;

class Feeler extends Ray implements RayReading {
  readonly name: RayReading["name"];
  readonly angle: number;
  hit: HitKind | null = null;
  readonly velocity = new Vector();
  car = -1;

  constructor({ name, angle, length }: RayMount) {
    super();
    this.name = name;
    this.angle = angle;
    this.length = this.distance = length;
  }
}

/** A feeler's geometry, kept apart from the reading that drivers are shown. */
class Socket {
  readonly origin: Vector;
  readonly ahead: number;
  readonly across: number;
  readonly length: number;

  constructor({ x, z, angle, length }: RayMount) {
    this.origin = new Vector(x, RAY_HEIGHT, z);
    this.ahead = cos(angle);
    this.across = sin(angle);
    this.length = length;
  }
}

/** A set of rays fixed to a car. Each is a Havok query at its full length that passes through the car itself. */
export class Raycaster {
  readonly readings: readonly RayReading[];
  private readonly feelers: readonly Feeler[];
  private readonly sockets: readonly Socket[];
  private readonly mask: number;
  private readonly ahead = new Vector();
  private readonly across = new Vector();

  constructor(mounts: readonly RayMount[], mask: number) {
    this.feelers = mounts.map((mount) => new Feeler(mount));
    this.readings = [...this.feelers];
    this.sockets = mounts.map((mount) => new Socket(mount));
    this.mask = mask;
  }

  /** The rays run parallel to the ground, whose normal is `level`: tilting with the body, they would miss a far car. */
  cast(body: Body, level: Readonly<Vec3>): void {
    const { ahead, across, feelers } = this;
    ahead.copy(body.forward).addScaled(level, -dot(body.forward, level));
    const scale = 1 / Math.sqrt(dot(ahead, ahead));
    ahead.set(ahead.x * scale, ahead.y * scale, ahead.z * scale);
    across.x = level.y * ahead.z - level.z * ahead.y;
    across.y = level.z * ahead.x - level.x * ahead.z;
    across.z = level.x * ahead.y - level.y * ahead.x;
    for (let i = 0; i < feelers.length; i++) this.castOne(body, feelers[i], this.sockets[i]);
  }

  private castOne(body: Body, feeler: Feeler, socket: Socket): void {
    const { ahead, across } = this;
    const { direction, velocity } = feeler;
    const { world } = body;
    body.toWorld(socket.origin, feeler.origin);
    direction.x = ahead.x * socket.ahead + across.x * socket.across;
    direction.y = ahead.y * socket.ahead + across.y * socket.across;
    direction.z = ahead.z * socket.ahead + across.z * socket.across;
    feeler.length = socket.length;
    feeler.hit = null;
    feeler.car = -1;
    velocity.x = velocity.y = velocity.z = 0;
    if (!world.cast(feeler, this.mask, body.key)) return;

    const tag = world.tagOf(world.hitBody);
    if (!tag) world.readHitVelocity(velocity);
    else if (tag.velocity) velocity.copy(tag.velocity);
    if (tag?.kind === "car") {
      feeler.hit = "car";
      feeler.car = tag.index;
    } else if (tag?.kind === "obstacle") feeler.hit = "obstacle";
    else feeler.hit = feeler.normal.y > LEVEL_ENOUGH ? "ground" : "wall";
  }
}
