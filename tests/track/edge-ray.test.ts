import { expect, test } from "vitest";
import { between, createRandom } from "../../src/math/random.ts";
import { Vector } from "../../src/math/vector.ts";
import { Ray } from "../../src/physics/world.ts";
import { follow, surfacePoint, TrackPlace } from "../../src/track/coordinates.ts";
import { castAtEdge } from "../../src/track/edge-ray.ts";
import { indexAt, valueAt } from "../../src/track/road-axis.ts";
import { bundledTrack } from "../support/havok.ts";

function cast(line, distance, offset, angle, length = 150) {
  const ray = new Ray();
  surfacePoint(line, distance, offset, ray.origin);
  const heading = Math.atan2(valueAt(line, line.dirX, distance), valueAt(line, line.dirZ, distance)) + angle;
  ray.direction.set(Math.sin(heading), 0, Math.cos(heading));
  ray.length = length;
  return Object.assign(ray, { isHit: castAtEdge(line, indexAt(line, distance), ray) });
}

test.each(["city", "figure-eight", "kart"])(
  "on %s, a ray stays on the road as far as its hit, which is on the edge",
  (name) => {
    const { line } = bundledTrack(name);
    const random = createRandom(1);
    for (let i = 0; i < 1500; i++) {
      const distance = between(random, 0, line.length);
      const offset = 0.95 * between(random, -valueAt(line, line.left, distance), valueAt(line, line.right, distance));
      const ray = cast(line, distance, offset, between(random, -Math.PI, Math.PI) * random());
      const place = Object.assign(new TrackPlace(), { index: indexAt(line, distance) });
      const beyond = Array.from({ length: 21 }, (_, step) => {
        follow(line, new Vector().copy(ray.origin).addScaled(ray.direction, (ray.distance * step) / 20), place);
        return Math.abs(place.offset) - valueAt(line, place.offset < 0 ? line.left : line.right, place.distance);
      });
      expect(Math.max(...beyond)).toBeLessThan(0.15);
      if (ray.isHit) expect(beyond[20]).toBeGreaterThan(-0.15);
      else expect(ray.distance).toBe(150);
    }
  },
);

test("from the verge, a ray finds the far edge or reads 0", () => {
  const { line } = bundledTrack("grand-prix");
  const [left, right] = [line.left[0], line.right[0]];
  const across = cast(line, 0, right + 2, -Math.PI / 2);
  expect(across.distance).toBeCloseTo(left + right + 2, 1);
  expect(across.normal.x * across.direction.x + across.normal.z * across.direction.z).toBeCloseTo(-1, 2);
  expect(cast(line, 0, right + 2, -Math.PI / 6).distance).toBeCloseTo(2 * (left + right + 2), 0);
  for (const angle of [0.2, Math.PI / 2, 3])
    expect(cast(line, 0, right + 2, angle)).toMatchObject({ distance: 0, isHit: true });
});
