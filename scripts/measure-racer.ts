// Measures the figures in docs/racer-driver.md: `npx tsx scripts/measure-racer.ts MEASURE [TRACK...]`.
import { factsOf } from "../src/car/facts.ts";
import { presetSpec } from "../src/car/presets.ts";
import { PRESET_NAMES } from "../src/car/types.ts";
import { bundledTrackNames, loadTrack } from "../src/cli/track-source.ts";
import { planFor } from "../src/drivers/racer/plan/plan.ts";
import { createRace } from "../src/index.ts";
import type { CarResult, RaceOptions } from "../src/race/types.ts";
import { buildTrack } from "../src/track/build.ts";
import { generateTrack } from "../src/track/generate.ts";
import { reverseTrack } from "../src/track/reverse.ts";
import type { Track } from "../src/track/types.ts";

const LEVELS = ["racer:easy", "racer:medium", "racer:hard", "racer"];
const GENERATED = 100;

async function run(options: RaceOptions): Promise<CarResult[]> {
  const race = await createRace(options);
  const { cars } = race.run();
  race.dispose();
  return cars;
}

const sum = (cars: CarResult[], of: (car: CarResult) => number): number => cars.reduce((all, car) => all + of(car), 0);

function faults(cars: CarResult[]): string {
  const contacts = sum(cars, (car) => car.carContacts + car.wallContacts);
  const unfinished = sum(cars, (car) => Number(!car.finished));
  const offRoad = sum(cars, (car) => car.offRoad).toFixed(1);
  return `${contacts} contacts, ${sum(cars, (car) => car.resets)} resets, ${unfinished} unfinished, ${offRoad} s off the road`;
}

async function eachPreset(track: Track): Promise<CarResult[]> {
  const cars = [];
  for (const car of PRESET_NAMES) cars.push(...(await run({ track, car, drivers: ["racer"], laps: 1 })));
  return cars;
}

const MEASURES: Record<string, (track: Track) => Promise<string>> = {
  async line(track) {
    const before = process.cpuUsage();
    planFor(track.line, factsOf(presetSpec("gt")));
    return `${Math.round(track.length)} m planned in ${Math.round(process.cpuUsage(before).user / 1000)} ms of CPU`;
  },
  async pace(track) {
    const times = [];
    for (const driver of [...LEVELS.toReversed(), "classic"]) {
      const [{ laps }] = await run({ track, drivers: [driver], laps: 2 });
      times.push({ driver, time: laps[laps.length - 1] });
    }
    const best = times[0].time;
    return times.map(({ driver, time }) => `${driver} ${time.toFixed(2)} s (${(time / best).toFixed(3)})`).join(", ");
  },
  async traffic(track) {
    const cars = await run({ track, drivers: LEVELS.flatMap((level) => Array(5).fill(level)) });
    const gained = sum(cars, (car) => (car.driver === "racer" ? car.grid - car.position : 0)) / 5;
    return `${faults(cars)}; the last five gain ${gained.toFixed(1)} places`;
  },
  async classic(track) {
    const cars = await run({ track, drivers: [...Array(7).fill("classic"), "racer"] });
    const racer = cars.filter((car) => car.driver === "racer");
    const lead = (cars[racer[0].position === 1 ? 1 : 0].time ?? Infinity) - (racer[0].time ?? Infinity);
    return `position ${racer[0].position}, ${lead.toFixed(1)} s ahead; ${faults(racer)}`;
  },
  async tracks(track) {
    return faults([...(await eachPreset(track)), ...(await eachPreset(buildTrack(reverseTrack(track.file))))]);
  },
};

const [measure, ...named] = process.argv.slice(2);
if (!Object.hasOwn(MEASURES, measure)) {
  console.error(`Name a measure, then any tracks. The measures are ${Object.keys(MEASURES).join(", ")}.`);
  process.exit(2);
}
for (const name of named.length > 0 ? named : bundledTrackNames()) {
  console.log(`${name}: ${await MEASURES[measure](loadTrack(name))}`);
}
if (measure === "tracks" && named.length === 0) {
  const cars = [];
  for (let seed = 1; seed <= GENERATED; seed++) {
    const car = PRESET_NAMES[seed % PRESET_NAMES.length];
    cars.push(...(await run({ track: buildTrack(generateTrack(seed)), car, drivers: ["racer"], laps: 1 })));
  }
  console.log(`${GENERATED} generated tracks: ${faults(cars)}`);
}
