import type { DriverSetup } from "../drivers/driver.ts";
import type { Pose } from "../math/orientation.ts";
import type { World } from "../physics/world.ts";
import type { Course } from "../stepper/course.ts";
import type { DrivenCar } from "../stepper/driven-car.ts";
import type { TrackPosition } from "../stepper/position.ts";
import type { Seat } from "./seat.ts";

/** Where a heat is run, and whose its cars are: a world of our own, or a host's scene. */
export interface Venue {
  readonly world: World;
  readonly course: Pick<Course, keyof Course>;
  /** Metres past a stage's finish within which cars should park, if the track's own road for that is not there. */
  readonly roomToPark?: number;
  /** The car for a slot of the grid. */
  enter(index: number, pose: Pose, trackPosition: TrackPosition): DrivenCar;
  seat(car: DrivenCar, setup: DriverSetup): Seat;
  /** Stands a car on the road, at rest. */
  place(car: DrivenCar, pose: Pose): void;
  /** Takes a car out of the others' way. */
  remove(car: DrivenCar): void;
}
