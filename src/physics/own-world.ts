import type { HP_BodyId, HP_ShapeId } from "@babylonjs/havok";
import type { Pose } from "../math/orientation.ts";
import { Vector } from "../math/vector.ts";
import { Body } from "./body.ts";
import { type Havok, toQuaternion, toVector3, unwrap } from "./havok.ts";
import { createShape, type ShapeSpec, type Surface } from "./shapes.ts";
import { type BodyTag, STEP, World } from "./world.ts";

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

/** A world that we make, fill, step and release. A reused world does not repeat a race, so each race has its own. */
export class OwnWorld extends World {
  private readonly bodies = new Set<HP_BodyId>();
  private readonly shapes: HP_ShapeId[] = [];
  private readonly contact = new Contact();

  constructor(havok: Havok) {
    super(havok, unwrap(havok, havok.HP_World_Create(), "making a world"));
    havok.HP_World_SetGravity(this.id, toVector3(this.gravity));
    havok.HP_World_SetIdealStepTime(this.id, STEP);
  }

  addFixed(shape: ShapeSpec, surface: Surface, tag: BodyTag): void {
    if (shape.type === "mesh" && shape.indices.length === 0) return;
    const id = this.createBody(shape, surface);
    this.havok.HP_Body_SetMotionType(id, this.havok.MotionType.STATIC);
    this.havok.HP_World_AddBody(this.id, id, false);
    this.setTag(id[0], tag);
  }

  addMoving(shape: ShapeSpec, surface: Surface, { position, rotation }: Pose): Body {
    const { havok } = this;
    const id = this.createBody(shape, surface);
    // The typings call these numbers, but each is an object that holds its bit.
    const events = [havok.EventType.COLLISION_STARTED, havok.EventType.COLLISION_CONTINUED] as unknown as {
      value: number;
    }[];
    havok.HP_Body_SetEventMask(id, events[0].value | events[1].value);
    havok.HP_Body_SetMotionType(id, havok.MotionType.DYNAMIC);
    havok.HP_Body_SetQTransform(id, [toVector3(position), toQuaternion(rotation)]);
    havok.HP_World_AddBody(this.id, id, false);
    return new Body(this, id);
  }

  remove(id: HP_BodyId): void {
    if (!this.bodies.delete(id)) return;
    this.setTag(id[0], undefined);
    this.havok.HP_World_RemoveBody(this.id, id);
    this.havok.HP_Body_Release(id);
  }

  step(): void {
    this.havok._HP_World_Step(this.id[0], STEP);
  }

  /** Visits each touch of the last step. The one `Contact` is reused. */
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
      if (!a || !b || (contact.impulse <= 0 && gap > TOUCHING_GAP)) continue;
      contact.a = a;
      contact.b = b;
      contact.point.set(floats[at + EVENT.pointA], floats[at + EVENT.pointA + 1], floats[at + EVENT.pointA + 2]);
      contact.normal.set(floats[at + EVENT.normalA], floats[at + EVENT.normalA + 1], floats[at + EVENT.normalA + 2]);
      visit(contact);
    }
  }

  override dispose(): void {
    for (const id of this.bodies) this.remove(id);
    // Releasing a world leaves its shapes behind.
    for (const shape of this.shapes) this.havok.HP_Shape_Release(shape);
    this.havok.HP_World_Release(this.id);
    super.dispose();
  }

  private createBody(spec: ShapeSpec, surface: Surface): HP_BodyId {
    const shape = createShape(this.havok, spec, surface);
    this.shapes.push(shape);
    const id = unwrap(this.havok, this.havok.HP_Body_Create(), "making a body");
    this.bodies.add(id);
    this.havok.HP_Body_SetShape(id, shape);
    return id;
  }
}
