import type { Vehicle } from "../car/vehicle.ts";
import { requireFinite } from "../math/errors.ts";
import { orientation, type Pose } from "../math/orientation.ts";
import { atan2, cos, sin } from "../math/trig.ts";
import { type Vec3, Vector } from "../math/vector.ts";
import { Ray } from "../physics/world.ts";

/** Metres of ground above a wheel's resting place that its spring can take up quietly. */
const SLACK = 0.02;

export function checkedPose(position: Readonly<Vec3>, heading: number): Pose {
  for (const axis of ["x", "y", "z"] as const) requireFinite(`position.${axis}`, position?.[axis]);
  requireFinite("heading", heading);
  return { position, rotation: orientation(heading) };
}

/** Metres above and below a centre line within which a host's own ground is looked for: close by, and so under any bridge, first. */
const REACH = { near: 3, far: 100 } as const;

/** The height of the ground near a point, under any car that is there. */
function groundNear(vehicle: Vehicle, x: number, y: number, z: number, reach: number = REACH.near): number | undefined {
  const { body, masks } = vehicle;
  const { world } = body;
  const ray = new Ray();
  ray.direction.set(0, -1, 0);
  ray.origin.set(x, y + reach, z);
  ray.length = 2 * reach;
  while (ray.length > 0 && world.cast(ray, masks.wheels, body.key)) {
    if (world.tagOf(world.hitBody)?.kind !== "car") return ray.origin.y - ray.distance;
    // A ray that starts inside a body skips it.
    ray.origin.y -= ray.distance + SLACK;
    ray.length -= ray.distance + SLACK;
  }
  return reach < REACH.far ? groundNear(vehicle, x, y, z, REACH.far) : undefined;
}

/** A pose that is only near the ground, stood on it and tilted to its slope. It is left alone where there is none. */
export function poseOnGround(vehicle: Vehicle, pose: Pose): Pose {
  const { x, y, z } = pose.position;
  const turn = pose.rotation;
  const heading = atan2(2 * (turn.x * turn.z + turn.w * turn.y), 1 - 2 * (turn.x * turn.x + turn.y * turn.y));
  const [east, north] = [sin(heading), cos(heading)];
  const heights = vehicle.wheels.flatMap(
    ({ hub }) => groundNear(vehicle, x + hub.x * north + hub.z * east, y, z - hub.x * east + hub.z * north) ?? [],
  );
  if (heights.length < 4) return pose;
  const [frontLeft, frontRight, rearLeft, rearRight] = heights;
  const pitch = atan2(frontLeft + frontRight - rearLeft - rearRight, 2 * vehicle.spec.wheelbase);
  const roll = atan2(frontLeft + rearLeft - frontRight - rearRight, 2 * vehicle.spec.track);
  const middle = Math.max(frontLeft + rearRight, frontRight + rearLeft) / 2;
  return { position: { x, y: middle + SLACK, z }, rotation: orientation(heading, pitch, roll) };
}

/** Raises an upright car until no wheel is buried, as on a slope. A buried wheel's spring would throw it metres up. */
export function liftOutOfGround(vehicle: Vehicle): void {
  const { body, spec, masks } = vehicle;
  const ray = new Ray();
  ray.direction.set(0, -1, 0);
  ray.length = spec.height;
  let lift = 0;
  for (const { hub } of vehicle.wheels) {
    body.toWorld({ x: hub.x, y: ray.length, z: hub.z }, ray.origin);
    if (body.world.cast(ray, masks.wheels, body.key)) lift = Math.max(lift, ray.length - ray.distance);
  }
  if (lift < SLACK) return;
  vehicle.teleport({ position: new Vector().copy(body.position).addScaled(body.up, lift), rotation: body.rotation });
}
