import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { WheelState } from "../car/types.ts";
import type { Pose } from "../math/orientation.ts";
import { requireWheels, WheelRig } from "./wheel-rig.ts";

/** Moves a car's node, and any wheels attached to it, smoothly from one step to the next. */
export class CarNode {
  private readonly node: TransformNode;
  private rig: WheelRig | undefined;
  private readonly previousPosition = new Vector3();
  private readonly previousRotation = new Quaternion();
  private readonly nextRotation = new Quaternion();

  constructor(node: TransformNode) {
    this.node = node;
  }

  attachWheels(wheels: readonly TransformNode[]): void {
    requireWheels(this.node, wheels);
    this.rig?.release();
    this.rig = new WheelRig(this.node, wheels);
  }

  /** Notes where a step starts. */
  remember({ position, rotation }: Pose, wheels: readonly WheelState[]): void {
    this.previousPosition.set(position.x, position.y, position.z);
    this.previousRotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
    this.rig?.beforeStep(wheels);
  }

  /** Places the nodes a fraction of the way from there to where the step ended. */
  place({ position, rotation }: Pose, wheels: readonly WheelState[], wheelRadius: number, fraction: number): void {
    const { node, previousPosition } = this;
    node.position.set(position.x, position.y, position.z);
    Vector3.LerpToRef(previousPosition, node.position, fraction, node.position);
    this.nextRotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
    node.rotationQuaternion ??= new Quaternion();
    Quaternion.SlerpToRef(this.previousRotation, this.nextRotation, fraction, node.rotationQuaternion);
    this.rig?.show(wheels, wheelRadius, fraction);
  }
}
