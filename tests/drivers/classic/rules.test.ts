import { describe, expect, test } from "vitest";
import { CLASSIC_NUMBERS, CLASSIC_SWITCHES } from "../../../src/drivers/classic/labels.ts";
import { CLASSIC_DEFAULTS } from "../../../src/drivers/classic/settings.ts";
import { CarAIDriver } from "../../../src/index.ts";
import { createScene, firstAnswer, kph, STRAIGHT, spheres, square } from "./scene.ts";

const shiftOf = ({ aim }, waypoint) => Math.hypot(aim.x - waypoint.x, aim.z - waypoint.z);

describe("the aim", () => {
  const waypoints = square(200, 10);

  test("is the waypoint by default", () => {
    expect({ ...firstAnswer({ waypoints }).insight.aim }).toMatchObject({ x: 0, y: 0, z: 200 });
  });

  test.each([1, 0.4, -1])("moves toward the inside by half the radius times a liking of %d", (inOutLiking) => {
    const inward = (5 * inOutLiking) / Math.SQRT2;
    const right = firstAnswer({ waypoints, inOutLiking }).insight.aim;
    expect([right.x, right.z]).toEqual([expect.closeTo(inward), expect.closeTo(200 - inward)]);
    const mirrored = waypoints.map((waypoint) => ({ ...waypoint, x: -waypoint.x }));
    expect(firstAnswer({ waypoints: mirrored, inOutLiking }).insight.aim.x).toBeCloseTo(-inward);
  });

  test.each([
    [0.2, 1, 5 * 0.5],
    [0.2, 0, 5 * 0.1],
    [0.9, 1, 5],
  ])("adds half the dispersion either way to a liking of %d, and clamps", (inOutLiking, draw, shift) => {
    const { insight } = firstAnswer({ waypoints, inOutLiking, maxDispersion: 0.6, random: () => draw });
    expect(shiftOf(insight, waypoints[0])).toBeCloseTo(shift);
  });

  test("is drawn once a visit", () => {
    const scene = createScene();
    const { insight } = scene.addDriver({ waypoints: square(40, 5), maxDispersion: 1 });
    const visits = [];
    scene.run(30, () => {
      if (visits.at(-1)?.waypoint !== insight.waypoint) visits.push({ waypoint: insight.waypoint, aims: new Set() });
      visits.at(-1).aims.add(insight.aim.x);
    });
    expect(visits.map(({ waypoint }) => waypoint).slice(0, 6)).toEqual([0, 1, 2, 3, 0, 1]);
    expect(visits.map(({ aims }) => aims.size)).toEqual(visits.map(() => 1));
    expect(visits[4].aims).not.toEqual(visits[0].aims);
  });

  test.each([
    [0, 10.5, 0],
    [0, 9.5, 1],
    [8, 18.5, 0],
    [8, 17.5, 1],
  ])("with earlySteer %d, at %d m from a 10 m sphere, is waypoint %d", (earlySteer, away, waypoint) => {
    expect(firstAnswer({ waypoints, earlySteer }, { z: 200 - away }).insight.waypoint).toBe(waypoint);
  });
});

