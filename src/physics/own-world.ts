import type { HP_BodyId, HP_ShapeId } from "@babylonjs/havok";
import type { Pose } from "../math/orientation.ts";
import { Body } from "./body.ts";
import { type Havok, toQuaternion, toVector3, unwrap } from "./havok.ts";
import { ShapeStore } from "./shape-store.ts";
import type { Material, ShapeSpec } from "./shapes.ts";
import { type BodyTag, STEP, World } from "./world.ts";

/** A world that we make, fill, step and release. A reused world does not repeat a race, so each race has its own. */
export class OwnWorld extends World {
  private readonly bodies = new Set<HP_BodyId>();
  private readonly shapes: HP_ShapeId[] = [];
  private readonly store: ShapeStore;
  private readonly ownsStore: boolean;

  /** Worlds that share a store are quick to make. It must outlive them. */
  constructor(havok: Havok, store?: ShapeStore) {
    super(havok, unwrap(havok, havok.HP_World_Create(), "making a world"));
    this.store = store ?? new ShapeStore(havok);
    this.ownsStore = !store;
    havok.HP_World_SetGravity(this.id, toVector3(this.gravity));
    havok.HP_World_SetIdealStepTime(this.id, STEP);
  }

  addFixed(shape: ShapeSpec, material: Material, tag: BodyTag): void {
    if (shape.type === "mesh" && shape.indices.length === 0) return;
    const id = this.createBody(shape, material);
    this.havok.HP_Body_SetMotionType(id, this.havok.MotionType.STATIC);
    this.havok.HP_World_AddBody(this.id, id, false);
    this.setTag(id[0], tag);
  }

  addMoving(shape: ShapeSpec, material: Material, { position, rotation }: Pose): Body {
    const { havok } = this;
    const id = this.createBody(shape, material);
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

  override dispose(): void {
    for (const id of this.bodies) this.remove(id);
    // Releasing a world leaves its shapes behind.
    for (const shape of this.shapes) this.store.giveBack(shape);
    if (this.ownsStore) this.store.dispose();
    this.havok.HP_World_Release(this.id);
    super.dispose();
  }

  private createBody(spec: ShapeSpec, material: Material): HP_BodyId {
    const shape = this.store.take(spec, material);
    this.shapes.push(shape);
    const id = unwrap(this.havok, this.havok.HP_Body_Create(), "making a body");
    this.bodies.add(id);
    this.havok.HP_Body_SetShape(id, shape);
    return id;
  }
}
