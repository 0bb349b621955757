import { dot, type Vec3, Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import { Ray } from "../physics/world.ts";

/** Rays are most of a car's cost, so the plane that one finds serves until the wheel has gone this many metres... */
const PLANE_REACH = 0.9;
/** ...or for this many steps, in case the ground itself changes. */
const PLANE_STEPS = 4;
/** A surface that leans more than 60° from the car's floor carries no wheel. */
const LEAST_FACING = 0.5;

/** Finds the ground under one wheel, straight down the car's own axis from the top of its strut. */
export class GroundProbe {
  /** The strut's top, in the world. */
  readonly mount = new Vector();
  /** Metres from the mount to the ground; Infinity with none in reach. */
  distance = Infinity;
  offRoad = false;
  private readonly ray = new Ray();
  readonly normal: Readonly<Vec3> = this.ray.normal;
  private readonly localMount: Vector;
  private readonly mask: number;
  /** The plane is the points whose dot product with the normal is this. */
  private planeLevel = 0;
  private stepsLeft = 0;

  constructor(localMount: Vector, reach: number, mask: number) {
    this.localMount = localMount;
    this.ray.length = reach;
    this.mask = mask;
  }

  update(body: Body): void {
    const { mount, ray } = this;
    body.toWorld(this.localMount, mount);
    const dx = mount.x - ray.origin.x;
    const dy = mount.y - ray.origin.y;
    const dz = mount.z - ray.origin.z;
    const stale = --this.stepsLeft <= 0 || dx * dx + dy * dy + dz * dz > PLANE_REACH * PLANE_REACH;
    if (stale && !this.findPlane(body)) {
      this.distance = Infinity;
      return;
    }
    const facing = dot(ray.normal, body.up);
    if (facing > LEAST_FACING) this.distance = (dot(ray.normal, mount) - this.planeLevel) / facing;
    else this.distance = Infinity;
  }

  private findPlane({ world, up, key }: Body): boolean {
    const { ray } = this;
    ray.origin.copy(this.mount);
    ray.direction.set(-up.x, -up.y, -up.z);
    if (!world.cast(ray, this.mask, key)) {
      this.stepsLeft = 0;
      return false;
    }
    this.planeLevel = dot(ray.normal, ray.origin) + ray.distance * dot(ray.normal, ray.direction);
    this.offRoad = world.tagOf(world.hitBody)?.kind === "verge";
    this.stepsLeft = PLANE_STEPS;
    return true;
  }
}
