import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BUILT_IN_DRIVERS } from "../../../src/drivers/built-in.ts";
import { parseTrack } from "../../../src/index.ts";
import { surfacePoint } from "../../../src/track/coordinates.ts";
import { bundledTrack, runFor } from "../../support/havok.ts";
import { parked, placeCar, start } from "../../support/races.ts";

const UNTOUCHED = { finished: true, wallContacts: 0, carContacts: 0, resets: 0 };
const fixture = (name) => parseTrack(readFileSync(new URL(`../../fixtures/tracks/${name}.json`, import.meta.url)));
const startOn = (track, options) => start({ track, drivers: ["classic"], laps: 1, ...options });

function dropBox(race, distance, offset, size = [2, 1.4, 2]) {
  const base = surfacePoint(race.track.line, distance, offset, { x: 0, y: 0, z: 0 });
  race.command({ type: "dropObstacle", obstacle: { ...base, size } });
}

/** Everything that the first car's driver says over some seconds. */
function wordsOf(race, seconds) {
  const words = new Set();
  runFor(race, seconds, () => void words.add(race.frame.cars[0].insight.describe("KPH")));
  return [...words].join("\n");
}

test("it slows for a 3 m gap, and goes through", async () => {
  expect((await startOn(fixture("gate"), { laps: 2 })).run().cars[0]).toMatchObject(UNTOUCHED);
});

test("six cars get through a slalom with no reset", async () => {
  const { cars } = (await startOn(fixture("slalom"), { cars: 6, laps: 2 })).run();
  for (const car of cars) expect(car).toMatchObject({ finished: true, resets: 0 });
});

test.each([14, 22, 30, 38])("a pack on the oval goes round a box dropped ahead of it after %d s", async (seconds) => {
  const race = await startOn(bundledTrack("oval"), { cars: 8, laps: 3 });
  runFor(race, 3 + seconds);
  const { place, speed } = race.frame.cars[race.frame.order[0]];
  dropBox(race, place.distance + 3 * speed, place.offset);
  runFor(race, 12);
  for (const car of race.result().cars) expect(car).toMatchObject({ wallContacts: 0, resets: 0 });
});

test.each(["oval", "hill"])("boxes 35 cm high are seen on the banks and slopes of %s", async (name) => {
  const race = await startOn(bundledTrack(name));
  for (let box = 1; box < 8; box++) dropBox(race, (box * race.track.length) / 8, (box % 3) - 1, [2, 0.35, 2]);
  expect(race.run().cars[0]).toMatchObject(UNTOUCHED);
});

test("a car stopped in a fast bend is missed", async () => {
  const race = await startOn(bundledTrack("oval"), { drivers: ["classic", parked] });
  placeCar(race, 1, { distance: 700, offset: 0 });
  runFor(race, 25);
  expect(race.frame.cars[0].standing.progress).toBeGreaterThan(750);
  expect(race.result().cars.map(({ carContacts }) => carContacts)).toEqual([0, 0]);
});

test("with its rays blinded it drives into a box, so nothing else tells it of one", async () => {
  const blinded = (setup) => {
    const driver = BUILT_IN_DRIVERS.classic(setup);
    const clear = (ray) => ({ ...ray, hit: null, distance: ray.length });
    return { drive: (senses) => driver.drive({ ...senses, rays: senses.rays.map(clear) }) };
  };
  const race = await startOn(bundledTrack("oval"), { drivers: [blinded] });
  dropBox(race, 150, 0, [12, 1.4, 12]);
  runFor(race, 15);
  expect(race.result().cars[0].wallContacts).toBeGreaterThan(0);
});

test.each([true, false])("with heedFlags %s, the marshals are named only if they are the reason", async (heedFlags) => {
  const race = await startOn(bundledTrack("city"));
  race.command({ type: "tuneDriver", tuning: { heedFlags } });
  for (let box = 1; box < 8; box++) dropBox(race, (box * race.track.length) / 8, 0);
  const words = wordsOf(race, 60);
  expect(words).toMatch(/round an obstacle/);
  expect(words.includes("marshals have flagged")).toBe(heedFlags);
});

test("it takes care over a crest that it can't see past, and not on the flat", async () => {
  const overHump = async (height) => {
    const straight = Array.from({ length: 25 }, (_, i) => ({
      x: 0,
      y: height * Math.exp(-(((i - 18) / 2) ** 2)),
      z: 40 * i,
    }));
    const points = [
      ...straight,
      { x: 100, y: 0, z: 1060 },
      { x: 200, y: 0, z: 960 },
      { x: 200, y: 0, z: 0 },
      { x: 100, y: 0, z: -100 },
    ];
    const race = await startOn(parseTrack({ version: 1, points }));
    const words = new Set();
    for (const [car] = race.frame.cars; car.position.z < 700 && !race.over; race.step())
      words.add(car.insight.describe("KPH"));
    return { speed: race.frame.cars[0].speed, tookCare: [...words].some((said) => said.includes("can't see")) };
  };
  const [flat, crest] = [await overHump(0), await overHump(6)];
  expect([flat.tookCare, crest.tookCare]).toEqual([false, true]);
  expect(crest.speed).toBeLessThan(flat.speed - 5);
});
