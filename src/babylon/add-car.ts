import type { Scene } from "@babylonjs/core/scene.js";
import { CarController } from "../car/car-controller.ts";
import type { CarChoice } from "../car/spec.ts";
import { tunedSpec } from "../car/tuning.ts";
import type { CarTuning, PresetName } from "../car/types.ts";
import { Vehicle } from "../car/vehicle.ts";
import type { Driver } from "../drivers/driver.ts";
import { requireSpeedType, type SpeedType } from "../math/units.ts";
import type { Vec3 } from "../math/vector.ts";
import { Body } from "../physics/body.ts";
import { DrivenCar } from "../stepper/driven-car.ts";
import { Chassis } from "./chassis.ts";
import { Fleet } from "./fleet.ts";
import { checkedPose } from "./placing.ts";
import { checkedCar, SceneCar } from "./scene-car.ts";
import { requireScene, warnOfUnknown } from "./show.ts";

/** Collision filter bits, as on a `PhysicsShape`. Each is every bit by default. */
export interface CollisionMasks {
  /** What the chassis is: its `filterMembershipMask`. */
  membership?: number;
  /** What the chassis hits: its `filterCollideMask`. */
  collideWith?: number;
  /** What the wheels stand on; `collideWith` by default. */
  wheels?: number;
  /** What the rays see; `collideWith` by default. */
  rays?: number;
}

/** Options for `addCar`. */
export interface CarOptions {
  /** Metres: the point on the ground under the car's middle, or above it to drop the car. The origin by default. */
  position?: Readonly<Vec3>;
  /** Radians from +Z toward +X, like a node's `rotation.y`. 0 by default. */
  heading?: number;
  /** `gt` by default. */
  preset?: PresetName;
  /** A car file, or a preset's name, in place of `preset`. */
  spec?: CarChoice;
  /** Changes to either. */
  tuning?: CarTuning;
  /** The unit of `CurrentSpeed`; "KPH" by default. */
  speedType?: SpeedType;
  /** Who drives it. With none, call `Move` yourself. Each car needs a driver of its own. */
  driver?: Driver | undefined;
  /** What it hits, stands on and sees. Everything by default. */
  masks?: CollisionMasks;
}

const OPTIONS = {
  position: true,
  heading: true,
  preset: true,
  spec: true,
  tuning: true,
  speedType: true,
  driver: true,
  masks: true,
} as const;
const EVERY_BIT = -1;

function checkedMasks({
  membership = EVERY_BIT,
  collideWith = EVERY_BIT,
  wheels = collideWith,
  rays = collideWith,
}: CollisionMasks): Required<CollisionMasks> {
  const masks = { membership, collideWith, wheels, rays };
  for (const [name, bits] of Object.entries(masks)) {
    if (!Number.isInteger(bits))
      throw new RangeError(`masks.${name} must be a whole number of bits, not ${String(bits)}`);
  }
  return masks;
}

/** Adds a car to a scene that has Havok and `enableFixedStep`. It has no meshes: parent yours to `car.node`, or call `addCarBody`. */
export function addCar(scene: Scene, options: CarOptions = {}): SceneCar {
  requireScene(scene, "addCar");
  warnOfUnknown(options, OPTIONS, "addCar");
  const pose = checkedPose(options.position ?? { x: 0, y: 0, z: 0 }, options.heading ?? 0);
  if (options.preset !== undefined && options.spec !== undefined) {
    throw new TypeError('addCar takes a preset or a spec, not both. A spec names its preset in "extends".');
  }
  const choice = options.spec ?? options.preset ?? "gt";
  const own = checkedCar(choice);
  const spec = tunedSpec(own.spec, options.tuning ?? {});
  const masks = checkedMasks(options.masks ?? {});
  const speedType = requireSpeedType(options.speedType ?? "KPH");
  const fleet = Fleet.of(scene);
  const index = fleet.nextIndex();

  const chassis = new Chassis(`car ${index + 1}`, pose, fleet.world.havok, masks, scene);
  chassis.fitHull(spec);
  const body = new Body(fleet.world, chassis._pluginData.hpBodyId);
  const vehicle = new Vehicle(body, spec, { ...masks, pointedRays: masks.rays }, index, fleet.ground);
  // A driver steers by its senses, so its controls skip the mirroring in `SceneCar.Move`.
  const driven = new DrivenCar(new CarController(vehicle), index);
  const car = new SceneCar(driven, chassis, { choice, own, speedType }, fleet);
  fleet.add(car);
  chassis.beforeRelease = () => fleet.remove(car);
  try {
    car.driver = options.driver;
  } catch (error) {
    car.dispose();
    throw error;
  }
  car.settle();
  return car;
}
