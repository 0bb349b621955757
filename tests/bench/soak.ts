// The endurance run. Usage: npm run soak -- [--laps 5000] [--races 200] [--seed 1]
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { havok } from "../support/havok.ts";
import { soakRace } from "../support/soak.ts";

const defaults = { laps: "5000", races: "200", seed: "1" };
const { values } = parseArgs({
  options: Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]),
  ),
});
const [leastLaps, leastRaces, firstSeed] = [values.laps, values.races, values.seed].map(Number);
/** Races after which compiled code and caches have stopped growing. */
const WARM_UP = 20;
/** Megabytes by which memory may drift from there. */
const DRIFT = 8;

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
function megabytes() {
  collectGarbage();
  return { script: process.memoryUsage().heapUsed / 1e6, havok: havok.HEAPU8.length / 1e6 };
}

const objectsAtStart = havok.HP_GetStatistics()[1].join();
const faults = [];
let [races, carLaps, resets, baseline] = [0, 0, 0, undefined];
while (carLaps < leastLaps || races < leastRaces) {
  const seed = firstSeed + races++;
  const race = await soakRace(seed, { cars: 10, laps: 3 });
  carLaps += race.carLaps;
  resets += race.resets;
  faults.push(...race.faults.map((fault) => `seed ${seed}, ${race.track}: ${fault}`));
  if (races === WARM_UP) baseline = megabytes();
  console.error(
    `race ${races}, seed ${seed}, ${race.track}: ${race.resets} resets; ${carLaps} car-laps so far`,
    ...race.faults,
  );
}

const end = megabytes();
if (resets * 200 > carLaps) faults.push("more than one AI reset in 200 car-laps");
if (havok.HP_GetStatistics()[1].join() !== objectsAtStart) faults.push("Havok objects were left behind");
for (const [heap, size] of Object.entries(baseline ?? {})) {
  console.log(`${heap} heap: ${size.toFixed(1)} MB after race ${WARM_UP}, ${end[heap].toFixed(1)} MB at the end`);
  if (end[heap] > size + DRIFT) faults.push(`the ${heap} heap grew`);
}
console.log(`${races} races, ${carLaps} AI car-laps, ${resets} AI resets\n${faults.join("\n") || "clean"}`);
process.exitCode = faults.length > 0 ? 1 : 0;
