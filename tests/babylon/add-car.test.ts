import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { describe, expect, test } from "vitest";
import { addCar, enableFixedStep } from "../../src/babylon/index.ts";
import { CarAIDriver, CarController } from "../../src/index.ts";
import { havok } from "../support/havok.ts";
import { createHostScene } from "../support/host-scene.ts";
import { createPad } from "../support/pad.ts";

const vector = ({ x, y, z }) => new Vector3(x, y, z);

test.each([
  [30, true],
  [60, false],
  [144, true],
])("at %i fps it is the same car as in a race", (fps, useDelta) => {
  const pad = createPad();
  const ours = pad.addCar();
  ours.Move(0.05, 1, 0);
  pad.run(5);
  const host = createHostScene({ useDelta });
  const car = addCar(host.scene, { speedType: "MPH" });
  car.Move(0.05, 1, 0);
  host.run(5, { fps });
  expect(car).toBeInstanceOf(CarController);
  expect(car.CurrentSpeed * 1.609344).toBeCloseTo(ours.CurrentSpeed, 0);
  expect(Vector3.Distance(car.node.position, vector(ours.position))).toBeLessThan(1);
});

test("the seven rays agree with the scene's own raycasts", () => {
  const host = createHostScene();
  host.addBox([0, 1, 30], [40, 2, 1], { turn: [0, 0.3, 0] });
  host.addBox([-4, 1, 0], [1, 2, 40]);
  host.addBox([4.5, 1, 0], [1, 2, 40]);
  host.addBox([1, 1, 12], [1, 2, 1], { mass: 20 });
  const car = addCar(host.scene, { heading: 0.02 });
  car.Move(0.02, 0.5, 0);
  const hits = new Map();
  const compare = () => {
    car.driven.sensor.sense();
    for (const ray of car.rays) {
      const from = vector(ray.origin);
      const theirs = host.scene
        .getPhysicsEngine()
        .raycast(from, from.add(vector(ray.direction).scale(ray.length)), { ignoreBody: car.body });
      expect(ray.hit !== null).toBe(theirs.hasHit);
      if (!theirs.hasHit) continue;
      expect(ray.distance).toBeCloseTo(theirs.hitDistance, 2);
      expect(Vector3.Distance(vector(ray.normal), theirs.hitNormalWorld)).toBeLessThan(0.01);
      hits.set(ray.name, theirs.body);
    }
  };
  host.run(3, { afterFrame: compare });
  expect(hits.size).toBe(7);
  expect(new Set(hits.values()).size).toBeGreaterThan(2);
});

test("a ramp ahead is ground, a moving body shows its speed, and another car is a car", () => {
  const host = createHostScene();
  host.addBox([0, 0, 30], [10, 1, 30], { turn: [-0.15, 0, 0] });
  const crate = host.addBox([100, 1, 20], [2, 2, 2], { mass: 10 });
  crate.body.setLinearVelocity(new Vector3(0, 0, 8));
  const cars = [
    [0, 0],
    [100, 0],
    [100, -20],
  ].map(([x, z]) => addCar(host.scene, { position: { x, y: 0, z } }));
  host.run(0.05);
  expect(cars.map((car) => car.rays[0].hit)).toEqual(["ground", "wall", "car"]);
  expect(cars[1].rays[0].velocity.z).toBeGreaterThan(7);
  expect(cars[2].senses.rivals.map((rival) => rival.index).sort()).toEqual([0, 1]);
});

test("masks choose what the rays see, the wheels stand on and the chassis hits", () => {
  const host = createHostScene();
  host.floor.shape.filterMembershipMask = 1;
  host.addBox([0, 1, 15], [50, 2, 1]).shape.filterMembershipMask = 2;
  const [ghost, blind, legless] = [{ collideWith: ~2 }, { rays: ~2 }, { wheels: ~1 }].map((masks, i) =>
    addCar(host.scene, { position: new Vector3(i * 8, 0, 0), masks }),
  );
  expect([ghost, blind, legless].map((car) => car.rays[0].hit)).toEqual([null, null, "wall"]);
  for (const car of [ghost, blind, legless]) car.Move(0, 1, 0);
  host.run(4);
  expect(ghost.position.z).toBeGreaterThan(30);
  expect(blind.position.z).toBeCloseTo(12.4, 0);
  expect(legless.position.z).toBeLessThan(0.5);
});

test("the host's collision callbacks see the car, and may dispose it", () => {
  const host = createHostScene();
  const wall = host.addBox([0, 1, 15], [50, 2, 1]);
  const car = addCar(host.scene);
  const seen = [];
  wall.body.setCollisionCallbackEnabled(true);
  wall.body.getCollisionObservable().add(({ collider, collidedAgainst }) => {
    seen.push(collider.transformNode, collidedAgainst.transformNode);
    car.dispose();
  });
  car.Move(0, 1, 0);
  host.run(4);
  expect(seen).toContain(car.node);
});

