import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { buildTrack } from "../../src/track/build.ts";
import { THEMES } from "../../src/track/types.ts";
import { buildWorldGeometry } from "../../src/view/world/world.ts";

const FILE = JSON.parse(readFileSync("tracks/kart.json", "utf8"));
/** The kart circuit, with a surface for each point by its number. */
const laid = (surfaceOf, theme = "countryside") =>
  buildTrack({
    ...FILE,
    version: 2,
    theme,
    points: FILE.points.map((point, i) => ({ ...point, surface: surfaceOf(i) })),
  });
const layersOf = (track) => buildWorldGeometry(track).layers;

test("every triangle of road has the surface that a wheel feels on it", () => {
  const track = laid((i) => ["asphalt", "ice", "gravel"][i % 3]);
  const drawn = [];
  const felt = [];
  for (const { indices, details, paints } of layersOf(track).road) {
    for (let at = 0; at < indices.length; at += 3) {
      const corners = [...indices.subarray(at, at + 3)];
      const distances = corners.map((vertex) => details[4 * vertex + 1]);
      for (const distance of [Math.min(...distances) + 0.1, Math.max(...distances) - 0.1]) {
        felt.push(track.line.surface[Math.floor(distance / track.line.spacing)]);
        drawn.push(paints[4 * corners[0] + 3]);
      }
    }
  }
  expect(new Set(felt).size).toBe(3);
  expect(drawn).toEqual(felt);
});

test("kerbs and traps lie in the same places in every theme", () => {
  const [first, ...others] = THEMES.map((theme) =>
    layersOf(laid(() => "asphalt", theme)).road.flatMap(({ paints }) => [...paints]),
  );
  for (const channel of [0, 1]) expect(first.filter((_, i) => i % 4 === channel)).toContain(255);
  for (const other of others) expect(other).toEqual(first);
});

test("a wet road has a grid painted on it, and a loose one has none", () => {
  expect(layersOf(laid(() => "wet")).markings).not.toEqual([]);
  expect(layersOf(laid(() => "gravel")).markings).toEqual([]);
});

test.each(THEMES.filter((theme) => theme !== "snow"))(
  "in the %s, a mostly snowy track has no green land, and an icy patch changes none",
  (theme) => {
    const greenIn = (surfaceOf) =>
      layersOf(laid(surfaceOf, theme))
        .land.map(({ paints }) => paints.filter((green, i) => i % 4 === 1 && green > paints[i + 1] + 20).length)
        .reduce((sum, count) => sum + count);
    expect(greenIn((i) => (i < 5 ? "asphalt" : "snow"))).toBe(0);
    expect(greenIn((i) => (i === 5 ? "ice" : "asphalt"))).toBeGreaterThan(500);
  },
);
