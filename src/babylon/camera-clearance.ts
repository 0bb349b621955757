import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsRaycastResult } from "@babylonjs/core/Physics/physicsRaycastResult.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { distance, type Vec3, Vector } from "../math/vector.ts";
import { closing } from "../view/cameras/trail.ts";

/** Metres that a camera keeps from any wall: enough for the corners of its near plane. */
const MARGIN = 0.6;
/** Metres that it rises for each metre by which a wall pushes it in, so that it looks over the car. */
const CLIMB = 0.25;
/** Seconds that it takes to ease back out. It comes in at once. */
const RETURN_LAG = 0.35;
/** Loose bodies that one look passes through, at most. */
const MOST_PASSED = 8;
const AROUND = [-1, 1].flatMap((way) => [new Vector(way, 0, 0), new Vector(0, way, 0), new Vector(0, 0, way)]);

/** Keeps a camera out of a scene's fixed and animated bodies, and in sight of its car. */
export class CameraClearance {
  private readonly scene: Scene;
  /** The share of its full distance from the car at which it is. */
  private share = 1;
  private readonly way = new Vector();
  private readonly from = new Vector3();
  private readonly to = new Vector3();
  private readonly hit = new PhysicsRaycastResult();

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** Moves `point` toward `anchor`, which is in the open, as far as is needed. */
  confine(point: Vector, anchor: Readonly<Vec3>, seconds: number): void {
    const { way } = this;
    const full = distance(point, anchor);
    way
      .set(0, 0, 0)
      .addScaled(point, 1 / full)
      .addScaled(anchor, -1 / full);
    const most = Math.max(0, this.room(anchor, way, full + MARGIN) - MARGIN) / full;
    this.share = Math.min(most, this.share + (1 - this.share) * closing(seconds, RETURN_LAG));
    point.copy(anchor).addScaled(way, this.share * full);
    const climb = CLIMB * (1 - this.share) * full;
    if (climb > 0.01) point.y += Math.max(0, this.room(point, way.set(0, 1, 0), climb + MARGIN) - MARGIN);
    // A wall that runs along the line of sight is not on it, and may still be too near.
    for (const side of AROUND) point.addScaled(side, (this.room(point, side, MARGIN) - MARGIN) * 0.8);
  }

  /** Metres to the first wall along a unit vector, up to `length`. */
  private room(start: Readonly<Vec3>, { x, y, z }: Readonly<Vec3>, length: number): number {
    const { from, to, hit } = this;
    const plugin = this.scene.getPhysicsEngine?.()?.getPhysicsPlugin() as HavokPlugin | undefined;
    to.set(start.x + x * length, start.y + y * length, start.z + z * length);
    for (let passed = 0, gone = 0; plugin && passed < MOST_PASSED && gone < length; passed++) {
      from.set(start.x + x * gone, start.y + y * gone, start.z + z * gone);
      plugin.raycast(from, to, hit);
      if (!hit.hasHit) break;
      gone += hit.hitDistance;
      if (hit.body?.getMotionType(hit.bodyIndex) !== PhysicsMotionType.DYNAMIC) return gone;
      // A ray that starts inside a body skips it.
      gone += 0.05;
    }
    return length;
  }
}
