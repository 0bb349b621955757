import type { Scene } from "@babylonjs/core/scene.js";
import { distance } from "../math/vector.ts";
import type { Havok } from "../physics/havok.ts";
import { verifyExports } from "../physics/verify-exports.ts";
import { STEP, World } from "../physics/world.ts";
import { STEPS_PER_TICK } from "../race/frame.ts";
import { RIVAL_RANGE, RIVALS_EACH_WAY } from "../race/senses.ts";
import { havokOf, requireFixedStep, stepFraction } from "./fixed-step.ts";
import type { SceneCar } from "./scene-car.ts";

const fleets = new WeakMap<object, Fleet>();

/** The cars of one scene, and the observers that run them. It goes when the last car does. */
export class Fleet {
  readonly world: World;
  private cars: readonly SceneCar[] = [];
  private carsMade = 0;
  private steps = 0;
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

  // The list is replaced, never changed, so a driver or a callback may add and remove cars in the middle of a step.
  add(car: SceneCar): void {
    this.cars = [...this.cars, car];
  }

  remove(car: SceneCar): void {
    this.cars = this.cars.filter((other) => other !== car);
    this.world.setTag(car.vehicle.body.id[0], undefined);
    if (this.cars.length > 0) return;
    for (const observer of this.observers) observer.remove();
    this.world.dispose();
    fleets.delete(this.physics.plugin);
  }

  private beforeStep(): void {
    if (this.releaseIfWorldHasGone()) return;
    requireFixedStep(this.physics.engine);
    this.world.gravity.copy(this.physics.engine.gravity);
    if (this.steps++ % STEPS_PER_TICK === 0) this.drive();
    for (const car of this.cars) {
      car.rememberPose();
      car.vehicle.applyForces();
    }
  }

  private drive(): void {
    for (const car of this.cars) {
      car.sensor.sense();
      car.sensor.senses.time = (this.steps - 1) * STEP;
    }
    for (const car of this.cars) {
      if (!car.isLive) continue;
      this.showRivals(car);
      car.askDriver();
    }
  }

  private showRivals(car: SceneCar): void {
    const away = (other: SceneCar): number => distance(car.position, other.position);
    const near = this.cars.filter((other) => other !== car && away(other) < RIVAL_RANGE);
    if (near.length > 2 * RIVALS_EACH_WAY) near.sort((a, b) => away(a) - away(b));
    const rivals = car.sensor.resizeRivals(Math.min(near.length, 2 * RIVALS_EACH_WAY));
    for (let i = 0; i < rivals.length; i++) rivals[i] = near[i].sensor.view;
  }

  private afterStep(): void {
    for (const car of this.cars) {
      car.vehicle.readMotion();
      car.show(1);
    }
  }

  private beforeRender(): void {
    if (this.releaseIfWorldHasGone()) return;
    const fraction = stepFraction(this.scene);
    for (const car of this.cars) car.show(fraction);
  }

  /** Babylon gives no notice when a host disables or replaces its physics. The host's meshes stay where they are. */
  private releaseIfWorldHasGone(): boolean {
    if (this.physics.plugin.world) return false;
    this.releaseBodies();
    return true;
  }

  private releaseBodies(): void {
    for (const car of this.cars) car.body.dispose();
  }
}
