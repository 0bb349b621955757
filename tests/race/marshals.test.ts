import { describe, expect, test } from "vitest";
import { orientation } from "../../src/math/orientation.ts";
import { bundledTrack, runFor } from "../support/havok.ts";
import { lineFollower } from "../support/line-follower.ts";
import { circle, parked, placeCar, start, steady, watch } from "../support/races.ts";

describe("a race always ends", () => {
  test("a parked car is left alone, then retires after a minute and leaves the track", async () => {
    const { cars } = (await start({ drivers: [lineFollower({ speed: 8, offset: -2.6 }), parked] })).run();
    expect(cars).toMatchObject([
      { finished: true, carContacts: 0 },
      { finished: false, time: null, resets: 0, error: "made no progress for a minute" },
    ]);
  });

  test("a road blocked from wall to wall retires the field", async () => {
    const race = await start({ cars: 2, track: circle(60, { obstacles: [{ x: 0, z: 60, size: [2, 3, 40] }] }) });
    expect(race.run().cars.map((car) => car.finished)).toEqual([false, false]);
    expect(race.frame.time).toBeLessThan(200);
  });

  test("a crawling car gets to finish", async () => {
    const race = await start({ drivers: [lineFollower({ speed: 0.6 })], laps: 1, track: circle(25) });
    expect(race.run().cars[0]).toMatchObject({ finished: true, resets: 0 });
    expect(race.frame.time).toBeGreaterThan(240);
  });

  test.each([
    ["throws", () => ({ drive: () => JSON.parse("{") }), /JSON/],
    [
      "returns NaN",
      () => ({ drive: () => ({ steer: Number.NaN, accel: 1, brake: 0 }) }),
      /steer must be a finite number, not NaN/,
    ],
    ["returns nothing", () => ({ drive() {} }), /got undefined/],
    ["is async", () => ({ drive: async () => ({}) }), /a promise/],
    ["has no drive", () => ({}), /needs a drive/],
    ["wants a bad ray", () => ({ drive: parked().drive, extraRays: [{ angle: "left" }] }), /extraRays\[0\].angle/],
  ])("a driver that %s retires, and the others finish", async (_, faulty, reason) => {
    const { cars } = (await start({ drivers: [faulty, steady], laps: 1 })).run();
    expect(cars.map((car) => car.finished)).toEqual([true, false]);
    expect(cars[1].error).toMatch(reason);
  });
});

describe("the marshals", () => {
  test("right a car that is upside down", async () => {
    const race = await start();
    runFor(race, 4);
    race.heat.cars[0].vehicle.teleport({ position: { x: 60, y: 1.3, z: 0 }, rotation: orientation(0, 0, Math.PI) });
    expect(watch(race, 5).filter((event) => event.type === "reset")).toHaveLength(1);
    expect(race.frame.cars[0].speed).toBeGreaterThan(10);
  });

  test("free a driver that is pushing at a wall, but leave a person to decide", async () => {
    const race = await start({ drivers: ["external"], cars: 2 });
    race.command({ type: "takeOver", car: 1 });
    for (const [i, z] of [0, -20].entries())
      race.heat.cars[i].vehicle.teleport({
        position: { x: 62, y: 0, z },
        rotation: orientation(Math.PI / 2 + (i * Math.PI) / 10),
      });
    const resets = watch(race, 15, Array(2).fill({ steer: 0, accel: 0.2, brake: 0 })).filter(
      (event) => event.type === "reset",
    );
    expect(resets.map((event) => event.car)).toEqual([0]);
  });

  test("never put two cars, or a car and an obstacle, in one place", async () => {
    const race = await start({ cars: 12, drivers: [parked] });
    runFor(race, 4);
    race.command({ type: "dropObstacle", obstacle: { x: 60, y: 0, z: -2, size: [12, 1, 1] } });
    for (let car = 0; car < 12; car++) race.command({ type: "reset", car });
    expect(new Set(watch(race, 1).map((event) => event.type))).toEqual(new Set(["reset"]));
  });
});

test("a reset car is not put down just ahead of one in another lane", async () => {
  const race = await start({ track: bundledTrack("oval"), drivers: [parked, lineFollower({ speed: 30, offset: 5 })] });
  runFor(race, 3.5);
  placeCar(race, 0, { distance: 200, offset: -5 });
  while (race.senses(1).track.progress < 185) race.step();
  race.command({ type: "reset", car: 0 });
  expect(race.senses(0).track.progress).toBeLessThan(race.senses(1).track.progress);
});

describe.each(["classic", "racer"])("in a street too narrow to pass in, %s drivers", (driver) => {
  const street = circle(60, { width: 4.5, runoff: 0 });

  test("queue behind a car parked on pole until it retires, and then finish", async () => {
    const { cars } = (await start({ track: street, drivers: [parked, driver, driver, driver], laps: 1 })).run();
    expect(cars.map(({ finished }) => finished)).toEqual([true, true, true, false]);
  });

  test("finish behind a car that stops at the flag, since it leaves the track", async () => {
    const stopsAtTheFlag = (setup) => {
      const own = steady(setup);
      return { drive: (senses) => (senses.track.progress > 2 * street.length ? parked() : own).drive(senses) };
    };
    const race = await start({ track: street, drivers: [stopsAtTheFlag, driver] });
    race.command({ type: "takeOver", car: 1 });
    while (race.frame.cars[0].standing.progress < 0.8 * street.length) race.step([undefined, parked().drive()]);
    race.command({ type: "handBack", car: 1 });
    race.command({ type: "tuneCar", car: 1, tuning: { power: 20_000, grip: 0.3 } });
    expect(race.run().cars).toMatchObject([
      { finished: true, error: null },
      { finished: true, error: null },
    ]);
    expect(race.frame.cars.map(({ onTrack }) => onTrack)).toEqual([false, true]);
  });
});

test("a queue that goes all the way round has no head, and still retires", async () => {
  const race = await start({ track: circle(10), drivers: [parked], cars: 3 });
  for (const car of [0, 1, 2]) placeCar(race, car, { distance: (-car * race.track.length) / 3, offset: 0 });
  race.run();
  expect(race.frame.time).toBeGreaterThan(60);
  expect(race.frame.time).toBeLessThan(182);
});

test("a car that holds reset is put back once, and stays put", async () => {
  const race = await start({ drivers: ["external"] });
  runFor(race, 5, [{ steer: -0.1, accel: 1, brake: 0 }]);
  const before = race.frame.cars[0].standing.progress;
  runFor(race, 2, [{ steer: 0, accel: 0, brake: 0, reset: true }]);
  expect(before - race.frame.cars[0].standing.progress).toBeLessThan(2);
  expect(race.result().cars[0].resets).toBe(1);
});

test("cars that slide down 45° of banking from the grid are put back, and lap on the road", async () => {
  const points = circle(120).file.points.map((point) => ({ ...point, bank: -45 }));
  const race = await start({ track: circle(120, { points }), drivers: ["racer:easy"], car: "roadster", cars: 4 });
  for (const { laps } of race.run().cars) expect(laps[1]).toBeLessThan(25);
});
