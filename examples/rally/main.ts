import { RacerDriver } from "whisker-racing";
import {
  addCar,
  addCarBody,
  addChaseCamera,
  addInput,
  addRace,
  addSkidMarks,
  addSmoke,
  addSound,
  enableFixedStep,
  setSurface,
} from "whisker-racing/babylon";
import { groundAt, ROAD_WIDTH, road } from "./land.js";
import { createScene } from "./scene.js";

const { scene, ground, shadows } = await createScene(document.querySelector("canvas"));
enableFixedStep(scene);

// The wheels ask the heightfield what they are on.
const MUD = { name: "dirt", grip: 0.55, rolling: 0.06 } as const;
setSurface(ground, (point) => {
  const kind = groundAt(point);
  return kind === "mud" ? MUD : kind;
});

// The race needs only the middle of the road. Its surfaces tell the rivals where to brake.
const centreLine = road.map((point) => {
  const kind = groundAt(point);
  return { ...point, width: ROAD_WIDTH, surface: kind === "mud" ? MUD.name : kind };
});
const rivals = [1, 2, 3].map(() => addCar(scene, { preset: "rally" }));
const player = addCar(scene, { preset: "rally", driver: addInput(scene) });
const race = addRace(scene, {
  centreLine,
  closed: false,
  runoff: 8,
  cars: [...rivals, player],
  drivers: rivals.map(() => (setup) => new RacerDriver({ ...setup, level: "medium" })),
});

for (const car of race.cars) for (const mesh of addCarBody(car).meshes) shadows.addShadowCaster(mesh);
addChaseCamera(player);
addSkidMarks(scene);
addSmoke(scene);
addSound(player);

const board = document.querySelector("output") as HTMLElement;
addEventListener("keydown", ({ code }) => code === "Enter" && race.restart());
addEventListener("resize", () => scene.getEngine().resize());
scene.getEngine().runRenderLoop(() => {
  const { time, cars } = race.frame;
  const { position, lapTime = 0, status } = cars.at(-1)?.standing ?? {};
  const news = status === "finished" ? "Enter races again" : groundAt(player.position);
  board.textContent = time < 0 ? `${Math.ceil(-time)}` : `P${position} · ${lapTime.toFixed(1)} s · ${news}`;
  scene.render();
});

// For poking at from the browser's console.
Object.assign(window, { scene, race, player });
