import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { DriverFactory } from "../drivers/driver.ts";
import type { Frame, RaceEvent } from "../race/frame.ts";
import { Heat } from "../race/heat.ts";
import type { RacePlan } from "../race/plan.ts";
import { raceResultOf } from "../race/result.ts";
import type { RaceResult } from "../race/types.ts";
import type { Track } from "../track/types.ts";
import { sinceGreen } from "../view/shapes/fixtures.ts";
import type { SceneTrack } from "./add-track.ts";
import type { Borrower, Fleet } from "./fleet.ts";
import type { SceneCar } from "./scene-car.ts";
import { SceneVenue } from "./scene-venue.ts";

/** A race in your scene, made by `addRace`. The scene's physics steps it. */
export class SceneRace {
  /** In grid order: a car's place here is its index in frames and events. */
  readonly cars: readonly SceneCar[];
  /** Told of each lap, sector, finish, contact, reset and retirement, at the end of its tick. */
  readonly onEventObservable = new Observable<RaceEvent>();
  /** @internal */
  heat!: Heat;
  private plan: RacePlan;
  /** Plans a start for the cars as they are now: the host may have changed a `spec`. */
  private readonly planWith: (seed: number | undefined) => RacePlan;
  private venue!: SceneVenue;
  private readonly fleet: Fleet;
  private readonly course: SceneTrack | undefined;
  private readonly drivers: readonly (DriverFactory | undefined)[];
  private borrower: Borrower | undefined;
  /** While a driver's code may be running. */
  private isDriving = false;
  /** Whether this step is one that the running heat has begun. A heat may start in the middle of one. */
  private isStepping = false;

  /** @internal */
  constructor(
    fleet: Fleet,
    planWith: (seed: number | undefined) => RacePlan,
    seed: number | undefined,
    course: SceneTrack | undefined,
    cars: readonly SceneCar[],
    drivers: readonly (DriverFactory | undefined)[],
  ) {
    this.fleet = fleet;
    this.planWith = planWith;
    this.plan = planWith(seed);
    this.course = course;
    this.cars = cars;
    this.drivers = drivers;
    this.start();
  }

  /** The course's track, or the one made from the centre line. */
  get track(): Track {
    return this.plan.track;
  }

  /** The race as it stands, updated in place by each tick. A restart makes a new one. */
  get frame(): Frame {
    return this.heat.frame;
  }

  /** True once all cars have finished or retired, time is up, or it is disposed. They drive on, and change no result. */
  get over(): boolean {
    return this.heat.phase === "finished" || !this.borrower;
  }

  /** The outcome so far. */
  result(): RaceResult {
    return raceResultOf(this.heat);
  }

  /** Has the marshals put a car back on the road, at rest and no farther along. A driver answers `reset: true` instead. */
  reset(car: SceneCar): void {
    this.requireRunning("reset");
    if (!this.cars.includes(car)) throw new RangeError("reset needs one of the race's own cars");
    this.heat.apply({ type: "reset", car: this.cars.indexOf(car) });
  }

  /** Puts every car back on the grid for a new countdown, with the same seed or another. */
  restart(seed = this.plan.seed): void {
    this.requireRunning("restart");
    if (!this.cars.every(({ isLive }) => isLive))
      throw new Error("One of this race's cars has been disposed. Make another with addRace.");
    this.plan = this.planWith(seed);
    this.stop();
    this.start();
  }

  /** Ends it, as disposing its course or its last car does. Cars stay where they are, and its result stays readable. */
  dispose(): void {
    if (!this.borrower) return;
    this.requireRunning("dispose");
    this.end();
  }

  private start(): void {
    const { fleet, plan, course } = this;
    const { line, obstacles } = plan.track;
    this.venue = new SceneVenue(
      fleet,
      course?.laid ?? { line, obstacles, addObstacle() {} },
      course !== undefined,
      this.cars,
      this.drivers,
    );
    this.heat = new Heat(this.venue, plan);
    this.borrower = fleet.race = {
      stepper: this.heat.stepper,
      beforeStep: () => this.beforeStep(),
      afterStep: () => this.afterStep(),
      lose: (car) => this.lose(car),
      dispose: () => this.end(),
    };
    if (course) course.beforeRelease = this.borrower.dispose;
  }

  private stop(): void {
    this.borrower = this.fleet.race = undefined;
    this.isStepping = false;
    this.venue.close();
    if (!this.course) return;
    this.course.beforeRelease = undefined;
    this.course.showTime(-Infinity);
  }

  private end(): void {
    this.stop();
    this.onEventObservable.clear();
  }

  private beforeStep(): void {
    const { heat } = this;
    if (heat.stepper.isBetweenTicks) heat.beginTick();
    this.isStepping = this.isDriving = true;
    try {
      heat.stepper.beforeStep();
    } finally {
      this.isDriving = false;
    }
  }

  private afterStep(): void {
    const { heat } = this;
    if (!this.isStepping) return;
    heat.stepper.afterStep();
    if (!heat.stepper.isBetweenTicks) return;
    heat.endTick();
    this.course?.showTime(sinceGreen(heat.frame));
    for (const event of heat.events) {
      this.fleet.report(event);
      // An observer may have restarted the race.
      if (heat === this.heat) this.onEventObservable.notifyObservers(event);
    }
  }

  private lose(car: SceneCar): void {
    this.venue.forget(car);
    this.heat.withdraw(this.cars.indexOf(car), "was disposed");
    if (this.venue.isEmpty) this.end();
  }

  private requireRunning(method: keyof SceneRace): void {
    if (!this.borrower) throw new Error("This race has been disposed. Make another with addRace.");
    if (this.isDriving) throw new Error(`A driver can't call ${method}() on its own race.`);
  }
}
