import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";
import { expect, test } from "vitest";
import { createRayLines } from "../../src/view/ray-lines.ts";

const ray = (hit) => ({ origin: { x: 0, y: 1, z: 0 }, direction: { x: 1, y: 0, z: 0 }, distance: 5, hit });

function hostScene() {
  const scene = new Scene(new NullEngine());
  scene.activeCamera = new TargetCamera("eye", new Vector3(0, 2, -10), scene);
  return scene;
}

test("rays are drawn from a live list, with a marker on each hit and a line to the aim", () => {
  const scene = hostScene();
  const sources = [{ rays: [ray(null), ray(null)] }];
  const lines = createRayLines(scene, sources);
  const drawn = () => {
    scene.render();
    return scene.meshes[0].isVisible ? scene.meshes[0].subMeshes[0].indexCount / 6 : 0;
  };
  const clear = drawn();
  expect(lines.count).toBe(2);
  sources[0].rays[1].hit = "wall";
  expect(drawn()).toBe(clear + 1);
  sources[0].insight = { aim: { x: 0, y: 0, z: 20 } };
  expect(drawn()).toBe(clear + 3);

  sources.push(...Array(300).fill({ rays: Array(7).fill(ray(null)), extraRays: [ray(null)] }));
  expect(drawn()).toBe(clear + 3 + 1200 * clear);
  expect(lines.count).toBe(2402);
  expect(scene.meshes).toHaveLength(1);

  lines.visible = false;
  expect([drawn(), lines.count]).toEqual([0, 0]);
  scene.getEngine().dispose();
});

test("disposing leaves nothing in the scene", async () => {
  const scene = hostScene();
  const observers = scene.onBeforeCameraRenderObservable.observers.length;
  const lines = createRayLines(scene, [{ rays: [ray("car")] }]);
  scene.render();
  lines.dispose();
  // Babylon drops the observer after this turn, so that it is safe to dispose from within a frame.
  await new Promise((done) => setTimeout(done));
  expect([scene.meshes, scene.materials, scene.geometries]).toEqual([[], [], []]);
  expect(scene.onBeforeCameraRenderObservable.observers).toHaveLength(observers);
  scene.getEngine().dispose();
});
