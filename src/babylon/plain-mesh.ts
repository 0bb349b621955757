import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { type Paint, WHITE, writeColour } from "../view/shapes/paint.ts";
import type { ShapeArrays } from "../view/shapes/shape.ts";

export function colourOf(paint: Paint): Color3 {
  return Color3.FromInts((paint >> 16) & 255, (paint >> 8) & 255, paint & 255);
}

/** `gloss` runs from 0, for matt, to 1. */
export function plainMaterial(name: string, scene: Scene, paint = WHITE, gloss = 0): StandardMaterial {
  const material = new StandardMaterial(name, scene);
  material.diffuseColor = colourOf(paint);
  material.specularColor.setAll(gloss);
  return material;
}

/** Shows its own colours, whatever the light. */
export function glowingMaterial(name: string, scene: Scene): StandardMaterial {
  const material = plainMaterial(name, scene);
  material.disableLighting = true;
  material.emissiveColor.setAll(1);
  return material;
}

/** A vertex's colour from its own and its finish, or nothing to leave its faces out. */
export type Painter = (paint: Paint, finish: number) => Paint | undefined;

export const OWN_COLOURS: Painter = (paint) => paint;

function paintOf({ paints }: ShapeArrays, vertex: number, painter: Painter): Paint | undefined {
  const at = 4 * vertex;
  return painter((paints[at] << 16) | (paints[at + 1] << 8) | paints[at + 2], paints[at + 3]);
}

/** A shape's own texture coordinates, or else metres across whichever face of a box the vertex looks most like. */
function uvOf({ details, positions, normals }: ShapeArrays, vertex: number): [number, number] {
  if (details.length > 0) return [details[4 * vertex], details[4 * vertex + 1]];
  const [x, y, z] = positions.subarray(3 * vertex, 3 * vertex + 3);
  const [east, up, north] = [0, 1, 2].map((axis) => Math.abs(normals[4 * vertex + axis]));
  if (up >= Math.max(east, north)) return [x, z];
  return [east > north ? z : x, y];
}

/** Shapes as one ordinary mesh, with normals and UVs. With a `painter` it has vertex colours too. */
export function plainMesh(name: string, shapes: readonly ShapeArrays[], scene: Scene, painter?: Painter): Mesh {
  const most = shapes.reduce((sum, { positions }) => sum + positions.length / 3, 0);
  const [positions, normals, uvs, colours] = [3, 3, 2, 4].map((size) => new Float32Array(size * most));
  const indices: number[] = [];
  let count = 0;
  for (const shape of shapes) {
    const places = Int32Array.from({ length: shape.positions.length / 3 }, (_, vertex) => {
      const paint = painter ? paintOf(shape, vertex, painter) : WHITE;
      if (paint === undefined) return -1;
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * count + axis] = shape.positions[3 * vertex + axis];
        normals[3 * count + axis] = shape.normals[4 * vertex + axis] / 127;
      }
      uvs.set(uvOf(shape, vertex), 2 * count);
      writeColour(paint, colours, 4 * count);
      colours[4 * count + 3] = 1;
      return count++;
    });
    // Babylon's own meshes wind the other way.
    for (let i = 0; i < shape.indices.length; i += 3) {
      const corners = [0, 2, 1].map((corner) => places[shape.indices[i + corner]]);
      if (!corners.includes(-1)) indices.push(...corners);
    }
  }
  const data = new VertexData();
  data.positions = positions.slice(0, 3 * count);
  data.normals = normals.slice(0, 3 * count);
  data.uvs = uvs.slice(0, 2 * count);
  if (painter) data.colors = colours.slice(0, 4 * count);
  data.indices = indices;
  const mesh = new Mesh(name, scene);
  if (count > 0) data.applyToMesh(mesh);
  mesh.receiveShadows = true;
  return mesh;
}