describe("the desired speed", () => {
  test("is the car's top speed", () => {
    const { insight, car } = firstAnswer({}, { preset: "roadster" });
    expect(insight.desiredSpeed).toBe(car.facts.topSpeed);
  });

  test.each([
    [152, 20],
    [148, 0],
  ])("behind a car doing %d km/h rises by %d", (speed, boost) => {
    const { insight, car } = firstAnswer({}, { speed: 40 }, (scene) => scene.addCar({ z: 35, speed: kph(speed) }));
    expect(insight.desiredSpeed - car.facts.topSpeed).toBeCloseTo(kph(boost));
    expect(insight.describe("KPH").includes("in a tow")).toBe(boost > 0);
  });

  test.each([
    [10, 80],
    [5, 40],
  ])("for a sphere of %d m is %d km/h once the centre ray meets it", (radius, limit) => {
    const { insight } = firstAnswer({ waypoints: square(200, radius) }, { z: 160, speed: 40 });
    expect(insight.desiredSpeed).toBeCloseTo(kph(limit));
    expect(insight.describe("KPH")).toBe(`braking for waypoint 0: ${limit} km/h`);
    expect(insight.describe("MPH")).toBe(`braking for waypoint 0: ${Math.round(limit / 1.609344)} mph`);
  });

  test("is not limited by a sphere that the centre ray misses, or with corner braking off", () => {
    const waypoints = square(200, 5);
    const start = { z: 160, speed: 40 };
    expect(firstAnswer({ waypoints }, { ...start, heading: 0.25 }).insight.desiredSpeed).toBeGreaterThan(60);
    expect(firstAnswer({ waypoints, cornerBraking: false }, start).insight.desiredSpeed).toBeGreaterThan(60);
  });

  test("allows for a small sphere hidden behind a large one", () => {
    const scene = createScene();
    const seat = scene.addDriver({ waypoints: spheres([0, 300, 30], [10, 345, 5], [200, 300, 9], [0, -50, 9]) });
    let arrival = 0;
    scene.run(14, () => {
      if (seat.insight.waypoint === 2) arrival ||= seat.speed;
    });
    expect(arrival).toBeGreaterThan(kph(30));
    expect(arrival).toBeLessThan(kph(44));
  });

  test("keeps under a speed limit, and at zero the car parks without trying to recover", () => {
    const scene = createScene();
    const seat = scene.addDriver({ speedLimit: 10 });
    scene.run(6);
    expect(seat.speed).toBeGreaterThan(9);
    expect(seat.speed).toBeLessThan(10);
    seat.driver.tune({ speedLimit: 0 });
    scene.run(8);
    expect(seat.ask()).toMatchObject({ accel: 0, brake: 1, reset: false });
    expect(Math.abs(seat.speed)).toBeLessThan(0.01);
  });
});

describe("a diagonal's hit", () => {
  const wallOn = (side) => (scene) => scene.addWall(side * 1.7, 0, 1, 400);

  test.each([
    [-1, "left"],
    [1, "right"],
  ])("on side %d steers 0.04 away and takes 50 km/h off", (side, word) => {
    const { steer, insight, car } = firstAnswer({ avoidShiftRate: 0 }, {}, wallOn(side));
    expect(steer).toBeCloseTo(-0.04 * side, 3);
    expect(car.facts.topSpeed - insight.desiredSpeed).toBeCloseTo(kph(50));
    expect(insight.describe("KPH")).toContain(`avoiding a wall on the ${word}`);
  });

  test("moves the aim away at 5 m/s, up to 0.3 of the radius", () => {
    const waypoints = square(900, 20);
    const { insight, ask } = firstAnswer({ waypoints }, {}, wallOn(-1));
    for (let tick = 1; tick < 60; tick++) ask();
    expect(shiftOf(insight, waypoints[0])).toBeCloseTo(5);
    expect(insight.aim.x).toBeGreaterThan(0);
    for (let tick = 0; tick < 60; tick++) ask();
    expect(shiftOf(insight, waypoints[0])).toBeCloseTo(6);
  });

  test("makes the braking ray reach 10 m farther", () => {
    const options = { waypoints: square(200, 10), avoidSlowing: 0 };
    const isLimited = (short, arrange) =>
      firstAnswer(options, { z: 190 - short }, arrange).insight.desiredSpeed < kph(81);
    expect([isLimited(9), isLimited(9, wallOn(-1)), isLimited(11, wallOn(-1))]).toEqual([false, true, false]);
  });

  test("is ignored out of reach, or with avoidance off", () => {
    const far = firstAnswer({}, {}, (scene) => scene.addWall(-5, 0, 1, 400));
    expect(far.car.rays[3].hit).toBe("wall");
    expect(far.steer).toBeCloseTo(0, 3);
    expect(firstAnswer({ avoidance: false }, {}, wallOn(-1)).steer).toBeCloseTo(0, 3);
  });
});

test.each([
  [-10, 0.4, 0],
  [-40, 1, 0],
  [0.5, 0, 0.5],
  [5, 0, 1],
])("at %d km/h over the desired speed the pedals are %d and %d", (over, accel, brake) => {
  const { speed } = firstAnswer({}, { speed: 30 });
  const answer = firstAnswer({ speedLimit: speed - kph(over) }, { speed: 30 });
  expect([answer.accel, answer.brake]).toEqual([expect.closeTo(accel), expect.closeTo(brake)]);
});

