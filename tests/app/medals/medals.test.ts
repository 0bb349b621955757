import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { medalFor, nextMedal } from "../../../src/app/medals/medal.ts";
import { runForMedals } from "../../../src/app/medals/medal-runs.ts";
import { Medals } from "../../../src/app/medals/medals.ts";
import { BestLaps } from "../../../src/app/timing/best-laps.ts";
import { loadHavok } from "../../../src/host/havok.ts";
import { createRace } from "../../../src/index.ts";
import { RULES_VERSION } from "../../../src/race/rules.ts";
import { buildTrack } from "../../../src/track/build.ts";
import { memoryStore } from "../../support/memory-store.ts";
import { RING } from "../../support/session.ts";

test("stored times of version 1 open, and a lap earns what it equals", () => {
  const text = readFileSync("tests/fixtures/storage/medal-times-v1.json", "utf8");
  const { store } = memoryStore({ [`whisker.medal-times.road.gt.rules-${RULES_VERSION}`]: text });
  const times = new Medals(new BestLaps(store), store).times("road.gt");
  const laps = [undefined, 72.501, 72.5004, 66, 60];
  expect(laps.map((lap) => medalFor(times, lap))).toEqual([undefined, undefined, "bronze", "silver", "gold"]);
  expect(laps.map((lap) => nextMedal(times, lap))).toEqual(["bronze", "bronze", "silver", "gold", undefined]);
});

test.each([
  ["a loop", RING],
  ["a stage", { ...RING, version: 2, closed: false, points: RING.points.slice(0, 5) }],
])("on %s the medals are the levels' own best times, each with its ghost", async (_, file) => {
  const track = buildTrack(file);
  const { bronze, silver, gold } = runForMedals(await loadHavok(), track, "kart");
  const race = await createRace({ track, car: "kart", drivers: ["racer:medium"], laps: 2 });
  const { laps } = race.run().cars[0];
  race.dispose();
  expect(silver.time).toBeCloseTo(Math.min(...laps), 2);
  expect(silver.start.time).toBeCloseTo(laps[0], 2);
  expect([bronze.time > silver.time, silver.time > gold.time, gold.lap.time]).toEqual([true, true, gold.time]);
});
