import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateLineSystem } from "@babylonjs/core/Meshes/Builders/linesBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { createRandom } from "../../math/random.ts";
import { COLOURS } from "./colours.ts";

/** The wind's streaks repeat at this distance, so sliding them by it looks like endless flow. */
export const WIND_PERIOD = 8;
const FLOOR_REACH = 48;

function paint(mesh: Mesh, colour: string, glow: number, alpha = 1): Mesh {
  const material = new StandardMaterial(mesh.name, mesh.getScene());
  material.diffuseColor = Color3.FromHexString(colour).scale(1 - glow);
  material.emissiveColor = Color3.FromHexString(colour).scale(glow);
  material.specularColor = Color3.Gray().scale(glow < 1 ? 0.7 : 0);
  material.alpha = alpha;
  mesh.material = material;
  return mesh;
}

/** Each kind has its own shape, so that none is told by colour alone. */
export function createPiece(scene: Scene, kind: "player" | "red" | "blue" | "green"): Mesh {
  const build = {
    player: () => CreateCylinder(kind, { diameter: 0.8, height: 0.22, tessellation: 40 }, scene),
    red: () => CreateCylinder(kind, { diameter: 1.25, height: 0.1, tessellation: 3 }, scene),
    blue: () => CreateBox(kind, { size: 0.52, height: 0.3 }, scene),
    green: () => CreateSphere(kind, { diameter: 0.62, segments: 16 }, scene),
  };
  const mesh = paint(build[kind](), COLOURS[kind], 0.2);
  // Centred on the floor and drawn over it, so that a piece sits squarely in its ring.
  mesh.renderingGroupId = 1;
  return mesh;
}

export function createRing(scene: Scene, diameter: number, thickness: number, colour: string, alpha = 1): Mesh {
  return paint(CreateTorus("ring", { diameter, thickness, tessellation: 40 }, scene), colour, 1, alpha);
}

function createLines(scene: Scene, lines: Vector3[][], colour: string): Mesh {
  const mesh = CreateLineSystem("lines", { lines }, scene);
  mesh.color = Color3.FromHexString(colour);
  return mesh;
}

/** A line at every unit. */
export function createGrid(scene: Scene): Mesh {
  const lines: Vector3[][] = [];
  for (let at = -FLOOR_REACH; at <= FLOOR_REACH; at++) {
    lines.push([new Vector3(at, 0, -FLOOR_REACH), new Vector3(at, 0, FLOOR_REACH)]);
    lines.push([new Vector3(-FLOOR_REACH, 0, at), new Vector3(FLOOR_REACH, 0, at)]);
  }
  return createLines(scene, lines, COLOURS.grid);
}

/** Small arrows that point downwind. */
export function createWind(scene: Scene): Mesh {
  const random = createRandom(3);
  const lines: Vector3[][] = [];
  for (let z = -16; z < 16; z += 0.45) {
    const start = random() * WIND_PERIOD;
    for (let x = start - FLOOR_REACH; x < FLOOR_REACH; x += WIND_PERIOD) {
      lines.push([new Vector3(x, 0.01, z), new Vector3(x + 0.7, 0.01, z)]);
      lines.push([
        new Vector3(x + 0.12, 0.01, z + 0.07),
        new Vector3(x, 0.01, z),
        new Vector3(x + 0.12, 0.01, z - 0.07),
      ]);
    }
  }
  return createLines(scene, lines, COLOURS.wind);
}

/** A flat arrow whose head keeps its size as the shaft grows. */
export class Arrow {
  private readonly shaft: Mesh;
  private readonly head: Mesh;

  constructor(scene: Scene, colour: string) {
    this.shaft = paint(CreateBox("shaft", { height: 0.01 }, scene), colour, 1);
    // A triangle with its tip at +x, half a unit from its middle and three quarters from its base.
    this.head = paint(CreateCylinder("head", { diameter: 1, height: 0.01, tessellation: 3 }, scene), colour, 1);
    this.shaft.renderingGroupId = this.head.renderingGroupId = 2;
  }

  /** From (x, y) along (dx, dy). One too short to have a direction is hidden. */
  point(x: number, y: number, dx: number, dy: number, width: number): void {
    const length = Math.hypot(dx, dy);
    this.shaft.isVisible = this.head.isVisible = length > 0.02;
    if (length <= 0.02) return;
    const headSize = Math.min(4 * width, length / 0.75);
    const shaftLength = length - 0.75 * headSize;
    const [shaftAt, headAt] = [shaftLength / 2 / length, 1 - headSize / 2 / length];
    this.shaft.position.set(x + dx * shaftAt, 0, y + dy * shaftAt);
    this.shaft.scaling.set(shaftLength, 1, width);
    this.head.position.set(x + dx * headAt, 0, y + dy * headAt);
    this.head.scaling.set(headSize, 1, headSize);
    this.shaft.rotation.y = this.head.rotation.y = -Math.atan2(dy, dx);
  }
}
