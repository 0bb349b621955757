// The cost of a car-step, beside other engines' vehicles.
// Usage: npm run bench -- [--track oval] [--cars 20,200] [--sides classic,rapier] [--rounds 5]
import { cpus } from "node:os";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { formatTable } from "../../src/cli/table.ts";
import { flags } from "./flags.ts";
import { bareHavok } from "./sides/bare-havok.ts";
import { track } from "./sides/course.ts";
import { jolt } from "./sides/jolt.ts";
import { rapier } from "./sides/rapier.ts";
import { whisker } from "./sides/whisker.ts";

const SIDES = { classic: whisker("classic"), racer: whisker("racer"), rapier, jolt, havok: bareHavok };

/** Every round replays the same stretch of a race, so the fastest is the one least disturbed, not the easiest. */
const WARM_UP_SECONDS = 10;
const timedSeconds = (cars) => Math.max(10, Math.round(600 / cars));

function bytesAllocatedBy(work) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const grown = getHeapStatistics().used_heap_size - before;
  const collected = profiler
    .stop()
    .statistics.map(
      ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
    );
  return collected.reduce((total, bytes) => total + bytes, grown);
}

async function runRound(side, cars) {
  const simulation = await SIDES[side](cars);
  const run = (seconds) => {
    for (let tick = 0; tick < seconds * 60; tick++) simulation.tick();
  };
  run(WARM_UP_SECONDS);
  const started = process.cpuUsage();
  const bytes = bytesAllocatedBy(() => run(timedSeconds(cars)));
  const { user, system } = process.cpuUsage(started);
  const speed = simulation.speeds().reduce((total, each) => total + each) / cars;
  simulation.dispose();
  const carSteps = timedSeconds(cars) * 120 * cars;
  return { side, cars, micros: (user + system) / carSteps, bytes: bytes / carSteps, speed };
}

const rows = [];
for (const cars of flags.cars.split(",").map(Number)) {
  const fastest = new Map();
  for (let round = 1; round <= Number(flags.rounds); round++) {
    console.error(`${cars} cars, round ${round} of ${flags.rounds}`);
    for (const side of flags.sides?.split(",") ?? Object.keys(SIDES)) {
      const row = await runRound(side, cars);
      if (row.micros < (fastest.get(side)?.micros ?? Infinity)) fastest.set(side, row);
    }
  }
  rows.push(...fastest.values());
}

const costOf = (side, cars) => rows.find((row) => row.side === side && row.cars === cars)?.micros;
const ratio = (a, b) => (a && b ? (a / b).toFixed(2) : "-");
const columns = [
  { title: "Cars", cell: (row) => row.cars },
  { title: "Side", cell: (row) => row.side, left: true },
  { title: "µs a car-step", cell: (row) => row.micros.toFixed(2) },
  { title: "Speed / Rapier's", cell: (row) => ratio(costOf("rapier", row.cars), row.micros) },
  { title: "Speed / Jolt's", cell: (row) => ratio(costOf("jolt", row.cars), row.micros) },
  { title: "Cost / classic", cell: (row) => ratio(row.micros, costOf("classic", row.cars)) },
  { title: "Cost / at 20", cell: (row) => ratio(row.micros, costOf(row.side, 20)) },
  { title: "x real time", cell: (row) => (1e6 / (row.micros * 120 * row.cars)).toFixed(1) },
  { title: "JS bytes a car-step", cell: (row) => row.bytes.toFixed(0) },
  { title: "Mean m/s at the end", cell: (row) => row.speed.toFixed(0) },
];
console.log(`${track.name}; ${cpus()[0].model}, Node ${process.version}`);
console.log(`Processor time, fastest of ${flags.rounds} rounds\n`);
console.log(formatTable(columns, rows));
