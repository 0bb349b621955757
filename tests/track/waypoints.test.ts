import { expect, test } from "vitest";
import { locate } from "../../src/track/coordinates.ts";
import { parseTrack } from "../../src/track/parse.ts";
import { BUNDLED, bundledTrack } from "../support/havok.ts";

/** A circle that turns right. */
function ring(radius, bank = 0) {
  const points = Array.from({ length: 24 }, (_, i) => {
    const angle = (i * Math.PI) / 12;
    return { x: radius * Math.sin(angle), z: radius * Math.cos(angle), bank };
  });
  return parseTrack({ version: 1, width: 6, points });
}

const speedOf = ({ radius }) => (8 * radius) / 3.6;

test.each([20, 60, 300])("the 8 r rule takes a %d m bend within the weakest car's grip", (radius) => {
  for (const waypoint of ring(radius).waypoints) {
    expect(speedOf(waypoint) ** 2 / radius).toBeGreaterThan(6.8);
    expect(speedOf(waypoint) ** 2 / radius).toBeLessThan(8.2);
  }
});

test("banking speeds a bend up, and adverse camber slows it", () => {
  const [adverse, level, banked] = [-10, 0, 10].map((bank) => speedOf(ring(100, bank).waypoints[3]));
  expect(banked).toBeGreaterThan(level * 1.1);
  expect(adverse).toBeLessThan(level * 0.9);
});

test.each(BUNDLED)("%s's spheres are in order, well inside the road, and know its width", (name) => {
  const { line, waypoints } = bundledTrack(name);
  const places = waypoints.map((waypoint) => locate(line, waypoint));
  for (const [i, { left, right }] of waypoints.entries()) {
    const { distance, offset, index } = places[i];
    if (i > 1) expect(distance).toBeGreaterThan(places[i - 1].distance);
    expect(Math.min(left, right)).toBeGreaterThan(3);
    expect(left).toBeCloseTo(line.left[index] + offset, 0);
    expect(right).toBeCloseTo(line.right[index] - offset, 0);
  }
});

test("the line takes the inside of the slowest corner, and a straight holds no car back", () => {
  const { line, waypoints } = bundledTrack("grand-prix");
  const { offset, index } = locate(
    line,
    waypoints.reduce((least, waypoint) => (waypoint.radius < least.radius ? waypoint : least)),
  );
  expect(offset * Math.sign(line.curvature[index])).toBeGreaterThan(2);
  expect(Math.max(...waypoints.map(speedOf))).toBeGreaterThan(334 / 3.6);
});

test("a file's own waypoints get a warning where a barrier lies between two", () => {
  const { file, waypoints } = bundledTrack("city");
  const typed = waypoints.map(({ x, z, radius }) => ({ x, z, radius }));
  expect(parseTrack({ ...file, waypoints: typed }).warnings).toEqual([]);
  const { warnings } = parseTrack({ ...file, waypoints: typed.toSpliced(10, 25) });
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/from waypoints\[9\] to waypoints\[10\] crosses a barrier/),
  ]);
});
