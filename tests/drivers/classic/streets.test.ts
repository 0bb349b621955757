import { describe, expect, test } from "vitest";
import { Recovery } from "../../../src/index.ts";
import { PLANS, runTown } from "../../support/town.ts";
import { createScene, spheres, square } from "./scene.ts";

const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const NORTH = spheres([0, -100, 8], [0, 300, 8]);
const street = (waypoints, options?) => ({ waypoints, closed: false, speedLimit: 12.5, ...options });

describe("orders", () => {
  test("a new route is taken up on the move, and an open one is driven to its end from anywhere", () => {
    const scene = createScene();
    const { driver, senses, insight } = scene.addDriver({ waypoints: square(80, 6), speedLimit: 15 });
    scene.run(3);
    driver.setRoute(spheres([0, -40, 5], [-60, -40, 5]), { closed: false });
    scene.run(22);
    expect(apart(senses.position, { x: -60, z: -40 })).toBeLessThan(2);
    expect(insight.describe("KPH")).toBe("stopped at the end of its route");
    driver.setRoute(spheres([-90, 10, 5]));
    scene.run(12);
    expect(apart(senses.position, { x: -90, z: 10 })).toBeLessThan(2);
  });

  test("it stops with its nose at a place, a queue forms, and all move off when told", () => {
    const scene = createScene();
    const cars = [0, -15, -30].map((z) => scene.addDriver(street(NORTH, { overtaking: false }), { z }));
    scene.run(25, () => cars[0].driver.stopAt({ x: 3, y: 0, z: 60 }));
    expect(cars[0].senses.position.z + cars[0].senses.length / 2).toSatisfy((nose) => nose > 59 && nose <= 60);
    expect(cars[0].insight.describe("KPH")).toContain("told to stop");
    for (const [i, { senses }] of cars.entries()) {
      expect(Math.abs(senses.position.x) + Math.abs(senses.speed)).toBeLessThan(0.3);
      expect(senses.position.z).toBeGreaterThan(56 - 9 * i);
    }
    cars[0].driver.stopAt();
    scene.run(8);
    expect(Math.min(...cars.map(({ speed }) => speed))).toBeGreaterThan(10);
    expect(scene.touches).toBe(0);
  });

  test("drivers that would pass queue for a stop that they all have, even behind cars that they never saw move", () => {
    const scene = createScene();
    const join = (z) => {
      const car = scene.addDriver(street(NORTH), { z });
      car.driver.stopAt({ x: 0, y: 0, z: 40 });
      return car;
    };
    const cars = [join(0), join(-10)];
    scene.run(9);
    cars.push(join(-50));
    scene.run(14);
    expect(cars.map(({ senses }) => Math.round(Math.abs(senses.position.x)))).toEqual([0, 0, 0]);
    expect(cars[2].senses.position.z).toSatisfy((z) => z > 20 && z < 26);
    for (const { driver } of cars) driver.stopAt();
    scene.run(6);
    expect([cars[2].speed > 8, scene.touches]).toEqual([true, 0]);
  });

  test("a car that was parked all along is gone round", () => {
    const scene = createScene();
    const { senses } = scene.addDriver(street(NORTH, { overtaking: false }));
    scene.addCar({ z: 80 });
    scene.run(16);
    expect([senses.position.z > 100, scene.touches]).toEqual([true, 0]);
  });

  test("in the open it heads for its target, stops short of it, and then goes back to its route", () => {
    const scene = createScene();
    const { driver, senses } = scene.addDriver(street(spheres([0, 0, 5], [0, 40, 5]), { speedLimit: 30 }));
    const target = { position: { x: 80, y: 0, z: -60 } };
    driver.chase(target);
    scene.run(16, () => {
      target.position.x += 12 / 60;
    });
    expect(apart(senses.position, target.position)).toBeLessThan(12);
    scene.run(5);
    expect(apart(senses.position, target.position)).toSatisfy((metres) => metres < 9 && senses.speed < 0.5);
    driver.chase();
    scene.run(30);
    expect(apart(senses.position, { x: 0, z: 40 })).toBeLessThan(2);
  });

  test("between buildings it follows its target's trail, and catches up", () => {
    const scene = createScene();
    scene.addWall(40, 0, 64, 144);
    for (const x of [-13, 93]) scene.addWall(x, 0, 10, 200);
    for (const z of [-93, 93]) scene.addWall(40, z, 120, 10);
    const robber = scene.addDriver({ waypoints: square(80, 3), speedLimit: 13, overtaking: false }, { z: 60 });
    const { driver, senses } = scene.addDriver({}, { z: -40 });
    driver.chase(robber.senses);
    scene.run(35);
    expect([apart(senses.position, robber.senses.position) < 20, scene.touches]).toEqual([true, 0]);
  });

  test("a faulty order names its cause", () => {
    const { driver } = createScene().addDriver();
    expect(() => driver.setRoute([{ x: 0, z: 0, radius: 5 }])).toThrow("waypoints[0].y");
    expect(() => driver.stopAt({ x: 1, z: 2 })).toThrow("stopAt's place");
    expect(() => driver.chase({})).toThrow("target.position");
  });
});

