import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { STEP } from "../physics/world.ts";

type PhysicsEngine = NonNullable<ReturnType<Scene["getPhysicsEngine"]>>;

/** Babylon takes the sub-step in milliseconds. */
const SUB_STEP = STEP * 1000;

/** The scene's Havok, or an error that says how to get one. */
export function havokOf(scene: Scene): { engine: PhysicsEngine; plugin: HavokPlugin } {
  // Until the physics component is imported, a scene has no such method.
  const engine = scene.getPhysicsEngine?.();
  const plugin = engine?.getPhysicsPlugin();
  if (engine && plugin?.name === "HavokPlugin" && plugin.world) return { engine, plugin: plugin as HavokPlugin };
  throw new Error(
    "This scene has no Havok. Call scene.enablePhysics(gravity, new HavokPlugin(true, await HavokPhysics())) first.",
  );
}

/** Steps the scene's own Havok at a fixed 120 Hz, whatever the frame rate. Call it once, before `addCar`. */
export function enableFixedStep(scene: Scene): void {
  const { engine } = havokOf(scene);
  engine.setSubTimeStep(SUB_STEP);
  // A plugin made with `useDeltaForWorldStep` false uses this one instead.
  engine.setTimeStep(STEP);
}

export function requireFixedStep(engine: PhysicsEngine): void {
  if (Math.abs(engine.getSubTimeStep() - SUB_STEP) < 1e-6) return;
  throw new Error("A Whisker car needs physics at a fixed 120 Hz. Call enableFixedStep(scene) before addCar.");
}

/** How far the scene's clock has run into the next step, from 0 to 1. */
export function stepFraction(scene: Scene): number {
  return Math.min(1, scene._physicsTimeAccumulator / SUB_STEP);
}
