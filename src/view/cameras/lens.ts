import type { Vec3 } from "../../math/vector.ts";
import { Pose } from "../pose.ts";

/** A picture narrower than this, width over height, sees more above and below instead of less to the sides. */
const NARROWEST = 1.15;
const WIDEST_FOV = 1.75;

/** A camera's pose and field of view. */
export class Lens extends Pose {
  /** Radians, from the bottom of the picture to its top. */
  fov = 1;
  /** The picture's width over its height. */
  aspect = 1;
  /** Metres: nothing nearer is drawn. */
  near = 0.3;

  widenIfNarrow(): void {
    if (this.aspect >= NARROWEST) return;
    this.fov = Math.min(WIDEST_FOV, 2 * Math.atan((Math.tan(this.fov / 2) * NARROWEST) / this.aspect));
  }

  /** Whether any of a sphere may be in the picture, and nearer than `range`. */
  sees(centre: Readonly<Vec3>, radius: number, range: number): boolean {
    const { position, forward, right, up } = this;
    const x = centre.x - position.x;
    const y = centre.y - position.y;
    const z = centre.z - position.z;
    if (x * x + z * z > (range + radius) * (range + radius)) return false;
    const depth = x * forward.x + y * forward.y + z * forward.z;
    const tall = Math.tan(this.fov / 2);
    const wide = tall * this.aspect;
    return (
      Math.abs(x * right.x + y * right.y + z * right.z) < depth * wide + radius * Math.sqrt(1 + wide * wide) &&
      Math.abs(x * up.x + y * up.y + z * up.z) < depth * tall + radius * Math.sqrt(1 + tall * tall)
    );
  }
}
