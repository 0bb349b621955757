import { describe, expect, it } from "vitest";
import { buildColliders } from "../../src/track/colliders.ts";
import { follow, surfacePoint, TrackPlace } from "../../src/track/coordinates.ts";
import { bundled, most } from "./support.ts";

function trianglesOf({ positions, indices }) {
  const vertex = (i) => ({
    x: positions[3 * indices[i]],
    y: positions[3 * indices[i] + 1],
    z: positions[3 * indices[i] + 2],
  });
  return Array.from({ length: indices.length / 3 }, (_, i) => [vertex(3 * i), vertex(3 * i + 1), vertex(3 * i + 2)]);
}

describe.each(["oval", "hill", "city"])("the colliders of %s", (name) => {
  const track = bundled(name);
  const { road, verge } = buildColliders(track);
  const ground = [...trianglesOf(road), ...trianglesOf(verge)];

  it("lie within a centimetre of the road's true surface", () => {
    const place = new TrackPlace();
    const error = most(trianglesOf(road), ([a, b, c]) => {
      const middle = { x: (a.x + b.x + c.x) / 3, y: (a.y + b.y + c.y) / 3, z: (a.z + b.z + c.z) / 3 };
      follow(track.line, middle, place);
      return Math.abs(surfacePoint(track.line, place.distance, place.offset, {}).y - middle.y);
    });
    expect(error).toBeLessThan(0.01);
  });

  it("all face up", () => {
    expect(most(ground, ([a, b, c]) => (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x))).toBeLessThan(0);
  });

  it("have no open edge but beyond the walls", () => {
    const open = new Map();
    const key = (a, b) => `${a.x},${a.y},${a.z} ${b.x},${b.y},${b.z}`;
    for (const triangle of ground) {
      triangle.forEach((from, i) => {
        const to = triangle[(i + 1) % 3];
        if (!open.delete(key(to, from))) open.set(key(from, to), from);
      });
    }
    const { line } = track;
    const place = new TrackPlace();
    const inside = most(open.values(), (vertex) => {
      follow(line, vertex, place);
      return line.left[place.index] + line.runoffLeft[place.index] - Math.abs(place.offset);
    });
    expect(inside).toBeLessThan(-0.3);
  });
});

it("a flat track takes far fewer triangles than it has samples to cover", () => {
  const track = bundled("city");
  const { road, walls } = buildColliders(track);
  expect(road.indices.length / 3).toBeLessThan((2 * track.line.count) / 4);
  expect(walls.indices.length / 3).toBeLessThan((4 * track.line.count) / 4);
});
