import { expect, test } from "vitest";
import { soakRace } from "../support/soak.ts";

test.each([4, 5])("a mixed grid with one car mashing its controls races soundly, seed %i", async (seed) => {
  expect(await soakRace(seed, { cars: 6, laps: 1 })).toMatchObject({ faults: [], carLaps: 5 });
});
