import { describe, expect, it } from "vitest";
import { createRandom } from "../../src/math/random.ts";
import { buildTrack } from "../../src/track/build.ts";
import { locate, surfacePoint } from "../../src/track/coordinates.ts";
import { reverseTrack } from "../../src/track/reverse.ts";
import { build, circle, curve, eight, flyingSpeed, messages, most, plan } from "./support.ts";

const KIDNEY = [
  { x: 0, z: 0 },
  { x: 300, z: 0, y: 4, bank: 5 },
  { x: 320, z: 180, left: 5, right: 9 },
  { x: -40, z: 150, width: 9 },
];

describe("the centre line", () => {
  it("passes through each point with its height, widths and banking, starting at the first", () => {
    const { line, warnings } = build(KIDNEY);
    expect(Math.hypot(line.x[0], line.z[0])).toBeLessThan(0.2);
    expect(line.spacing).toBeCloseTo(2, 1);
    for (const point of KIDNEY) {
      const { index, offset } = locate(line, point);
      expect(Math.abs(offset)).toBeLessThan(0.2);
      expect(line.y[index]).toBeCloseTo(point.y ?? 0, 1);
      expect(line.left[index]).toBeCloseTo(point.left ?? (point.width ?? 12) / 2, 1);
      expect(line.right[index]).toBeCloseTo(point.right ?? (point.width ?? 12) / 2, 1);
      expect(line.camber[index]).toBeCloseTo(Math.tan(((point.bank ?? 0) * Math.PI) / 180), 2);
    }
    expect(most(line.curvature, (bend, i) => Math.abs(bend - line.curvature.at(i - 1)))).toBeLessThan(1e-3);
    expect(warnings).toEqual([]);
  });

  it("is a circle through points on one, however they are spaced", () => {
    const angles = [0, 0.7, 1.2, 2, 2.9, 3.6, 4.6, 5.4];
    const { line } = build(angles.map((angle) => ({ x: 150 * Math.cos(angle), z: 150 * Math.sin(angle) })));
    expect(most(line.curvature, (bend) => Math.abs(bend * 150 + 1))).toBeLessThan(0.08);
  });

  it("keeps an 858 m step straight between closely spaced corners", () => {
    const end = (x, from) =>
      Array.from({ length: 9 }, (_, i) => from + (i * Math.PI) / 8).map((a) => ({
        x: x + 25 * Math.sin(a),
        z: -25 * Math.cos(a),
      }));
    const { line } = build([...end(858, 0), ...end(0, Math.PI)]);
    expect(most(line.z, Math.abs)).toBeLessThan(25.3);
    expect(line.length).toBeCloseTo(2 * 858 + 50 * Math.PI, -0.5);
  });

  it("is unchanged by repeated points and a closing one", () => {
    const repeated = [...KIDNEY.flatMap((point) => [point, point]), KIDNEY[0]];
    expect(build(repeated).line).toEqual(build(KIDNEY).line);
  });

  it.each([0.2, 1, 5])("is smooth through noisy points %s m apart", (step) => {
    const random = createRandom(1);
    const noise = () => 0.3 * (random() - 0.5);
    const points = circle(200, Math.round(1257 / step)).map(({ x, z }) => ({
      x: x + noise(),
      z: z + noise(),
      y: noise(),
    }));
    const { line, warnings } = build(points);
    expect(most(line.curvature, (bend) => Math.abs(bend * 200 + 1))).toBeLessThan(0.05);
    expect(flyingSpeed(line)).toBeGreaterThan(200);
    expect(warnings).toEqual([]);
  });

  it("follows a survey's tight corners to within centimetres", () => {
    const points = curve(260, (a) => {
      const radius = 150 + 30 * Math.sin(7 * a);
      return { x: radius * Math.cos(a), z: radius * Math.sin(a) };
    });
    const { line } = build(points);
    expect(most(points, (point) => Math.abs(locate(line, point).offset))).toBeLessThan(0.08);
  });

  it("is the same millions of metres away, with warnings in the file's coordinates", () => {
    const far = build(eight(300).map(({ x, z }) => ({ x: x + 500_000, z: z + 5_400_000, y: 4000 })));
    expect(far.origin).toEqual({ x: 500_000, y: 4000, z: 5_400_000 });
    const near = build(eight(300));
    expect(most(far.line.x, (x, i) => Math.abs(x - near.line.x[i]))).toBeLessThan(1e-4);
    expect(far.warnings[0].at.z).toBeCloseTo(5_400_000, -1);
  });

  it("is the same surface when reversed", () => {
    const forward = build(KIDNEY);
    const backward = buildTrack(reverseTrack(forward.file));
    for (const distance of [0, 300, 500, 900]) {
      const a = surfacePoint(forward.line, distance, forward.line.right[distance / 2], {});
      const b = surfacePoint(backward.line, -distance, -backward.line.left.at(-distance / 2), {});
      expect(Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)).toBeLessThan(0.02);
    }
    expect(reverseTrack(backward.file)).toEqual(forward.file);
  });

  it.each([
    [plan([0, 0], [0, 0], [90, 0]), "a loop needs 3 points"],
    [plan([0, 0], [100, 0], [300, 0]), "one straight line"],
    [plan([0, 0], [900, 0], [1800, 0], [1800, 3], [900, 3], [0, 3]), "doubles back on itself"],
    [circle(5, 8), "at least 60 m"],
    [circle(20_000, 8), "the limit is 100 km"],
    [Array.from({ length: 40 }, () => circle(100, 8)).flat(), "runs over itself too many times"],
    [circle(900, 6).map((point, i) => ({ ...point, y: 5000 * (i % 2) })), "far too steep"],
  ])("refuses what is no track (%#)", (points, reason) => {
    expect(() => build(points)).toThrow(reason);
  });
});

describe("waypoints and obstacles in a file", () => {
  it("sit on the road unless given a height", () => {
    const obstacles = [{}, { y: 20 }].map((height) => ({ x: 104, z: 0, size: [1, 1, 1], ...height }));
    const track = build(circle(100, 8, { y: 3, bank: -45 }), { obstacles });
    expect(track.obstacles.map(({ y }) => Math.round(y))).toEqual([7, 20]);
  });

  it("keep to their own level at a bridge", () => {
    const points = eight(300, (angle) => 5 * Math.sin(angle));
    const { waypoints } = build(points, { waypoints: points.map(({ x, z }) => ({ x, z, radius: 9 })) });
    expect([waypoints[6].y, waypoints[18].y].map(Math.round)).toEqual([5, -5]);
  });

  it("are warned of when they are out of reach, backwards, or block the road", () => {
    const waypoints = [...circle(100, 8, { radius: 9 }).reverse(), { x: 150, z: 0, radius: 9 }];
    const obstacles = [
      { x: 0, z: 0, size: [1, 1, 1] },
      { x: 100, z: 0, size: [10, 1, 1] },
    ];
    const text = messages(build(circle(100, 8), { waypoints, obstacles }));
    expect(text).toMatch(
      /waypoints\[8\] is beyond.*against the road.*obstacles\[0\] is beyond.*obstacles\[1\] blocks/s,
    );
  });
});
