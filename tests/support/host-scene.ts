import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import "@babylonjs/core/Physics/v2/physicsEngineComponent.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { Scene } from "@babylonjs/core/scene.js";
import { onTestFinished } from "vitest";
import { enableFixedStep } from "../../src/babylon/index.ts";
import { havok } from "./havok.ts";

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

/** Someone else's scene: a floor with its top at y = 0, and nothing of Whisker's. */
export function createHostScene({
  physics = havok,
  fixedStep = true,
  useDelta = true,
  rightHanded = false,
  floor = true,
} = {}) {
  const engine = new NullEngine();
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  new FreeCamera("camera", Vector3.Zero(), scene);
  onTestFinished(() => engine.dispose());
  const addBox = ([x, y, z], [width, height, depth], { mass = 0, turn = [0, 0, 0] } = {}) => {
    const mesh = CreateBox("box", { width, height, depth }, scene);
    mesh.position.set(x, y, z);
    mesh.rotation.set(...turn);
    return new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass }, scene);
  };
  const plugin = physics && new HavokPlugin(useDelta, physics);
  if (plugin) scene.enablePhysics(new Vector3(0, -9.81, 0), plugin);
  if (plugin && fixedStep) enableFixedStep(scene);
  return {
    scene,
    plugin,
    addBox,
    floor: plugin && floor && addBox([0, -1, 0], [2000, 2, 2000]),
    /** Steps the physics and draws nothing, until something is so. */
    stepUntil(isDone, mostSeconds = 600) {
      for (let tick = 0; tick < mostSeconds * 60 && !isDone(); tick++) scene._advancePhysicsEngineStep(1000 / 60);
    },
    run(seconds, { fps = 60, afterFrame } = {}) {
      engine.getDeltaTime = () => 1000 / fps;
      for (let frame = 0; frame < Math.round(seconds * fps); frame++) {
        scene.render();
        afterFrame?.();
      }
    },
  };
}
