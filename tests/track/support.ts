import { readFileSync } from "node:fs";
import { buildTrack } from "../../src/track/build.ts";
import { follow, TrackPlace } from "../../src/track/coordinates.ts";
import { valueAt } from "../../src/track/road-axis.ts";
import { validateTrackFile } from "../../src/track/schema.ts";

export const BUNDLED = ["oval", "city", "grand-prix", "hill", "figure-eight"];

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
export const build = (points, rest = {}) => buildTrack(validateTrackFile({ version: 1, points, ...rest }).file);
export const bundled = (name) => buildTrack(validateTrackFile(readJson(`tracks/${name}.json`)).file);
export const plan = (...pairs) => pairs.map(([x, z]) => ({ x, z }));
export const most = (values, of = (value) => value) =>
  Array.from(values, of).reduce((a, b) => Math.max(a, b), -Infinity);
export const messages = (track) => track.warnings.map((warning) => warning.message).join("\n");

/** `count` points of a closed curve, which is given as a function of an angle. */
export const curve = (count, at) => Array.from({ length: count }, (_, i) => at((2 * Math.PI * i) / count));
export const circle = (radius, count, rest = {}) =>
  curve(count, (angle) => ({ x: radius * Math.cos(angle), z: radius * Math.sin(angle), ...rest }));
export const eight = (size, y = () => 0) =>
  curve(24, (angle) => ({ x: size * Math.cos(angle), z: 0.5 * size * Math.sin(2 * angle), y: y(angle) }));

/** Metres of straight behind the start line. */
export function gridStraight(line) {
  return line.curvature.toReversed().findIndex((bend) => Math.abs(bend) > 1 / 3000) * line.spacing;
}

/** The speed at which the sharpest crest would lift a car off the road. */
export function flyingSpeed(line) {
  return Math.sqrt(9.81 / most(line.grade, (grade, i) => (line.grade.at(i - 1) - grade) / line.spacing));
}

/** Metres by which the worst barrier stands inside the road, judged from the wall's own triangles. */
export function barrierOnRoad(line, walls) {
  const CELL = 16;
  const cells = new Map();
  const key = (x, z) => Math.floor(x / CELL) * 10_000 + Math.floor(z / CELL);
  for (let i = 0; i < line.count; i++) {
    for (let near = 0; near < 9; near++) {
      const id = key(line.x[i] + CELL * ((near % 3) - 1), line.z[i] + CELL * (Math.floor(near / 3) - 1));
      if (!cells.get(id)?.push(i)) cells.set(id, [i]);
    }
  }
  const place = new TrackPlace();
  let worst = -Infinity;
  const probe = (x, low, z) => {
    for (const i of cells.get(key(x, z)) ?? []) {
      const [dx, dz] = [x - line.x[i], z - line.z[i]];
      if (Math.abs(dx * line.dirX[i] + dz * line.dirZ[i]) > 1) continue;
      place.index = i;
      follow(line, { x, y: 0, z }, place);
      const { distance, offset } = place;
      const [left, right] = [valueAt(line, line.left, distance), valueAt(line, line.right, distance)];
      const road = line.y[i] - offset * line.camber[i];
      if (Math.abs(place.index - i) > 2 || low + 5 < road || low > road + 2) continue;
      worst = Math.max(worst, Math.min(right - offset, left + offset));
    }
  };
  const corner = (index) => walls.positions.subarray(3 * index, 3 * index + 3);
  for (const [a, b] of footings(walls)) {
    const [from, to] = [corner(a), corner(b)];
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[2] - from[2]) / 1.3);
    const at = (axis, step) => from[axis] + ((to[axis] - from[axis]) * step) / steps;
    for (let step = 0; step < steps; step++) probe(at(0, step), at(1, step), at(2, step));
  }
  return worst;
}

/** The bottom edges of a wall, as pairs of vertices. */
function footings({ positions, indices }) {
  const isFoot = (vertex) => positions[3 * vertex + 1] < positions[3 * (vertex ^ 1) + 1];
  const triangles = Array.from({ length: indices.length / 3 }, (_, i) => [...indices.subarray(3 * i, 3 * i + 3)]);
  return triangles.map((triangle) => triangle.filter(isFoot)).filter((feet) => feet.length === 2);
}
