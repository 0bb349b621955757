// Each test is a fault of the 2015 original that this driver must not have.
import { expect, test } from "vitest";
import { CLASSIC_DEFAULTS } from "../../../src/drivers/classic/settings.ts";
import { createRace } from "../../../src/index.ts";
import { orientation } from "../../../src/math/orientation.ts";
import { bundledTrack, runFor } from "../../support/havok.ts";
import { createScene, firstAnswer, kph, spheres, square } from "./scene.ts";

const boostOf = ({ insight, car }) => Math.round((insight.desiredSpeed - car.facts.topSpeed) * 3.6);

test("a tow ends when the car leaves it, and needs no AI", () => {
  const scene = createScene();
  const leader = scene.addCar({ z: 30, speed: 50 });
  const seat = scene.addDriver({}, { speed: 50 });
  const plain = scene.addCar({ z: -30, speed: 50 });
  scene.run(0.2);
  expect([seat.car.inTow, plain.inTow]).toEqual([true, true]);
  leader.vehicle.teleport({ position: { x: 100, y: 0, z: 0 }, rotation: orientation(0) });
  scene.run(0.1);
  expect([seat.car.inTow, boostOf(seat)]).toEqual([false, 0]);
});

test.each([
  ["on the left ray alone", { x: -1.2 }, 20],
  ["on the right ray alone", { x: 1.2 }, 20],
  ["on both rays", {}, 20],
  ["coming the other way", { heading: Math.PI }, 0],
  ["crossing", { heading: Math.PI / 2 }, 0],
])("a car %s raises the desired speed once or not at all", (_, leader, boost) => {
  const seat = firstAnswer({ giveWay: false }, { speed: 1 }, (scene) => scene.addCar({ z: 35, speed: 50, ...leader }));
  expect(boostOf(seat)).toBe(boost);
});

test("line preference leaves the avoidance allowance whole, and the aim moves back when clear", () => {
  const waypoints = square(900, 10);
  const scene = createScene();
  const seat = scene.addDriver({ waypoints, inOutLiking: 1, speedLimit: 10 });
  scene.addWall(-1.7, 0, 1, 20);
  scene.settle();
  const shift = () => Math.hypot(seat.insight.aim.x, seat.insight.aim.z - 900);
  for (let tick = 0; tick < 60; tick++) seat.ask();
  expect(shift()).toBeCloseTo(5 + 3);
  scene.run(6);
  expect(shift()).toBeCloseTo(5);
});

test("the two offsets together stay on the road", () => {
  const waypoints = square(900, 10).map((waypoint) => ({ ...waypoint, left: 5, right: 5 }));
  const { insight, ask, car } = firstAnswer({ waypoints, inOutLiking: 1 }, {}, (scene) =>
    scene.addWall(-1.7, 0, 1, 20),
  );
  for (let tick = 0; tick < 60; tick++) ask();
  expect(Math.hypot(insight.aim.x, insight.aim.z - 900)).toBeCloseTo(5 - car.facts.width / 2 - 1);
});

test.each([-1, 1])("with both diagonals hit it steers away from the nearer, on side %d", (side) => {
  const { steer } = firstAnswer({}, {}, (scene) => {
    scene.addWall(side * 1.55, 0, 1, 20);
    scene.addWall(-side * 1.75, 0, 1, 20);
  });
  expect(Math.sign(steer)).toBe(-side);
});

test("the corner limit never raises the speed", () => {
  const { insight, car } = firstAnswer({ waypoints: square(200, 60) }, { z: 139, speed: 40 });
  expect(insight.desiredSpeed).toBe(car.facts.topSpeed);
});

test.each(["roadster", "supercar"])("the %s's corner limit holds from braking until the corner is passed", (preset) => {
  const scene = createScene();
  const seat = scene.addDriver({ waypoints: square(700, 8) }, { preset, speed: 50 });
  const limited = [];
  let arrival = 0;
  scene.run(24, () => {
    const isLimited = seat.insight.desiredSpeed < kph(64.1);
    if (limited.at(-1)?.isLimited !== isLimited) limited.push({ isLimited, ...seat.car.position });
    if (seat.insight.waypoint === 1) arrival ||= seat.speed;
  });
  expect(limited.map(({ isLimited }) => isLimited)).toEqual([false, true, false]);
  expect(arrival).toBeLessThan(kph(65));
  expect(limited[2].x).toBeGreaterThan(8);
});

test("the braking ray's reach follows the stopping distance", () => {
  const isBraking = (speed) => firstAnswer({ waypoints: square(200, 5) }, { z: 120, speed }).brake > 0;
  expect([isBraking(30), isBraking(50)]).toEqual([false, true]);
});

test("the desired speed has a floor at a crawl", () => {
  const start = { z: 190, speed: 10 };
  const { insight } = firstAnswer({ waypoints: square(200, 3) }, start, (scene) => scene.addWall(-1.7, 190, 1, 9));
  expect(insight.desiredSpeed).toBe(CLASSIC_DEFAULTS.crawlSpeed);
});

