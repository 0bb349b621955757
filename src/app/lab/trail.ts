import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import type { Scene } from "@babylonjs/core/scene.js";

const POINTS = 60;
const HEIGHT = 0.02;

/** A ribbon on the floor through the last places marked, which narrows and fades with age. */
export class Trail {
  readonly mesh: Mesh;
  private readonly xs = new Float32Array(POINTS);
  private readonly ys = new Float32Array(POINTS);
  private readonly positions = new Float32Array(POINTS * 6);
  private readonly halfWidth: number;

  constructor(scene: Scene, colour: string, width: number) {
    this.halfWidth = width / 2;
    const { r, g, b } = Color3.FromHexString(colour);
    const colours: number[] = [];
    const indices: number[] = [];
    for (let point = 0; point < POINTS; point++) {
      const alpha = 0.55 * (1 - point / POINTS) ** 1.5;
      colours.push(r, g, b, alpha, r, g, b, alpha);
      const first = 2 * point;
      if (point > 0) indices.push(first - 2, first - 1, first, first - 1, first + 1, first);
    }
    this.mesh = new Mesh("trail", scene);
    Object.assign(new VertexData(), { positions: this.positions, colors: colours, indices }).applyToMesh(
      this.mesh,
      true,
    );
    const material = new StandardMaterial("trail", scene);
    material.disableLighting = true;
    material.emissiveColor = Color3.White();
    material.backFaceCulling = false;
    this.mesh.material = material;
    this.mesh.hasVertexAlpha = true;
    this.mesh.alwaysSelectAsActiveMesh = true;
  }

  clear(x: number, y: number): void {
    this.xs.fill(x);
    this.ys.fill(y);
  }

  /** Leaves the head where it is now, and ages every point by one. */
  mark(x: number, y: number): void {
    this.xs.copyWithin(1, 0)[1] = x;
    this.ys.copyWithin(1, 0)[1] = y;
  }

  drawTo(x: number, y: number): void {
    const { xs, ys, positions } = this;
    xs[0] = x;
    ys[0] = y;
    for (let point = 0; point < POINTS; point++) {
      const [newer, older] = [Math.max(0, point - 1), Math.min(POINTS - 1, point + 1)];
      const [dx, dy] = [xs[newer] - xs[older], ys[newer] - ys[older]];
      const scale = (this.halfWidth * (1 - (0.7 * point) / POINTS)) / (Math.hypot(dx, dy) || 1);
      for (let side = 0; side < 2; side++) {
        const across = side === 0 ? scale : -scale;
        const at = 6 * point + 3 * side;
        positions[at] = xs[point] - dy * across;
        positions[at + 1] = HEIGHT;
        positions[at + 2] = ys[point] + dx * across;
      }
    }
    this.mesh.updateVerticesData("position", positions);
  }
}
