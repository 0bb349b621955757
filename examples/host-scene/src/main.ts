import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { CarAIDriver, RacerDriver } from "whisker-racing";
import { addCar, createFpsCounter, createRayLines, enableFixedStep } from "whisker-racing/babylon";
import { createScene, paint } from "./scene.ts";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const scene = await createScene(canvas);

// The cars: yours, two that feel their way round four spheres, and one that plans a racing line.
enableFixedStep(scene);
const corners = [
  [-38, 62],
  [38, 62],
  [38, -62],
  [-38, -62],
].map(([x, z]) => ({ x, y: 0, z }));
const waypoints = corners.map((corner) => ({ ...corner, radius: 8 }));
const centreLine = corners.map((corner) => ({ ...corner, width: 10 }));
const start = new Vector3(-40, 0, -40);
const player = addCar(scene, { position: start, speedType: "KPH" });
const rivals = [
  addCar(scene, { position: new Vector3(-36, 0, -30), driver: new CarAIDriver({ waypoints }) }),
  addCar(scene, { position: new Vector3(-41, 0, -22), driver: new CarAIDriver({ waypoints, inOutLiking: 0.5 }) }),
  addCar(scene, { position: new Vector3(-45, 0, -12), driver: new RacerDriver({ centreLine, level: "easy" }) }),
];

// Their looks: one glTF model with four separate wheel nodes.
const model = await LoadAssetContainerAsync("car.gltf", scene);
const colours = ["#e8452c", "#2c7be8", "#f2c230", "#9b59d0"];
[player, ...rivals].forEach((car, i) => {
  const [root] = model.instantiateModelsToScene((name) => name, false, { doNotInstantiate: true }).rootNodes;
  root.parent = car.node;
  for (const mesh of root.getChildMeshes(false, ({ name }) => name.startsWith("body")))
    mesh.material = paint(scene, colours[i]);
  car.attachWheels(
    root.getDescendants<TransformNode>(false, (node): node is TransformNode => node.name.startsWith("wheel")),
  );
});

createRayLines(scene, rivals);
const fps = createFpsCounter(canvas);

const held = new Set<string>();
const key = (code: string): number => Number(held.has(code));
addEventListener("keydown", ({ code }) => (code === "KeyR" ? player.teleport(start) : held.add(code)));
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
addEventListener("resize", () => scene.getEngine().resize());

const camera = new FreeCamera("chase", start.add(new Vector3(0, 4, -10)), scene);
const speedLabel = document.querySelector("#speed") as HTMLElement;
scene.onBeforeRenderObservable.add(() => {
  // Less lock at speed keeps a key press from overwhelming the front tyres.
  const steer = (key("ArrowRight") - key("ArrowLeft")) / (1 + player.CurrentSpeed / 50);
  player.Move(steer, key("ArrowUp") - key("ArrowDown"), key("Space"));
  speedLabel.textContent = player.CurrentSpeed.toFixed(0);

  const behind = player.node.position.subtract(player.node.forward.scale(9)).addInPlaceFromFloats(0, 4, 0);
  Vector3.LerpToRef(camera.position, behind, 1 - Math.exp(-scene.getEngine().getDeltaTime() / 200), camera.position);
  camera.setTarget(player.node.position.add(new Vector3(0, 1.8, 0)));
});
scene.getEngine().runRenderLoop(() => {
  scene.render();
  fps.frame();
});

// For poking at from the browser's console.
Object.assign(window, { scene, player, rivals });