test.each([
  [10, 0.2],
  [-25, -0.5],
  [70, 1],
])("a bearing of %d degrees steers %d", (degrees, steer) => {
  expect(firstAnswer({}, { heading: (-degrees * Math.PI) / 180 }).steer).toBeCloseTo(steer, 3);
});

test("the car behind avoids, and the car ahead keeps its line", () => {
  const scene = createScene();
  const behind = scene.addDriver({}, { speed: 30 });
  const ahead = scene.addDriver({}, { x: 2.1, z: 3, speed: 30 });
  scene.settle();
  expect(behind.ask().steer).toBeLessThan(-0.039);
  expect(behind.insight.describe("KPH")).toContain("avoiding a car on the right");
  expect(Math.abs(ahead.ask().steer)).toBeLessThan(0.01);
  expect(ahead.insight.desiredSpeed).toBe(ahead.car.facts.topSpeed);
});

test("the rear diagonals keep it from steering into a car alongside", () => {
  const closest = (withCar) => {
    const scene = createScene();
    const waypoints = spheres([0, 150, 20], [500, 150, 20], [0, -100, 20]);
    const seat = scene.addDriver({ waypoints, speedLimit: 20.4 }, { x: -3.2, speed: 20 });
    if (withCar) scene.addCar({ z: -1.5, speed: 20 });
    scene.settle();
    scene.run(5);
    expect(scene.touches).toBe(0);
    return seat.car.position.x;
  };
  expect(closest(false)).toBeGreaterThan(-1.5);
  expect(closest(true)).toBeLessThan(-2.3);
});

describe("options", () => {
  const waypoints = STRAIGHT;

  test.each([
    [undefined, /one object of options/],
    [waypoints, /one object of options/],
    [{}, /needs waypoints/],
    [{ waypoints: [] }, /at least two/],
    [{ waypoints: [waypoints[0], waypoints[0]] }, /different places/],
    [{ waypoints: [waypoints[0], null] }, /waypoints\[1\]\.x/],
    [{ waypoints: [waypoints[0], { x: 1, y: 0, z: 9 }] }, /waypoints\[1\]\.radius .* undefined/],
    [{ waypoints: spheres([0, 0, 5], [0, 9, 0]) }, /radius must be above 0/],
    [{ waypoints, inOutLiking: 2 }, /inOutLiking must be a number from -1 to 1, not 2/],
    [{ waypoints, earlySteer: "5" }, /earlySteer .* "5"/],
    [{ waypoints, maxDispersion: Number.NaN }, /maxDispersion/],
    [{ waypoints, avoidance: 1 }, /true or false/],
    [{ waypoints, inOutLinking: 1 }, /no option "inOutLinking"/],
    [{ waypoints, random: 0.5 }, /random must be a function/],
  ])("that are bad are refused by name (%#)", (options, message) => {
    expect(() => new CarAIDriver(options)).toThrow(message);
  });

  test("each have a label, and a range that holds the default", () => {
    const labelled = [...Object.keys(CLASSIC_NUMBERS), ...Object.keys(CLASSIC_SWITCHES)];
    expect(labelled.sort()).toEqual(Object.keys(CLASSIC_DEFAULTS).sort());
    expect(new CarAIDriver({ waypoints, ...CLASSIC_DEFAULTS }).settings).toEqual(CLASSIC_DEFAULTS);
  });

  test("can be tuned, and go back to what the driver was made with", () => {
    const driver = new CarAIDriver({ waypoints, inOutLiking: 0.3 });
    driver.tune({ inOutLiking: -5, avoidance: false, somethingElse: 1 });
    expect(driver.settings).toEqual({ ...CLASSIC_DEFAULTS, inOutLiking: -1, avoidance: false });
    driver.tune({});
    expect(driver.settings).toEqual({ ...CLASSIC_DEFAULTS, inOutLiking: 0.3 });
  });

  test.each(["min", "max"])("all at their %s still give finite controls", (end) => {
    const settings = Object.fromEntries(Object.entries(CLASSIC_NUMBERS).map(([name, range]) => [name, range[end]]));
    const scene = createScene();
    const seat = scene.addDriver({ ...settings, waypoints: square(30, 5) }, { speed: 10 });
    scene.addCar({ z: 15, speed: 5 });
    scene.addWall(0, 40, 30, 1);
    // `Move` throws on anything else.
    scene.run(8);
    expect(seat.insight.describe("KPH")).not.toMatch(/NaN|Infinity|undefined/);
  });
});
