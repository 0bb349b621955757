import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { HULL_FRICTION, hullCorners } from "../car/hull.ts";
import type { CarSpec } from "../car/spec.ts";
import type { Pose } from "../math/orientation.ts";
import type { Havok } from "../physics/havok.ts";
import { createShape, type Material } from "../physics/shapes.ts";

type Filter = Pick<Material, "membership" | "collideWith">;

/** A car's body, on a node of its own. The scene's collision callbacks only name a body that Babylon made. */
export class Chassis extends PhysicsBody {
  /** Havok gives a released body's id to the next body made, so the car must let go of it at once. */
  beforeRelease: (() => void) | undefined;
  private hull: PhysicsShape | undefined;
  private readonly havok: Havok;
  private readonly filter: Filter;

  constructor(name: string, { position, rotation }: Pose, havok: Havok, filter: Filter, scene: Scene) {
    const node = new TransformNode(name, scene);
    node.position.set(position.x, position.y, position.z);
    node.rotationQuaternion = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
    super(node, PhysicsMotionType.DYNAMIC, false, scene);
    this.havok = havok;
    this.filter = filter;
    // The car places its node itself, between two steps.
    this.disableSync = true;
    // Barriers drag, impacts sound and races count by these.
    this.setCollisionCallbackEnabled(true);
  }

  /** Babylon then works out the mass afresh, so the vehicle must be fitted afterwards. */
  fitHull(spec: CarSpec): void {
    const { hull: old, havok } = this;
    // A race, or the host, may have changed the filter since.
    const filter = old ? { membership: old.filterMembershipMask, collideWith: old.filterCollideMask } : this.filter;
    const made = createShape(
      havok,
      { type: "hull", positions: hullCorners(spec) },
      { friction: HULL_FRICTION, ...filter },
    );
    this.hull = new PhysicsShape({ pluginData: made }, this.transformNode.getScene());
    this.shape = this.hull;
    old?.dispose();
  }

  /** Babylon calls this when the node is disposed, and a host may call it too. */
  override dispose(): void {
    if (this.isDisposed) return;
    this.beforeRelease?.();
    super.dispose();
    this.hull?.dispose();
  }
}
