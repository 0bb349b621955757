import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { distance } from "../math/vector.ts";
import { Pose } from "../view/pose.ts";
import { createMaterial, type MaterialSpec, PUFF, SKID } from "../view/render/material.ts";
import { Skids } from "../view/render/skids.ts";
import { Smoke } from "../view/render/smoke.ts";
import { disposer, type Part } from "./part.ts";
import { poseOf, requireScene, type ShownCar, showsOf } from "./show.ts";

/** Puffs in the air at once. */
const PUFFS = 400;

/** What tyres leave behind them. */
export interface Traces extends Part {
  /** Wipes what there is so far. */
  clear(): void;
}

function poseOfCamera(camera: Camera, out: Pose): void {
  const { m } = camera.getWorldMatrix();
  out.right.set(m[0], m[1], m[2]);
  out.up.set(m[4], m[5], m[6]);
  out.position.set(m[12], m[13], m[14]);
}

/** On each frame, `follow` is given every car of the scene with its metres from the camera, and then `draw` runs. */
function addTraces(
  source: { readonly mesh: Mesh; clear(): void },
  spec: MaterialSpec,
  follow: (car: ShownCar, pose: Pose, away: number) => void,
  draw: (camera: Pose, seconds: number) => void,
): Traces {
  const { mesh } = source;
  const scene = mesh.getScene();
  const material = createMaterial(mesh.name, spec, scene);
  mesh.material = material;
  // Marks lie under everything else that is blended.
  if (spec.decal) mesh.alphaIndex = 0;
  const [eye, pose] = [new Pose(), new Pose()];
  const observer = scene.onBeforeRenderObservable.add(() => {
    const camera = scene.activeCamera ?? scene.activeCameras?.[0];
    if (camera) poseOfCamera(camera, eye);
    let seconds = 0;
    for (const { cars, elapsed } of showsOf(scene)) {
      seconds = Math.max(seconds, elapsed);
      for (const car of cars) {
        if (car.node.isEnabled()) follow(car, poseOf(car, pose), distance(car.node.position, eye.position));
      }
    }
    draw(eye, seconds);
  });
  return {
    clear: () => source.clear(),
    dispose: disposer(scene, () => {
      observer.remove(true);
      mesh.dispose();
      material.dispose();
    }),
  };
}

/** Every car of the scene, now or later, leaves rubber where it slides and tracks on soft ground. */
export function addSkidMarks(scene: Scene): Traces {
  requireScene(scene, "addSkidMarks");
  const skids = new Skids(scene);
  return addTraces(
    skids,
    SKID,
    ({ node, frame }, pose, away) => skids.follow(node.uniqueId, frame, pose, away),
    () => skids.flush(),
  );
}

/** Every car of the scene, now or later, gives off smoke, dust or spray to suit what it is on. */
export function addSmoke(scene: Scene): Traces {
  requireScene(scene, "addSmoke");
  const smoke = new Smoke(scene);
  smoke.limit(PUFFS);
  let now = 0;
  return addTraces(
    smoke,
    PUFF,
    ({ frame, show }, pose, away) => smoke.follow(frame, pose, away, now + show.elapsed, show.elapsed),
    (camera, seconds) => {
      now += seconds;
      smoke.draw(now, camera);
    },
  );
}
