import { expect, test } from "vitest";
import { parseTrack } from "../../../src/track/parse.ts";
import { csv, drive, furthestApart, gpx, kidney } from "../../support/circuit-files.ts";

const truth = parseTrack({ version: 1, points: kidney(40).map((point) => ({ ...point, y: point.x / 25 })) });
const turning = ({ line }) =>
  line.curvature.reduce((total, curvature) => total + Math.abs(curvature) * line.spacing, 0);
const heightRange = ({ line }) => Math.max(...line.y) - Math.min(...line.y);

function expectOneSmoothLap(track, shape = truth) {
  expect(Math.abs(track.length / shape.length - 1)).toBeLessThan(0.015);
  expect(furthestApart(track.line, shape.line)).toBeLessThan(5);
  // A line that wobbles turns through more in all.
  expect(turning(track) / turning(shape)).toBeLessThan(1.1);
}

test.each([
  { laps: 3, rate: 1, noise: 2 },
  { laps: 4, rate: 1, noise: 3, pits: true },
  { laps: 2.4, rate: 10, noise: 3 },
  { laps: 3, rate: 10, noise: 2, memory: 0.98, pits: true },
  { laps: 3, rate: 5, noise: 0, pits: true },
  { laps: 1, rate: 5, noise: 1.5 },
  { laps: 1.1, rate: 5, noise: 1.5 },
])("a trace of %j gives one smooth lap with its hill", (session) => {
  const track = parseTrack(gpx([drive(truth.line, session)]));
  expectOneSmoothLap(track);
  expect(Math.abs(heightRange(track) - heightRange(truth))).toBeLessThan(5);
  expect(Math.max(...track.line.grade.map(Math.abs))).toBeLessThan(0.08);
});

test("the warning counts the laps, and the lap starts where the trace did", () => {
  const { warnings, line } = parseTrack(gpx([drive(truth.line, { laps: 5, rate: 2, noise: 1 })]));
  expect(warnings[0].message).toContain("a trace of 5 laps");
  expect(line.dirX[0] * truth.line.dirX[0] + line.dirZ[0] * truth.line.dirZ[0]).toBeGreaterThan(0.99);
});

test("wild fixes and a dropout leave no mark", () => {
  const fixes = drive(truth.line, { rate: 5 }).map((fix, i) =>
    i % 97 === 50 ? { ...fix, x: fix.x + 300, y: 0 } : fix,
  );
  fixes.splice(300, 25);
  expectOneSmoothLap(parseTrack(gpx([fixes]).replace("<trkseg>", '<trkseg><trkpt lat="0" lon="0"/>')));
});

test("a figure of eight is not cut at its crossing", () => {
  const points = Array.from({ length: 40 }, (_, i) => ({
    x: 500 * Math.cos((i * Math.PI) / 20),
    z: 80 * Math.sin((i * Math.PI) / 10),
  }));
  const eight = parseTrack({ version: 1, points });
  for (const laps of [1, 3])
    expectOneSmoothLap(parseTrack(gpx([drive(eight.line, { laps, rate: 5, noise: 1 })])), eight);
});

test("a logger's table in metres stays where it is", () => {
  const track = parseTrack(
    csv(
      "x,y",
      drive(truth.line, { rate: 5, noise: 1 }).map(({ x, z }) => [x + 1000, z]),
    ),
  );
  expectOneSmoothLap(track);
  expect(Math.abs(track.file.points[0].x - 1000)).toBeLessThan(10);
});

test("most of a lap is not a loop", () => {
  expect(parseTrack(gpx([drive(truth.line, { laps: 0.85 })])).closed).toBe(false);
});
