import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { WheelState } from "../car/types.ts";
import { wrapSigned } from "../math/scalar.ts";

/** The middle of a node's meshes in the world, since a modeller may have left its origin anywhere. */
function middleOf(node: TransformNode): Vector3 {
  const { min, max } = node.getHierarchyBoundingVectors(true);
  return min.x <= max.x ? Vector3.Center(min, max) : node.getAbsolutePosition();
}

export function requireWheels(car: TransformNode, nodes: readonly TransformNode[]): void {
  if (nodes?.length !== 4 || !nodes.every((node) => node?.getHierarchyBoundingVectors) || new Set(nodes).size !== 4) {
    throw new TypeError("attachWheels needs four different meshes or transform nodes");
  }
  const stray = nodes.find((node) => !node.isDescendantOf(car));
  if (stray) throw new Error(`Parent the wheel "${stray.name}", or its model, to car.node before attachWheels`);
}

/** Steers, spins and bounces a host's four wheel nodes about their own middles. */
export class WheelRig {
  private readonly pivots: TransformNode[];
  private readonly restingHeights: number[];
  private readonly previousSpins = [0, 0, 0, 0];

  constructor(car: TransformNode, nodes: readonly TransformNode[]) {
    const toCar = Matrix.Invert(car.computeWorldMatrix(true));
    const placed = nodes.map((node) => ({ node, hub: Vector3.TransformCoordinates(middleOf(node), toCar) }));
    placed.sort((a, b) => b.hub.z - a.hub.z);
    const axles = [placed.slice(0, 2), placed.slice(2)];
    this.pivots = axles
      .flatMap((axle) => axle.sort((a, b) => a.hub.x - b.hub.x))
      .map(({ node, hub }) => {
        const pivot = new TransformNode(`${node.name} pivot`, car.getScene());
        pivot.parent = car;
        pivot.position.copyFrom(hub);
        node.setParent(pivot);
        return pivot;
      });
    this.restingHeights = this.pivots.map((pivot) => pivot.position.y);
  }

  /** Leaves the wheels straight and at rest under the car's node, and removes the pivots. */
  release(): void {
    this.pivots.forEach((pivot, i) => {
      pivot.position.y = this.restingHeights[i];
      pivot.rotation.setAll(0);
      pivot.computeWorldMatrix(true);
      for (const wheel of pivot.getChildTransformNodes(true)) wheel.setParent(pivot.parent);
      pivot.dispose();
    });
  }

  beforeStep(wheels: readonly WheelState[]): void {
    for (let i = 0; i < 4; i++) this.previousSpins[i] = wheels[i].spin;
  }

  show(wheels: readonly WheelState[], radius: number, fraction: number): void {
    for (let i = 0; i < 4; i++) {
      const { hub, spin, steerAngle } = wheels[i];
      const toCome = wrapSigned(spin - this.previousSpins[i], 2 * Math.PI) * (1 - fraction);
      this.pivots[i].position.y = this.restingHeights[i] + hub.y - radius;
      this.pivots[i].rotation.set(spin - toCome, steerAngle, 0);
    }
  }
}
