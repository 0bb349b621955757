import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { ShapeArrays } from "../view/shapes/shape.ts";
import { type Painter, plainMesh } from "./plain-mesh.ts";

/** Meshes that go together, with the materials and textures made for them. Any that a host puts in their place stay. */
export class MeshSet {
  readonly meshes: Mesh[] = [];
  protected readonly scene: Scene;
  private readonly made = new Set<{ dispose(): void }>();

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** Makes no mesh of shapes that have no faces. */
  add(name: string, shapes: readonly ShapeArrays[], material: Material, painter?: Painter): Mesh | undefined {
    this.keep(material);
    const mesh = plainMesh(name, shapes, this.scene, painter);
    if (mesh.getTotalIndices() === 0) return void mesh.dispose();
    this.keep(mesh);
    mesh.material = material;
    this.meshes.push(mesh);
    return mesh;
  }

  keep<Thing extends { dispose(): void }>(thing: Thing): Thing {
    this.made.add(thing);
    return thing;
  }

  dispose(): void {
    for (const thing of this.made) thing.dispose();
    this.made.clear();
    this.meshes.length = 0;
  }
}