test("its node moves evenly at a frame rate that is no multiple of the step", () => {
  const host = createHostScene();
  const car = addCar(host.scene);
  car.vehicle.launch({ x: 0, y: 0, z: 30 });
  host.run(0.2, { fps: 165 });
  let last = car.node.position.z;
  const afterFrame = () => {
    expect((car.node.position.z - last) * 165).toBeCloseTo(car.velocity.z, 0);
    last = car.node.position.z;
  };
  host.run(0.5, { fps: 165, afterFrame });
});

test("wheels under a mirrored root, as glTF gives them, steer and spin about their own middles", () => {
  const host = createHostScene();
  const car = addCar(host.scene, { position: new Vector3(5, 0, 5), heading: 1 });
  const root = new TransformNode("__root__", host.scene);
  root.scaling.z = -1;
  root.rotation.y = Math.PI;
  root.parent = car.node;
  const wheels = [
    [0.8, -1.2],
    [-0.8, 1.3],
    [0.8, 1.3],
    [-0.8, -1.2],
  ].map(([x, z]) => {
    const wheel = CreateBox("wheel", { size: 0.6 }, host.scene);
    wheel.position.set(x, 0.3, z);
    wheel.bakeCurrentTransformIntoVertices().parent = root;
    return wheel;
  });
  const inCar = (wheel, point) => {
    const world = Vector3.TransformCoordinates(
      wheel.getBoundingInfo().boundingBox.center.add(point),
      wheel.computeWorldMatrix(true),
    );
    return Vector3.TransformCoordinates(world, car.node.computeWorldMatrix(true).clone().invert());
  };
  const middles = wheels.map((wheel) => inCar(wheel, Vector3.Zero()));
  car.attachWheels(wheels);
  car.Move(1, 0.3, 0);
  host.run(0.2);
  // Attaching again, in mid-turn, changes nothing.
  car.attachWheels(wheels);
  expect(host.scene.transformNodes).toHaveLength(6);
  host.run(0.2);
  wheels.forEach((wheel, i) => {
    const middle = inCar(wheel, Vector3.Zero());
    expect(Vector3.Distance(middle, middles[i])).toBeLessThan(0.03);
    const axle = inCar(wheel, Vector3.Left()).subtract(middle);
    expect(axle.x).toBeGreaterThan(0.8);
    expect(-axle.z > 0.3).toBe(middle.z > 0);
    expect(inCar(wheel, Vector3.Up()).z - middle.z).toBeGreaterThan(0.2);
  });
});

test("steering right turns right in a right-handed scene too", () => {
  const host = createHostScene({ rightHanded: true });
  const car = addCar(host.scene);
  car.Move(0.3, 1, 0);
  host.run(2);
  expect(car.position.x).toBeLessThan(-2);
});

test("a teleported car is at rest, and rays find it at once", () => {
  const host = createHostScene();
  const [car, watcher] = [0, 50].map((x) => addCar(host.scene, { position: new Vector3(x, 0, 0) }));
  car.Move(0, 1, 0);
  host.run(2);
  car.teleport(new Vector3(50, 0, 20), Math.PI / 2);
  watcher.driven.sensor.sense();
  expect(watcher.rays[0].hit).toBe("car");
  expect([car.CurrentSpeed, car.node.position.x]).toEqual([0, 50]);
  host.run(2);
  expect(car.position.x).toBeGreaterThan(60);
});

test("dispose leaves no body, shape, node or observer", async () => {
  const host = createHostScene();
  const { scene } = host;
  const observables = [
    scene.onBeforePhysicsObservable,
    scene.onAfterPhysicsObservable,
    scene.onBeforeRenderObservable,
    scene.onDisposeObservable,
  ];
  const census = () => [
    havok.HP_GetStatistics()[1],
    scene.getPhysicsEngine().getBodies().length,
    scene.transformNodes.length,
    observables.map(({ observers }) => observers.length),
  ];
  const before = census();
  const cars = [0, 10].map((x) => addCar(scene, { position: new Vector3(x, 0, 0) }));
  expect(() => addCar(scene, { driver: {} })).toThrow("drive(senses)");
  host.run(0.2);
  expect(census()).not.toEqual(before);
  cars[0].dispose();
  cars[0].dispose();
  host.run(0.2);
  cars[1].node.dispose();
  host.run(0.2);
  // Babylon takes an observer off its list on the next turn of the event loop.
  await new Promise((resolve) => setTimeout(resolve));
  expect(census()).toEqual(before);
  expect(() => cars[0].teleport(Vector3.Zero())).toThrow("disposed");
});

test("a car whose body the host disposes leaves the next body alone, and keeps its meshes", () => {
  const host = createHostScene();
  const car = addCar(host.scene);
  car.Move(0, 1, 0);
  car.body.dispose();
  const crate = host.addBox([20, 0.3, 0], [2, 0.6, 2], { mass: 1000 });
  host.run(1);
  expect(crate.transformNode.position.z).toBeCloseTo(0, 2);
  expect([car.position.x, car.node.isDisposed(), car.rays]).toEqual([0, false, []]);
});

