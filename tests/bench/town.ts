// 50 cars for five minutes in each of several towns: npx tsx tests/bench/town.ts [SEEDS] [PLAN...]
import { PLANS, runTown } from "../support/town.ts";

const [seeds = "3", ...names] = process.argv.slice(2);
console.log("Plan\tSeed\tCollisions\tLongest wait, s\tLeast driven, m\tMean driven, m");
for (let seed = 1; seed <= Number(seeds); seed++) {
  for (const name of names.length > 0 ? names : Object.keys(PLANS)) {
    const endings = [];
    const { collisions, longestWait, leastMetres, meanMetres } = runTown(PLANS[name], {
      seed,
      onEnd: (end) => endings.push(end),
    });
    for (const end of endings) end();
    console.log([name, seed, collisions.length, ...[longestWait, leastMetres, meanMetres].map(Math.round)].join("\t"));
  }
}
