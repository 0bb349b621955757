import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as whisker from "../../src/babylon/index.ts";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { bundledTrack, createRace, openReplay, recordRace } from "../../src/index.ts";
import { havok } from "../support/havok.ts";
import { createHostScene } from "../support/host-scene.ts";

const { addCar, addCarBody, addChaseCamera, addRace, addReplay, addScenery, addSkidMarks, addSmoke, addTrack } =
  whisker;
const kart = bundledTrack("kart");

async function census(scene) {
  // Babylon takes an observer off its list on the next turn of the event loop.
  await new Promise((resolve) => setTimeout(resolve));
  const lists = ["meshes", "transformNodes", "materials", "textures", "geometries", "cameras"];
  const observables = Object.entries(scene).filter(([, value]) => value instanceof Observable);
  return {
    havok: havok.HP_GetStatistics()[1],
    bodies: scene.getPhysicsEngine().getBodies().length,
    ...Object.fromEntries(lists.map((name) => [name, scene[name].length])),
    observers: observables.map(([name, { observers }]) => `${name} ${observers.length}`),
  };
}

async function shortReplay() {
  const race = await createRace({ track: kart, cars: 2 });
  const recorder = recordRace(race);
  for (let tick = 0; tick < 360; tick++) race.step();
  race.dispose();
  return openReplay(recorder.save());
}

const PARTS = {
  addTrack: (scene) => addTrack(scene, kart),
  addScenery: (scene) => addScenery(scene, kart),
  addRace: (scene, car) => addRace(scene, { centreLine: kart.file.points, cars: [car] }),
  addCarBody: (_, car) => addCarBody(car),
  addChaseCamera: (_, car) => addChaseCamera(car),
  addSkidMarks,
  addSmoke,
  addReplay: async (scene) => addReplay(scene, await shortReplay()),
};

test.each(Object.keys(PARTS))("%s leaves nothing behind", async (name) => {
  const { scene, run } = createHostScene();
  const car = addCar(scene);
  car.Move(1, 1, 0);
  run(0.1);
  const before = await census(scene);
  const part = await PARTS[name](scene, car);
  const look = async () => [await census(scene), car.senses.track];
  run(0.2);
  expect(await look()).not.toEqual([before, null]);
  part.dispose();
  part.dispose();
  run(0.1);
  expect(await look()).toEqual([before, null]);
});

test("disposing the scene releases every part", async () => {
  const afterDisposal = async (parts) => {
    const before = havok.HP_GetStatistics()[1];
    const { scene } = createHostScene();
    const car = addCar(scene);
    for (const add of parts) await add(scene, car);
    scene.dispose();
    return havok.HP_GetStatistics()[1].map((count, i) => count - before[i]);
  };
  expect(await afterDisposal(Object.values(PARTS))).toEqual(await afterDisposal([]));
});

test.each([false, true])(
  "a track's meshes face up, have UVs and keep a host's material (right-handed: %s)",
  (rightHanded) => {
    const { scene } = createHostScene({ rightHanded });
    const course = addTrack(scene, kart);
    expect(course.meshes.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["asphalt", "kerb", "verge", "barriers"]),
    );
    for (const mesh of course.meshes) {
      expect(mesh.getVerticesData("uv").length).toBe(2 * mesh.getTotalVertices());
      expect(mesh.receiveShadows).toBe(true);
    }
    const road = course.meshes.find(({ name }) => name === "asphalt");
    expect(road.getFacetLocalNormals().filter((normal) => normal.length() > 0 && normal.y < 0.9)).toEqual([]);
    expect(Math.max(...road.getVerticesData("uv"))).toBeCloseTo(kart.length, 0);
    const own = new StandardMaterial("own", scene);
    road.material = own;
    course.dispose();
    expect(scene.materials).toContain(own);
  },
);