test("a car never touches physics that the host has disabled", () => {
  const host = createHostScene();
  const car = addCar(host.scene);
  host.scene.disablePhysicsEngine();
  expect(() => car.teleport(Vector3.Up())).toThrow("disposed");
  host.run(0.05);
  expect([car.body.isDisposed, car.node.isDisposed()]).toEqual([true, false]);
});

test("a driver may dispose its own car", () => {
  const host = createHostScene();
  const car = addCar(host.scene, {
    driver: { drive: () => car.dispose() ?? { steer: 0, accel: 0, brake: 0, reset: true } },
  });
  host.run(0.05);
  expect(car.node.isDisposed()).toBe(true);
});

test("an AI drives one car at a time", () => {
  const { scene } = createHostScene();
  const driver = new CarAIDriver({ waypoints: [0, 50, 90].map((z) => ({ x: z % 20, y: 0, z, radius: 8 })) });
  const first = addCar(scene, { driver });
  const second = addCar(scene, { position: new Vector3(9, 0, 0) });
  expect(() => Object.assign(second, { driver })).toThrow("already driving car 1");
  first.driver = undefined;
  second.driver = driver;
  expect(second.driver).toBe(driver);
});

test("a car put on a slope, underground or in another car is not thrown into the air", () => {
  const host = createHostScene();
  host.addBox([50, 9.5, 0], [20, 1, 40], { turn: [-0.35, 0, 0] });
  const places = [
    [0, -0.5],
    [50, 10],
    [100, 0],
    [100, 0],
  ];
  const cars = places.map(([x, y]) => addCar(host.scene, { position: new Vector3(x, y, 0) }));
  cars[0].teleport(new Vector3(0, -0.9, 0));
  let fastest = 0;
  host.run(1, { afterFrame: () => (fastest = Math.max(fastest, ...cars.map((car) => car.velocity.y))) });
  expect(fastest).toBeLessThan(1.5);
  expect(cars[0].position.y).toBeCloseTo(0, 1);
});

test("wheels and rays pass through a trigger, which sees the car", () => {
  const host = createHostScene();
  host.addBox([0, 0, 8], [10, 0.6, 4]).shape.isTrigger = true;
  host.addBox([0, 1, 30], [10, 2, 1]).shape.isTrigger = true;
  const seen = [];
  host.plugin.onTriggerCollisionObservable.add((event) => seen.push(event.collider, event.collidedAgainst));
  const car = addCar(host.scene);
  car.Move(0, 1, 0);
  host.run(2, { afterFrame: () => expect([car.rays[0].hit, car.position.y < 0.05]).toEqual([null, true]) });
  expect(seen.includes(car.body)).toBe(true);
});

test("disposing the scene releases its cars", () => {
  const afterDisposal = (cars) => {
    const before = havok.HP_GetStatistics()[1];
    const { scene } = createHostScene();
    for (let i = 0; i < cars; i++) addCar(scene);
    scene.dispose();
    return havok.HP_GetStatistics()[1].map((count, i) => count - before[i]);
  };
  expect(afterDisposal(2)).toEqual(afterDisposal(0));
});

describe("a scene that is not ready", () => {
  test("is told to enable Havok", () => {
    const { scene } = createHostScene({ physics: null });
    expect(() => enableFixedStep(scene)).toThrow("scene.enablePhysics");
    expect(() => addCar(scene)).toThrow("scene.enablePhysics");
  });

  test("is told to fix its step", () => {
    expect(() => addCar(createHostScene({ fixedStep: false }).scene)).toThrow("enableFixedStep(scene)");
  });

  test.each([
    ["lacks an export", { _HP_Body_GetQTransform: undefined }],
    [
      "lays a result out differently",
      {
        _HP_QueryCollector_GetCastRayResult: (id, i, out) => havok._HP_QueryCollector_GetCastRayResult(id, i, out + 8),
      },
    ],
    [
      "takes its arguments in another order",
      { _HP_Body_ApplyImpulse: (id, at, impulse) => havok._HP_Body_ApplyImpulse(id, impulse, at) },
    ],
  ])("is told which Havok to install if its own %s", (_, changes) => {
    const { scene } = createHostScene({ physics: Object.assign(Object.create(havok), changes) });
    expect(() => addCar(scene)).toThrow("Install @babylonjs/havok 1.3.14");
  });

  test("is told which option is wrong", () => {
    const { scene } = createHostScene();
    expect(() => addCar(scene, { position: { x: 0, z: 0 } })).toThrow("position.y");
    expect(() => addCar(scene, { speedType: "knots" })).toThrow("knots");
    expect(() => addCar(scene, { masks: { rays: "all" } })).toThrow("masks.rays");
    expect(scene.transformNodes).toEqual([]);
    expect(() => new CarController(scene)).toThrow("Call addCar");
    expect(() => Object.assign(addCar(scene), { speedType: "mph" })).toThrow('"KPH" or "MPH"');
  });
});
