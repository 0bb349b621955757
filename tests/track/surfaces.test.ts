import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseTrack } from "../../src/index.ts";
import { locate } from "../../src/track/coordinates.ts";
import { reverseTrack } from "../../src/track/reverse.ts";
import { trackToJson } from "../../src/track/save.ts";
import { ROAD_SURFACES } from "../../src/track/surfaces.ts";
import { roadsideOf } from "../../src/track/verges.ts";
import { bundledTrack, runFor } from "../support/havok.ts";
import { circle, parked, placeCar, start } from "../support/races.ts";

const SAMPLE = readFileSync("tests/fixtures/tracks/surfaces-v2.json", "utf8");
const surfaceNear = ({ line }, x, z) => ROAD_SURFACES[line.surface[locate(line, { x, z }).index]];

test("a point's surface holds as far as the next point, and the track's elsewhere, whichever way it is driven", () => {
  const track = parseTrack(SAMPLE);
  for (const each of [track, parseTrack(reverseTrack(track.file))]) {
    expect([-6, 6, 94, 106].map((x) => surfaceNear(each, x, 0))).toEqual(["gravel", "ice", "ice", "gravel"]);
    expect(surfaceNear(each, -130, 20)).toBe("wet");
  }
  expect(trackToJson(track.file)).toBe(SAMPLE);
});

test("each point's surface stays on its own level where a road crosses itself", () => {
  const { file } = bundledTrack("figure-eight");
  const points = file.points.map((point, i) => ({ ...point, surface: ROAD_SURFACES[i % 7] }));
  const runs = Array.from(parseTrack({ ...file, points }).line.surface).filter((value, i, all) => value !== all[i - 1]);
  expect(runs).toEqual(points.map((_, i) => i % 7));
});

test("a track is version 2 only if it has a surface", () => {
  expect([circle(60, { version: 2 }), circle(60, { surface: " Wet" })].map(({ file }) => file.version)).toEqual([1, 2]);
  expect(() => circle(60, { version: 2, surface: "lava" })).toThrow("surface: must be one of asphalt, wet");
  const older = circle(60, { surface: "tarmac" });
  expect([older.file.version, older.warnings[0].message]).toEqual([1, 'Unknown key "surface" is ignored.']);
});

test("wheels feel the road, the kerb, the grass and the trap where they lie, in any theme", async () => {
  async function under(settings, offset) {
    const race = await start({ track: circle(60, { runoff: 10, ...settings }), drivers: [parked] });
    placeCar(race, 0, { distance: 50, offset });
    runFor(race, 0.2);
    return race.frame.cars[0].wheels.slice(0, 2).map(({ surface }) => surface);
  }
  // The ring turns left.
  for (const theme of ["countryside", "city"]) {
    expect(await under({ theme }, -5.7)).toEqual(["kerb", "asphalt"]);
    expect(await under({ theme }, -10)).toEqual(["grass", "grass"]);
    expect(await under({ theme }, 12)).toEqual(["trap", "trap"]);
  }
  expect(await under({ surface: "snow" }, 12)).toEqual(["snow", "snow"]);
  expect(await under({ surface: "gravel" }, -5.7)).toEqual(["grass", "gravel"]);
  expect(await under({ surface: "ice" }, -5.7)).toEqual(["ice", "ice"]);
});

test("a banked track is paved on its outside", () => {
  const { left, right, outside } = roadsideOf(bundledTrack("oval").line);
  expect([left, right].map(({ paved }) => paved.every(Boolean))).toEqual([outside < 0, outside > 0]);
});