describe("at a crossroads", () => {
  const ARMS = [0, 1, 2, 3].map((quarter) => (quarter * Math.PI) / 2);
  /** Cars that all get there at once, each in its right-hand lane. */
  function meet(arms, turnsLeft, options) {
    const scene = createScene();
    const cars = arms.map((heading) => {
      const turned = (x, z) => [
        x * Math.cos(heading) + z * Math.sin(heading),
        z * Math.cos(heading) - x * Math.sin(heading),
      ];
      const route = turnsLeft ? [turned(2, -90), turned(2, 2), turned(-90, 2)] : [turned(2, -90), turned(2, 90)];
      const [x, z] = turned(2, -60);
      return scene.addDriver(street(spheres(...route.map((place) => [...place, 6])), options), { x, z, heading });
    });
    scene.run(turnsLeft ? 32 : 24);
    const arrived = cars.filter(({ insight }) => insight.describe("KPH").includes("end of its route"));
    return { touches: scene.touches, arrived: arrived.length };
  }

  test.each([
    ["two cars", ARMS.slice(0, 2), false, {}],
    ["four cars", ARMS, false, {}],
    ["two that turn across each other", [ARMS[0], ARMS[2]], true, { overtaking: false }],
    ["four that turn left", ARMS, true, { overtaking: false }],
  ])("%s take turns", (_, arms, turnsLeft, options) => {
    expect(meet(arms, turnsLeft, options)).toEqual({ touches: 0, arrived: arms.length });
  });

  /** Two cars on routes that cross, one `lead` metres nearer to the crossing. */
  function cross(lead, options) {
    const scene = createScene();
    const north = scene.addDriver({ waypoints: spheres([0, -80, 4], [0, 100, 4]), ...options }, { z: -80 });
    const east = scene.addDriver(
      { waypoints: spheres([lead - 80, 0, 4], [100, 0, 4]), ...options },
      { x: lead - 80, heading: ARMS[1] },
    );
    let areThrough = false;
    scene.run(13, () => {
      areThrough ||= north.senses.position.z > 20 && east.senses.position.x > 20;
    });
    return { touches: scene.touches, areThrough };
  }

  test.each([
    [0, {}],
    [-1, {}],
    [6, {}],
    [0, { speedLimit: 12.5 }],
  ])("two plain drivers miss each other, with a lead of %i m and %j", (lead, options) => {
    expect(cross(lead, options)).toEqual({ touches: 0, areThrough: true });
  });

  test("they collide if they don't give way", () => {
    expect(cross(0, { giveWay: false, speedLimit: 12.5 }).touches).toBeGreaterThan(0);
  });
});

test("a lane that doubles back is driven to and fro", () => {
  const scene = createScene();
  const { senses } = scene.addDriver({ waypoints: spheres([0, 0, 6], [0, 60, 4]), overtaking: false });
  const ends = ["south"];
  scene.run(32, () => {
    const end = senses.position.z > 52 ? "north" : senses.position.z < 8 ? "south" : undefined;
    if (end && end !== ends.at(-1)) ends.push(end);
  });
  expect(ends.slice(0, 4)).toEqual(["south", "north", "south", "north"]);
});

test.each([false, true])("it turns round in a dead end, and comes back (overtaking: %s)", (overtaking) => {
  const scene = createScene();
  for (const x of [-5, 5]) scene.addWall(x, 30, 1, 100);
  scene.addWall(0, 53.5, 20, 1);
  const { senses } = scene.addDriver(street(spheres([0, 0, 5], [0, 50, 5], [0, 0, 5]), { overtaking }));
  let farthest = 0;
  scene.run(22, () => {
    farthest = Math.max(farthest, senses.position.z);
  });
  expect([farthest > 42, apart(senses.position, { x: 0, z: 0 }) < 2, scene.touches]).toEqual([true, true, 0]);
});

test("a driver that would pass queues instead once it meets other traffic, but not for a car on its own circuit", () => {
  const passes = (place) => {
    const scene = createScene();
    const waypoints = spheres([0, 600, 5], [-10, 600, 5], [-10, -200, 5], [0, -200, 5]);
    const { senses } = scene.addDriver(place.isOnCircuit ? { waypoints, speedLimit: 20 } : { speedLimit: 20 });
    const slow = scene.addCar({ z: 50, speed: 6 });
    scene.addCar({ x: -10, z: 30, heading: Math.PI, speed: 12 });
    scene.run(14);
    return senses.position.z > slow.position.z;
  };
  expect([passes({ isOnCircuit: false }), passes({ isOnCircuit: true })]).toEqual([false, true]);
});

test.each([
  ["crowded", 50],
  ["loops", 25],
])("the %s town keeps %i cars moving, with no collision", (name, cars) => {
  const { collisions, longestWait, leastMetres } = runTown(PLANS[name], { cars, seconds: 30 });
  expect(collisions).toEqual([]);
  expect(longestWait).toBeLessThan(25);
  expect(leastMetres).toBeGreaterThan(30);
});

test("a town in which nobody gives way has collisions", () => {
  const reckless = { ...PLANS.crowded, options: { giveWay: false, avoidance: false } };
  expect(runTown(reckless, { seconds: 8 }).collisions.length).toBeGreaterThan(0);
});

test("the recovery backs a driver of one's own away from a wall", () => {
  const scene = createScene();
  scene.addWall(0, 4, 12, 1);
  const recovery = new Recovery();
  const { senses } = scene.addDriver();
  const [driven] = scene.stepper.cars;
  driven.setDriver({
    drive({ position, forward, speed }) {
      const bearing = Math.atan2(-forward.x, forward.z) + Math.PI / 2;
      if (recovery.update(senses, bearing)) return recovery.controls;
      return { steer: bearing, accel: speed < 5 && position.x < 30 ? 0.4 : 0, brake: 0 };
    },
  });
  scene.run(12);
  expect(senses.position.x).toBeGreaterThan(15);
});
