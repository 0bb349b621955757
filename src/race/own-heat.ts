import { CarController } from "../car/car-controller.ts";
import { addVehicle, ignoreGroundWhileClear } from "../car/layers.ts";
import type { DriverControls, DriverSetup } from "../drivers/driver.ts";
import type { Pose } from "../math/orientation.ts";
import type { Havok } from "../physics/havok.ts";
import { OwnWorld } from "../physics/own-world.ts";
import type { ShapeStore } from "../physics/shape-store.ts";
import { Course } from "../stepper/course.ts";
import { CourseGround } from "../stepper/course-ground.ts";
import { DrivenCar } from "../stepper/driven-car.ts";
import type { TrackPosition } from "../stepper/position.ts";
import { Heat } from "./heat.ts";
import type { RacePlan } from "./plan.ts";
import { Seat } from "./seat.ts";
import type { Venue } from "./venue.ts";

class OwnVenue implements Venue {
  readonly world: OwnWorld;
  readonly course: Course;
  private readonly plan: RacePlan;

  constructor(havok: Havok, plan: RacePlan, shapes?: ShapeStore) {
    this.plan = plan;
    this.world = new OwnWorld(havok, shapes);
    this.course = new Course(this.world, plan.track);
  }

  enter(index: number, pose: Pose, trackPosition: TrackPosition): DrivenCar {
    const { grid, speedType } = this.plan;
    const vehicle = addVehicle(this.world, grid[index].car.spec, pose, index, new CourseGround(trackPosition));
    ignoreGroundWhileClear(vehicle);
    return new DrivenCar(new CarController(vehicle, speedType), index, trackPosition);
  }

  seat(car: DrivenCar, setup: DriverSetup): Seat {
    return new Seat(car, this.plan.grid[car.index].driver, setup);
  }

  place({ vehicle }: DrivenCar, pose: Pose): void {
    vehicle.teleport(pose);
  }

  remove({ vehicle }: DrivenCar): void {
    this.world.remove(vehicle.body.id);
  }
}

/** A heat in a world of its own, which it steps and releases. */
export class OwnHeat extends Heat {
  private readonly world: OwnWorld;

  constructor(havok: Havok, plan: RacePlan, shapes?: ShapeStore) {
    const venue = new OwnVenue(havok, plan, shapes);
    super(venue, plan);
    this.world = venue.world;
  }

  step(given?: readonly (DriverControls | undefined)[]): void {
    this.beginTick(given);
    this.stepper.tick(this.world);
    this.endTick();
  }

  dispose(): void {
    this.world.dispose();
  }
}
