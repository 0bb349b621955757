import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Vector } from "../../math/vector.ts";
import { type Paint, writeColour } from "../shapes/paint.ts";

/** Numbers to a vertex: x, y, z, red, green, blue, opacity. */
const STRIDE = 7;
const TWO_TRIANGLES = [0, 1, 2, 0, 2, 3];

/** One end of a quad. Numbers travel in objects like this because V8 allocates for each fraction passed on its own. */
export class Edge {
  readonly middle = new Vector();
  /** From the middle to one corner. */
  readonly side = new Vector();
  opacity = 0;
}

/** Coloured quads that change from frame to frame, in one buffer and one draw call. */
export class Quads {
  readonly mesh: Mesh;
  /** The vertex to be written next. */
  cursor = 0;
  private data = new Float32Array(0);
  private buffer: Buffer | undefined;

  constructor(name: string, scene: Scene) {
    this.mesh = new Mesh(name, scene);
    this.mesh.alwaysSelectAsActiveMesh = true;
    this.mesh.doNotSyncBoundingInfo = true;
    this.mesh.doNotSerialize = true;
    this.mesh.isPickable = false;
    this.mesh.isVisible = false;
    this.mesh.freezeWorldMatrix();
    this.mesh.onDisposeObservable.addOnce(() => this.buffer?.dispose());
    this.grow();
  }

  /** Writes the quad between two edges. */
  add(start: Edge, end: Edge, paint: Paint): void {
    if (this.cursor * STRIDE === this.data.length) this.grow();
    this.corner(start, -1, paint);
    this.corner(end, -1, paint);
    this.corner(end, 1, paint);
    this.corner(start, 1, paint);
  }

  /** Draws the first so many vertices from now on. */
  show(vertices: number): void {
    this.mesh.isVisible = vertices > 0;
    this.mesh.subMeshes[0].indexCount = vertices * 1.5;
    this.buffer?.updateDirectly(this.data, 0, vertices);
  }

  /** Shows what was written since the last flush, and starts afresh. */
  flush(): void {
    this.show(this.cursor);
    this.cursor = 0;
  }

  private corner({ middle, side, opacity }: Edge, sign: number, paint: Paint): void {
    const { data } = this;
    const at = this.cursor++ * STRIDE;
    data[at] = middle.x + side.x * sign;
    data[at + 1] = middle.y + side.y * sign;
    data[at + 2] = middle.z + side.z * sign;
    writeColour(paint, data, at + 3);
    data[at + 6] = opacity;
  }

  private grow(): void {
    const quads = Math.max(256, (2 * this.data.length) / STRIDE / 4);
    const data = new Float32Array(quads * 4 * STRIDE);
    data.set(this.data);
    this.data = data;
    const old = this.buffer;
    this.buffer = new Buffer(this.mesh.getEngine(), data, true, STRIDE);
    this.mesh.setVerticesBuffer(this.buffer.createVertexBuffer(VertexBuffer.PositionKind, 0, 3), true, quads * 4);
    this.mesh.setVerticesBuffer(this.buffer.createVertexBuffer(VertexBuffer.ColorKind, 3, 4));
    this.mesh.setIndices(
      Uint32Array.from({ length: quads * 6 }, (_, i) => 4 * Math.floor(i / 6) + TWO_TRIANGLES[i % 6]),
    );
    // Drawing only some of the quads makes Babylon look for bounds on the part.
    this.mesh.subMeshes[0].setBoundingInfo(this.mesh.getBoundingInfo());
    old?.dispose();
  }
}
