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

function poseOfCamera(camera: Camera, out: Pose): Pose {
  const { m } = camera.getWorldMatrix();
  out.right.set(m[0], m[1], m[2]);
  out.up.set(m[4], m[5], m[6]);
  out.position.set(m[12], m[13], m[14]);
  return out;
}

/** From a car to the nearest camera in use, of which a split screen has several. */
function metresFromView({ node }: ShownCar): number {
  const { activeCamera, activeCameras } = node.getScene();
  const cameras = activeCameras?.length ? activeCameras : activeCamera ? [activeCamera] : [];
  return Math.min(...cameras.map((camera) => distance(node.position, camera.getWorldMatrix().getTranslation())));
}

/** On each frame, `follow` is given every car of the scene with its metres from view, and `draw` each camera. `now` is seconds. */
function addTraces(
  source: { readonly mesh: Mesh; clear(): void },
  spec: MaterialSpec,
  follow: (car: ShownCar, pose: Pose, away: number, now: number) => void,
  draw: (camera: Pose, now: number) => void,
): Traces {
  const { mesh } = source;
  const scene = mesh.getScene();
  const material = createMaterial(mesh.name, spec, scene);
  mesh.material = material;
  // Marks lie under everything else that is blended.
  if (spec.decal) mesh.alphaIndex = 0;
  const [eye, pose] = [new Pose(), new Pose()];
  let now = 0;
  const observers = [
    scene.onBeforeRenderObservable.add(() => {
      let seconds = 0;
      for (const { cars, elapsed } of showsOf(scene)) {
        seconds = Math.max(seconds, elapsed);
        for (const car of cars) {
          if (car.node.isEnabled()) follow(car, poseOf(car, pose), metresFromView(car), now + elapsed);
        }
      }
      now += seconds;
    }),
    scene.onBeforeCameraRenderObservable.add((camera) => draw(poseOfCamera(camera, eye), now)),
  ];
  return {
    clear: () => source.clear(),
    dispose: disposer(scene, () => {
      for (const observer of observers) observer.remove(true);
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
  return addTraces(
    smoke,
    PUFF,
    ({ frame, show }, pose, away, now) => smoke.follow(frame, pose, away, now, show.elapsed),
    (camera, now) => smoke.draw(now, camera),
  );
}
