import type { HP_BodyId } from "@babylonjs/havok";
import { type Vec3, Vector } from "../math/vector.ts";
import { toVector3 } from "./havok.ts";
import { STEP, type World } from "./world.ts";

/** A body that a wheel stands on. Few of them move, so the typed calls will do. */
export class Support {
  isMoving = false;
  /** m/s, of its point under the wheel. */
  readonly velocity = new Vector();
  /** kg; 0 for one that nothing can push. */
  mass = 0;
  private id: HP_BodyId = [0n];

  /** Looks at the body that the world's last ray hit, at a point of it. */
  read({ havok, hitBody }: World, point: Readonly<Vec3>): void {
    const id: HP_BodyId = [BigInt(hitBody >>> 0)];
    const motion = havok.HP_Body_GetMotionType(id)[1];
    this.clear();
    if (motion === havok.MotionType.STATIC) return;
    const [[x, y, z], mass] = havok.HP_Body_GetMassProperties(id)[1];
    const [position, [qx, qy, qz, qw]] = havok.HP_Body_GetQTransform(id)[1];
    const [tx, ty, tz] = [2 * (qy * z - qz * y), 2 * (qz * x - qx * z), 2 * (qx * y - qy * x)];
    const armX = point.x - position[0] - (x + qw * tx + qy * tz - qz * ty);
    const armY = point.y - position[1] - (y + qw * ty + qz * tx - qx * tz);
    const armZ = point.z - position[2] - (z + qw * tz + qx * ty - qy * tx);
    const [vx, vy, vz] = havok.HP_Body_GetLinearVelocity(id)[1];
    const [wx, wy, wz] = havok.HP_Body_GetAngularVelocity(id)[1];
    this.velocity.set(vx + wy * armZ - wz * armY, vy + wz * armX - wx * armZ, vz + wx * armY - wy * armX);
    this.isMoving = true;
    this.mass = motion === havok.MotionType.DYNAMIC ? mass : 0;
    this.id = id;
  }

  /** For ground that is known to be fixed. */
  clear(): void {
    this.isMoving = false;
    this.mass = 0;
    this.velocity.set(0, 0, 0);
  }

  /** Pushes it for one step, with a force times `scale`. */
  push({ havok }: World, point: Readonly<Vec3>, { x, y, z }: Readonly<Vec3>, scale: number): void {
    havok.HP_Body_ApplyImpulse(this.id, toVector3(point), [x * scale * STEP, y * scale * STEP, z * scale * STEP]);
  }
}
