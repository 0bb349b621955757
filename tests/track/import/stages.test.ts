import { expect, test } from "vitest";
import { presetSpec } from "../../../src/car/presets.ts";
import { turningRadiusOf } from "../../../src/race/fit-track.ts";
import { SMALLER_CARS } from "../../../src/track/import/scale-advice.ts";
import { parseTrack } from "../../../src/track/parse.ts";
import { closed, csv, drive, feature, gpx, kidney, kml, positions } from "../../support/circuit-files.ts";
import { every, mountainRoad, traceOf } from "../../support/mountain-road.ts";
import { start } from "../../support/races.ts";
import {
  cutAt,
  nmea,
  osmElements,
  osmXml,
  shuffled,
  vbo,
  warningsOf,
  waysToGeoJson,
} from "../../support/real-files.ts";

const table = (points) =>
  csv(
    "x,y,z",
    points.map(({ x, z, y = 0 }) => [x, z, y].map((metres) => metres.toFixed(2))),
  );
const lineString = (points, name?) => feature(name, "LineString", positions(points));

async function expectFinish(options) {
  const race = await start({ laps: 1, ...options });
  while (!race.over) race.step();
  for (const car of race.result().cars) expect(car, car.driver).toMatchObject({ finished: true, resets: 0 });
}

const road = every(10, mountainRoad({ length: 3000, climb: 150 }));
const ways = cutAt(road, [40, 90, 170, 260]);

test.each([
  ["a table", table(road)],
  ["GeoJSON", lineString(road)],
  ["GPX with a pause", gpx([road.slice(0, 100), road.slice(100, 200), road.slice(204)])],
  ["KML", kml(`<LineString><coordinates>${positions(road).join(" ")}</coordinates></LineString>`)],
  ["OpenStreetMap", osmXml(osmElements(shuffled(ways, 1).map((points) => ({ points, tags: { highway: "primary" } }))))],
  ["ways, one backward", waysToGeoJson(shuffled(ways.with(1, ways[1].toReversed()), 2))],
  ["NMEA", nmea(road)],
  ["VBO", vbo(road)],
])("%s whose ends are far apart is a stage, and says so", (_, source) => {
  const track = parseTrack(source);
  expect(track.file).toMatchObject({ version: 2, closed: false });
  expect(track.length / 3000).toBeCloseTo(1, 1.6);
  expect(track.line.z.at(-1)).toBeGreaterThan(track.line.z[0] + 1000);
  expect(warningsOf(track)).toMatch(/ends \d+ m from its start, so it is a stage.*--closed/);
});

test("two points make a drag strip", () => {
  const strip = [0, 402].map((z) => ({ x: 0, z }));
  for (const source of [table(strip), gpx([strip])]) expect(parseTrack(source).length).toBeCloseTo(402, 0);
  expect(parseTrack({ version: 1, points: strip }, { closed: false }).length).toBeCloseTo(402, 0);
});

test("closed overrules the guess, and a track file's own word", () => {
  const most = kidney().slice(0, 165);
  for (const source of [table(most), gpx([most]), { version: 2, Closed: false, points: most }]) {
    expect(parseTrack(source).closed).toBe(false);
    expect(parseTrack(source, { closed: true })).toMatchObject({ closed: true, file: { version: 1 } });
    expect(warningsOf(parseTrack(source, { closed: false }))).not.toContain("--closed");
  }
  expect(() => parseTrack(table(most), { closed: "no" })).toThrow("true or false");
});

test("a circuit that is opened finishes short of its grid, with no bridge", { tags: "long" }, async () => {
  const lap = parseTrack(table(kidney()));
  for (const source of [lap.file, gpx([drive(lap.line, { rate: 2, noise: 1 })])]) {
    const track = parseTrack(source, { closed: false });
    expect(lap.length - track.length).toSatisfy((lost) => lost > 40 && lost < 250);
    expect(track.line.bridge).not.toContain(1);
    expect(warningsOf(track)).toContain("the finish is moved back");
  }
  await expectFinish({ track: parseTrack(lap.file, { closed: false }), drivers: ["racer"] });
});

