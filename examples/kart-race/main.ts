import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import { bundledTrack, RacerDriver } from "whisker-racing";
import * as whisker from "whisker-racing/babylon";

const engine = new Engine(document.querySelector("canvas"), true);
const scene = new Scene(engine);
scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(true, await HavokPhysics()));
whisker.enableFixedStep(scene);
new HemisphericLight("sky", Vector3.Up(), scene).groundColor.set(0.7, 0.7, 0.65);
const sun = new DirectionalLight("sun", new Vector3(0.1, -0.6, 0.7), scene);
for (const light of scene.lights) light.intensity = 0.6;
const shadows = Object.assign(new ShadowGenerator(2048, sun), { usePercentageCloserFiltering: true });
Object.assign(sun, { shadowMinZ: -300, shadowMaxZ: 300 });

const course = whisker.addTrack(scene, bundledTrack("kart"), { car: "kart" });
whisker.addScenery(scene, course.track);
const rival = () => new RacerDriver({ track: course.track, level: "medium", random: Math.random });
const rivals = course.grid(7).map((slot) => whisker.addCar(scene, { ...slot, preset: "kart", driver: rival() }));
const player = whisker.addCar(scene, { preset: "kart", driver: whisker.addInput(scene) });
const race = whisker.addRace(scene, { course, cars: [...rivals, player], laps: 3 });
for (const car of race.cars) for (const mesh of whisker.addCarBody(car).meshes) shadows.addShadowCaster(mesh);
whisker.addChaseCamera(player);
whisker.addSkidMarks(scene);
whisker.addSmoke(scene);
whisker.addSound(player);

const board = document.querySelector("output") as HTMLElement;
addEventListener("keydown", ({ code }) => code === "Enter" && race.restart());
addEventListener("resize", () => engine.resize());
engine.runRenderLoop(() => {
  const { time, laps, cars } = race.frame;
  const { position, lap, status } = cars.at(-1)?.standing ?? {};
  const stage = status === "finished" ? "Enter races again" : `Lap ${lap}/${laps}`;
  board.textContent = time < 0 ? `${Math.ceil(-time)}` : `P${position} · ${stage}`;
  scene.render();
});
Object.assign(window, { scene, race, player }); // For poking at from the browser's console.
