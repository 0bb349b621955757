// One seeded race of the endurance run, watched on every tick for anything that should never happen.
import { PRESET_NAMES } from "../../src/car/types.ts";
import { createRace, parseTrack } from "../../src/index.ts";
import { createRandom } from "../../src/math/random.ts";
import { locate } from "../../src/track/coordinates.ts";
import { generateTrack } from "../../src/track/generate.ts";
import { reverseTrack } from "../../src/track/reverse.ts";
import { BUNDLED, bundledTrack } from "./havok.ts";
import { randomCar } from "./random-car.ts";

const AI = ["classic", "racer", "racer:easy", "racer:medium", "racer:hard"];
/** m/s. The masher never averages less, so a race that takes longer has failed to end. */
const SLOWEST = 0.5;

/** A masher takes ten times as long as the rest, so it parks once they are home, in all but one race of this many. */
const MASH_TO_THE_END = 50;

function masher({ random }, hasGivenUp) {
  let controls = { steer: 0, accel: 1, brake: 0 };
  return {
    drive() {
      if (hasGivenUp()) return { steer: 0, accel: 0, brake: 1 };
      if (random() < 0.03)
        controls = {
          steer: (random() * 2 - 1) ** 3,
          accel: random() * 2.4 - 0.8,
          brake: random() < 0.1 ? 1 : 0,
          handbrake: random() < 0.08 ? 1 : 0,
        };
      return { ...controls, reset: random() < 0.0005 };
    },
  };
}

function trackFor(seed) {
  const bundled = bundledTrack(BUNDLED[Math.floor(seed / 3) % BUNDLED.length]);
  return [() => bundled, () => parseTrack(reverseTrack(bundled.file)), () => parseTrack(generateTrack(seed))][
    seed % 3
  ]();
}

/** Counts crossings of the start line from positions alone, as a check on the race's own lap count. */
function createLineJudge({ line }) {
  const past = ({ x, z }) => (x - line.x[0]) * line.dirX[0] + (z - line.z[0]) * line.dirZ[0];
  const near = ({ x, y, z }) =>
    Math.hypot(x - line.x[0], z - line.z[0]) < line.left[0] + line.right[0] + 60 && Math.abs(y - line.y[0]) < 5;
  const onThisRoad = (position) => Math.abs(locate(line, position).distance - line.length / 2) > line.length / 2 - 150;
  return (from, to) =>
    past(from) < 0 !== past(to) < 0 && near(to) && onThisRoad(to) ? Math.sign(past(to) - past(from)) : 0;
}

export async function soakRace(seed, { cars = 12, laps = 3 } = {}) {
  const random = createRandom(seed, 1000);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const track = parseTrack({ ...trackFor(seed).file, surface: pick(["asphalt", "asphalt", "wet", "gravel"]) });
  const drivers = Array.from({ length: cars }, () => pick(AI.concat("classic", "classic")));
  const wild = Math.floor(random() * cars);
  const othersAreHome = () =>
    race.frame.cars.every(({ index, standing }) => index === wild || standing.status !== "racing");
  drivers[wild] = (setup) => masher(setup, () => seed % MASH_TO_THE_END !== 0 && othersAreHome());
  const fields = [pick(PRESET_NAMES), randomCar(random), drivers.map(() => pick(PRESET_NAMES))];
  const car = [...fields, drivers.map(() => randomCar(random))][seed % 4];
  const race = await createRace({ track, drivers, car, laps, seed });
  const faults = new Set();
  const crossing = createLineJudge(track);
  const watched = race.frame.cars.map((each) => ({ last: { ...each.position }, crossings: 0, status: "racing" }));

  while (!race.over && race.frame.time < (laps * track.length) / SLOWEST) {
    race.step();
    for (const { index, name, position, velocity, standing } of race.frame.cars) {
      const seen = watched[index];
      if (!Number.isFinite(position.x + position.y + position.z + velocity.x + velocity.y + velocity.z))
        faults.add(`${name} has a NaN`);
      if (race.heat.cars[index].trackPosition.lost) faults.add(`${name} left the world`);
      if (seen.status === "racing") seen.crossings += crossing(seen.last, position);
      seen.status = standing.status;
      Object.assign(seen.last, position);
    }
  }

  if (!race.over) faults.add("the race did not end");
  const result = race.result();
  const ai = result.cars.filter((each) => each.grid !== wild + 1);
  for (const { name, finished, error } of ai) if (!finished) faults.add(`${name} did not finish: ${error}`);
  for (const { name, grid, finished, laps: times } of result.cars) {
    if (finished && (times.length !== laps || watched[grid - 1].crossings !== laps + 1))
      faults.add(`${name} has a wrong lap count`);
  }
  race.dispose();
  const total = (count) => ai.reduce((sum, each) => sum + count(each), 0);
  return {
    track: track.name,
    faults: [...faults],
    carLaps: total((each) => each.laps.length),
    resets: total((each) => each.resets),
  };
}
