import type { CarShape } from "../../car/types.ts";
import { smoothStep } from "../../math/scalar.ts";
import { dot, type Vec3, Vector } from "../../math/vector.ts";
import type { CarFrame } from "../../race/frame.ts";
import { indexAt } from "../../track/road-axis.ts";
import type { CentreLine } from "../../track/types.ts";
import { cross, normalise, Pose } from "../pose.ts";
import { surfaceNormal } from "../world/cross-section.ts";
import type { Materials } from "./materials.ts";
import { dress } from "./meshes.ts";
import { Edge, Quads } from "./quads.ts";

const SHADOW = 0x080c1c;
/** Metres above the road, clear of its markings. */
const LIFT = 0.035;
/** The share of a body's width by which its shadow's soft edge lies outside it. */
const SPREAD = 0.1;

/** For each car, two soft patches on the road's own plane: one right under it, and one stretched away from the sun. */
export class CarShadows {
  private readonly quads: Quads;
  private readonly ground = new Pose();
  private readonly rise = new Vector();
  private readonly rear = new Edge();
  private readonly front = new Edge();

  constructor(private readonly materials: Materials) {
    this.quads = new Quads("car shadows", materials.scene);
    dress(this.quads.mesh, "carShadow", materials);
  }

  castOnRoad({ place, model }: CarFrame, pose: Pose, line: CentreLine): void {
    const i = indexAt(line, place.distance);
    const normal = normalise(surfaceNormal(line, i, this.ground.up));
    this.cast(model, pose, this.rise.set(line.x[i], line.y[i], line.z[i]), normal);
  }

  /** Casts on the plane through a point. */
  cast(shape: CarShape, pose: Pose, point: Readonly<Vec3>, normal: Readonly<Vec3>): void {
    const { ground, rear, front, rise } = this;
    const { position, right, up, forward } = ground;
    const height = -dot(rise.copy(point).addScaled(pose.position, -1), up.copy(normal));
    position.copy(pose.position).addScaled(up, LIFT - height);
    normalise(cross(up, pose.forward, right));
    cross(right, up, forward);

    const { sun } = this.materials;
    const stretch = -shape.height / Math.max(0.4, sun.x * up.x + sun.y * up.y + sun.z * up.z);
    const strength = 1 - smoothStep(1, 6, height);
    // The stretched patch gives way where the car casts a true shadow.
    const { x, y: z, z: reach } = this.materials.carShadow.focus;
    const sunshine =
      this.materials.sunshine *
      (reach > 0 ? smoothStep(0.9, 1.3, Math.hypot(position.x - x, position.z - z) / reach) : 1);
    for (let cast = 0; cast < (sunshine > 0 ? 2 : 1); cast++) {
      // The nose and tail are lower than the sides, and throw less.
      const across = cast * 0.42 * stretch * (sun.x * right.x + sun.y * right.y + sun.z * right.z);
      const along = cast * 0.25 * stretch * (sun.x * forward.x + sun.y * forward.y + sun.z * forward.z);
      const halfLength = shape.length / 2 + SPREAD * shape.width + Math.abs(along);
      ground.toWorld(across, 0, along - halfLength, rear.middle);
      front.middle.copy(rear.middle).addScaled(forward, 2 * halfLength);
      front.side.copy(
        rear.side.set(0, 0, 0).addScaled(right, shape.width / 2 + SPREAD * shape.width + Math.abs(across)),
      );
      rear.opacity = strength * (cast ? 0.38 * sunshine : 0.55);
      front.opacity = rear.opacity;
      this.quads.add(rear, front, SHADOW);
    }
  }

  flush(): void {
    this.quads.flush();
  }
}
