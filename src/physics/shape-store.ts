import type { HP_ShapeId } from "@babylonjs/havok";
import type { Havok } from "./havok.ts";
import { createShape, type Material, type ShapeSpec } from "./shapes.ts";

/**
 * Keeps shapes from one world to the next, since building them is nearly all the cost of a world. A shape is known by
 * its list of positions, which must always come with the same material.
 */
export class ShapeStore {
  private readonly havok: Havok;
  /** A mesh never changes, so it serves any number of bodies at once. */
  private readonly meshes = new Map<Float32Array, HP_ShapeId>();
  /** A hull's filter does, so it serves one at a time. */
  private readonly freeHulls = new Map<Float32Array, HP_ShapeId[]>();
  private readonly kept = new Map<HP_ShapeId, ShapeSpec>();

  constructor(havok: Havok) {
    this.havok = havok;
  }

  take(spec: ShapeSpec, material: Material): HP_ShapeId {
    if (spec.type === "box") return createShape(this.havok, spec, material);
    const old = spec.type === "mesh" ? this.meshes.get(spec.positions) : this.freeHulls.get(spec.positions)?.pop();
    if (old && spec.type === "hull")
      this.havok.HP_Shape_SetFilterInfo(old, [material.membership, material.collideWith]);
    if (old) return old;
    const shape = createShape(this.havok, spec, material);
    this.kept.set(shape, spec);
    if (spec.type === "mesh") this.meshes.set(spec.positions, shape);
    else if (!this.freeHulls.has(spec.positions)) this.freeHulls.set(spec.positions, []);
    return shape;
  }

  giveBack(shape: HP_ShapeId): void {
    const spec = this.kept.get(shape);
    if (!spec) this.havok.HP_Shape_Release(shape);
    else if (spec.type === "hull") this.freeHulls.get(spec.positions)?.push(shape);
  }

  dispose(): void {
    for (const shape of this.kept.keys()) this.havok.HP_Shape_Release(shape);
    for (const list of [this.kept, this.meshes, this.freeHulls]) list.clear();
  }
}
