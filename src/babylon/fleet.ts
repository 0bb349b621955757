import type { Scene } from "@babylonjs/core/scene.js";
import { CarController } from "../car/car-controller.ts";
import type { Ground } from "../car/ground-probe.ts";
import type { CarMasks } from "../car/vehicle.ts";
import { STEP, type World } from "../physics/world.ts";
import type { RaceEvent } from "../race/frame.ts";
import { DrivenCar } from "../stepper/driven-car.ts";
import type { TrackPosition } from "../stepper/position.ts";
import { Stepper } from "../stepper/stepper.ts";
import { abandonFrame, gravityOf, havokOf, requireFixedStep, stepFraction } from "./fixed-step.ts";
import type { Keeper, SceneCar } from "./scene-car.ts";
import { SceneWorld } from "./scene-world.ts";
import { showsOf } from "./show.ts";
import { groundOf } from "./surfaces.ts";

/** Events that wait for a picture. A scene that is stepped and never drawn would hoard them. */
const MOST_EVENTS = 256;

/** A race, which steps the cars that it has borrowed. */
export interface Borrower {
  readonly stepper: Stepper;
  beforeStep(): void;
  afterStep(): void;
  /** One of its cars is about to be released. */
  lose(car: SceneCar): void;
  dispose(): void;
}

const fleets = new WeakMap<object, Fleet>();

/** The cars of one scene, and the observers that run the stepper for them. It goes when the last car does. */
export class Fleet implements Keeper {
  readonly world: World;
  readonly ground: Ground;
  /** Replaced, never changed. */
  cars: readonly SceneCar[] = [];
  race: Borrower | undefined = undefined;
  elapsed = 0;
  readonly events: RaceEvent[] = [];
  private readonly stepper: Stepper;
  /** Those in no race, by index. */
  private readonly free = new Map<number, SceneCar>();
  private carsMade = 0;
  /** Steps since the last picture, less the part of one that it showed. */
  private steps = 0;
  private readonly scene: Scene;
  private readonly physics: ReturnType<typeof havokOf>;
  private readonly observers: readonly { remove(defer: boolean): void }[];

  static of(scene: Scene): Fleet {
    const physics = havokOf(scene);
    requireFixedStep(physics.engine);
    const fleet = fleets.get(physics.plugin) ?? new Fleet(scene, physics);
    fleets.set(physics.plugin, fleet);
    return fleet;
  }

  private constructor(scene: Scene, physics: ReturnType<typeof havokOf>) {
    this.scene = scene;
    this.physics = physics;
    this.world = new SceneWorld(scene);
    this.ground = groundOf(physics.plugin);
    this.stepper = new Stepper(this.world, {
      rules: {
        controlsFor: ({ index }) => this.free.get(index)?.askDriver(),
        onTouch: ({ index }, { kind }, point, strength) =>
          this.report({ type: "contact", car: index, against: kind, point: { ...point }, strength }),
      },
    });
    this.observers = [
      scene.onBeforePhysicsObservable.add(() => this.beforeStep()),
      // These go first, so that the host's own observers find the cars up to date.
      scene.onAfterPhysicsObservable.add(() => this.afterStep(), undefined, true),
      scene.onBeforeRenderObservable.add(() => this.beforeRender(), undefined, true),
      scene.onAfterRenderObservable.add(() => this.events.splice(0)),
      scene.onDisposeObservable.add(() => this.releaseBodies()),
    ];
    showsOf(scene).add(this);
  }

  get time(): number {
    return this.race?.stepper.time ?? Infinity;
  }

  nextIndex(): number {
    return this.carsMade++;
  }

  add(car: SceneCar): void {
    this.cars = [...this.cars, car];
    this.admit(car);
  }

  sense({ driven }: SceneCar): void {
    (driven.trackPosition ? this.race?.stepper : this.stepper)?.sense([driven]);
  }

  report(event: RaceEvent): void {
    if (this.events.length < MOST_EVENTS) this.events.push(event);
  }

  /** Hands a car to the race. It takes its slot's index, and any other car that has that one gets a new one. */
  lend(car: SceneCar, index: number, trackPosition: TrackPosition, masks = car.vehicle.masks): DrivenCar {
    this.dismiss(car);
    const holder = this.free.get(index);
    if (holder) {
      this.dismiss(holder);
      this.renumber(holder, this.nextIndex(), holder.vehicle.masks);
      this.admit(holder);
    }
    this.renumber(car, index, masks, trackPosition);
    return car.driven;
  }

  takeBack(car: SceneCar, masks = car.vehicle.masks): void {
    this.renumber(car, car.driven.index, masks);
    this.admit(car);
    this.sense(car);
  }

  remove(car: SceneCar): void {
    this.cars = this.cars.filter((other) => other !== car);
    if (car.driven.trackPosition) this.race?.lose(car);
    else this.dismiss(car);
    this.world.setTag(car.vehicle.body.id[0], undefined);
    if (this.cars.length > 0) return;
    this.race?.dispose();
    for (const observer of this.observers) observer.remove(true);
    this.world.dispose();
    fleets.delete(this.physics.plugin);
    showsOf(this.scene).delete(this);
  }

  private admit(car: SceneCar): void {
    this.free.set(car.driven.index, car);
    this.stepper.add(car.driven);
  }

  private dismiss({ driven }: SceneCar): void {
    this.free.delete(driven.index);
    this.stepper.remove(driven);
  }

  private renumber(car: SceneCar, index: number, masks: CarMasks, trackPosition?: TrackPosition): void {
    const { vehicle, driver } = car;
    vehicle.reassign(index, masks);
    car.driven = new DrivenCar(new CarController(vehicle), index, trackPosition);
    if (driver) car.driven.setDriver(driver);
  }

  private beforeStep(): void {
    if (this.releaseIfWorldHasGone()) return;
    requireFixedStep(this.physics.engine);
    this.world.gravity.copy(gravityOf(this.physics));
    this.stepper.beforeStep();
    this.race?.beforeStep();
    for (const car of this.cars) car.rememberPose();
  }

  private afterStep(): void {
    this.steps++;
    this.stepper.afterStep();
    this.race?.afterStep();
    if (this.releaseIfWorldHasGone()) abandonFrame(this.scene);
    for (const car of this.cars) car.place(1);
  }

  private beforeRender(): void {
    if (this.releaseIfWorldHasGone()) return;
    const fraction = stepFraction(this.scene);
    this.elapsed = Math.max(0, this.steps + fraction) * STEP;
    this.steps = -fraction;
    for (const car of this.cars) car.place(fraction);
  }

  /** Babylon gives no notice when a host disables or replaces its physics. The host's meshes stay where they are. */
  private releaseIfWorldHasGone(): boolean {
    if (this.physics.plugin.world) return false;
    this.releaseBodies();
    return true;
  }

  private releaseBodies(): void {
    this.race?.dispose();
    for (const car of this.cars) car.body.dispose();
  }
}
