import { expect, test } from "vitest";
import { surfacePoint } from "../../src/track/coordinates.ts";
import { bundledTrack, runFor } from "../support/havok.ts";
import { start } from "../support/races.ts";

test.each([
  ["classic", ["classic"], "1ee378a1"],
  ["convoy", ["classic", "convoy", "convoy", "convoy"], "c61354b8"],
])("the %s driver has not changed by accident", async (_, drivers, hash) => {
  const race = await start({ track: bundledTrack("hill"), drivers, cars: 4, car: ["roadster", "gt", "supercar"] });
  const base = surfacePoint(race.track.line, 300, 0, { x: 0, y: 0, z: 0 });
  race.command({ type: "dropObstacle", obstacle: { ...base, size: [2, 1.4, 2] } });
  runFor(race, 30);
  expect(race.result().hash).toBe(hash);
});
