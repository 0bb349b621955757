import { expect, test } from "vitest";
import { createRace } from "../../src/index.ts";
import { versionOf } from "../../src/track/version.ts";
import { bundledTrack } from "../support/havok.ts";

test.each([
  ["forest", "rally"],
  ["mountain", "gt"],
])("%s needs no repair, and both AIs take a %s car through it untouched", async (name, car) => {
  const track = bundledTrack(name);
  expect(track.warnings).toEqual([]);
  const race = await createRace({ track, car, drivers: ["racer", "classic"], startInterval: 5 });
  while (!race.over) race.step();
  const clean = { finished: true, resets: 0, wallContacts: 0 };
  expect(race.result().cars).toMatchObject([clean, clean]);
  race.dispose();
});

test("a theme that version 1 lacks makes a file version 2", () => {
  expect(["city", "forest", "snow"].map((theme) => versionOf({ theme, points: [] }))).toEqual([1, 2, 2]);
});
