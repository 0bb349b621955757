import { expect, onTestFinished, test } from "vitest";
import { createRace } from "../../src/index.ts";
import { bundledTrack, runFor } from "../support/havok.ts";
import { lineFollower } from "../support/line-follower.ts";
import { placeCar } from "../support/races.ts";

async function lineOfEight(name, leader = "classic") {
  const race = await createRace({ track: bundledTrack(name), drivers: [leader, ...Array(7).fill("convoy")], laps: 9 });
  onTestFinished(() => race.dispose());
  const { cars } = race.frame;
  return {
    race,
    cars,
    limitLeader: (speedLimit) => race.command({ type: "tuneDriver", car: 0, tuning: { speedLimit } }),
    tuneFollowers(tuning) {
      for (let car = 1; car < 8; car++) race.command({ type: "tuneDriver", car, tuning });
    },
    gaps: () => cars.slice(1).map((_, i) => race.senses(i).track.progress - race.senses(i + 1).track.progress - 4.3),
    mishaps: () => race.result().cars.reduce((sum, car) => sum + car.carContacts + car.wallContacts + car.resets, 0),
    /** The most of a measure that each car shows in a span of time. */
    peaks(seconds, measure) {
      const peaks = cars.map(() => -Infinity);
      runFor(race, seconds, () => {
        for (const [i, car] of cars.entries()) peaks[i] = Math.max(peaks[i], measure(car));
      });
      return peaks;
    },
  };
}

test.each([
  [15, {}, 3 + 0.5 * 15],
  [30, {}, 3 + 0.5 * 30],
  [30, { timeGap: 1, standstillGap: 5 }, 5 + 30],
])("behind any driver at %d m/s, tuned with %o, the gaps settle at %d m", async (speed, tuning, gap) => {
  const line = await lineOfEight("oval", lineFollower({ speed }));
  line.tuneFollowers(tuning);
  runFor(line.race, 35);
  for (const measured of line.gaps()) expect(Math.abs(measured - gap)).toBeLessThan(0.8);
  expect(line.cars[3].insight.describe("KPH")).toMatch(/^following car 3 at \d+ km\/h/);
});

test.each([
  ["oval", 33],
  ["city", 40],
])("a hard stop on %s causes no collision, and the line waits and moves off again", async (name, seconds) => {
  const line = await lineOfEight(name);
  runFor(line.race, seconds);
  expect(line.cars[0].speed).toBeGreaterThan(20);
  line.limitLeader(0);
  runFor(line.race, 22);
  for (const gap of line.gaps()) expect(gap).toBeGreaterThan(2);
  for (const { speed } of line.cars) expect(speed).toBeLessThan(0.1);
  line.limitLeader(150);
  runFor(line.race, 8);
  for (const { speed } of line.cars) expect(speed).toBeGreaterThan(8);
  expect(line.race.frame.order).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect(line.mishaps()).toBe(0);
});

test("a disturbance shrinks down the line", async () => {
  const line = await lineOfEight("oval");
  line.limitLeader(25);
  runFor(line.race, 25);
  line.limitLeader(15);
  const braking = line.peaks(10, ({ acceleration }) => -acceleration.z);
  for (let i = 1; i < 8; i++) expect(braking[i]).toBeLessThan(braking[i - 1]);
  expect(braking[7]).toBeLessThan(braking[0] / 3);
});

test("with no time gap it grows: the concertina", async () => {
  const line = await lineOfEight("oval");
  line.tuneFollowers({ timeGap: 0, standstillGap: 8 });
  line.limitLeader(15);
  runFor(line.race, 30);
  const before = line.cars[0].speed;
  line.limitLeader(14);
  const dips = line.peaks(8, ({ speed }) => before - speed);
  for (let i = 1; i < 6; i++) expect(dips[i]).toBeGreaterThan(dips[i - 1]);
  expect(dips[7]).toBeGreaterThan(2 * dips[0]);
});

test("more damping tames the concertina", async () => {
  const tailDip = async (controlGainD) => {
    const line = await lineOfEight("oval");
    line.tuneFollowers({ timeGap: 0, standstillGap: 8, controlGainP: 4, controlGainD });
    line.limitLeader(15);
    runFor(line.race, 30);
    line.limitLeader(14);
    return line.peaks(8, ({ speed }) => 15 - speed)[7];
  };
  expect(await tailDip(10)).toBeLessThan(0.7 * (await tailDip(2)));
});

test("when the leader is put back behind the line, it waits, and forms up again once the leader has come by", async () => {
  const { race, cars } = await lineOfEight("oval", lineFollower({ speed: 20, offset: 5 }));
  runFor(race, 20);
  placeCar(race, 0, { distance: cars[7].standing.progress - 30, offset: 5 });
  race.command({ type: "takeOver", car: 0 });
  runFor(race, 15, [{ steer: 0, accel: 0, brake: 1 }]);
  for (const car of cars) expect(car.speed).toBeLessThan(0.5);
  race.command({ type: "handBack", car: 0 });
  runFor(race, 60);
  expect(race.frame.order[0]).toBe(0);
  for (const car of cars) expect(car.speed).toBeCloseTo(20, -0.5);
});

test("when the leader is reset and stands, nobody races away", async () => {
  const { race, cars } = await lineOfEight("hill");
  race.command({ type: "tuneDriver", car: 0, tuning: { speedLimit: 18 } });
  runFor(race, 20);
  race.command({ type: "takeOver", car: 0 });
  race.command({ type: "reset", car: 0 });
  runFor(race, 20, [{ steer: 0, accel: 0, brake: 1 }]);
  for (const car of cars) {
    expect(car.speed).toBeLessThan(0.5);
    expect(car.standing.progress - cars[0].standing.progress).toBeLessThan(150);
  }
});
