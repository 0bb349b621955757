import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Lens } from "../cameras/lens.ts";

/** The scene's one camera, which only ever copies a lens. */
export class SceneCamera extends TargetCamera {
  private readonly axes = Matrix.Identity();
  private readonly turn = new Quaternion();

  constructor(scene: Scene) {
    super("eye", new Vector3(), scene);
    this.rotationQuaternion = this.turn;
    this.updateUpVectorFromRotation = true;
  }

  /** `range` is in metres, in plan. */
  lookThrough({ position, right, up, forward, fov, near }: Lens, range: number): void {
    this.position.set(position.x, position.y, position.z);
    this.axes.setRowFromFloats(0, right.x, right.y, right.z, 0);
    this.axes.setRowFromFloats(1, up.x, up.y, up.z, 0);
    this.axes.setRowFromFloats(2, forward.x, forward.y, forward.z, 0);
    this.turn.fromRotationMatrix(this.axes);
    this.fov = fov;
    this.minZ = near;
    this.maxZ = 1.25 * range;
  }
}