test.each([10, 35])("behind a car doing %d m/s it keeps a gap of d + h v", (speed) => {
  const { standstillGap, timeGap, controlGainP } = CLASSIC_DEFAULTS;
  const scene = createScene();
  const seat = scene.addDriver({ overtaking: false }, { speed: 45 });
  const leader = scene.addCar({ z: 120, speed });
  scene.run(20);
  const gap = leader.position.z - seat.car.position.z - leader.facts.length;
  expect(Math.abs(gap - (standstillGap + timeGap * speed))).toBeLessThan(0.6);
  expect(scene.touches).toBe(0);
  expect(seat.insight.describe("KPH")).toMatch(/following a car \d+ m ahead/);
  expect(controlGainP * timeGap * timeGap).toBeGreaterThanOrEqual(2);
});

test.each([
  ["a post", (scene) => scene.addWall(0, 150, 0.5, 0.5)],
  ["a box", (scene) => scene.addWall(0.4, 150, 3, 3)],
  ["a wall", (scene) => scene.addWall(0, 150, 20, 1)],
  ["a stopped car", (scene) => scene.addCar({ z: 150 })],
  ["a stopped car across the way", (scene) => scene.addCar({ z: 150, heading: 1.5 })],
  ["a much slower car", (scene) => scene.addCar({ z: 60, speed: 8 })],
])("it goes round %s dead ahead", (_, arrange) => {
  const scene = createScene();
  const seat = scene.addDriver({}, { speed: 25 });
  arrange(scene);
  scene.run(14);
  expect(seat.car.position.z).toBeGreaterThan(230);
  expect(scene.touches).toBe(0);
});

test.each([-1, 1])("it goes round on the side where the road allows, side %d", (side) => {
  const edges = { left: side < 0 ? 8 : 2, right: side > 0 ? 8 : 2 };
  const waypoints = square(900, 30).map((waypoint) => ({ ...waypoint, ...edges }));
  const scene = createScene();
  const { car } = scene.addDriver({ waypoints }, { speed: 20 });
  scene.addCar({ x: side * 0.4, z: 100 });
  let passedAt = 0;
  scene.run(7, () => {
    if (car.position.z > 100) passedAt ||= car.position.x;
  });
  expect(passedAt * side).toBeGreaterThan(2.5);
  expect(scene.touches).toBe(0);
});

test("a missed waypoint is left behind", () => {
  const scene = createScene();
  const waypoints = spheres([0, 60, 1], [0, 400, 9], [300, 0, 9], [0, -200, 9]);
  const { insight, car } = scene.addDriver({ waypoints, cornerBraking: false }, { x: 12, z: 50, speed: 30 });
  let nearest = Infinity;
  scene.run(1, () => {
    nearest = Math.min(nearest, Math.hypot(car.position.x, car.position.z - 60));
  });
  expect(nearest).toBeGreaterThan(5);
  expect(insight.waypoint).toBe(1);
});

test("it starts at the next waypoint ahead", () => {
  const start = { x: 200, z: 150, heading: Math.PI };
  expect(firstAnswer({ waypoints: square(200, 10) }, start).insight.waypoint).toBe(2);
});

test.each([-1, 1])("it reverses out when stuck, with the steering flipped, side %d", (side) => {
  const scene = createScene();
  const { car } = scene.addDriver({}, { heading: (side * Math.PI) / 2 });
  scene.addWall(side * 2.8, 0, 1, 60);
  const reversing = [];
  scene.run(7, () => car.controls.accel < 0 && reversing.push(car.controls.steer));
  expect(reversing.length).toBeGreaterThan(20);
  expect(Math.sign(reversing[10])).toBe(side);
  expect(car.position.z).toBeGreaterThan(20);
});

test("each car's line comes from the race's seed, and the display unit changes nothing", async () => {
  const run = async (seed, speedType) => {
    const race = await createRace({ track: bundledTrack("city"), cars: 3, seed, speedType });
    runFor(race, 15);
    const likings = race.frame.cars.map(({ insight }) => insight.defaults.inOutLiking);
    const { hash } = race.result();
    race.dispose();
    return { hash, likings };
  };
  const first = await run(1, "KPH");
  expect(new Set(first.likings).size).toBe(3);
  expect(await run(1, "MPH")).toEqual(first);
  expect((await run(2, "KPH")).likings).not.toEqual(first.likings);
});

test("the aim moves by the second, not by the tick", () => {
  const shiftAfter = (ticks, dt) => {
    const { driver, ask, insight, senses } = firstAnswer({}, {}, (scene) => scene.addWall(-1.7, 0, 1, 20));
    ask();
    const before = insight.aim.x;
    for (let tick = 0; tick < ticks; tick++) driver.drive({ ...senses, dt });
    return insight.aim.x - before;
  };
  expect(shiftAfter(6, 1 / 30)).toBeGreaterThan(0.5);
  expect(shiftAfter(24, 1 / 120)).toBeCloseTo(shiftAfter(6, 1 / 30));
});
