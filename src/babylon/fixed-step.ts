import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Vec3 } from "../math/vector.ts";
import { STEP } from "../physics/world.ts";
import { requireScene } from "./show.ts";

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

const paced = new WeakSet<HavokPlugin>();

/**
 * Cars are only right at one length of step. So a plugin's own time step, where it has a say, sets how often the world
 * is stepped and not how far; and a force, which Babylon scales by that time step, lasts as long as its step or frame.
 */
function takeOverPace(scene: Scene, plugin: HavokPlugin): void {
  const own = plugin as unknown as { _useDeltaForWorldStep: boolean };
  const obeysTimeStep = !own._useDeltaForWorldStep;
  own._useDeltaForWorldStep = true;
  const advance = scene._advancePhysicsEngineStep.bind(scene);
  /** Seconds for which a force that is applied now acts. */
  let lasts = 2 * STEP;
  scene._advancePhysicsEngineStep = (real) => {
    const milliseconds = obeysTimeStep && plugin.world ? (real * Math.max(0, plugin.getTimeStep() || 0)) / STEP : real;
    lasts = STEP;
    try {
      advance(milliseconds);
    } finally {
      lasts = milliseconds / 1000;
    }
  };
  plugin.applyForce = (body, force, at, instance) => plugin.applyImpulse(body, force.scale(lasts), at, instance);
  plugin.applyTorque = (body, torque, instance) => plugin.applyAngularImpulse(body, torque.scale(lasts), instance);
}

/** Steps the scene's own Havok at a fixed 120 Hz, whatever the frame rate. Call it once, before `addCar`. */
export function enableFixedStep(scene: Scene): void {
  requireScene(scene, "enableFixedStep");
  const { engine, plugin } = havokOf(scene);
  engine.setSubTimeStep(SUB_STEP);
  engine.setTimeStep(STEP);
  if (!paced.has(plugin)) takeOverPace(scene, plugin);
  paced.add(plugin);
}

/** m/s². The engine's own `gravity` misses what was set on the plugin, which only later releases of Babylon give back. */
export function gravityOf({ engine, plugin }: ReturnType<typeof havokOf>): Readonly<Vec3> {
  return plugin.getGravity?.() ?? engine.gravity;
}

export function requireFixedStep(engine: PhysicsEngine): void {
  if (Math.abs(engine.getSubTimeStep() - SUB_STEP) < 1e-6) return;
  throw new Error("A Whisker car needs physics at a fixed 120 Hz. Call enableFixedStep(scene) before addCar.");
}

/** After a host has disposed of the physics or the scene inside a step. Babylon would go on to step and draw what has gone. */
export function abandonFrame(scene: Scene): void {
  // Its loop takes off the step that is ending, which leaves none.
  scene._physicsTimeAccumulator = SUB_STEP;
  if (scene.isDisposed) scene.customRenderFunction = () => {};
}

/** How far the scene's clock has run into the next step, from 0 to 1. */
export function stepFraction(scene: Scene): number {
  return Math.min(1, scene._physicsTimeAccumulator / SUB_STEP);
}
