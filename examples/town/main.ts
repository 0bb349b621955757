import { CarAIDriver, type PresetName } from "whisker-racing";
import {
  addCar,
  addCarBody,
  addChaseCamera,
  addInput,
  addSkidMarks,
  addSound,
  enableFixedStep,
} from "whisker-racing/babylon";
import { addBeacons, addTrafficLights, lightAt } from "./lights.js";
import { createScene } from "./scene.js";
import { type Approach, approaches, approachOf, BLOCK, before, pick, STOP_LINE, wander } from "./streets.js";

const { scene, shadows } = await createScene(document.querySelector("canvas"));
enableFixedStep(scene);

function addDriven(to: Approach, metres: number, preset: PresetName, colour: string, options = {}, stripe = colour) {
  const driver = new CarAIDriver({ waypoints: wander(to), closed: false, overtaking: false, ...options });
  const car = addCar(scene, { position: before(to, metres), heading: Math.atan2(to.dx, to.dz), preset, driver });
  for (const mesh of addCarBody(car, { colour, stripe }).meshes) shadows.addShadowCaster(mesh);
  return { car, driver };
}

// The traffic keeps to its lanes, queues and gives way by itself. Only the lights are ours to see to.
const START = { x: BLOCK, z: BLOCK, dx: 0, dz: 1 };
const PAINTS = ["#d9dde2", "#2f7fc4", "#c9372f", "#3d9970", "#f2e3c2", "#7a4fa3", "#30343c", "#4fc0c8"];
const traffic = approaches
  .filter(({ x, dz }, i) => i % 4 > 0 && !(x === START.x && dz === START.dz))
  .map((to) => addDriven(to, 34, pick(["hatch", "hatch", "roadster", "gt"]), pick(PAINTS), { speedLimit: 11 }));

const robber = addDriven(START, 30, "supercar", "#ffb400", { speedLimit: 18 }, "#16181d");
const PURSUIT = { speedLimit: 30, overtaking: true };
const addPolice = (metres: number) => addDriven(START, metres, "rally", "#f4f6f8", PURSUIT, "#12306b");
const police = [addPolice(42), addPolice(54)] as const;
for (const { driver } of police) driver.chase(robber.car);

let time = 0;
let held = 0;
scene.onAfterPhysicsObservable.add(() => {
  time += 1 / 120;
  for (const { car, driver } of [...traffic, robber]) {
    if (car.driver !== driver) continue;
    const { position, forward, speed, length } = car.senses;
    const to = approachOf(position, forward);
    const line = before(to, STOP_LINE);
    const room = (line.x - position.x) * to.dx + (line.z - position.z) * to.dz - length / 2;
    // A car that could not stop for the light carries on, and so does the robber.
    const mustStop = lightAt(to, time) !== "green" && room > (speed * speed) / 11 - 1.5 && room < 30;
    driver.stopAt(mustStop && car !== robber.car ? line : null);
    // A new route before the old one ends, taken in the middle of a street.
    if ((driver.insight.waypoint ?? 0) > 6 && Math.abs(room - 30) < 5) driver.setRoute(wander(to));
  }
  const isNear = ({ car }: typeof robber) => car.node.position.subtract(robber.car.node.position).length() < 10;
  held = robber.car.CurrentSpeed < 5 && police.some(isNear) ? held + 1 / 120 : 0;
});

const input = addInput(scene);
const camera = addChaseCamera(police[0].car);
addEventListener("keydown", ({ code }) => {
  if (code.startsWith("Arrow") && robber.car.driver !== input) {
    robber.car.driver = input;
    camera.car = robber.car;
  } else if (code === "Enter") {
    robber.driver.setRoute(wander(approachOf(robber.car.position, robber.car.senses.forward)));
    robber.car.driver = robber.driver;
    camera.car = police[0].car;
  }
});

addSkidMarks(scene);
addSound(robber.car);
const lamps = [addTrafficLights(scene), ...police.map(({ car }) => addBeacons(car.node, 1.48))];
const board = document.querySelector("output") as HTMLElement;
addEventListener("resize", () => scene.getEngine().resize());
scene.getEngine().runRenderLoop(() => {
  for (const show of lamps) show(time);
  board.textContent = held > 3 ? "Busted!" : `Wanted · ${Math.round(robber.car.CurrentSpeed)} km/h`;
  scene.render();
});

// For poking at from the browser's console.
Object.assign(window, { scene, camera, traffic, robber, police });
