// Coloured boxes, and the few materials that the town is made of.
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Vec3 } from "whisker-racing";
import { random } from "./streets.js";

/** Metres across a window's bay and up a storey, and how many of each a picture of a wall has. */
export const [BAY, STOREY, CELLS] = [3.4, 3.4, 8] as const;

export function tinted(mesh: Mesh, colour: string, { x, y, z }: Vec3): Mesh {
  const rgba = [...Color3.FromHexString(colour).asArray(), 1];
  mesh.setVerticesData("color", Array.from({ length: mesh.getTotalVertices() }, () => rgba).flat());
  mesh.position.set(x, y, z);
  return mesh;
}

/** Its sides take whole bays and storeys of a wall's picture, from a random place in it. */
export function box(middle: Vec3, [width = 1, height = 1, depth = 1]: number[], colour: string, heading = 0): Mesh {
  const [u, v] = [Math.floor(random() * CELLS) / CELLS, Math.floor(random() * CELLS) / CELLS];
  const faceUV = [width, width, depth, depth, 0, 0].map(
    (across) => new Vector4(u, v, u + Math.round(across / BAY) / CELLS, v + Math.round(height / STOREY) / CELLS),
  );
  const mesh = CreateBox("box", { width, height, depth, faceUV, wrap: true });
  mesh.rotation.y = heading;
  return tinted(mesh, colour, middle);
}

export function plain(scene: Scene): StandardMaterial {
  return Object.assign(new StandardMaterial("plain", scene), { specularColor: Color3.Black() });
}

export function glowing(scene: Scene, colour: string): StandardMaterial {
  return Object.assign(plain(scene), {
    name: "lamp",
    disableLighting: true,
    emissiveColor: Color3.FromHexString(colour),
  });
}

export function merge(meshes: Mesh[], material: StandardMaterial): Mesh {
  return Object.assign(Mesh.MergeMeshes(meshes, true, true) as Mesh, { material, receiveShadows: true });
}
