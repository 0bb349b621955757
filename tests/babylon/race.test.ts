import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import centreLineBot from "../../examples/bots/centre-line.js";
import { addCar, addRace, addTrack } from "../../src/babylon/index.ts";
import { BUILT_IN_DRIVERS } from "../../src/drivers/built-in.ts";
import { bundledTrack, createRace, parseTrack, RacerDriver } from "../../src/index.ts";
import { PARKED } from "../../src/stepper/controls.ts";
import { createHostScene } from "../support/host-scene.ts";

const kart = bundledTrack("kart");
const square = [
  [0, 0],
  [0, 90],
  [70, 120],
  [110, 40],
  [60, -60],
  [5, -50],
].map(([x, z]) => ({ x, z, width: 12 }));

function setUp(track, count, car = {}) {
  const host = createHostScene({ floor: false });
  const course = addTrack(host.scene, track, { meshes: false, car: car.preset });
  const cars = course.grid(count).map((slot) => addCar(host.scene, { ...slot, ...car }));
  return { ...host, course, cars };
}

function silence(method) {
  const spy = vi.spyOn(console, method).mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test.each([
  ["kart", "kart", "racer", 3],
  ["oval", "rally", "classic", 1],
  ["kart", "gt", "bot", 1],
  ["a stage", "hatch", "racer", 2],
])("on %s, a race of %ss under the %s finishes within 3% of createRace's", async (name, preset, driver, count) => {
  const track =
    name === "a stage" ? parseTrack({ version: 2, closed: false, points: square.slice(0, 4) }) : bundledTrack(name);
  const drivers = Array(count).fill(BUILT_IN_DRIVERS[driver] ?? centreLineBot);
  const own = await createRace({ track, drivers, car: preset, laps: 1 });
  const expected = own.run();
  own.dispose();
  const { scene, course, cars, stepUntil } = setUp(track, count, { preset });
  const race = addRace(scene, { course, cars, drivers, laps: 1 });
  stepUntil(() => race.over);
  const result = race.result();
  expect(Object.keys(result)).toEqual(Object.keys(expected));
  // Racing is chaotic, so that only holds on every track if the motion is the very same until something touches.
  if (count === 1) expect(result.hash).toBe(expected.hash);
  for (const [place, { time }] of result.cars.entries())
    expect(Math.abs(time / expected.cars[place].time - 1)).toBeLessThan(0.03);
});

test("a barrier takes as much speed, and is counted as often, as in createRace", async () => {
  const drivers = [() => ({ drive: () => ({ steer: 0, accel: 1, brake: 0 }) })];
  const own = await createRace({ track: kart, drivers, timeLimit: 12 });
  const [expected] = own.run().cars;
  own.dispose();
  const { scene, course, cars, stepUntil } = setUp(kart, 1);
  const race = addRace(scene, { course, cars, drivers, timeLimit: 12 });
  stepUntil(() => race.over);
  expect(expected.wallContacts).toBeGreaterThan(0);
  expect(race.result().cars[0].wallContacts).toBe(expected.wallContacts);
  expect(race.frame.cars[0].standing.progress / own.frame.cars[0].standing.progress).toBeCloseTo(1, 1);
});

test("it counts down, tells of sectors and the finish, and restarts", () => {
  const { scene, course, cars, stepUntil } = setUp(kart, 2, { preset: "kart" });
  for (const car of cars) car.driver = new RacerDriver({ track: kart });
  const race = addRace(scene, { course, cars, laps: 1 });
  const events = [];
  race.onEventObservable.add(({ type, car }) => car === 0 && type !== "contact" && events.push(type));
  stepUntil(() => race.frame.phase !== "countdown");
  expect(race.frame.cars.map(({ speed }) => speed < 0.1)).toEqual([true, true]);
  expect(cars[1].senses.rivals[0].track.progress).toBeCloseTo(-5, 0);
  stepUntil(() => race.over);
  expect(events.toSorted()).toEqual(["finish", "lap", "sector", "sector", "sector"]);
  const [first] = race.result().cars;
  expect(first).toMatchObject({ driver: "racer", finished: true, resets: 0 });

  race.restart();
  expect([race.over, race.frame.time, cars[0].CurrentSpeed]).toEqual([false, -3, 0]);
  stepUntil(() => race.over);
  expect(race.result().cars[0].time / first.time).toBeCloseTo(1, 1);
});

test("a car with no driver waits for the green light, obeys Move, and is never retired", () => {
  const { scene, course, cars, stepUntil, run } = setUp(kart, 1);
  const race = addRace(scene, { course, cars });
  run(2.9, { fps: 144, afterFrame: () => cars[0].Move(0, 1, 0) });
  expect(cars[0].CurrentSpeed).toBeLessThan(0.1);
  run(2);
  expect(cars[0].CurrentSpeed).toBeGreaterThan(20);
  cars[0].Move(0, 0, 1);
  stepUntil(() => race.frame.time > 70);
  expect(race.result().cars[0]).toMatchObject({ driver: "human", error: null });
  race.reset(cars[0]);
  expect(race.result().cars[0].resets).toBe(1);
});

test("a failed driver's car leaves the track until the race lets go, and a disposed car retires", () => {
  const logged = silence("error");
  const { scene, course, cars, stepUntil } = setUp(kart, 3, { preset: "kart" });
  cars[0].driver = { drive: () => null };
  cars[2].driver = new RacerDriver({ track: kart });
  const race = addRace(scene, { course, cars, laps: 1 });
  cars[1].dispose();
  stepUntil(() => race.over);
  expect(race.result().cars.map(({ error }) => error)).toEqual([
    null,
    expect.stringContaining("expected { steer"),
    "was disposed",
  ]);
  expect(race.result().cars[0].carContacts).toBe(0);
  expect([cars[0].node.isEnabled(), logged.mock.calls.length]).toEqual([false, 1]);
  expect(() => race.restart()).toThrow("disposed");
  race.dispose();
  cars[0].driver = undefined;
  cars[0].Move(0, 1, 0);
  stepUntil(() => false, 1);
  expect([cars[0].node.isEnabled(), cars[0].CurrentSpeed > 5, cars[0].senses.track]).toEqual([true, true, null]);
});

test.each([
  ["the scene", (scene) => scene.dispose()],
  ["its physics", (scene) => scene.disablePhysicsEngine()],
])("an observer may dispose of %s, with steps of the frame still to come", (_, dispose) => {
  const { scene, run } = createHostScene();
  const race = addRace(scene, { centreLine: square, cars: [addCar(scene, { driver: { drive: () => null } })] });
  silence("error");
  race.onEventObservable.add(() => dispose(scene));
  run(4, { fps: 7 });
  expect([race.over, Boolean(scene.getPhysicsEngine())]).toEqual([true, false]);
});

test("a race ends with its last car, or with its course", () => {
  const { scene, course, cars } = setUp(kart, 2);
  const first = addRace(scene, { course, cars: [cars[0]] });
  cars[0].dispose();
  const second = addRace(scene, { course, cars: [cars[1]] });
  expect([first.over, second.over]).toEqual([true, false]);
  course.dispose();
  expect([second.over, cars[1].senses.track]).toEqual([true, null]);
  expect(() => addRace(scene, { course, cars: [cars[1]] })).toThrow("disposed");
});

test("a new spec leaves a retired car a ghost, and is the race's from the next start", () => {
  silence("error");
  const { scene, course, cars, stepUntil } = setUp(kart, 1, { driver: { drive: () => null } });
  const race = addRace(scene, { course, cars });
  stepUntil(() => race.over);
  cars[0].spec = "truck";
  expect(cars[0].body.shape.filterCollideMask).toBe(0);
  race.restart();
  expect(cars[0].body.shape.filterCollideMask).not.toBe(0);
  expect(race.frame.cars[0]).toMatchObject({ preset: "truck", model: { length: cars[0].facts.length } });
});

test("a gear that is chosen on the grid holds after the green light", () => {
  const { scene, course, cars, stepUntil } = setUp(kart, 1);
  const race = addRace(scene, { course, cars });
  cars[0].manualGear = 2;
  stepUntil(() => race.frame.time > 0.5);
  expect([cars[0].manualGear, race.frame.cars[0].manualGear]).toEqual([2, 2]);
});

test("cars that are in no race drive on beside it, under indices of their own", () => {
  const { scene, course, cars, stepUntil } = setUp(kart, 3, { preset: "kart" });
  const [bystander, ...racers] = cars;
  bystander.teleport(new Vector3(0, 500, 0));
  addRace(scene, { course, cars: racers.toReversed() });
  stepUntil(() => false, 1);
  expect(cars.map(({ senses }) => senses.index)).toEqual([3, 1, 0]);
  expect(bystander.velocity.y).toBeCloseTo(-9.8, 0);
});

test("an observer may restart or dispose of the race, and a driver may not", () => {
  const logged = silence("error");
  const { scene, course, cars, stepUntil } = setUp(kart, 1);
  const race = addRace(scene, {
    course,
    cars,
    drivers: [() => ({ drive: () => (retirements < 2 ? race.restart() : PARKED) })],
  });
  let retirements = 0;
  race.onEventObservable.add(() => (++retirements < 2 ? race.restart() : race.dispose()));
  stepUntil(() => retirements === 2, 10);
  expect(retirements).toBe(2);
  expect(logged.mock.calls[0][0]).toContain("can't call restart()");
});

describe("on a host's own road", () => {
  test("a centre line is enough, though it is 2 m out in height on a slope", () => {
    const host = createHostScene({ floor: false });
    host.addBox([0, -1, 0], [600, 2, 600], { turn: [0, 0, 0.08] });
    const centreLine = square.map((point) => ({ ...point, y: 0.08 * point.x + 2 }));
    const cars = [0, 1].map(() => addCar(host.scene));
    const race = addRace(host.scene, {
      centreLine,
      cars,
      laps: 1,
      drivers: [(setup) => new RacerDriver(setup), centreLineBot],
    });
    for (const { wheels } of cars) expect(wheels.every(({ grounded }) => grounded)).toBe(true);
    host.stepUntil(() => race.over);
    expect(race.result().cars).toMatchObject([{ finished: true, resets: 0 }, { finished: true }]);
  });

  test("an open centre line is a stage, which cars start one by one and stop after", () => {
    const host = createHostScene();
    const centreLine = [
      [0, 0],
      [10, 80],
      [60, 150],
    ].map(([x, z]) => ({ x, z }));
    const cars = [0, 1].map(() => addCar(host.scene));
    const drivers = cars.map(() => (setup) => new RacerDriver(setup));
    const race = addRace(host.scene, { centreLine, closed: false, cars, drivers, startInterval: 6 });
    host.stepUntil(() => race.over && cars[1].CurrentSpeed < 1, 60);
    const [first, second] = race.result().cars;
    expect(Math.hypot(cars[0].position.x - 60, cars[0].position.z - 150)).toBeLessThan(100);
    expect(second.time / first.time).toBeCloseTo(1, 1);
    expect([race.frame.time > first.time + 6, cars[1].CurrentSpeed < 1, first.carContacts]).toEqual([true, true, 0]);
  });

  test("a grid that the line puts deep underground stands on the ground", () => {
    const { scene } = createHostScene();
    const car = addCar(scene);
    addRace(scene, { centreLine: square.map((point) => ({ ...point, y: -10 })), cars: [car] });
    expect(car.position.y).toBeCloseTo(0, 1);
  });

  test("a car that strays beyond the run-off is put back", () => {
    const host = createHostScene();
    const car = addCar(host.scene);
    const race = addRace(host.scene, { centreLine: square, runoff: 2, cars: [car] });
    car.Move(0, 1, 0);
    host.stepUntil(() => race.result().cars[0].resets > 0, 20);
    expect([race.result().cars[0].resets, car.CurrentSpeed < 1]).toEqual([1, true]);
    expect(Math.abs(car.senses.track.offset)).toBeLessThan(6);
  });
});

test("a track's surfaces and obstacles are there for a car in no race", () => {
  const track = parseTrack({
    version: 2,
    surface: "ice",
    points: square,
    obstacles: [{ x: 0, z: 30, size: [14, 1, 1] }],
  });
  const { cars, run, scene } = setUp(track, 1);
  const beside = addCar(scene, { position: cars[0].node.position.subtract(cars[0].node.right.scale(6)) });
  cars[0].teleport({ x: -3, y: 0, z: 15 });
  run(0.3);
  expect([cars[0].wheels[0].surface, cars[0].rays[0].hit]).toEqual(["ice", "obstacle"]);
  expect([beside.wheels[0].surface, beside.wheels[0].offRoad]).toEqual(["snow", true]);
});

test("bad options are named, and leave the cars as they were", () => {
  const warned = silence("warn");
  const { scene, course, cars } = setUp(kart, 2);
  for (const [options, message] of [
    [undefined, "needs options"],
    [{ cars }, "either a course or a centreLine"],
    [{ course: kart, cars }, "made by addTrack"],
    [{ course, cars: [] }, "one or more"],
    [{ course, cars: [cars[0], cars[0]] }, "twice"],
    [{ course, cars, laps: 0 }, "number of laps"],
    [{ course, cars, drivers: [new RacerDriver({ track: kart })] }, "functions that make drivers"],
    [{ centreLine: [...square, { x: "far", z: 0 }], cars }, "centreLine[6].x"],
    [{ centreLine: square, runoff: -1, cars }, "runoff"],
  ]) {
    expect(() => addRace(scene, options)).toThrow(message);
  }
  expect(cars[0].senses.track).toBeNull();
  expect(() => course.grid(500)).toThrow("holds up to");
  expect(() => addTrack(scene, kart.file)).toThrow("parseTrack");
  addRace(scene, { course, cars, lap: 1, closed: false });
  expect(warned.mock.calls[1][0]).toContain("closed is for a centreLine");
  expect(warned.mock.calls[0][0]).toContain('"laps"');
  expect(() => addRace(scene, { course, cars })).toThrow("has a race already");
});
