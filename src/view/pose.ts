import { lerp } from "../math/scalar.ts";
import { type Quat, type Vec3, Vector } from "../math/vector.ts";

/** Where something is drawn: a position, and its own three axes in the world. */
export class Pose {
  readonly position = new Vector();
  readonly right = new Vector(1, 0, 0);
  readonly up = new Vector(0, 1, 0);
  readonly forward = new Vector(0, 0, 1);

  /** Goes a fraction of the way between two poses, turning the shorter way round. */
  blend(
    from: Readonly<Vec3>,
    fromTurn: Readonly<Quat>,
    to: Readonly<Vec3>,
    toTurn: Readonly<Quat>,
    fraction: number,
  ): this {
    this.position.set(lerp(from.x, to.x, fraction), lerp(from.y, to.y, fraction), lerp(from.z, to.z, fraction));
    const sign =
      fromTurn.x * toTurn.x + fromTurn.y * toTurn.y + fromTurn.z * toTurn.z + fromTurn.w * toTurn.w < 0 ? -1 : 1;
    const x = lerp(sign * fromTurn.x, toTurn.x, fraction);
    const y = lerp(sign * fromTurn.y, toTurn.y, fraction);
    const z = lerp(sign * fromTurn.z, toTurn.z, fraction);
    const w = lerp(sign * fromTurn.w, toTurn.w, fraction);
    const two = 2 / (x * x + y * y + z * z + w * w);
    this.right.set(1 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w));
    this.up.set(two * (x * y - z * w), 1 - two * (x * x + z * z), two * (y * z + x * w));
    this.forward.set(two * (x * z + y * w), two * (y * z - x * w), 1 - two * (x * x + y * y));
    return this;
  }

  /** Turns to face a point, keeping as upright as it can about `upward`. */
  lookAt(target: Readonly<Vec3>, upward: Readonly<Vec3>): void {
    const { position, forward, right, up } = this;
    normalise(forward.copy(target).addScaled(position, -1));
    normalise(cross(upward, forward, right));
    cross(forward, right, up);
  }

  /** Writes a point of its own frame into `out`, in world coordinates. */
  toWorld(x: number, y: number, z: number, out: Vector): Vector {
    return out.copy(this.position).addScaled(this.right, x).addScaled(this.up, y).addScaled(this.forward, z);
  }
}

export function cross(a: Readonly<Vec3>, b: Readonly<Vec3>, out: Vector): Vector {
  return out.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

export function normalise(vector: Vector): Vector {
  const scale = 1 / (Math.sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z) || 1);
  return vector.set(vector.x * scale, vector.y * scale, vector.z * scale);
}
