// How much faster a league runs on two cores than on one. Run it on an idle machine, after npm run build:lib.
import { execFileSync, spawnSync } from "node:child_process";

const ROUNDS = 2;
const TARGET = 1.7;
const DRIVERS = ["classic", "racer", "examples/bots/centre-line.js", "examples/bots/racing-line.js"];
const seeds = process.argv[2] ?? "8";

// One job is more than one core, since V8 compiles and collects garbage in other threads. So both are measured.
const canPin = spawnSync("taskset", ["-c", "0", "true"]).status === 0;
const SIDES = [
  { name: "--jobs 2", jobs: 2, prefix: canPin ? ["taskset", "-c", "0,1"] : [] },
  { name: "--jobs 1", jobs: 1, prefix: [] },
  ...(canPin ? [{ name: "--jobs 1, held to one core", jobs: 1, prefix: ["taskset", "-c", "0"] }] : []),
];

function run({ jobs, prefix }) {
  const flags = ["--driver", ...DRIVERS, "--seeds", seeds, "--jobs", String(jobs), "--json"];
  const [command, ...args] = [...prefix, process.execPath, "dist/lib/cli/main.js", "league", ...flags];
  const began = performance.now();
  const output = execFileSync(command, args, { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
  return { output, seconds: (performance.now() - began) / 1000 };
}

// Interleaved, and each side's fastest round counts, since noise only ever adds time.
const rounds = Array.from({ length: ROUNDS }, () => SIDES.map(run));
const { output } = rounds[0][0];
if (rounds.flat().some((each) => each.output !== output)) throw new Error("The results differ between runs.");
const { races } = JSON.parse(output);
const laps = races.flatMap(({ cars }) => cars.flatMap((car) => car.laps)).length;
const best = SIDES.map((_, side) => Math.min(...rounds.map((round) => round[side].seconds)));

console.log(
  `${races.length} races, ${laps} car-laps, fastest of ${ROUNDS} rounds. The target is ${TARGET} times one core.`,
);
for (const [side, seconds] of best.entries()) {
  const ratio = side === 0 ? "" : `; two cores are ${(seconds / best[0]).toFixed(2)} times as fast`;
  console.log(
    `${SIDES[side].name}: ${seconds.toFixed(1)} s, ${Math.round((laps * 3600) / seconds)} car-laps an hour${ratio}`,
  );
}
if (best.at(-1) / best[0] < TARGET) process.exitCode = 1;
