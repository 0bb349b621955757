// A mountain pass to import: bends, straights and ladders of hairpins, climbing all the way.
import { createRandom } from "../../src/math/random.ts";

const RADIANS = Math.PI / 180;

/** A point every metre, with its `bend` in 1/m. It keeps heading north, so it never meets itself. */
export function mountainRoad({ length = 25_000, climb = 1000, seed = 1 } = {}) {
  const random = createRandom(seed);
  const between = (low, high) => low + (high - low) * random();
  const points = [];
  let [x, z, heading] = [0, 0, 0];
  const go = (metres, bend = 0) => {
    for (let left = Math.round(metres); left > 0; left--) {
      const along = points.length / length;
      points.push({ x, z, y: climb * (along - 0.02 * Math.sin(6 * Math.PI * along)), bend });
      heading += bend;
      [x, z] = [x + Math.sin(heading), z + Math.cos(heading)];
    }
  };
  const turnTo = (degrees, radius) => {
    const turn = degrees * RADIANS - heading;
    const metres = Math.max(1, Math.round(Math.abs(turn) * radius));
    go(metres, turn / metres);
  };
  go(150);
  while (points.length < length) {
    for (let bend = 0; bend < 10; bend++) {
      turnTo(between(-65, 65), between(35, 220));
      go(random() < 0.25 ? between(100, 350) : between(0, 60));
    }
    const side = random() < 0.5 ? 1 : -1;
    for (let leg = 0, legs = between(3, 6); leg < legs; leg++) {
      turnTo((leg % 2 ? -side : side) * between(80, 89), leg === 0 ? 40 : between(9, 16));
      go(between(110, 300));
    }
    turnTo(0, 30);
    go(60);
  }
  return points.slice(0, length + 1);
}

export const every = (metres, road) => road.filter((_, i) => i % metres === 0).map(({ x, z, y }) => ({ x, z, y }));

/** What a GPS logger records of a brisk drive along it, with a minute's stop at each end. */
export function traceOf(road, { rate = 1, noise = 2, memory = 0, seed = 1 } = {}) {
  const random = createRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const speeds = road.map(({ bend }, i) => (i % (road.length - 1) ? Math.min(30, Math.sqrt(5 / Math.abs(bend))) : 1));
  for (let i = 1; i < road.length; i++) speeds[i] = Math.min(speeds[i], Math.sqrt(speeds[i - 1] ** 2 + 5));
  for (let i = road.length - 1; i > 0; i--) speeds[i - 1] = Math.min(speeds[i - 1], Math.sqrt(speeds[i] ** 2 + 8));
  const error = [0, 0, 0];
  const fixes = [];
  const log = ({ x, y, z }) => {
    for (const axis of [0, 1, 2]) error[axis] = memory * error[axis] + Math.sqrt(1 - memory ** 2) * noise * normal();
    fixes.push({ x: x + error[0], z: z + error[1], y: 600 + y + 2 * error[2] });
  };
  let time = 0;
  road.forEach((point, i) => {
    time += i % (road.length - 1) ? 1 / speeds[i] : 60;
    while (fixes.length < time * rate) log(point);
  });
  return fixes;
}
