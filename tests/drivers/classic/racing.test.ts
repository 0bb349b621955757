import { expect, onTestFinished, test } from "vitest";
import { CarAIDriver, createRace, parseTrack } from "../../../src/index.ts";
import { surfacePoint } from "../../../src/track/coordinates.ts";
import { generateTrack } from "../../../src/track/generate.ts";
import { reverseTrack } from "../../../src/track/reverse.ts";
import { BUNDLED, bundledTrack, runFor } from "../../support/havok.ts";

const CLEAN = { finished: true, wallContacts: 0, carContacts: 0, resets: 0, offRoad: 0 };
const total = (cars, key) => cars.reduce((sum, car) => sum + car[key], 0);

async function start(options) {
  const race = await createRace({ cars: 1, laps: 1, ...options });
  onTestFinished(() => race.dispose());
  return race;
}

// The cars take turns. `npm run bench:cars` drives each of them on every track.
test.each(BUNDLED)("%s is lapped cleanly in both directions", async (name) => {
  const forward = bundledTrack(name);
  for (const [way, track] of [forward, parseTrack(reverseTrack(forward.file))].entries()) {
    const seed = (BUNDLED.indexOf(name) + way) % 3;
    const car = ["gt", "roadster", "supercar"][seed];
    expect((await start({ track, car, seed })).run().cars[0], car).toMatchObject(CLEAN);
  }
});

test.each([1, 2, 3])("generated track %d is lapped cleanly", async (seed) => {
  expect((await start({ track: parseTrack(generateTrack(seed)), seed })).run().cars[0]).toMatchObject(CLEAN);
});

test.each([-1, 1])("a liking of %d with the widest spread stays between the walls of a street", async (inOutLiking) => {
  const driver = ({ track, random }) =>
    new CarAIDriver({ waypoints: track.waypoints, inOutLiking, maxDispersion: 1, random });
  expect((await start({ track: bundledTrack("city"), drivers: [driver] })).run().cars[0]).toMatchObject(CLEAN);
});

test("a track file's own waypoints are followed, within the road's edges", async () => {
  const { file, waypoints } = bundledTrack("grand-prix");
  const typed = waypoints.filter((_, i) => i % 3 === 0).map(({ x, z, radius }) => ({ x, z, radius }));
  const race = await start({ track: parseTrack({ ...file, waypoints: typed }) });
  race.command({ type: "tuneDriver", tuning: { inOutLiking: 1 } });
  expect(race.run().cars[0]).toMatchObject({ finished: true, wallContacts: 0, resets: 0 });
});

test("the brakes go on once for a corner, and are not pumped", async () => {
  const race = await start({ track: bundledTrack("city") });
  let presses = 0;
  let wasBraking = true;
  while (!race.over) {
    race.step();
    const isBraking = race.frame.cars[0].controls.brake > (wasBraking ? 0.02 : 0.1);
    if (isBraking && !wasBraking) presses++;
    wasBraking = isBraking;
  }
  expect(presses).toBeGreaterThan(5);
  expect(presses).toBeLessThan(25);
});

test("a mixed field passes, and seldom touches", async () => {
  const race = await start({
    track: bundledTrack("grand-prix"),
    cars: 9,
    car: ["roadster", "gt", "supercar"],
    laps: 2,
  });
  const { cars } = race.run();
  expect(cars.every(({ finished }) => finished)).toBe(true);
  expect(total(cars, "overtakes")).toBeGreaterThan(8);
  expect((total(cars, "carContacts") + total(cars, "wallContacts")) / 18).toBeLessThan(0.5);
  expect(total(cars, "resets")).toBe(0);
});

test("slipstream trains form on the oval", async () => {
  const race = await start({ track: bundledTrack("oval"), cars: 8, laps: 2 });
  runFor(race, 55);
  let longest = 0;
  runFor(race, 30, () => {
    longest = Math.max(longest, race.frame.cars.filter(({ inTow }) => inTow).length);
  });
  expect(longest).toBeGreaterThanOrEqual(5);
});

test.each(["oval", "hill"])("boxes dropped all round %s are gone round, in bends too", async (name) => {
  const track = bundledTrack(name);
  const race = await start({ track });
  for (let box = 1; box < 12; box++) {
    const base = surfacePoint(track.line, (box * track.length) / 12, (box % 3) - 1, { x: 0, y: 0, z: 0 });
    race.command({ type: "dropObstacle", obstacle: { ...base, size: [2, 1.5, 2] } });
  }
  expect(race.run().cars[0]).toMatchObject(CLEAN);
});

test("a speed bump across the road is driven over", async () => {
  const track = bundledTrack("oval");
  const race = await start({ track });
  const base = surfacePoint(track.line, 100, 0, { x: 0, y: 0, z: 0 });
  race.command({ type: "dropObstacle", obstacle: { ...base, size: [40, 0.05, 40] } });
  runFor(race, 12);
  expect(race.senses(0).track.progress).toBeGreaterThan(150);
});
