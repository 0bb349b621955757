// How much faster a league runs on two cores than on one. Run it on an idle machine, after npm run build:lib.
import { execFileSync } from "node:child_process";

const ROUNDS = 3;
const TARGET = 1.7;
const DRIVERS = ["classic", "racer", "examples/bots/centre-line.js", "examples/bots/racing-line.js"];
const seeds = process.argv[2] ?? "6";

function run(jobs) {
  const flags = ["--driver", ...DRIVERS, "--seeds", seeds, "--jobs", String(jobs), "--json"];
  const began = performance.now();
  const output = execFileSync(process.execPath, ["dist/lib/cli/main.js", "league", ...flags], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    maxBuffer: Infinity,
  });
  return { jobs, output, seconds: (performance.now() - began) / 1000 };
}

// Interleaved, and each side's fastest round counts, since noise only ever adds time.
const runs = Array.from({ length: ROUNDS }, () => [run(1), run(2)]).flat();
if (runs.some(({ output }) => output !== runs[0].output)) throw new Error("The results differ between runs.");
const { races } = JSON.parse(runs[0].output);
const laps = races.flatMap(({ cars }) => cars.flatMap((car) => car.laps)).length;
const [one, two] = [1, 2].map((jobs) =>
  Math.min(...runs.filter((each) => each.jobs === jobs).map((each) => each.seconds)),
);

console.log(`${races.length} races, ${laps} car-laps, fastest of ${ROUNDS} rounds`);
for (const [i, seconds] of [one, two].entries()) {
  console.log(`--jobs ${i + 1}: ${seconds.toFixed(1)} s, ${Math.round((laps * 3600) / seconds)} car-laps an hour`);
}
console.log(`Two cores are ${(one / two).toFixed(2)} times as fast as one; the target is ${TARGET}.`);
if (one / two < TARGET) process.exitCode = 1;
