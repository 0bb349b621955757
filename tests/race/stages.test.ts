import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseTrack } from "../../src/index.ts";
import { checkRecording } from "../../src/race/replay/check.ts";
import { Playback } from "../../src/race/replay/playback.ts";
import { readRecording } from "../../src/race/replay/read.ts";
import { Recorder } from "../../src/race/replay/recorder.ts";
import { verifyRecording } from "../../src/race/replay/verify.ts";
import { writeRecording } from "../../src/race/replay/write.ts";
import { generateStage } from "../../src/track/generate-stage.ts";
import { havok, runFor } from "../support/havok.ts";
import { parked, placeCar, ring, start, watch } from "../support/races.ts";

const stageOf = (pairs, rest) =>
  parseTrack({ version: 2, closed: false, points: pairs.map(([x, z]) => ({ x, z })), ...rest });
const strip = stageOf([
  [0, 0],
  [0, 402],
]);
const short = parseTrack(readFileSync("tests/fixtures/tracks/stage-v2.json"));
const flatOut = () => ({ drive: () => ({ steer: 0, accel: 1, brake: 0 }) });

function record(race) {
  const recorder = new Recorder(race);
  while (!race.over) {
    race.step();
    recorder.capture();
  }
  return readRecording(writeRecording(recorder.recording()));
}

test("a stage is driven once, timed from line to line in three splits", async () => {
  const race = await start({ track: strip, drivers: [flatOut], laps: 5 });
  const [car] = race.frame.cars;
  expect(car.standing.progress).toBeCloseTo(-5, 1);
  const { laps, cars } = race.run();
  expect(car.position.z).toBeCloseTo(402, -0.5);
  expect([laps, cars[0].laps, car.standing.sectors.length]).toEqual([1, [cars[0].time], 3]);
});

test.each(["asphalt", "snow"])(
  "finishers are braked to a stop on %s, though their drivers keep going",
  async (surface) => {
    const track = parseTrack({ ...strip.file, surface });
    const race = await start({ track, drivers: [flatOut], cars: 4 });
    race.run();
    for (let tick = 0; tick < 30 * 60; tick++) {
      race.step();
      expect(race.frame.events).toEqual([]);
    }
    for (const { speed } of race.frame.cars) expect(speed).toBeLessThan(0.1);
  },
);

test.each([
  ["classic", "gt", 4],
  ["racer", "rally", 10],
])("%s finishes a generated stage cleanly in the %s", async (driver, car, seed) => {
  const race = await start({ track: parseTrack(generateStage(seed)), drivers: [driver], car });
  expect(race.run().cars[0]).toMatchObject({ finished: true, resets: 0, wallContacts: 0 });
});

test("a car that reverses off the grid meets a barrier, and a reset keeps it on the road", async () => {
  const race = await start({ track: strip, drivers: ["external"] });
  placeCar(race, 0, { distance: 12, offset: 0 });
  const events = watch(race, 8, [{ steer: 0, accel: -1, brake: 0 }]);
  expect(events.some(({ against }) => against === "wall")).toBe(true);
  race.command({ type: "reset", car: 0 });
  runFor(race, 1);
  expect(race.frame.cars[0].place.distance).toBeGreaterThan(4);
  expect(Math.abs(race.frame.cars[0].position.y)).toBeLessThan(0.2);
});

test("cars that start one by one each go from the line, and are ranked by their own times", async () => {
  const drivers = ["racer:easy", "classic", "racer"];
  const race = await start({ track: short, drivers, startInterval: 6 });
  const recording = record(race);
  const result = race.result();
  expect(race.frame.cars.map(({ standing }) => standing.startTime)).toEqual([0, 6, 12]);
  expect(result).toMatchObject({ startInterval: 6, cars: [{ driver: "racer" }, {}, {}] });
  const [alone] = (await start({ track: short, drivers: ["racer"] })).run().cars;
  expect(result.cars[0].time).toBeCloseTo(alone.time, 0.5);

  expect(verifyRecording(havok, recording, recording.track)).toEqual(result);
  expect(checkRecording(recording, recording.track)).toEqual(result);
  const playback = new Playback(recording, recording.track);
  playback.seek(60 * 14);
  expect(playback.frame.cars[2].place.distance).toBeCloseTo(short.line.start - 5, 0);
});

test("a car's start waits until the one before has left the line", async () => {
  const race = await start({ track: strip, drivers: [parked, flatOut], startInterval: 5 });
  const { cars } = race.run();
  expect(cars.map(({ finished, carContacts }) => [finished, carContacts])).toEqual([
    [true, 0],
    [false, 0],
  ]);
  expect(cars[0].time).toBeLessThan(15);
  expect(race.frame.cars[1].standing.startTime).toBeGreaterThan(60);
});

test("a start interval is refused on a circuit, or if it is too short", async () => {
  await expect(start({ track: ring, startInterval: 10 })).rejects.toThrow("only on a stage");
  await expect(start({ track: strip, startInterval: 1 })).rejects.toThrow("from 5 to 600 seconds, not 1");
});

test("a race fits the tightest corners to its cars, and its recording keeps that road", async () => {
  const bend = [0, 45, 90, 135, 180].map((degrees) => (degrees * Math.PI) / 180);
  const leg = (x) => [0, 20, 40, 55].map((z) => [x, z]);
  const track = stageOf(
    [...leg(-3.5), ...bend.map((a) => [-3.5 * Math.cos(a), 60 + 3.5 * Math.sin(a)]), ...leg(3.5).reverse()],
    {
      width: 4,
      runoff: 0.5,
    },
  );
  const tightest = ({ line }) => 1 / Math.max(...line.curvature.map(Math.abs));
  const [kart, gt, truck] = await Promise.all(
    ["kart", "gt", "truck"].map((car) => start({ track, car, drivers: ["racer"] })),
  );
  expect(gt.track).toBe(track);
  expect(tightest(kart.track)).toBeLessThan(4);
  expect(tightest(gt.track)).toBeGreaterThan(5.4);
  expect(tightest(truck.track)).toBeGreaterThan(7);
  const recording = record(kart);
  expect(recording.track.line).toEqual(kart.track.line);
  expect(verifyRecording(havok, recording, recording.track).cars[0]).toMatchObject({ finished: true, resets: 0 });
});
