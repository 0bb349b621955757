import { cos, sin } from "./trig.ts";
import type { Quat, Vec3 } from "./vector.ts";

/** Where something stands and how it is turned. */
export interface Pose {
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
}

/** The rotation `first`, followed by `then`. */
export function compose(first: Readonly<Quat>, then: Readonly<Quat>): Quat {
  return {
    x: then.w * first.x + then.x * first.w + then.y * first.z - then.z * first.y,
    y: then.w * first.y - then.x * first.z + then.y * first.w + then.z * first.x,
    z: then.w * first.z + then.x * first.y - then.y * first.x + then.z * first.w,
    w: then.w * first.w - then.x * first.x - then.y * first.y - then.z * first.z,
  };
}

/** Radians: heading clockwise from +Z seen from above, pitch with the nose up, and roll with the left side up. */
export function orientation(heading: number, pitch = 0, roll = 0): Quat {
  const rolled = { x: 0, y: 0, z: -sin(roll / 2), w: cos(roll / 2) };
  const pitched = { x: -sin(pitch / 2), y: 0, z: 0, w: cos(pitch / 2) };
  return compose(compose(rolled, pitched), { x: 0, y: sin(heading / 2), z: 0, w: cos(heading / 2) });
}