describe("a car's body", () => {
  test.each(PRESET_NAMES)("fits a %s", (preset) => {
    const car = addCar(createHostScene().scene, { preset });
    addCarBody(car);
    const { min, max } = car.node.getHierarchyBoundingVectors();
    expect((max.z - min.z) / car.facts.length).toBeCloseTo(1, 0.7);
    expect(min.y).toBeCloseTo(0, 1);
  });

  test("takes a colour, follows the car's wheels and spec, and goes with the car", () => {
    const { scene, run } = createHostScene();
    const materials = scene.materials.length;
    const car = addCar(scene);
    expect(() => addCarBody(car, { colour: "red" })).toThrow("#e8322e");
    const body = addCarBody(car, { colour: "#00ff00" });
    expect([...body.meshes[0].getVerticesData("color")].join()).toContain("0,1,0,1");
    car.spec = "truck";
    car.Move(0.5, 1, 0);
    run(0.5);
    const wheel = body.meshes.at(-3);
    expect([wheel.rotation.x, wheel.rotation.y]).toEqual([car.wheels[1].spin, car.wheels[1].steerAngle]);
    expect(wheel.scaling.y).toBe(car.facts.wheelRadius);
    car.dispose();
    expect(scene.materials.filter(({ name }) => name !== "default material")).toHaveLength(materials);
  });
});

describe("the chase camera", () => {
  test.each([false, true])("sits behind its car and looks at it (right-handed: %s)", (rightHanded) => {
    const { scene, run } = createHostScene({ rightHanded });
    const [first, second] = [0, 50].map((x) => addCar(scene, { position: new Vector3(x, 0, 0), heading: 1 }));
    const camera = addChaseCamera(first);
    camera.car = second;
    second.Move(0.1, 1, 0);
    run(3);
    const offset = camera.position.subtract(second.node.position);
    expect(Vector3.Dot(offset, second.node.getDirection(new Vector3(0, 0, 1)))).toBeLessThan(-5);
    const seen = Vector3.TransformCoordinates(second.node.position, scene.getTransformMatrix());
    expect(Math.max(Math.abs(seen.x), Math.abs(seen.y))).toBeLessThan(0.7);
    expect(seen.z).toBeLessThan(1);
  });

  test("keeps out of walls and a low roof while its car turns circles, and is not pushed by other cars", () => {
    const { scene, run, addBox } = createHostScene();
    const [car] = [0, -5].map((z) => addCar(scene, { position: new Vector3(100, 0, z) }));
    const camera = addChaseCamera(car);
    expect(camera.position.z).toBeLessThan(-7);
    for (const side of [-1, 1]) {
      addBox([side * 7.5, 5, 0], [1, 10, 16]);
      addBox([0, 5, side * 7.5], [16, 10, 1]);
    }
    addBox([0, 2.9, 0], [16, 1, 16]);
    car.teleport(new Vector3(-4.5, 0, -1));
    car.Move(1, 0.25, 0);
    let nearest = Infinity;
    const afterFrame = () => {
      const { x, y, z } = camera.position;
      nearest = Math.min(nearest, 7 - Math.abs(x), 7 - Math.abs(z), 2.4 - y, y);
    };
    run(8, { afterFrame });
    expect(nearest).toBeGreaterThan(0.35);
  });
});

test("marks and smoke come from a slide, not from rolling, and can be wiped", () => {
  const { scene, run } = createHostScene();
  const traces = [addSkidMarks(scene), addSmoke(scene)];
  const shown = () => ["skid marks", "smoke"].map((name) => scene.getMeshByName(name).isVisible);
  const car = addCar(scene);
  addChaseCamera(car);
  car.vehicle.launch({ x: 0, y: 0, z: 25 });
  run(0.5);
  expect(shown()).toEqual([false, false]);
  car.Move(0.5, 0, 0, 1);
  run(1);
  expect(shown()).toEqual([true, true]);
  car.dispose();
  for (const trace of traces) trace.clear();
  run(0.1);
  expect(shown()).toEqual([false, false]);
});

