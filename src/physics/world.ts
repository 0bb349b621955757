import type { HP_CollectorId, HP_WorldId } from "@babylonjs/havok";
import { GRAVITY } from "../math/units.ts";
import { type Vec3, Vector } from "../math/vector.ts";
import { bodyKey, type Havok, unwrap } from "./havok.ts";

/** Seconds in one physics step. The springs and tyres are stable at this rate, and hulls slide along walls. */
export const STEP = 1 / 120;

/** What a body is to a car. */
export interface BodyTag {
  readonly kind: "road" | "verge" | "wall" | "obstacle" | "car";
  /** Which car or obstacle. */
  readonly index: number;
  /** Kept up to date by its owner; m/s. */
  readonly velocity?: Readonly<Vec3>;
  /** A car's, in metres. */
  readonly size?: { readonly length: number; readonly width: number };
}

/** Stands for any body that a host made, in a contact with its steep side. */
export const HOSTS_WALL: BodyTag = { kind: "wall", index: -1 };
/** A surface within 45° of level is ground, and nothing to avoid. */
export const LEVEL_ENOUGH = 0.7;

/** A ray to cast, and where its answer goes. */
export class Ray {
  readonly origin = new Vector();
  readonly direction = new Vector(0, 0, 1);
  length = 1.5;
  /** Metres to the hit, or `length`. */
  distance = 1.5;
  readonly normal = new Vector();
}

/** Two bodies touching during the last step. */
export class Contact {
  a!: BodyTag;
  b!: BodyTag;
  readonly point = new Vector();
  /** From `a` toward `b`. */
  readonly normal = new Vector();
  /** N·s. */
  impulse = 0.5;
}

/** Words into one of Havok's collision events. */
const EVENT = { bodyA: 2, pointA: 10, normalA: 13, bodyB: 18, pointB: 26, impulse: 34 } as const;
/** Metres. Havok also reports bodies that are merely near. */
const TOUCHING_GAP = 0.005;

export const isTouch = (impulse: number, gap: number): boolean => impulse > 0 || gap <= TOUCHING_GAP;

const SCRATCH_BYTES = 256;
const RESULT_OFFSET = 64;
const EVERY_BIT = -1;

/** A Havok world, whoever made it, as cars need it: rays, contacts, and what each body is. */
export class World {
  readonly havok: Havok;
  readonly id: HP_WorldId;
  /** The address of heap space for one call's arguments and results. */
  readonly scratch: number;
  /** m/s². Bodies apply it themselves. */
  readonly gravity = new Vector(0, -GRAVITY, 0);
  /** Metres: the height of the lowest thing that could stop a car. Rays look lower, at twice the cost, if they must. */
  lowestThing = Infinity;
  /** The key of the body that the last successful ray hit. */
  hitBody = 0;
  private readonly collector: HP_CollectorId;
  private readonly tags: Map<number, BodyTag>;
  private readonly contact = new Contact();

  /** `tags` are by body key. In a scene they outlast this wrapper. */
  constructor(havok: Havok, id: HP_WorldId, tags = new Map<number, BodyTag>()) {
    this.tags = tags;
    this.havok = havok;
    this.id = id;
    this.scratch = havok._malloc(SCRATCH_BYTES);
    this.collector = unwrap(havok, havok.HP_QueryCollector_Create(1), "making a ray collector");
  }

  setTag(body: bigint, tag: BodyTag | undefined): void {
    if (tag) this.tags.set(bodyKey(body), tag);
    else this.tags.delete(bodyKey(body));
  }

  /** Undefined for a body that a host scene made. */
  tagOf(key: number): BodyTag | undefined {
    return this.tags.get(key);
  }

  /** Casts a ray at the bodies in `mask`, passing through the one whose key is `ignore`. True on a hit. */
  cast(ray: Ray, mask: number, ignore: number): boolean {
    const { havok, scratch } = this;
    const { origin, direction, length } = ray;
    const query = scratch >> 2;
    // Heap views are read afresh, since growing the heap detaches them.
    const floats = havok.HEAPF32;
    const words = havok.HEAP32;
    floats[query] = origin.x;
    floats[query + 1] = origin.y;
    floats[query + 2] = origin.z;
    floats[query + 3] = origin.x + direction.x * length;
    floats[query + 4] = origin.y + direction.y * length;
    floats[query + 5] = origin.z + direction.z * length;
    // Masks apply both ways, so a ray belongs to everything.
    words[query + 6] = EVERY_BIT;
    words[query + 7] = mask;
    words[query + 8] = 0;
    words[query + 10] = ignore;
    words[query + 11] = 0;
    const collector = this.collector[0];
    const result = (scratch + RESULT_OFFSET) >> 2;
    havok._HP_World_CastRayWithCollector(this.id[0], collector, scratch);
    havok._HP_QueryCollector_GetNumHits(collector, scratch + RESULT_OFFSET);
    if (havok.HEAP32[result] === 0) {
      ray.distance = length;
      return false;
    }
    havok._HP_QueryCollector_GetCastRayResult(collector, 0, scratch + RESULT_OFFSET);
    const answer = havok.HEAPF32;
    ray.distance = answer[result] * length;
    ray.normal.x = answer[result + 13];
    ray.normal.y = answer[result + 14];
    ray.normal.z = answer[result + 15];
    this.hitBody = havok.HEAP32[result + 2];
    return true;
  }

  /** Writes the velocity of the body that the last ray hit into `out`. */
  readHitVelocity(out: Vector): void {
    const { havok, scratch } = this;
    havok._HP_Body_GetLinearVelocity(BigInt(this.hitBody >>> 0), scratch);
    const at = scratch >> 2;
    out.set(havok.HEAPF32[at], havok.HEAPF32[at + 1], havok.HEAPF32[at + 2]);
  }

  /** Visits each touch of the last step between tagged bodies, of those that report theirs. The one `Contact` is reused. */
  forEachContact(visit: (contact: Contact) => void): void {
    const { havok, contact } = this;
    // The C export for the first event traps, so that one call is typed.
    let event = havok.HP_World_GetCollisionEvents(this.id)[1];
    for (; event; event = havok.HP_World_GetNextCollisionEvent(Number(this.id[0]), event)) {
      const at = event >> 2;
      const floats = havok.HEAPF32;
      const a = this.tagOf(havok.HEAP32[at + EVENT.bodyA]);
      const b = this.tagOf(havok.HEAP32[at + EVENT.bodyB]);
      let gap = 0;
      for (let axis = at; axis < at + 3; axis++) {
        gap += (floats[axis + EVENT.pointB] - floats[axis + EVENT.pointA]) * floats[axis + EVENT.normalA];
      }
      contact.impulse = floats[at + EVENT.impulse];
      if (!a || !b || !isTouch(contact.impulse, gap)) continue;
      contact.a = a;
      contact.b = b;
      contact.point.set(floats[at + EVENT.pointA], floats[at + EVENT.pointA + 1], floats[at + EVENT.pointA + 2]);
      contact.normal.set(floats[at + EVENT.normalA], floats[at + EVENT.normalA + 1], floats[at + EVENT.normalA + 2]);
      visit(contact);
    }
  }

  /** Releases what this wrapper made. The world itself is its maker's. */
  dispose(): void {
    this.havok.HP_QueryCollector_Release(this.collector);
    this.havok._free(this.scratch);
  }
}
