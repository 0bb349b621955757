import { Vector3, Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { createRandom } from "../../math/random.ts";
import type { Vec3 } from "../../math/vector.ts";
import { WHITE } from "../shapes/paint.ts";
import { Shape } from "../shapes/shape.ts";
import type { Materials } from "./materials.ts";
import { createMesh } from "./meshes.ts";

/** Velocity in m/s, half a drop's width in metres, and the seconds of its path that an eye sees at once. */
const FALLS = {
  rain: { velocity: [1.5, -11, 1], radius: 0.005, blur: 0.035 },
  snow: { velocity: [0.7, -1.5, 0.4], radius: 0.028, blur: 0.008 },
} as const;

const CORNERS = [
  [-1, 0],
  [-1, 1],
  [1, 1],
  [1, 0],
];

/** Rain or snow round the camera. Its shader moves it by the race's time, so it costs no script and freezes in a pause. */
export class Rain {
  private readonly mesh: Mesh;
  private readonly middle = new Vector3();
  private readonly fallen = new Vector3();
  private readonly streak = new Vector4();

  constructor(
    materials: Materials,
    private readonly kind: keyof typeof FALLS,
    drops: number,
  ) {
    const random = createRandom(2);
    const shape = new Shape();
    for (let drop = 0; drop < drops; drop++) {
      const place = [random(), random(), random()];
      shape.join(CORNERS.map((corner) => shape.vertex([...place, ...corner], place, WHITE)));
    }
    this.mesh = createMesh(shape.arrays(), "rain", materials);
    this.mesh.alwaysSelectAsActiveMesh = true;
    materials
      .get("rain")
      .setVector3("middle", this.middle)
      .setVector3("fallen", this.fallen)
      .setVector4("streak", this.streak);
  }

  /** It falls round a point. `now` is the race's time, and `eye` the camera's velocity. */
  update(now: number, middle: Readonly<Vec3>, eye: Readonly<Vec3>): void {
    const {
      velocity: [x, y, z],
      radius,
      blur,
    } = FALLS[this.kind];
    this.middle.set(middle.x, middle.y, middle.z);
    this.fallen.set(x * now, y * now, z * now);
    this.streak.set((0.6 * eye.x - x) * blur, (0.6 * eye.y - y) * blur + 2 * radius, (0.6 * eye.z - z) * blur, radius);
  }

  dispose(): void {
    this.mesh.dispose();
  }
}