test("on a split screen, smoke rises by every camera and faces each in turn", () => {
  const { scene, run } = createHostScene();
  addSmoke(scene);
  const cars = [-400, 400].map((x) => addCar(scene, { position: { x, y: 0, z: 0 }, heading: x > 0 ? Math.PI : 0 }));
  scene.activeCameras = cars.map((car) => addChaseCamera(car));
  for (const car of cars) car.vehicle.launch(car.node.forward.scale(25));
  for (const car of cars) car.Move(0, 0, 0, 1);
  run(0.5);
  const smoke = scene.getMeshByName("smoke");
  const uploads = vi.spyOn(scene.getEngine(), "updateDynamicVertexBuffer");
  const seen = [];
  scene.onAfterCameraRenderObservable.add((camera) => {
    // Seven numbers to a corner, and four corners to six indices.
    const corners = uploads.mock.lastCall[1].slice(0, (7 * 4 * smoke.subMeshes[0].indexCount) / 6);
    const across = Vector3.FromArray(corners, 3 * 7)
      .subtract(Vector3.FromArray(corners))
      .normalize();
    const sides = new Set(corners.filter((_, i) => i % 7 === 0).map(Math.sign));
    seen.push([sides.size, Math.round(across.dot(camera.getDirection(Vector3.Right())))]);
  });
  run(1 / 60);
  expect(seen.flat()).toEqual([2, 1, 2, 1]);
});

test("a replay plays, pauses and jumps in a scene with no physics, and takes the other parts", async () => {
  const { scene, run } = createHostScene({ physics: null });
  const replay = await shortReplay();
  const playing = addReplay(scene, replay);
  const [car] = playing.cars;
  const [body, camera] = [addCarBody(car), addChaseCamera(car)];
  const start = car.node.position.clone();
  playing.tick = 240;
  run(1);
  expect(playing.tick).toBeCloseTo(300);
  expect(Vector3.Distance(car.node.position, start)).toBeGreaterThan(3);
  expect(Vector3.Distance(camera.position, car.node.position)).toBeLessThan(10);
  playing.speed = 0;
  run(0.5);
  expect(playing.tick).toBeCloseTo(300);
  playing.speed = 4;
  run(1);
  expect(replay.frame.tick).toBe(360);
  playing.dispose();
  expect(body.meshes).toEqual([]);
});

test("a misspelt option is named, with the likely one", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { scene } = createHostScene();
  addCarBody(addCar(scene, { postion: { x: 1, y: 0, z: 0 } }), { color: "#ff0000" });
  addTrack(scene, kart, { meshes: false, cars: "kart" });
  expect(warn.mock.calls.map(([text]) => text)).toEqual([
    `Unknown key "postion" in addCar's options is ignored. Did you mean "position"?`,
    `Unknown key "color" in addCarBody's options is ignored. Did you mean "colour"?`,
    `Unknown key "cars" in addTrack's options is ignored. Did you mean "car"?`,
  ]);
});

test("each part says what it needs", () => {
  const { scene } = createHostScene();
  for (const add of [addCarBody, addChaseCamera, whisker.addSound]) expect(() => add(scene)).toThrow("needs a car");
  for (const add of [addSmoke, addSkidMarks, whisker.addInput])
    expect(() => add(addCar(scene))).toThrow("needs a Babylon.js scene");
  expect(() => whisker.addInput(scene, { keys: { jump: ["KeyJ"] } })).toThrow('no "jump"');
  expect(() => whisker.addInput(scene, { wheel: { brake: { axis: 1 } } })).toThrow("wheel.brake");
  expect(() => whisker.addInput(scene)).toThrow("needs a browser");
  expect(() => addCar(scene, "kart")).toThrow("options must be an object");
  scene.dispose();
  expect(() => addSmoke(scene)).toThrow("scene that has been disposed");
});
