import { expect, test } from "vitest";
import { factsOf } from "../../../src/car/facts.ts";
import { presetSpec } from "../../../src/car/presets.ts";
import { planFor } from "../../../src/drivers/racer/plan/plan.ts";
import { SpeedProfile } from "../../../src/drivers/racer/plan/speed-profile.ts";
import { terrainOf } from "../../../src/drivers/racer/plan/terrain.ts";
import { parseTrack } from "../../../src/index.ts";
import { follow, TrackPlace } from "../../../src/track/coordinates.ts";
import { valueAt } from "../../../src/track/road-axis.ts";
import { BUNDLED, bundledTrack } from "../../support/havok.ts";

const gt = factsOf(presetSpec("gt"));

function alongCentre(road) {
  const step = new Float64Array(road.count).fill(road.spacing);
  const shape = {
    step,
    curvature: road.curvature,
    surface: road.surface,
    ...terrainOf(road, road.y, road.camber, step),
  };
  return new SpeedProfile(road, shape, gt);
}

const ring = (radius, more = () => ({})) =>
  parseTrack({
    version: 1,
    points: Array.from({ length: 24 }, (_, i) => ({
      x: radius * Math.sin((i * Math.PI) / 12),
      z: radius * Math.cos((i * Math.PI) / 12),
      ...more(i),
    })),
  }).line;

test.each(BUNDLED)("on %s the line keeps the wheels on the road and beats the centre line", (name) => {
  const road = bundledTrack(name).line;
  const { line, profile } = planFor(road, gt);
  const place = new TrackPlace();
  let nearest = Infinity;
  for (let i = 0; i < line.count; i++) {
    follow(road, { x: line.x[i], y: 0, z: line.z[i] }, place);
    const edge = valueAt(road, place.offset < 0 ? road.left : road.right, place.distance);
    nearest = Math.min(nearest, edge - Math.abs(place.offset));
  }
  expect(nearest).toBeGreaterThan(gt.track / 2);
  expect(nearest).toBeLessThan(1.6);
  expect(profile.lapTime / alongCentre(road).lapTime).toBeLessThan(name === "oval" ? 0.99 : 0.92);
});

test("a mirrored track takes as long", () => {
  const { file, line } = bundledTrack("grand-prix");
  const points = file.points.map((point) => ({ ...point, x: -point.x, bank: -(point.bank ?? 0) }));
  const mirrored = parseTrack({ ...file, points }).line;
  expect(planFor(mirrored, gt).profile.lapTime).toBeCloseTo(planFor(line, gt).profile.lapTime, 1);
});

test("banking raises a corner's speed, adverse camber lowers it, and a crest does too", () => {
  const slowest = (road) => Math.min(...alongCentre(road).speed);
  const flat = slowest(ring(80));
  expect(flat ** 2 / 80 / gt.envelope[6].lateral).toBeCloseTo(0.96, 1);
  expect(slowest(ring(80, () => ({ bank: 12 })))).toBeGreaterThan(1.15 * flat);
  expect(slowest(ring(80, () => ({ bank: -12 })))).toBeLessThan(0.85 * flat);
  expect(slowest(ring(80, (i) => ({ y: i === 6 ? 1.5 : 0 })))).toBeLessThan(0.95 * flat);
});

test("cars of one kind share a plan", () => {
  const road = ring(60);
  expect(planFor(road, gt)).toBe(planFor(road, gt));
  expect(planFor(road, factsOf(presetSpec("roadster")))).not.toBe(planFor(road, gt));
});

test("the room beside the line stops short of the point inside a wide hairpin", () => {
  const points = [
    [0, 0],
    [0, 150],
    [2, 200],
    [13, 212],
    [26, 200],
    [70, 60],
    [60, -40],
    [10, -50],
  ].map(([x, z]) => ({ x, z }));
  const road = parseTrack({ version: 1, width: 24, runoff: 0, points }).line;
  const { line } = planFor(road, gt);
  let nearest = Infinity;
  for (let i = 0; i < line.count; i++) {
    const [x, z] = [line.x[i] + line.high[i] * line.dirZ[i], line.z[i] - line.high[i] * line.dirX[i]];
    for (let k = 0; k < road.count; k++) {
      const [edgeX, edgeZ] = [road.x[k] + road.right[k] * road.dirZ[k], road.z[k] - road.right[k] * road.dirX[k]];
      nearest = Math.min(nearest, Math.hypot(edgeX - x, edgeZ - z));
    }
  }
  expect(nearest).toBeGreaterThan(gt.width / 2 + 0.1);
});
