import { describe, expect, test } from "vitest";
import { createRace, InputError, parseTrack } from "../../src/index.ts";
import { orientation } from "../../src/math/orientation.ts";
import { distance } from "../../src/math/vector.ts";
import { poseIn } from "../../src/stepper/position.ts";
import { bundledTrack, havok, runFor } from "../support/havok.ts";
import { lineFollower } from "../support/line-follower.ts";
import { circle, parked, ring, start, steady, watch } from "../support/races.ts";

test("cars wait on the grid for the green light", async () => {
  const race = await start({ cars: 6 });
  const grid = race.frame.cars.map((car) => ({ ...car.position }));
  runFor(race, 2.9);
  expect(race.frame.phase).toBe("countdown");
  for (const car of race.frame.cars) expect(distance(car.position, grid[car.index])).toBeLessThan(0.05);
  expect(race.frame.cars.map((car) => car.standing.position)).toEqual([1, 2, 3, 4, 5, 6]);
  runFor(race, 1.1);
  expect(race.frame).toMatchObject({ phase: "racing", time: 1 });
  expect(race.frame.cars[5].speed).toBeGreaterThan(5);
});

test("laps, sectors, gaps and places add up, and the quicker car's pass is counted once", async () => {
  const race = await start({
    drivers: [lineFollower({ speed: 12, offset: -3 }), lineFollower({ speed: 18, offset: 3 })],
  });
  const { cars, ticks } = race.run();
  expect(cars).toMatchObject([
    { grid: 2, position: 1, finished: true, overtakes: 1, carContacts: 0, error: null },
    { grid: 1, position: 2, finished: true, overtakes: 0, offRoad: 0 },
  ]);
  expect(cars[0].laps[1]).toBeCloseTo((2 * Math.PI * 63) / 17.9, 0);
  for (const { laps, time } of cars) expect(laps[0] + laps[1]).toBeCloseTo(time, 2);
  const { sectors, gap } = race.frame.cars[0].standing;
  expect(sectors.reduce((sum, time) => sum + time)).toBeCloseTo(cars[1].time, 2);
  expect(gap).toBeCloseTo(cars[1].time - cars[0].time, 2);
  expect(ticks / 120 - 3 - cars[1].time).toBeLessThanOrEqual(1 / 60);
});

test("stepping on after the finish changes no result", async () => {
  const race = await start({ cars: 2, laps: 1 });
  const result = race.run();
  race.command({ type: "takeOver", car: 0 });
  runFor(race, 15, [{ steer: 1, accel: 1, brake: 0 }]);
  expect(race.result()).toEqual(result);
});

describe("no lap is gained", () => {
  test("by reversing over the line and crossing it again", async () => {
    const race = await start({ drivers: ["external"] });
    runFor(race, 3);
    const crossings = new Set();
    for (let round = 0; round < 6; round++) {
      const accel = round % 2 === 0 ? 0.4 : -0.4;
      while (race.senses(0).track.progress * Math.sign(accel) < 3) race.step([{ steer: -0.1, accel, brake: 0 }]);
      crossings.add(Math.sign(race.senses(0).track.progress));
    }
    expect(crossings.size).toBe(2);
    expect(race.frame.cars[0].standing).toMatchObject({ lap: 1, laps: [], sectors: [] });
  });

  test("by lapping the wrong way, which is flagged", async () => {
    const race = await start({ drivers: ["external"] });
    race.command({ type: "takeOver", car: 0 });
    race.heat.cars[0].vehicle.teleport({ position: { x: 60, y: 0, z: -5 }, rotation: orientation(Math.PI) });
    runFor(race, 40, () => [
      {
        steer: 0.1 + 0.03 * race.senses(0).track.offset + Math.sin(race.senses(0).track.headingError),
        accel: race.senses(0).speed < 14 ? 1 : 0,
        brake: 0,
      },
    ]);
    expect(race.frame.cars[0].standing).toMatchObject({ lap: 1, laps: [], wrongWay: true });
    expect(race.frame.cars[0].standing.progress).toBeLessThan(-ring.length);
  });

  test("by cutting across: the car is put back where it left", async () => {
    const race = await start({ track: bundledTrack("grand-prix") });
    runFor(race, 8);
    const left = race.frame.cars[0].standing.progress;
    race.heat.cars[0].vehicle.teleport(poseIn(race.track.line, { distance: race.track.length * 0.6, offset: 0 }));
    expect(watch(race, 1).map((event) => event.type)).toEqual(["reset"]);
    expect(race.frame.cars[0].standing.progress).toBeLessThan(left + 2);
    expect(race.frame.cars[0].standing.progress).toBeGreaterThan(left - 10);
  });

  test("by resetting, on the line or anywhere", async () => {
    const race = await start({ drivers: [steady], laps: 1 });
    while (race.frame.cars[0].standing.progress < ring.length - 0.4) race.step();
    for (let i = 0; i < 5; i++) {
      const before = race.frame.cars[0].standing.progress;
      race.command({ type: "reset", car: 0 });
      race.step();
      expect(race.frame.cars[0].standing.progress).toBeLessThan(before);
      race.command({ type: "takeOver", car: 0 });
      runFor(race, 2, [{ steer: 0, accel: -1, brake: 0 }]);
      race.command({ type: "handBack", car: 0 });
    }
    expect(race.run().cars[0]).toMatchObject({ resets: 5, finished: true });
  });
});

test("a long scrape is one contact, and time off the road is counted", async () => {
  const race = await start({ drivers: [lineFollower({ speed: 12, offset: 12 })], laps: 1 });
  const touches = watch(race, 100).filter((event) => event.type === "contact");
  const [car] = race.result().cars;
  expect(touches.length).toBeGreaterThan(500);
  expect(car.wallContacts).toBe(1);
  expect(car.offRoad).toBeGreaterThan(car.time - 3);
});

