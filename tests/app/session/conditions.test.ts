import { expect, test } from "vitest";
import { readAddress } from "../../../src/app/address.ts";
import { readLink, writeLink } from "../../../src/app/link/format.ts";
import { roadKey, wetRoadKey } from "../../../src/app/timing/lap-key.ts";
import { buildTrack } from "../../../src/track/build.ts";
import { inWeather } from "../../../src/track/conditions.ts";
import { ROAD_SURFACES } from "../../../src/track/surfaces.ts";
import { RING, ringSession } from "../../support/session.ts";

const laid = (surface, others = {}) =>
  buildTrack({
    ...RING,
    version: 2,
    surface,
    points: RING.points.map((point, i) => ({ ...point, surface: others[i] })),
  });
const surfacesOf = ({ line }) => [...line.surface].map((index) => ROAD_SURFACES[index]);

test.each([
  [undefined, { 2: "gravel", 5: "asphalt" }],
  ["snow", { 3: "asphalt", 4: "ice" }],
])("rain wets all the asphalt of a track of %s, and changes nothing else", (surface, others) => {
  const dry = laid(surface, others);
  const wet = inWeather(dry, "rain");
  expect(surfacesOf(dry)).toContain("asphalt");
  expect(surfacesOf(wet)).toEqual(surfacesOf(dry).map((name) => (name === "asphalt" ? "wet" : name)));
  expect(wet.line.x).toEqual(dry.line.x);
  expect(wetRoadKey(dry)).toBe(roadKey(wet));
  expect(roadKey(wet)).not.toBe(roadKey(dry));
});

test("a track with no asphalt is the same track in the rain, and so keeps its records", () => {
  const gravel = laid("gravel");
  expect(inWeather(gravel, "rain")).toBe(gravel);
});

test("rain slows the AI, and the time of day changes no race", async () => {
  const run = async (conditions) => {
    const { session } = await ringSession({ mode: "spectate", drivers: ["racer"], cars: 1, ...conditions });
    await session.advance(900);
    const outcome = { hash: session.race.result().hash, progress: session.frame.cars[0].standing.progress };
    expect(session.view.conditions).toEqual(conditions);
    session.race.dispose();
    return outcome;
  };
  const dry = await run({});
  expect(await run({ time: "night" })).toEqual(dry);
  expect((await run({ weather: "rain" })).progress).toBeLessThan(0.93 * dry.progress);
});

test("an address and a link carry the conditions, and a link in the rain is one that earlier releases refuse", async () => {
  expect(readAddress("?time=Dusk&weather=rain", []).race).toEqual({ time: "dusk", weather: "rain" });
  expect(readAddress("?time=noon", []).faults).toEqual([expect.stringContaining("one of day, dusk, night")]);
  const setup = { track: buildTrack(RING), mode: "drive", drivers: ["classic"], cars: 2, car: "gt", laps: 1, seed: 1 };
  const link = await writeLink({ ...setup, time: "night", weather: "rain" });
  expect(link).toMatch(/^#race=2\./);
  expect(await readLink(link)).toMatchObject({ time: "night", weather: "rain" });
  expect(new Set(surfacesOf((await readLink(link)).track))).toEqual(new Set(["asphalt"]));
  expect(await writeLink({ ...setup, time: "day", weather: "dry" })).toBe(await writeLink(setup));
});
