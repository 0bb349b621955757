import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { HP_ShapeId } from "@babylonjs/havok";
import type { Pose } from "../math/orientation.ts";

/** A car's body, on a node of its own. The scene's collision callbacks only name a body that Babylon made. */
export class Chassis extends PhysicsBody {
  /** Havok gives a released body's id to the next body made, so the car must let go of it at once. */
  beforeRelease: (() => void) | undefined;
  private readonly hull: PhysicsShape;

  constructor(name: string, { position, rotation }: Pose, hull: HP_ShapeId, scene: Scene) {
    const node = new TransformNode(name, scene);
    node.position.set(position.x, position.y, position.z);
    node.rotationQuaternion = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
    super(node, PhysicsMotionType.DYNAMIC, false, scene);
    this.hull = new PhysicsShape({ pluginData: hull }, scene);
    this.shape = this.hull;
    // The car places its node itself, between two steps.
    this.disableSync = true;
  }

  /** Babylon calls this when the node is disposed, and a host may call it too. */
  override dispose(): void {
    if (this.isDisposed) return;
    this.beforeRelease?.();
    super.dispose();
    this.hull.dispose();
  }
}