test("a finish that is moved back is no change of shape, so no scale is advised", () => {
  const loop = closed(kidney());
  for (const source of [{ version: 1, points: loop }, lineString(loop)]) {
    const warnings = warningsOf(parseTrack(source, { closed: false }));
    expect(warnings).toContain("the finish is moved back");
    expect(warnings).not.toMatch(/Repairs make|--scale/);
  }
});

test("a short stage is not said to be repaired for the few metres by which its ends are rounded", () => {
  const bend = Array.from({ length: 8 }, (_, i) => ({ x: 100 * Math.sin(0.21 * i), z: 100 * Math.cos(0.21 * i) }));
  expect(parseTrack(lineString(bend), { closed: false }).warnings).toEqual([]);
});

test("a circuit beats the road that leads to it, but a roundabout does not", () => {
  const beside = (size) =>
    lineString(
      closed(kidney(60, size)).map(({ x, z }) => ({ x: x - 2000, z })),
      "Ring",
    );
  const file = (size) => ({ type: "FeatureCollection", features: [lineString(road, "Pass"), beside(size)] });
  expect(parseTrack(file(0.5)).name).toBe("Ring");
  expect(parseTrack(file(0.5), { closed: false }).name).toBe("Pass");
  expect(parseTrack(file(0.1)).name).toBe("Pass");
});

test("ends that lie one above the other are not joined", () => {
  const spiral = kidney(1000, 3).map((point, i) => ({ ...point, y: i / 5 }));
  expect(parseTrack(table(spiral.slice(0, 985))).closed).toBe(false);
});

test.each([
  ["a point every 50 m", (pass) => every(50, pass)],
  ["a noisy trace at 1 Hz", (pass) => traceOf(pass, { noise: 3 })],
])("25 km of hairpins, as %s, keep their shape, and both AIs drive them", { timeout: 120_000 }, async (_, log) => {
  const track = parseTrack(gpx([log(mountainRoad())]));
  const { line } = track;
  expect(Math.abs(track.length / 25_000 - 1)).toBeLessThan(0.015);
  expect(Math.abs(line.y.at(-1) - line.y[0] - 1000)).toBeLessThan(15);
  expect(Math.max(...line.grade.map(Math.abs))).toBeLessThan(0.15);
  await expectFinish({ track, drivers: ["racer", "classic"], startInterval: 10 });
});

/** Two legs that fan out from a hairpin of 3 m radius. */
const hairpin = (() => {
  const leg = (side) => Array.from({ length: 30 }, (_, i) => ({ x: side * (3 + 0.012 * i * i), z: -2 * (i + 1) }));
  const turn = [0, 1, 2, 3, 4, 5].map((i) => ({ x: -3 * Math.cos(0.628 * i), z: 3 * Math.sin(0.628 * i) }));
  return { version: 2, closed: false, width: 4, runoff: 1, points: [...leg(-1).reverse(), ...turn, ...leg(1)] };
})();

test("a kart keeps a hairpin that a GT needs opened, and drives it", async () => {
  const tightest = ({ line }) => 1 / Math.max(...line.curvature.map(Math.abs));
  const usual = parseTrack(hairpin);
  expect(tightest(usual)).toBeGreaterThanOrEqual(5.5);
  expect(usual.warnings[0].message).toMatch(/Repairs make the stage.*try --car kart/);
  const track = parseTrack(hairpin, { turningRadius: turningRadiusOf([presetSpec("kart")]) });
  expect(tightest(track)).toBeLessThan(3.1);
  expect(warningsOf(track)).not.toMatch(/Repairs make|too tight|curls/);
  for (const driver of ["classic", "racer"]) await expectFinish({ track, car: "kart", drivers: [driver] });
});

test("the cars that are suggested turn as tightly as the advice takes them to", () => {
  for (const { car, turningRadius } of SMALLER_CARS) expect(turningRadiusOf([presetSpec(car)])).toBe(turningRadius);
});
