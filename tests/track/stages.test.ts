import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTrack } from "../../src/index.ts";
import { buildTrack } from "../../src/track/build.ts";
import { buildColliders } from "../../src/track/colliders.ts";
import { locate, surfacePoint } from "../../src/track/coordinates.ts";
import { generateStage } from "../../src/track/generate-stage.ts";
import { gridSlots } from "../../src/track/grid.ts";
import { reverseTrack } from "../../src/track/reverse.ts";
import { trackToJson } from "../../src/track/save.ts";
import { ROAD_SURFACES } from "../../src/track/surfaces.ts";
import { barrierOnRoad, build, circle, messages, most, plan } from "./support.ts";

const stage = (points, rest) => build(points, { version: 2, closed: false, ...rest });
const at = ({ line }, distance) => surfacePoint(line, distance, 0, {});
const missOf = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const text = readFileSync("tests/fixtures/tracks/stage-v2.json", "utf8");

test("two points make a straight drag strip, with road for the grid and for stopping", () => {
  const strip = stage(plan([0, 0], [0, 402]));
  const { line } = strip;
  expect(strip).toMatchObject({ closed: false, warnings: [] });
  expect(strip.length).toBeCloseTo(402, 2);
  expect(most(line.x, Math.abs)).toBeLessThan(1e-6);
  expect(line.start).toBeCloseTo(220, 1);
  expect(line.length - line.finish).toBeCloseTo(320, 1);
  const slots = gridSlots(line, [], 200);
  expect(slots.length).toBeGreaterThan(40);
  expect(slots.every(({ distance }) => distance > 4 && distance < line.start)).toBe(true);
});

test("two points make no loop, and the message says what they can make", () => {
  expect(() => build(plan([0, 0], [0, 402]))).toThrow('"closed": false');
  expect(() => stage(plan([0, 0], [0, 0.5]))).toThrow("a stage needs 2 points");
  expect(() => stage(plan([0, 0], [0, 30]))).toThrow("the stage is 30.0 m long");
  expect(() => stage(plan([0, 0], [0, 400]), { closed: "no" })).toThrow("closed: must be true or false");
});

test("a stored stage opens, saves as it was, and carries its end surfaces on", () => {
  const track = parseTrack(text);
  expect(trackToJson(track.file)).toBe(text);
  expect([0, -1].map((i) => ROAD_SURFACES[track.line.surface.at(i)])).toEqual(["asphalt", "gravel"]);
  expect(trackToJson(build(circle(60, 8), { version: 2, closed: true }).file)).toMatch(
    /^\{\n {2}"version": 1,\n {2}"points"/,
  );
});

test("any stage runs from its first point to its last, the same both ways, with no barrier on its road", () => {
  const leg = fc.tuple(
    fc.integer({ min: 40, max: 200 }),
    fc.integer({ min: -70, max: 70 }),
    fc.integer({ min: -5, max: 5 }),
  );
  fc.assert(
    fc.property(fc.array(leg, { minLength: 2, maxLength: 7 }), (legs) => {
      const points = [{ x: 0, y: 0, z: 0 }];
      for (const [north, east, up] of legs) {
        const { x, y, z } = points.at(-1);
        points.push({ x: x + east, y: y + up, z: z + north });
      }
      const track = stage(points);
      expect(missOf(at(track, track.line.start), points[0])).toBeLessThan(0.05);
      expect(missOf(at(track, track.line.finish), points.at(-1))).toBeLessThan(0.05);
      for (const point of points) expect(Math.abs(locate(track.line, point).offset)).toBeLessThan(0.3);
      expect(buildTrack(reverseTrack(track.file)).length).toBeCloseTo(track.length, 0);
      // All but the last four triangles, which close the ends.
      const { positions, indices } = buildColliders(track).walls;
      expect(barrierOnRoad(track.line, { positions, indices: indices.slice(0, -12) })).toBeLessThanOrEqual(0);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("the grid and the run-out bend or stop short, sooner than run into the stage", () => {
  // A spiral that ends pointing at its own outer turn.
  const points = plan([0, 0], [0, 300], [200, 500], [400, 300], [400, 100], [330, 60], [220, 100], [150, 100]);
  const track = stage(points);
  expect(messages(track)).not.toContain("crosses");
  expect(most(track.line.y, Math.abs)).toBe(0);
  expect(track.line.length - track.line.finish).toBeGreaterThanOrEqual(80);
});

test("a loop that is left open has its finish moved back from its grid, with a warning", () => {
  const track = stage(circle(150, 24));
  expect(messages(track)).toContain("the finish is moved back 120 m");
  expect(track.length).toBeCloseTo((2 * Math.PI * 150 * 23) / 24 - 120, -1);
  expect(track.line.grade.every(Number.isFinite)).toBe(true);
});

test("a seed always gives the same stage, which needs no repair", () => {
  expect(generateStage(7)).toEqual(generateStage(7));
  for (let seed = 1; seed <= 12; seed++) {
    const track = buildTrack(generateStage(seed));
    expect(messages(track), `seed ${seed}`).toBe("");
    expect(track.length).toBeGreaterThan(2000);
  }
});
