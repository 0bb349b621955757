import { describe, expect, it } from "vitest";
import { buildTrack } from "../../src/track/build.ts";
import { buildColliders } from "../../src/track/colliders.ts";
import { generateTrack } from "../../src/track/generate.ts";
import { validateTrackFile } from "../../src/track/schema.ts";
import { BUNDLED, barrierOnRoad, bundled, flyingSpeed, gridStraight, most } from "./support.ts";

function expectRaceable(track) {
  expect(track.warnings).toEqual([]);
  expect(gridStraight(track.line)).toBeGreaterThanOrEqual(250);
  expect(flyingSpeed(track.line)).toBeGreaterThan(70);
  expect(1 / most(track.line.curvature, Math.abs)).toBeGreaterThan(15);
}

describe("the bundled tracks", () => {
  it.each(BUNDLED)("%s needs no repair and has room for a grid", (name) => {
    const track = bundled(name);
    expectRaceable(track);
    expect(track.length).toBeGreaterThan(2000);
    expect(barrierOnRoad(track.line, buildColliders(track).walls)).toBeLessThan(0);
  });

  it("kart is short and narrow, and needs no repair", () => {
    const track = bundled("kart");
    expect(track.warnings).toEqual([]);
    expect(track.length).toBeGreaterThan(700);
    expect(track.length).toBeLessThan(900);
    expect(most(track.line.left) + most(track.line.right)).toBeCloseTo(8);
    expect(barrierOnRoad(track.line, buildColliders(track).walls)).toBeLessThan(0);
  });

  it("are each what their names say", () => {
    const oval = bundled("oval").line;
    expect(most(oval.camber, (camber, i) => camber * Math.sign(oval.curvature[i]))).toBeGreaterThan(0.3);
    expect(most(bundled("city").line.runoffLeft)).toBe(0);
    expect(most(bundled("hill").line.y)).toBeGreaterThan(60);
    expect(most(bundled("figure-eight").line.bridge)).toBe(1);
  });
});

describe("generated tracks", () => {
  it("are valid, raceable and varied", () => {
    const files = Array.from({ length: 30 }, (_, seed) => generateTrack(seed));
    for (const file of files) {
      expect(validateTrackFile(file).file).toEqual(file);
      expectRaceable(buildTrack(file));
    }
    expect(new Set(files.map((file) => file.theme)).size).toBe(3);
    expect(new Set(files.map((file) => JSON.stringify(file.points))).size).toBe(30);
  });

  it("never change for a seed, since people share them by number", () => {
    const { points, ...rest } = generateTrack(7);
    expect({ ...rest, count: points.length, tenth: points[9] }).toMatchInlineSnapshot(`
      {
        "count": 60,
        "name": "Circuit 7",
        "runoff": 6,
        "tenth": {
          "x": 286,
          "y": 0.04,
          "z": -192,
        },
        "theme": "countryside",
        "version": 1,
        "width": 13,
      }
    `);
  });

  it("refuse a seed that is no whole number", () => {
    expect(() => generateTrack(Number.NaN)).toThrow("whole number");
  });
});
