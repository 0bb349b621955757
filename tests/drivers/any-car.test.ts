// Both AIs, in cars and on surfaces for which nothing is tuned.
import { describe, expect, test } from "vitest";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { parseTrack } from "../../src/index.ts";
import { createRandom } from "../../src/math/random.ts";
import { start } from "../support/races.ts";
import { randomCar } from "../support/random-car.ts";

const CORNERS = [0, 0, 0, 150, 0, 260, 40, 300, 80, 260, 80, 180, 130, 130, 130, 0, 100, -60, 30, -60];
const points = CORNERS.flatMap((x, i) => (i % 2 ? [] : [{ x, z: CORNERS[i + 1] }]));
const SURFACES = ["asphalt", "wet", "gravel"];
const CLEAN = { finished: true, resets: 0, wallContacts: 0 };
const unaided = (preset) => ({ version: 1, extends: preset, assists: { abs: false, traction: false } });

describe.each(["classic", "racer"])("the %s driver", (driver) => {
  async function race(car, settings = {}) {
    const track = parseTrack({ version: 2, points, runoff: 3, ...settings });
    return (await start({ track, drivers: [driver], cars: [car].flat().length, car, laps: 1 })).run().cars;
  }

  // With assists the surfaces take turns, since `npm run bench:cars` drives every pairing.
  test.each(SURFACES)("laps on %s in every preset without assists, and in some with them", async (surface) => {
    const aided = PRESET_NAMES.filter((_, i) => SURFACES[i % SURFACES.length] === surface);
    for (const car of [...aided, ...PRESET_NAMES.map(unaided)]) {
      expect(await race(car, { surface }), JSON.stringify(car)).toMatchObject([CLEAN]);
    }
  });

  test("slows in time for ice before a corner", async () => {
    const icy = points.map((point, i) => (i === 1 || i === 2 ? { ...point, surface: "ice" } : point));
    for (const car of ["gt", "kart", "truck", unaided("roadster")]) {
      expect(await race(car, { points: icy }), JSON.stringify(car)).toMatchObject([{ ...CLEAN, offRoad: 0 }]);
    }
  });

  test("gets a field of every preset home, the truck in front", async () => {
    const cars = await race(PRESET_NAMES.toReversed());
    expect(cars).toMatchObject(cars.map(() => ({ finished: true, resets: 0 })));
    expect(cars.reduce((sum, car) => sum + car.carContacts, 0)).toBeLessThanOrEqual(2);
  });

  test("laps in cars that it has never seen", async () => {
    for (let seed = 1; seed <= 10; seed++) {
      expect(await race(randomCar(createRandom(seed))), `seed ${seed}`).toMatchObject([CLEAN]);
    }
  });
});
