import { expect, test } from "vitest";
import { bundledTrack, runFor } from "../../support/havok.ts";
import { CLEAN, dropBox, heedless, listen, resultOf, shortTrack, startRace } from "./support.ts";

const track = shortTrack();
const street = shortTrack({ width: 10, runoff: 0 });
const STOP = { accel: 0, brake: 1, reset: false };
const hasFinished = (race, car) => () => race.frame.cars[car].standing.status !== "racing";

test("it passes a slower car without a touch, and each says what it is doing", async () => {
  const race = await startRace({ track, drivers: ["racer:easy", "racer:easy", "racer"], laps: 2 });
  expect(listen(race, 2).join()).toMatch(/passing on the (inside|outside)/);
  expect(race.result().cars).toMatchObject([{ ...CLEAN, driver: "racer" }, CLEAN, CLEAN]);
});

test("twenty cars, slowest in front, get through the first lap of a street circuit", { tags: "long" }, async () => {
  const drivers = ["racer:easy", "racer:medium", "racer:hard", "racer"].flatMap((name) => Array(5).fill(name));
  const { cars } = (await startRace({ track: bundledTrack("city"), drivers })).run();
  expect(cars.filter((car) => !car.finished || car.resets > 0)).toEqual([]);
  expect(cars.reduce((sum, car) => sum + car.carContacts + car.wallContacts, 0)).toBeLessThanOrEqual(2);
});

test("from behind seven classic cars it wins", async () => {
  const drivers = [...Array(7).fill("classic"), "racer"];
  const race = await startRace({ track: bundledTrack("grand-prix"), drivers, laps: 2 });
  expect(race.run().cars[0]).toMatchObject({ driver: "racer", resets: 0 });
});

test("it uses a tow", async () => {
  const race = await startRace({
    track: bundledTrack("oval"),
    drivers: ["racer:hard", "racer:hard", "racer"],
    laps: 2,
  });
  const [winner] = race.run().cars;
  expect(winner).toMatchObject({ ...CLEAN, driver: "racer" });
  expect(winner.slipstream).toBeGreaterThan(2);
});

test("with no room to pass, it never rams a car that keeps stamping on the brakes", async () => {
  const stamping = heedless(({ time }) => (time % 5 > 3.5 ? STOP : {}), "hard");
  const race = await startRace({ track: shortTrack({ width: 4.5, runoff: 0 }), drivers: [stamping, "racer"] });
  expect(listen(race, 1)).toContain("following the car ahead");
  expect(resultOf(race, 1)).toMatchObject(CLEAN);
});

test.each([100, 270, 330])("it goes round a car that stops %i m down the road", async (distance) => {
  const parking = heedless((senses) => (senses.track.progress > distance ? STOP : {}), "full");
  const race = await startRace({ track: street, drivers: [parking, "racer:easy"], laps: 2 });
  expect(listen(race, 1, hasFinished(race, 1))).toContain("going round a stopped car");
  expect(resultOf(race, 1)).toMatchObject(CLEAN);
});

test("it threads a slalom, a gate, and a box dropped in its way", async () => {
  const race = await startRace({ track: street, drivers: ["racer"] });
  for (const [i, offset] of [-3, 3, -3].entries()) dropBox(race, 100 + 35 * i, offset, [5, 1.5, 2]);
  for (const offset of [-3.5, 3.5]) dropBox(race, 520, offset, [3.5, 1.5, 1]);
  listen(race, 0, () => race.senses(0).track.progress > 600);
  const ahead = race.frame.cars[0].insight.path()[10];
  race.command({ type: "dropObstacle", obstacle: { ...ahead, size: [2, 1.5, 2] } });
  expect(listen(race, 0)).toContain("going round an obstacle");
  expect(resultOf(race, 0)).toMatchObject(CLEAN);
});

test("it takes to the run-off when the road is blocked", async () => {
  const race = await startRace({ track, drivers: ["racer"] });
  dropBox(race, 150, 0, [12, 1.5, 2]);
  const [result] = race.run().cars;
  expect(result).toMatchObject(CLEAN);
  expect(result.offRoad).toBeGreaterThan(0);
});

test("a field waits quietly before a wall right across the road", async () => {
  const race = await startRace({ track: street, drivers: ["racer"], cars: 6 });
  dropBox(race, 200, 0, [14, 1.5, 2]);
  runFor(race, 35);
  for (const car of race.frame.cars) expect(car.speed).toBeLessThan(0.1);
  expect(race.result().cars).toMatchObject(Array(6).fill({ ...CLEAN, finished: false }));
});

test("it backs away from a box that lands just in front of it", async () => {
  const race = await startRace({ track: street, drivers: ["racer"] });
  const { distance, offset } = race.senses(0).track;
  dropBox(race, distance + 3.8, offset);
  expect(listen(race, 0)).toContain("reversing out");
  expect(resultOf(race, 0)).toMatchObject(CLEAN);
});

test("it yields when lapped", async () => {
  const race = await startRace({ track, drivers: ["racer", "racer:easy"], laps: 8 });
  expect(listen(race, 1)).toContain("letting a car lap it");
  expect(race.result().cars).toMatchObject([CLEAN, CLEAN]);
});

test.each([0, 1, 2, 3])("it rejoins from the verge without touching traffic that is %i s nearer", async (wait) => {
  const drivers = ["racer", ...Array(5).fill(heedless())];
  const race = await startRace({ track, drivers, laps: 2 });
  listen(race, 0, () => race.senses(0).track.progress > track.length - 30);
  race.command({ type: "takeOver", car: 0 });
  const pullOver = () => {
    const { offset, headingError } = race.senses(0).track;
    return [{ steer: 0.05 * (-8.5 - offset) - headingError, accel: 0, brake: offset < -6 ? 1 : 0.15 }];
  };
  runFor(race, 4, pullOver);
  const isComing = ({ index }) =>
    index > 0 && race.senses(0).track.progress - race.senses(index).track.progress < 130 - 35 * wait;
  while (!race.frame.cars.some(isComing)) race.step(pullOver());
  race.command({ type: "handBack", car: 0 });
  expect(listen(race, 0, () => race.senses(0).track.progress > track.length + 200)).toContain("rejoining the road");
  expect(resultOf(race, 0)).toMatchObject({ carContacts: 0, resets: 0 });
});

test("in a jam it waits its turn, and leaves the verge alone", async () => {
  const crawling = heedless(({ time, speed }) => (time > 8 && time < 20 && speed > 3.5 ? STOP : {}));
  const drivers = [crawling, ...Array(13).fill("racer:easy")];
  const race = await startRace({ track: shortTrack({ width: 4.5 }), drivers });
  runFor(race, 30);
  expect(race.result().cars).toMatchObject(Array(14).fill({ carContacts: 0, resets: 0, offRoad: 0 }));
  for (const car of race.frame.cars) expect(car.speed).toBeGreaterThan(8);
});
