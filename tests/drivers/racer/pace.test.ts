import { expect, test } from "vitest";
import { PRESET_NAMES } from "../../../src/car/types.ts";
import { planFor } from "../../../src/drivers/racer/plan/plan.ts";
import { parseTrack } from "../../../src/index.ts";
import { buildTrack } from "../../../src/track/build.ts";
import { generateTrack } from "../../../src/track/generate.ts";
import { reverseTrack } from "../../../src/track/reverse.ts";
import { BUNDLED, bundledTrack, runFor } from "../../support/havok.ts";
import { CLEAN, listen, resultOf, shortTrack, startRace } from "./support.ts";

const lap = async (options) => (await startRace({ drivers: ["racer"], ...options })).run().cars[0];

// The presets take turns. `scripts/measure-racer.ts tracks` drives each of them on every track.
test.each(BUNDLED)("it laps %s both ways, on the road", async (name) => {
  const ways = [bundledTrack(name), buildTrack(reverseTrack(bundledTrack(name).file))];
  for (const [way, track] of ways.entries()) {
    const car = PRESET_NAMES[(BUNDLED.indexOf(name) + 3 * way) % PRESET_NAMES.length];
    expect(await lap({ track, car }), car).toMatchObject({ ...CLEAN, offRoad: 0 });
  }
});

test.each(PRESET_NAMES)("the %s laps a generated track as its plan says", async (car) => {
  const track = buildTrack(generateTrack(car.length));
  const race = await startRace({ track, car, drivers: ["racer"], laps: 2 });
  const [result] = race.run().cars;
  expect(result).toMatchObject({ ...CLEAN, offRoad: 0 });
  // A kart has no power to spare, so it keeps paying for a careful exit all down the next straight.
  const most = car === "kart" ? 1.03 : 1.02;
  expect(result.laps[1] / planFor(track.line, race.senses(0).car).profile.lapTime).toBeLessThan(most);
});

const loop = (points, settings) => ({
  version: 1,
  ...settings,
  points: points.map(([x, z, y, bank]) => ({ x, z, y, bank })),
});

test.each([
  [
    "a 4 m lane between walls",
    loop(
      [
        [0, 0],
        [0, 120],
        [50, 140],
        [60, 60],
        [120, 20],
        [70, -50],
      ],
      { width: 4, runoff: 0 },
    ),
  ],
  [
    "a 70 m lap",
    loop(
      [
        [0, 0],
        [11, 11],
        [22, 0],
        [11, -11],
      ],
      { width: 8, runoff: 0 },
    ),
  ],
  [
    "hairpins",
    loop(
      [
        [0, 0],
        [0, 200],
        [8, 210],
        [16, 200],
        [16, -50],
        [8, -60],
        [0, -50],
      ],
      { width: 8, runoff: 0 },
    ),
  ],
  [
    "a 60 m wide road",
    loop(
      [
        [0, 0],
        [0, 300],
        [200, 300],
        [200, 0],
      ],
      { width: 60 },
    ),
  ],
  [
    "humps",
    loop([
      [0, 0],
      [0, 200],
      [0, 240, 5],
      [0, 280],
      [60, 380, 6],
      [120, 280],
      [120, 100, 12],
      [60, -80],
    ]),
  ],
  [
    "steep banking",
    loop([
      [0, 0],
      [0, 200],
      [70, 280, 0, 35],
      [140, 200],
      [140, 0],
      [70, -80, 0, -15],
    ]),
  ],
])("it copes with %s", async (_, file) => {
  expect(await lap({ track: parseTrack(file), laps: 2 })).toMatchObject({ ...CLEAN, offRoad: 0 });
});

test("the levels lap 20, 10 and 4% slower, and differ a little from seed to seed", async () => {
  const track = shortTrack();
  const timeOf = async (driver, seed) => (await lap({ track, drivers: [driver], laps: 2, seed })).laps[1];
  const best = await timeOf("racer", 1);
  for (const [level, slower] of Object.entries({ easy: 1.2, medium: 1.1, hard: 1.04 })) {
    const times = [await timeOf(`racer:${level}`, 1), await timeOf(`racer:${level}`, 2)];
    for (const time of times) expect(Math.abs(time / best - slower)).toBeLessThan(0.025);
    expect(times[0]).not.toBe(times[1]);
  }
});

test("it plans new speeds when its car is tuned", async () => {
  const race = await startRace({ track: shortTrack({ runoff: 0 }), drivers: ["racer"], laps: 2 });
  runFor(race, 6);
  const before = race.frame.cars[0].insight.line;
  race.command({ type: "tuneCar", tuning: { grip: 0.6 } });
  expect(race.run().cars[0]).toMatchObject(CLEAN);
  expect(Math.min(...race.frame.cars[0].insight.line.speed)).toBeLessThan(0.85 * Math.min(...before.speed));
});

test.each([
  ["catches a slide", 0.35, "catching a slide"],
  ["turns round after a spin", 1.3, "turning round"],
])("it %s", async (_, seconds, words) => {
  const race = await startRace({ track: shortTrack({ width: 20, runoff: 15 }), drivers: ["racer"] });
  runFor(race, 7);
  race.command({ type: "takeOver", car: 0 });
  runFor(race, seconds, [{ steer: 0.6, accel: 0, brake: 0, handbrake: 1 }]);
  race.command({ type: "handBack", car: 0 });
  expect(listen(race, 0)).toContain(words);
  expect(resultOf(race, 0)).toMatchObject(CLEAN);
});

test("looking at its reasons changes nothing", async () => {
  const options = { track: shortTrack(), drivers: ["racer:easy", "racer"] };
  const watched = await startRace(options);
  expect(watched.frame.cars[1].insight.describe("KPH")).toBe("waiting for the start");
  runFor(watched, 4);
  while (!watched.over) {
    watched.step();
    const { insight } = watched.frame.cars[1];
    expect([insight.aim.x, insight.path().at(-1).z, insight.desiredSpeed].every(Number.isFinite)).toBe(true);
    insight.describe("MPH");
  }
  expect(watched.result().hash).toBe((await startRace(options)).run().hash);
});
