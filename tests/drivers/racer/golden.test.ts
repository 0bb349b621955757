import { expect, test } from "vitest";
import { bundledTrack } from "../../support/havok.ts";
import { CLEAN, dropBox, shortTrack, startRace } from "./support.ts";

// A change that is meant to leave the racer's driving alone leaves these hashes alone.
// No car touches anything, so they don't depend on the walls or the marshals.
const drivers = ["racer:easy", "racer:easy", "racer:medium", "racer:medium", "racer:hard", "racer", "racer"];

test("a race of every level, slowest in front, has its golden hash", async () => {
  const { cars, hash } = (await startRace({ track: bundledTrack("hill"), drivers, seed: 1 })).run();
  expect(cars).toMatchObject(drivers.map(() => CLEAN));
  expect(cars.some((car) => car.position < car.grid)).toBe(true);
  expect(hash).toBe("f97756c6");
});

test("so has one among boxes", async () => {
  const race = await startRace({ track: shortTrack(), drivers: ["racer:easy", "racer:hard", "racer"], seed: 1 });
  for (const [i, offset] of [-3, 3, 0, -2].entries()) dropBox(race, 150 + 200 * i, offset);
  const { cars, hash } = race.run();
  expect(cars).toMatchObject([CLEAN, CLEAN, CLEAN]);
  expect(hash).toBe("1f4561b6");
});
