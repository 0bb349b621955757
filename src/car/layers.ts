import type { Pose } from "../math/orientation.ts";
import type { OwnWorld } from "../physics/own-world.ts";
import type { Material } from "../physics/shapes.ts";
import { Clearance } from "./clearance.ts";
import type { Ground } from "./ground-probe.ts";
import { HULL_FRICTION, hullCorners } from "./hull.ts";
import type { CarSpec } from "./spec.ts";
import { type CarMasks, Vehicle } from "./vehicle.ts";

const GROUND = 1;
const BARRIER = 2;
const CAR = 4;

/** What things are made of in a world of our own. */
export const MATERIALS = {
  // Bodywork on asphalt. Tyres have a grip of their own.
  ground: { friction: 0.6, isRough: true, membership: GROUND, collideWith: CAR },
  // Slippery, so that nothing snags or climbs. `Scrape` takes the speed.
  barrier: { friction: 0.12, membership: BARRIER, collideWith: CAR },
  car: { friction: HULL_FRICTION, membership: CAR, collideWith: GROUND | BARRIER | CAR },
} as const satisfies Record<string, Material>;

/**
 * Wheels look only at the ground and level rays only at the rest, which halves the work of each. A pointed ray has to
 * stop at the ground too, or it would see through a hill.
 */
const MASKS: CarMasks = { wheels: GROUND, rays: BARRIER | CAR, pointedRays: GROUND | BARRIER | CAR };

/** One list for each spec, by which a store of shapes knows the hull again. */
const hulls = new WeakMap<CarSpec, Float32Array>();

export function addVehicle(world: OwnWorld, spec: CarSpec, pose: Pose, index: number, ground?: Ground): Vehicle {
  const positions = hulls.get(spec) ?? hullCorners(spec);
  hulls.set(spec, positions);
  const body = world.addMoving({ type: "hull", positions }, MATERIALS.car, pose);
  return new Vehicle(body, spec, MASKS, index, ground);
}

/** For a world whose ground has no edges or steps. */
export function ignoreGroundWhileClear(
  vehicle: Vehicle,
  { membership, collideWith }: Pick<Material, "membership" | "collideWith"> = MATERIALS.car,
  ground = GROUND,
): void {
  const { body } = vehicle;
  vehicle.clearance = new Clearance((isClear) =>
    body.setFilter(membership, isClear ? collideWith & ~ground : collideWith),
  );
}