describe("the same options give the same race", () => {
  const wobbly = (setup) => lineFollower({ speed: 14 + 5 * setup.random(), offset: 4 * setup.random() - 2 })(setup);
  const hashOf = async (options) => (await start({ drivers: [wobbly], cars: 6, laps: 1, ...options })).run().hash;

  test("in either unit, and after a restart; another seed gives another", async () => {
    const hash = await hashOf();
    expect(await hashOf({ speedType: "MPH" })).toBe(hash);
    const race = await start({ drivers: [wobbly], cars: 6, laps: 1, seed: 2 });
    expect(race.run().hash).not.toBe(hash);
    race.restart(1);
    expect(race.run().hash).toBe(hash);
  });

  test("whatever a driver writes on its senses", async () => {
    const vandal = (setup) => {
      const driver = wobbly(setup);
      return {
        drive(senses) {
          const answer = driver.drive(senses);
          senses.velocity.z = senses.position.y = senses.track.progress = senses.rays[1].length = 1000;
          return answer;
        },
      };
    };
    expect(await hashOf({ drivers: [vandal] })).toBe(await hashOf());
  });
});

test("a track far from the origin races like one at it", async () => {
  const [near, far] = await Promise.all([ring, circle(60, {}, [500_000, 5_400_000])].map((track) => start({ track })));
  expect(far.run().cars[0].time).toBeCloseTo(near.run().cars[0].time, 2);
});

test("senses give the place on the track, extra rays and the nearest rivals", async () => {
  const looking = () => ({ ...parked(), extraRays: [{ angle: Math.PI / 2, length: 30 }] });
  const race = await start({ drivers: [looking], cars: 30 });
  const { track, extraRays, rivals } = race.senses(12);
  expect(track.progress).toBeLessThan(-60);
  expect(track.offset).toBeCloseTo(-2.6, 1);
  expect(extraRays[0].hit).toBe("wall");
  expect(extraRays[0].distance).toBeCloseTo(14.6, 0);
  expect(rivals.map((rival) => rival.index).sort((a, b) => a - b)).toEqual([
    4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 20,
  ]);
});

test("tuning changes one car, and an empty tuning restores it", async () => {
  const race = await start({ drivers: ["external"], cars: 2, track: bundledTrack("oval") });
  race.command({ type: "tuneCar", car: 0, tuning: { power: 50_000, frontRayLength: 10 } });
  runFor(race, 6, Array(2).fill({ steer: 0, accel: 1, brake: 0 }));
  expect(race.senses(0).speed).toBeLessThan(race.senses(1).speed / 2);
  expect(race.senses(0).rays[0].length).toBe(10);
  race.command({ type: "tuneCar", tuning: { grip: 0.9 } });
  expect(race.senses(0).car).toBe(race.senses(1).car);
  race.command({ type: "tuneCar", tuning: {} });
  expect(race.senses(0).rays[0].length).toBe(160);
  expect(race.senses(0).car).toBe(race.senses(1).car);
});

test("bad options and commands are refused with the cause", async () => {
  await expect(start({ cars: 201 })).rejects.toThrow("from 1 to 200");
  await expect(start({ cars: 150 })).rejects.toThrow(/150 cars don't fit on this 376 m track. Its grid holds \d+/);
  await expect(start({ laps: 1.5 })).rejects.toThrow("number of laps");
  await expect(start({ drivers: ["toString"] })).rejects.toThrow('no driver called "toString"');
  await expect(start({ track: { points: [] } })).rejects.toThrow("parseTrack");
  await expect(createRace()).rejects.toThrow(InputError);
  await expect(start({ drivers: "racer" })).rejects.toThrow("must be a list");
  await expect(start({ drivers: [{ name: "mine", ...parked() }] })).rejects.toThrow("() => yourDriver");
  expect(() => parseTrack("tracks/oval.json")).toThrow("Read the file first");
  const race = await start({ drivers: ["external"] });
  expect(() => race.step([false])).toThrow("controls[0]");
  expect(() => race.command({ type: "reset", car: 1 })).toThrow("no car with index 1");
  expect(() =>
    race.command({ type: "dropObstacle", obstacle: { x: 0, y: Number.NaN, z: 0, size: [1, 1, 1] } }),
  ).toThrow("finite");
  expect(() => race.step([{ steer: 0, accel: Infinity, brake: 0 }])).toThrow("controls[0]: accel");
  expect(race.frame.tick).toBe(0);
  race.dispose();
  expect(() => race.step()).toThrow("disposed");
});

test("a race releases everything that it made in Havok", async () => {
  const before = havok.HP_GetStatistics()[1];
  const race = await start({ cars: 3 });
  race.command({ type: "dropObstacle", obstacle: { x: 0, y: 0, z: 60, size: [1, 1, 1] } });
  race.command({ type: "retire", car: 1, reason: "withdrawn" });
  runFor(race, 4);
  race.restart();
  expect(havok.HP_GetStatistics()[1]).not.toEqual(before);
  race.dispose();
  expect(havok.HP_GetStatistics()[1]).toEqual(before);
});

// A change here is no fault in itself, but once the rules have been released it needs a new RULES_VERSION.
test("the physics has not changed by accident", async () => {
  const drivers = [lineFollower({ speed: 60, grip: 11 })];
  const race = await start({ track: bundledTrack("hill"), drivers, car: ["gt", "roadster", "supercar"], cars: 6 });
  runFor(race, 30);
  expect(race.result().hash).toBe("c4de1a2c");
});
