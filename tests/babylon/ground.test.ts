// What a host's car drives on, and changing the car as it goes.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { addCar, setSurface } from "../../src/babylon/index.ts";
import { CarAIDriver, RacerDriver } from "../../src/index.ts";
import { createHostScene } from "../support/host-scene.ts";

function launchOn(surface) {
  const host = createHostScene();
  if (surface) setSurface(host.floor.body, surface);
  const car = addCar(host.scene);
  car.Move(0, 1, 0);
  host.run(2);
  return Object.assign(car, { host });
}

describe("setSurface", () => {
  test("takes a name or a grip, and an unmarked body is asphalt", () => {
    const [plain, asphalt, ice, own] = [undefined, "asphalt", "ice", { grip: 0.15 }].map(launchOn);
    expect(plain.CurrentSpeed).toBe(asphalt.CurrentSpeed);
    expect(ice.CurrentSpeed).toBeLessThan(plain.CurrentSpeed / 5);
    expect(own.CurrentSpeed).toBe(ice.CurrentSpeed);
    expect([plain, ice, own].map((car) => car.wheels[0].surface)).toEqual(["asphalt", "ice", "asphalt"]);
  });

  test("takes a function of the point, which each wheel asks for itself", () => {
    const car = launchOn(({ x }) => (x < 0 ? "snow" : "dirt"));
    expect(car.wheels.map(({ surface }) => surface)).toEqual(["snow", "dirt", "snow", "dirt"]);
  });

  test("names what is wrong", () => {
    const { floor } = createHostScene();
    expect(() => setSurface(floor.body, "lava")).toThrow(/one of asphalt, wet.*"lava"/);
    expect(() => setSurface(floor.body, { grip: Number.NaN })).toThrow("grip must be from 0 to 2, not NaN");
    expect(() => setSurface(floor.body, { friction: 0.1 })).toThrow('no "friction". It has name, grip, rolling');
    expect(() => setSurface(floor.body, ["ice"])).toThrow("not a list of 1");
    for (const notBody of [undefined, floor, floor.transformNode]) {
      expect(() => setSurface(notBody, "ice")).toThrow("needs a PhysicsBody");
    }
  });

  const corners = [0, 1, 2].map((i) => ({ x: 100 * (i % 2), y: 0, z: 100 * i, radius: 5 }));
  test.each([
    ["classic", () => new CarAIDriver({ waypoints: corners })],
    ["racer", () => new RacerDriver({ centreLine: corners.map(({ x, z }) => ({ x, z })) })],
  ])("with no grip at all leaves the %s driver's car sliding, and finite", (_, createDriver) => {
    const car = launchOn();
    const before = car.CurrentSpeed;
    setSurface(car.host.floor.body, { grip: 0 });
    car.driver = createDriver();
    car.host.run(1);
    expect(car.CurrentSpeed / before).toBeCloseTo(1, 1);
  });
});

test("a wheel reports its contact", () => {
  const car = launchOn();
  const { point, normal, load, slipRatio, slipAngle, body, angularVelocity } = car.wheels[3];
  expect([point.x, point.y, point.z - car.position.z, normal.y, slipAngle]).toEqual(
    [0.8, 0, -1.3, 1, 0].map((value) => expect.closeTo(value, 1)),
  );
  expect(load).toBeGreaterThan(1200 * 9.81 * 0.27);
  expect(slipRatio).toBeCloseTo((angularVelocity * 0.33) / car.velocity.z - 1, 1);
  expect(body).toBe(car.host.floor.body);
  const sent = JSON.parse(JSON.stringify(car.wheels))[3];
  expect(sent).toMatchObject({ load, slipRatio, angularVelocity, surface: "asphalt", point: { z: point.z } });
  car.teleport({ x: 0, y: 5, z: 0 });
  expect(car.wheels[3]).toMatchObject({ grounded: false, load: 0, body: undefined });
});

