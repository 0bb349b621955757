import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "vitest";
import { addCar } from "../../src/babylon/index.ts";
import { presetSpec } from "../../src/car/presets.ts";
import { bundledTrack, CarAIDriver, createRace } from "../../src/index.ts";
import { createHostScene } from "../support/host-scene.ts";

describe("a force on a body of the host's", () => {
  test.each([
    ["onBeforeRenderObservable", 30],
    ["onBeforeRenderObservable", 60],
    ["onBeforeRenderObservable", 144],
    ["onBeforePhysicsObservable", 60],
  ])("acts in full from %s at %i fps", (when, fps) => {
    const host = createHostScene({ floor: false });
    const { body } = host.addBox([0, 0, 0], [1, 1, 1], { mass: 10 });
    body.setGravityFactor(0);
    body.setLinearDamping(0);
    host.scene[when].add(() => body.applyForce(new Vector3(20, 0, 0), body.getObjectCenterWorld()));
    host.run(2, { fps });
    expect(body.getLinearVelocity().x).toBeCloseTo(4, 1);
  });
});

test("a time step of 0 pauses, a shorter one is slow motion, and neither changes how the car goes", () => {
  const drive = (spells) => {
    const host = createHostScene({ useDelta: false });
    const car = addCar(host.scene);
    car.Move(0.02, 1, 0);
    for (const [step, seconds] of spells) {
      host.scene.getPhysicsEngine().setTimeStep(step);
      host.run(seconds);
    }
    return car;
  };
  const plain = drive([[1 / 120, 3]]);
  const halting = drive([
    [1 / 120, 2],
    [0, 2],
    [1 / 480, 4],
  ]);
  expect(plain.CurrentSpeed).toBeGreaterThan(50);
  expect(halting.CurrentSpeed).toBeCloseTo(plain.CurrentSpeed, 0);
  expect(Vector3.Distance(halting.node.position, plain.node.position)).toBeLessThan(0.2);
});

test.each(["plugin", "engine"])("cars follow gravity that is set on the %s", (where) => {
  const host = createHostScene();
  const car = addCar(host.scene, { position: new Vector3(0, 50, 0) });
  (where === "plugin" ? host.plugin : host.scene.getPhysicsEngine()).setGravity(new Vector3(0, -1.62, 0));
  host.run(1);
  expect(car.velocity.y).toBeCloseTo(-1.62, 1);
});

describe("a 2 cm joint between two road boxes", () => {
  const { track } = presetSpec("gt");
  test.each([
    ["over nothing", undefined, 0],
    ["over a floor", -0.15, 0],
    ["at a slight angle", undefined, 0.001],
  ])("%s leaves the car level and straight", (_, below, heading) => {
    const host = createHostScene({ floor: false });
    for (const side of [-1, 1]) host.addBox([track / 2 + side * 10.01, -0.5, 100], [20, 1, 300]);
    if (below) host.addBox([0, below - 0.5, 100], [40, 1, 300]);
    const car = addCar(host.scene, { position: new Vector3(-50 * heading, 0, 0), heading });
    car.Move(0, 0.7, 0);
    let lean = 0;
    host.run(6, { afterFrame: () => (lean = Math.max(lean, Math.abs(car.node.right.y))) });
    expect(car.position.z).toBeGreaterThan(60);
    expect(lean).toBeLessThan(0.003);
    expect(Math.abs(car.position.x - (car.position.z - 50) * heading)).toBeLessThan(0.1);
  });
});

describe("something low", () => {
  test.each([
    ["gt", 0.25, "wall"],
    ["gt", 0.55, "wall"],
    ["gt", 0.12, null],
    ["kart", 0.15, "wall"],
    ["truck", 0.25, null],
  ])("ahead of a %s, %f m high, is seen only if it reaches the car's floor", (preset, height, hit) => {
    const host = createHostScene();
    host.addBox([0, height / 2, 15.5], [10, height, 1]);
    const car = addCar(host.scene, {
      preset,
      driver: { extraRays: [{ angle: 0.1 }], drive: () => ({ steer: 0, accel: 0, brake: 1 }) },
    });
    host.run(0.2);
    const rays = [...car.rays.slice(0, 3), ...car.extraRays];
    expect(rays.map((ray) => ray.hit)).toEqual([hit, hit, hit, hit]);
    for (const { origin, direction, distance } of hit ? rays : []) {
      expect(origin.z + direction.z * distance).toBeCloseTo(15, 1);
      expect(origin.y + direction.y * distance).toBeLessThan(height);
    }
  });

  test("is driven round by the classic driver", () => {
    const host = createHostScene();
    const { body } = host.addBox([0, 0.2, 70], [2, 0.4, 2]);
    let touches = 0;
    body.getCollisionObservable().add(() => touches++);
    const waypoints = [
      [0, 160],
      [60, 160],
      [60, -40],
      [0, -40],
    ].map(([x, z]) => ({ x, y: 0, z, radius: 8 }));
    const car = addCar(host.scene, { driver: new CarAIDriver({ waypoints }) });
    host.stepUntil(() => car.position.z > 100, 20);
    expect([car.position.z > 100, touches]).toEqual([true, 0]);
  });

  test("is seen on a track too", async () => {
    const race = await createRace({ track: bundledTrack("oval"), drivers: ["external"] });
    const { position, forward } = race.senses(0);
    const obstacle = {
      x: position.x + 20 * forward.x,
      y: position.y,
      z: position.z + 20 * forward.z,
      size: [2, 0.4, 2],
    };
    race.command({ type: "dropObstacle", obstacle });
    race.step();
    expect(race.senses(0).rays[0].hit).toBe("obstacle");
    race.dispose();
  });
});

test("a car that scrapes a host's wall has only the friction that the host gave it", () => {
  const host = createHostScene();
  host.addBox([3, 1, 100], [1, 2, 400]);
  const car = addCar(host.scene, { heading: 0.1 });
  car.vehicle.launch({ x: 3, y: 0, z: 30 });
  const contacts = [];
  host.scene.onBeforeRenderObservable.add(() => contacts.push(...car.show.events));
  host.run(1.5);
  expect(contacts[0]).toMatchObject({ type: "contact", against: "wall" });
  expect(car.vehicle.scrape.loss).toBe(0);
});
