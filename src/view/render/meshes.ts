import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Vec3 } from "../../math/vector.ts";
import type { Pose } from "../pose.ts";
import { type Paint, writeColour } from "../shapes/paint.ts";
import type { ShapeArrays } from "../shapes/shape.ts";
import { DRAW_ORDER, type MaterialName, type Materials } from "./materials.ts";

/** Gives a mesh a material, and with it its turn to be drawn. */
export function dress(mesh: Mesh, material: MaterialName, materials: Materials): void {
  mesh.material = materials.get(material);
  mesh.alphaIndex = DRAW_ORDER.indexOf(material);
}

/** A mesh that never moves. */
export function createMesh(shape: ShapeArrays, material: MaterialName, materials: Materials): Mesh {
  const mesh = new Mesh(material, materials.scene);
  const engine = materials.scene.getEngine();
  mesh.setVerticesData(VertexBuffer.PositionKind, shape.positions);
  const bytes = { size: 4, stride: 4, normalized: true, useBytes: true };
  mesh.setVerticesBuffer(new VertexBuffer(engine, shape.normals, "facing", { ...bytes, type: VertexBuffer.BYTE }));
  mesh.setVerticesBuffer(
    new VertexBuffer(engine, shape.paints, "paint", { ...bytes, type: VertexBuffer.UNSIGNED_BYTE }),
  );
  if (shape.details.length > 0) mesh.setVerticesData("detail", shape.details, false, 4);
  mesh.setIndices(shape.indices);
  mesh.isPickable = false;
  mesh.freezeWorldMatrix();
  dress(mesh, material, materials);
  return mesh;
}

/** Places and colours for copies of a shape. What `tint` and `trim` mean is up to its shader. */
export class InstanceList {
  count = 0;
  matrices: Float32Array;
  tints: Float32Array;
  trims: Float32Array;

  constructor(capacity: number) {
    this.matrices = new Float32Array(capacity * 16);
    this.tints = new Float32Array(capacity * 4);
    this.trims = new Float32Array(capacity * 4);
  }

  /** Adds a copy in a pose, stretched along its own axes. */
  add({ position, right, up, forward }: Pose, width = 1, height = width, depth = width): this {
    this.reserve(1);
    const at = this.count++ * 16;
    this.column(at, right, width);
    this.column(at + 4, up, height);
    this.column(at + 8, forward, depth);
    this.column(at + 12, position, 1);
    this.matrices[at + 15] = 1;
    return this;
  }

  /** Sets the last copy's first colour. */
  tint(paint: Paint, extra: number): this {
    writeColour(paint, this.tints, this.count * 4 - 4);
    this.tints[this.count * 4 - 1] = extra;
    return this;
  }

  /** Sets the last copy's second colour. */
  trim(paint: Paint, extra: number): this {
    writeColour(paint, this.trims, this.count * 4 - 4);
    this.trims[this.count * 4 - 1] = extra;
    return this;
  }

  /** Adds all of a list that is full. */
  append(list: InstanceList): void {
    this.reserve(list.count);
    this.matrices.set(list.matrices, this.count * 16);
    this.tints.set(list.tints, this.count * 4);
    this.trims.set(list.trims, this.count * 4);
    this.count += list.count;
  }

  private column(at: number, vector: Readonly<Vec3>, scale: number): void {
    this.matrices[at] = vector.x * scale;
    this.matrices[at + 1] = vector.y * scale;
    this.matrices[at + 2] = vector.z * scale;
  }

  private reserve(more: number): void {
    if ((this.count + more) * 16 <= this.matrices.length) return;
    const larger = new InstanceList(2 * (this.count + more));
    larger.matrices.set(this.matrices);
    larger.tints.set(this.tints);
    larger.trims.set(this.trims);
    this.matrices = larger.matrices;
    this.tints = larger.tints;
    this.trims = larger.trims;
  }
}

/** Copies of one shape in one draw call. Add those in sight, then flush. */
export class Instances extends InstanceList {
  readonly mesh: Mesh;
  private attached: Float32Array | undefined;

  constructor(shape: ShapeArrays, material: MaterialName, materials: Materials) {
    super(16);
    this.mesh = createMesh(shape, material, materials);
    this.mesh.alwaysSelectAsActiveMesh = true;
    this.mesh.doNotSyncBoundingInfo = true;
    this.flush();
  }

  /** Shows what was added since the last flush, and starts afresh. */
  flush(): void {
    const { mesh, count } = this;
    if (this.attached !== this.matrices) {
      this.attached = this.matrices;
      mesh.thinInstanceSetBuffer("matrix", this.matrices, 16, false);
      mesh.thinInstanceSetBuffer("tint", this.tints, 4, false);
      mesh.thinInstanceSetBuffer("trim", this.trims, 4, false);
    }
    mesh.isVisible = count > 0;
    this.count = 0;
    if (count === 0) return;
    mesh.thinInstanceCount = count;
    mesh.thinInstanceBufferUpdated("matrix");
    mesh.thinInstanceBufferUpdated("tint");
    mesh.thinInstanceBufferUpdated("trim");
  }
}