describe("a moving body", () => {
  function onFerry(drive) {
    const host = createHostScene();
    const ferry = host.addBox([0, 5, 0], [30, 1, 30]);
    ferry.body.setMotionType(PhysicsMotionType.ANIMATED);
    const car = addCar(host.scene, { position: { x: 6, y: 5.5, z: 0 } });
    car.Move(0, 0, 1);
    let time = 0;
    host.scene.onBeforePhysicsObservable.add(() => {
      time += 1 / 120;
      drive(ferry.body, Math.min(1, time / 4));
    });
    host.run(8);
    const aboard = Vector3.TransformCoordinates(
      car.node.position,
      ferry.transformNode.computeWorldMatrix(true).invert(),
    );
    return { car, strayed: Vector3.Distance(aboard, new Vector3(6, 0.5, 0)) };
  }

  test.each([
    ["leaves", (body, share) => body.setLinearVelocity(new Vector3(3 * share, 0, 4 * share))],
    ["rises", (body, share) => body.setLinearVelocity(new Vector3(0, 3 * share, 0))],
    ["turns", (body, share) => body.setAngularVelocity(new Vector3(0, 0.5 * share, 0))],
  ])("that %s takes a parked car with it", (_, drive) => {
    const { car, strayed } = onFerry(drive);
    expect(car.CurrentSpeed).toBeGreaterThan(10);
    expect(strayed).toBeLessThan(0.15);
    expect(Math.abs(car.wheels[0].angularVelocity)).toBeLessThan(0.01);
  });

  test("that is loose is pushed back as hard as the car is pushed on", () => {
    const host = createHostScene();
    const raft = host.addBox([0, 0.25, 0], [8, 0.5, 40], { mass: 2400 });
    for (const { shape } of [raft, host.floor]) shape.material = { friction: 0, staticFriction: 0 };
    const car = addCar(host.scene, { position: { x: 0, y: 0.5, z: 0 } });
    host.run(0.5);
    car.Move(0, 0.4, 0);
    host.run(1.5);
    expect(car.velocity.z).toBeGreaterThan(3);
    expect(raft.body.getLinearVelocity().z / car.velocity.z).toBeCloseTo(-0.5, 1);
  });

  test("that is light is driven over, and never fired off", () => {
    const host = createHostScene();
    const plank = host.addBox([0, 0.03, 8], [3, 0.06, 1.5], { mass: 3 });
    const car = addCar(host.scene);
    let fastest = 0;
    car.Move(0, 0.3, 0);
    host.run(4, { afterFrame: () => (fastest = Math.max(fastest, plank.body.getLinearVelocity().length())) });
    expect([car.position.z > 14, fastest < 3]).toEqual([true, true]);
  });

  test("may be disposed from under the wheels, and the body made next is left alone", () => {
    const host = createHostScene();
    const raft = host.addBox([0, 0.25, 0], [8, 0.5, 8], { mass: 2000 });
    const car = addCar(host.scene, { position: { x: 0, y: 0.5, z: 0 } });
    host.run(1);
    raft.dispose();
    const next = host.addBox([50, 1, 0], [2, 2, 2], { mass: 1 });
    host.run(1 / 60);
    expect(next.body.getAngularVelocity().length()).toBeLessThan(0.1);
    host.run(2);
    expect(car.position.y).toBeCloseTo(0, 1);
  });
});

describe("a car", () => {
  test("comes from a file, whose unknown keys are named", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const { scene } = createHostScene();
    const car = addCar(scene, { spec: { version: 1, extends: "kart", mass: 120, powr: 1 } });
    expect(car.facts).toMatchObject({ mass: 120, length: 1.9 });
    expect(warn.mock.calls.join()).toContain('Did you mean "power"?');
    expect(() => addCar(scene, { spec: { version: 1, mass: 1 } })).toThrow("mass: must be from 100");
    expect(() => addCar(scene, { spec: "kart", preset: "gt" })).toThrow("not both");
  });

  test.each([
    ["changes gear", "truck", 0, [0, 1, 0]],
    ["corners", "gt", 0, [0.3, 0.4, 0]],
    ["stands on a slope", "gt", 3, [0, 0, 1]],
  ])("that is tuned on every frame %s as one that is left alone does", (_, preset, downhill, controls) => {
    const [alone, tuned] = [false, true].map((isTuned) => {
      const { scene, plugin, run } = createHostScene();
      plugin.setGravity(new Vector3(downhill, -9.81, downhill));
      const car = addCar(scene, { preset });
      car.Move(...controls);
      run(4, { afterFrame: () => isTuned && car.tune({ grip: 1 }) });
      const { load, steerAngle, slipRatio } = car.wheels[0];
      return [car.position.x, car.position.z, load / 1000, steerAngle, slipRatio];
    });
    expect(tuned).toEqual(alone.map((value) => expect.closeTo(value, 1)));
  });

  test("is tuned and rebuilt as it goes, and a bad change alters nothing", () => {
    const car = launchOn();
    const speed = car.CurrentSpeed;
    car.tune({ mass: 2000, traction: false });
    expect(() => car.tune({ mass: 1 })).toThrow("mass");
    expect(() => Object.assign(car, { spec: "van" })).toThrow("no car called");
    expect([car.facts.mass, car.senses.car.assists.traction, car.spec]).toEqual([2000, false, "gt"]);
    car.spec = "truck";
    car.host.addBox([0, 2.5, car.position.z + 30], [20, 1, 1]);
    car.host.run(0.2);
    expect([car.body.getMassProperties().mass, car.CurrentSpeed > 0.9 * speed]).toEqual([7500, true]);
    car.host.run(2.5);
    // A GT would have passed under the beam.
    expect(car.CurrentSpeed).toBeLessThan(speed / 2);
  });
});

test.each([
  ["classic", (points) => new CarAIDriver({ waypoints: points.map((point) => ({ ...point, radius: 10 })) })],
  ["racer", (points) => new RacerDriver({ centreLine: points })],
])("the %s driver slows for snow that it was never told of", (_, driverOn) => {
  const points = Array.from({ length: 32 }, (_, i) => (i * Math.PI) / 16).map((angle) => ({
    ...{ x: 60 * Math.cos(angle), y: 0, z: 60 * Math.sin(angle) },
  }));
  const host = createHostScene();
  setSurface(host.floor.body, "snow");
  const car = addCar(host.scene, { position: points[0], driver: driverOn(points) });
  let widest = 0;
  host.run(25, { afterFrame: () => (widest = Math.max(widest, Math.hypot(car.position.x, car.position.z))) });
  expect([widest < 66, car.CurrentSpeed > 35]).toEqual([true, true]);
});
