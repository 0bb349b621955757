import { dot, type Vec3, Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import { Support } from "../physics/support.ts";
import { Ray } from "../physics/world.ts";
import { SURFACES, type Surface } from "../track/surfaces.ts";

/** Rays are most of a car's cost, so the plane that one finds serves until the wheel has gone this many metres... */
const PLANE_REACH = 0.9;
/** ...or for this many steps, in case the ground itself changes. */
const PLANE_STEPS = 4;
/** Both are this many times as long on a track where two rays running have found the same plane, to within these metres. */
const FLAT = { trust: 2, within: 1e-4 } as const;
/** A surface that leans more than 60° from the car's floor carries no wheel. */
const LEAST_FACING = 0.5;

/** Metres right and ahead to two more points of the tread, which carry a wheel whose middle is over a joint or a crack. */
const TREAD = [new Vector(0.04, 0, 0.04), new Vector(-0.04, 0, 0.04)] as const;
/** Metres by which the ground must be higher under one of them. */
const CRACK = 0.01;

/** What a car's world knows of the bodies that it drives on, by their keys. */
export interface Ground {
  surfaceAt(body: number, point: Readonly<Vec3>, isOffRoad: boolean): Surface;
  /** The body as its maker knows it. */
  bodyOf?(body: number): unknown;
  /** Whether it may be laid in pieces. A track is one sheet. */
  readonly hasJoints?: boolean;
}

export const PLAIN_GROUND: Ground = {
  surfaceAt: (_, __, isOffRoad) => (isOffRoad ? SURFACES.grass : SURFACES.asphalt),
};

/** Finds the ground under one wheel, straight down the car's own axis from the top of its strut. */
export class GroundProbe {
  ground = PLAIN_GROUND;
  /** The strut's top, in the world. */
  readonly mount = new Vector();
  /** Metres from the mount to the ground; Infinity with none in reach. */
  distance = Infinity;
  offRoad = false;
  surface = SURFACES.asphalt;
  /** The key of the body that was last found, and its motion. */
  bodyKey = 0;
  readonly support = new Support();
  private readonly ray = new Ray();
  readonly normal: Readonly<Vec3> = this.ray.normal;
  private readonly spare = new Ray();
  private readonly hit = new Vector();
  private readonly localMount: Vector;
  private readonly mask: number;
  /** The plane is the points whose dot product with the normal is this. */
  private planeLevel = 0;
  private stepsLeft = 0;
  private reach = PLANE_REACH;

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
    const stale = --this.stepsLeft <= 0 || dx * dx + dy * dy + dz * dz > this.reach * this.reach;
    if (stale && !this.findPlane(body)) {
      this.distance = Infinity;
      return;
    }
    const facing = dot(ray.normal, body.up);
    if (facing > LEAST_FACING) this.distance = (dot(ray.normal, mount) - this.planeLevel) / facing;
    else this.distance = Infinity;
  }

  private findPlane(body: Body): boolean {
    const { world, up, key } = body;
    const { ray, hit, support } = this;
    const { x, y, z } = ray.normal;
    ray.origin.copy(this.mount);
    ray.direction.set(-up.x, -up.y, -up.z);
    this.stepsLeft = 0;
    let isFound = world.cast(ray, this.mask, key);
    hit.copy(ray.origin).addScaled(ray.direction, ray.distance);
    const isSamePlane = isFound && Math.abs(x * hit.x + y * hit.y + z * hit.z - this.planeLevel) < FLAT.within;
    if (this.ground.hasJoints) {
      const isAsBefore = isSamePlane && this.distance < Infinity && dot(ray.normal, up) > LEAST_FACING;
      const isTrack = isFound && world.tagOf(world.hitBody) !== undefined;
      if (!isAsBefore && !isTrack) isFound = this.bridge(body, isFound);
    }
    if (!isFound) {
      support.clear();
      return false;
    }
    this.planeLevel = dot(ray.normal, hit);
    this.bodyKey = world.hitBody;
    const kind = world.tagOf(this.bodyKey)?.kind;
    if (kind === undefined || kind === "car") support.read(world, hit);
    else support.clear();
    const trust = isSamePlane && kind === "road" ? FLAT.trust : 1;
    this.stepsLeft = support.isMoving ? 0 : PLANE_STEPS * trust;
    this.reach = PLANE_REACH * trust;
    this.offRoad = kind === "verge";
    this.surface = this.ground.surfaceAt(this.bodyKey, hit, this.offRoad);
    return true;
  }

  /** Takes the ground under the rest of the tread instead, if that is higher. Says whether there is any. */
  private bridge({ world, right, up, forward, key }: Body, wasFound: boolean): boolean {
    const { ray, spare } = this;
    let nearest = wasFound && dot(ray.normal, up) > LEAST_FACING ? ray.distance : Infinity;
    let { hitBody } = world;
    spare.direction.copy(ray.direction);
    spare.length = ray.length;
    for (const { x, z } of TREAD) {
      spare.origin.copy(ray.origin).addScaled(right, x).addScaled(forward, z);
      if (!world.cast(spare, this.mask, key) || dot(spare.normal, up) <= LEAST_FACING) continue;
      if (spare.distance > nearest - CRACK) continue;
      nearest = spare.distance;
      hitBody = world.hitBody;
      ray.normal.copy(spare.normal);
      this.hit.copy(spare.origin).addScaled(spare.direction, nearest);
    }
    world.hitBody = hitBody;
    return wasFound || nearest < Infinity;
  }
}
