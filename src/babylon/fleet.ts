import type { Scene } from "@babylonjs/core/scene.js";
import type { Ground } from "../car/ground-probe.ts";
import type { Havok } from "../physics/havok.ts";
import { verifyExports } from "../physics/verify-exports.ts";
import { World } from "../physics/world.ts";
import type { DrivenCar } from "../stepper/driven-car.ts";
import { Stepper } from "../stepper/stepper.ts";
import { havokOf, requireFixedStep, stepFraction } from "./fixed-step.ts";
import type { SceneCar } from "./scene-car.ts";
import { groundOf } from "./surfaces.ts";

const fleets = new WeakMap<object, Fleet>();

/** The cars of one scene, and the observers that run the stepper for them. It goes when the last car does. */
export class Fleet {
  readonly world: World;
  readonly ground: Ground;
  private readonly stepper: Stepper;
  /** By index. */
  private readonly cars = new Map<number, SceneCar>();
  private carsMade = 0;
  private readonly scene: Scene;
  private readonly physics: ReturnType<typeof havokOf>;
  private readonly observers: readonly { remove(): void }[];

  static of(scene: Scene): Fleet {
    const physics = havokOf(scene);
    requireFixedStep(physics.engine);
    if (scene.floatingOriginMode)
      throw new Error("Whisker's cars need one physics world. Turn off the scene's floating origin.");
    const fleet = fleets.get(physics.plugin) ?? new Fleet(scene, physics);
    fleets.set(physics.plugin, fleet);
    return fleet;
  }

  private constructor(scene: Scene, physics: ReturnType<typeof havokOf>) {
    const havok = physics.plugin._hknp as Havok;
    verifyExports(havok);
    this.scene = scene;
    this.physics = physics;
    this.world = new World(havok, physics.plugin.world);
    this.ground = groundOf(physics.plugin);
    this.stepper = new Stepper(this.world, {
      rules: { controlsFor: ({ index }) => this.cars.get(index)?.askDriver() },
    });
    this.observers = [
      scene.onBeforePhysicsObservable.add(() => this.beforeStep()),
      // These go first, so that the host's own observers find the cars up to date.
      scene.onAfterPhysicsObservable.add(() => this.afterStep(), undefined, true),
      scene.onBeforeRenderObservable.add(() => this.beforeRender(), undefined, true),
      scene.onDisposeObservable.add(() => this.releaseBodies()),
    ];
  }

  nextIndex(): number {
    return this.carsMade++;
  }

  add(car: SceneCar): void {
    this.cars.set(car.driven.index, car);
    this.stepper.add(car.driven);
  }

  /** For a car that has just been put somewhere. */
  sense(car: DrivenCar): void {
    this.stepper.sense([car]);
  }

  remove(car: SceneCar): void {
    this.cars.delete(car.driven.index);
    this.stepper.remove(car.driven);
    this.world.setTag(car.vehicle.body.id[0], undefined);
    if (this.cars.size > 0) return;
    for (const observer of this.observers) observer.remove();
    this.world.dispose();
    fleets.delete(this.physics.plugin);
  }

  private beforeStep(): void {
    if (this.releaseIfWorldHasGone()) return;
    requireFixedStep(this.physics.engine);
    this.world.gravity.copy(this.physics.engine.gravity);
    this.stepper.beforeStep();
    for (const car of this.cars.values()) car.rememberPose();
  }

  private afterStep(): void {
    this.stepper.afterStep();
    for (const car of this.cars.values()) car.show(1);
  }

  private beforeRender(): void {
    if (this.releaseIfWorldHasGone()) return;
    const fraction = stepFraction(this.scene);
    for (const car of this.cars.values()) car.show(fraction);
  }

  /** Babylon gives no notice when a host disables or replaces its physics. The host's meshes stay where they are. */
  private releaseIfWorldHasGone(): boolean {
    if (this.physics.plugin.world) return false;
    this.releaseBodies();
    return true;
  }

  private releaseBodies(): void {
    for (const car of this.cars.values()) car.body.dispose();
  }
}
