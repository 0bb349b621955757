import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildColliders } from "../../src/track/colliders.ts";
import { locate } from "../../src/track/coordinates.ts";
import { barrierOnRoad, build, circle, curve, eight, flyingSpeed, messages, most, plan } from "./support.ts";

/** What every built road promises. */
function expectDrivable(track) {
  const { line } = track;
  expect(barrierOnRoad(line, buildColliders(track).walls)).toBeLessThan(0);
  expect(most(line.curvature, Math.abs)).toBeLessThan(1 / 5.4);
  expect(most(line.grade, Math.abs)).toBeLessThan(0.4);
  expect(most(line.left, (left, i) => -left - line.right[i])).toBeLessThan(-2.99);
  const inside = (bend, i) => (bend > 0 ? line.right[i] + line.runoffRight[i] : line.left[i] + line.runoffLeft[i]);
  expect(most(line.curvature, (bend, i) => Math.abs(bend) * inside(bend, i))).toBeLessThan(1);
  for (const runoff of [line.runoffLeft, line.runoffRight]) {
    expect(most(runoff, (metres, i) => Math.abs(metres - runoff.at(i - 1)) / line.spacing)).toBeLessThan(0.121);
  }
}

/** A loop whose two sides pass `apart` metres from each other at its waist. */
const hourglass = (apart) =>
  curve(40, (a) => ({ x: 300 * Math.cos(a), z: Math.sin(a) * (apart / 2 + 200 * Math.cos(a) ** 2) }));

describe("repairs", () => {
  it("turn a level crossing into a bridge that a car at 70 m/s stays on", () => {
    const track = build(eight(400));
    const { line } = track;
    const [deck, below] = [20, -20].map((y) => locate(line, { x: 0, y, z: 0 }).index);
    expect(line.y[deck] - line.y[below]).toBeCloseTo(7, 1);
    expect([line.bridge[deck], line.bridge[below]]).toEqual([1, 0]);
    expect(flyingSpeed(line)).toBeGreaterThan(90);
    expect(track.warnings).toEqual([{ message: expect.stringContaining("bridge"), at: expect.anything() }]);
    expect(Math.hypot(track.warnings[0].at.x, track.warnings[0].at.z)).toBeLessThan(2);
    expectDrivable(track);
  });

  it("leave a file's own bridge as it is", () => {
    const { line, warnings } = build(eight(400, (angle) => 3 * Math.sin(angle)));
    expect([warnings, Math.round(most(line.y)), most(line.bridge)]).toEqual([[], 3, 1]);
    expect(most(line.runoffLeft, (metres) => 6 - metres)).toBe(0);
  });

  it("bridge all five crossings of a star", () => {
    const track = build(
      curve(60, (a) => ({
        x: (400 + 150 * Math.cos(5 * a)) * Math.cos(2 * a),
        z: (400 + 150 * Math.cos(5 * a)) * Math.sin(2 * a),
      })),
    );
    expect(track.line.bridge.filter((on, i) => on > track.line.bridge.at(i - 1))).toHaveLength(5);
    expectDrivable(track);
  });

  it("narrow only the run-off where two parts pass close", () => {
    const track = build(hourglass(15));
    const { line } = track;
    expect(messages(track)).toMatch(
      /^Two parts of the track pass close at x -?\d, z -?\d: the run-off narrows to 1.[0-2] m.$/,
    );
    expect([most(line.left, (left) => Math.abs(left - 6)), line.runoffLeft[0], most(line.bridge)]).toEqual([0, 6, 0]);
    expectDrivable(track);
  });

  it("narrow the road too where they overlap", () => {
    const track = build(hourglass(10));
    expect(messages(track)).toMatch(/edge is brought in by 1.[3-5] m/);
    expectDrivable(track);
  });

  it("ease a corner whose inner edge would fold", () => {
    const track = build(plan([0, 0], [200, 0], [395, 0], [400, 4], [395, 8], [200, 90], [0, 170]), { width: 16 });
    expect(track.warnings[0].message).toContain("too tight");
    expect(track.warnings[0].at.x).toBeCloseTo(398, -1);
    expectDrivable(track);
  });

  /** A loop with a spur 300 m long, whose legs are `apart` metres from each other. */
  const spur = (apart, side = 1) =>
    plan([0, 0], [200, 0], [350, 0], [500, 0], [500, apart], [350, apart], [200, apart], [150, 100], [-60, 60]).map(
      ({ x, z }) => ({ x, z: z * side }),
    );

  it.each([
    [8, 12, 1],
    [12, 12, -1],
    [20, 30, 1],
  ])("keep the whole of a hairpin whose legs are %i m apart on a road %i m wide", (apart, width, side) => {
    const track = build(spur(apart, side), { width });
    expect(most(track.line.x)).toBeGreaterThan(500);
    expect(most(track.line.x)).toBeLessThan(520);
    expectDrivable(track);
  });

  it("say how much is lost when the legs lie on each other", () => {
    expect(messages(build(spur(4)))).toMatch(/no room to turn at x 50\d, z \d: the lap is 6\d\d m shorter/);
  });

  it("name a point that looks mistyped", () => {
    const points = circle(200, 40);
    points[5].x *= 3;
    expect(build(points).warnings[0].message).toMatch(/^A point is \d+ m from its neighbours at x 424, z 141/);
  });

  it("cut out a curl too small to bridge", () => {
    const curl = plan([200, 0], [220, 0], [230, 10], [220, 20], [210, 10], [222, -4], [250, -4]);
    const track = build([...plan([0, 0]), ...curl, ...plan([400, 100], [100, 250])]);
    expect(messages(track)).toContain("the curl is cut");
    expectDrivable(track);
  });

  it("spread a cliff into a slope", () => {
    const track = build(circle(200, 200).map((point, i) => ({ ...point, y: i > 50 && i < 150 ? 15 : 0 })));
    expect(messages(track)).toContain("eased to 35% or less");
    expectDrivable(track);
  });

  it("make a drivable road of any loop", () => {
    const point = fc.record({
      turn: fc.integer({ min: 0, max: 95 }),
      radius: fc.integer({ min: 70, max: 260 }),
      y: fc.integer({ min: 0, max: 5 }),
      bank: fc.integer({ min: -6, max: 6 }),
      width: fc.integer({ min: 6, max: 18 }),
    });
    const check = (spokes, runoff, direction, far) => {
      const points = spokes.map(({ turn, radius, ...rest }, i) => {
        const angle = (direction * 2 * Math.PI * (i + turn / 100)) / spokes.length;
        return { x: far + radius * Math.cos(angle), z: radius * Math.sin(angle), ...rest };
      });
      expectDrivable(build(points, { runoff }));
    };
    const spokes = fc.array(point, { minLength: 4, maxLength: 16, size: "max" });
    const choices = [fc.constantFrom(0, 6, 15), fc.constantFrom(1, -1), fc.constantFrom(0, 7e6)];
    fc.assert(fc.property(spokes, ...choices, check), { seed: 3, numRuns: 40 });
  });
});

it("the barrier check notices a wall on the road", () => {
  const narrow = buildColliders(build(circle(100, 8), { width: 8, runoff: 0 }));
  expect(barrierOnRoad(build(circle(100, 8)).line, narrow.walls)).toBeCloseTo(1.9, 0);
});
