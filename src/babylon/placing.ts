import type { Vehicle } from "../car/vehicle.ts";
import { requireFinite } from "../math/errors.ts";
import { orientation, type Pose } from "../math/orientation.ts";
import { type Vec3, Vector } from "../math/vector.ts";
import { Ray } from "../physics/world.ts";

/** Metres of ground above a wheel's resting place that its spring can take up quietly. */
const SLACK = 0.02;

export function checkedPose(position: Readonly<Vec3>, heading: number): Pose {
  for (const axis of ["x", "y", "z"] as const) requireFinite(`position.${axis}`, position?.[axis]);
  requireFinite("heading", heading);
  return { position, rotation: orientation(heading) };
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
