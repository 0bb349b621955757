import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { ignoreGroundWhileClear } from "../car/layers.ts";
import type { CarMasks } from "../car/vehicle.ts";
import type { DriverControls, DriverFactory, DriverSetup } from "../drivers/driver.ts";
import type { Pose } from "../math/orientation.ts";
import type { World } from "../physics/world.ts";
import { Seat } from "../race/seat.ts";
import type { Venue } from "../race/venue.ts";
import type { DrivenCar } from "../stepper/driven-car.ts";
import type { TrackPosition } from "../stepper/position.ts";
import type { Fleet } from "./fleet.ts";
import { poseOnGround } from "./placing.ts";
import type { SceneCar } from "./scene-car.ts";
import { GROUND_BIT } from "./track-bodies.ts";

/** Metres of a host's ground past a stage's finish that are counted on: for stopping, and then for each car. */
const PARKING = { least: 40, each: 10 } as const;
const STILL = { x: 0, y: 0, z: 0 };

/** Whoever the host has in the car at the moment drives it. With nobody, the host's `Move` does. */
class SceneSeat extends Seat {
  private readonly own: SceneCar;

  constructor(car: SceneCar, create: DriverFactory | undefined, setup: DriverSetup) {
    super(car.driven, { name: create?.name || "custom", create }, setup);
    this.own = car;
  }

  override get label(): string {
    return this.isPerson ? "human" : (this.driven.driver?.listedAs ?? this.name);
  }

  override get isPerson(): boolean {
    const { driver } = this.driven;
    return !driver || driver.listedAs === "human";
  }

  override get mayBeRemoved(): boolean {
    return !this.isPerson;
  }

  override fail(reason: string): void {
    // No results screen is there to say so.
    if (this.fault === undefined) console.error(`The driver of car ${this.car + 1} failed: ${reason}`);
    super.fail(reason);
  }

  protected override answer(): Readonly<DriverControls> | undefined {
    if (this.fault !== undefined) return undefined;
    return this.driven.driver ? this.askDriver() : this.own.asked;
  }
}

/** A host's scene and cars, for one running of a race. */
export class SceneVenue implements Venue {
  readonly world: World;
  readonly roomToPark: number;
  /** What each borrowed car came with. */
  private readonly borrowed = new Map<SceneCar, { masks: CarMasks; membership: number; collideWith: number }>();
  /** Those that have left the track. */
  private readonly hidden = new Set<SceneCar>();

  /** With no `isLaid` course, the road is the host's own, and the line only near it. */
  constructor(
    private readonly fleet: Fleet,
    readonly course: Venue["course"],
    private readonly isLaid: boolean,
    private readonly cars: readonly SceneCar[],
    private readonly drivers: readonly (DriverFactory | undefined)[],
  ) {
    this.world = fleet.world;
    this.roomToPark = isLaid ? Infinity : PARKING.least + PARKING.each * cars.length;
  }

  enter(index: number, _: Pose, trackPosition: TrackPosition): DrivenCar {
    const car = this.cars[index];
    const { vehicle } = car;
    const { masks } = vehicle;
    const { filterMembershipMask: membership, filterCollideMask: collideWith } = car.body.shape as PhysicsShape;
    this.borrowed.set(car, { masks, membership, collideWith });
    if (!this.isLaid) return this.fleet.lend(car, index, trackPosition);
    // As in a world of our own: racing is chaotic, so even a difference in rounding would give another race.
    ignoreGroundWhileClear(vehicle, { membership, collideWith }, GROUND_BIT);
    return this.fleet.lend(car, index, trackPosition, { ...masks, rays: masks.rays & ~GROUND_BIT });
  }

  seat({ index }: DrivenCar, setup: DriverSetup): Seat {
    return new SceneSeat(this.cars[index], this.drivers[index], setup);
  }

  place({ index, vehicle }: DrivenCar, pose: Pose): void {
    vehicle.teleport(this.isLaid ? pose : poseOnGround(vehicle, pose));
    this.cars[index].rememberPose();
    this.cars[index].place(1);
  }

  /** The car is the host's, so it is only hidden and made a ghost until the race lets it go. */
  remove({ index, vehicle }: DrivenCar): void {
    const car = this.cars[index];
    if (!this.borrowed.has(car)) return;
    vehicle.body.setFilter(0, 0);
    vehicle.body.setVelocity(STILL);
    vehicle.body.setAngularVelocity(STILL);
    car.node.setEnabled(false);
    this.hidden.add(car);
  }

  get isEmpty(): boolean {
    return this.borrowed.size === 0;
  }

  /** For a car whose body is about to be released. */
  forget(car: SceneCar): void {
    this.borrowed.delete(car);
  }

  /** Gives every car back to the fleet, where it is. */
  close(): void {
    for (const [car, { masks, membership, collideWith }] of this.borrowed) {
      if (!car.isLive) continue;
      car.vehicle.clearance = undefined;
      car.vehicle.body.setFilter(membership, collideWith);
      if (this.hidden.has(car)) car.node.setEnabled(true);
      this.fleet.takeBack(car, masks);
    }
    this.borrowed.clear();
  }
}
