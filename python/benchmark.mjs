// The JavaScript side of benchmark.py, with the same policy. It prints steps a second by each clock.
import { createEnvironment } from "../dist/lib/index.js";

const [cars, warmUp, steps] = process.argv.slice(2).map(Number);
const environment = await createEnvironment({ cars, seed: 1 });
const { observations: seen, observationNames: names } = environment;
const [left, ahead, right, speed] = ["edge -19°", "edge 0°", "edge 19°", "speed"].map((name) => names.indexOf(name));
const actions = new Float32Array(2 * cars);

function run(count) {
  const [began, used] = [performance.now(), process.cpuUsage()];
  for (let step = 0; step < count; step++) {
    for (let car = 0, at = 0; car < cars; car++, at += names.length) {
      actions[2 * car] = 4 * (seen[at + right] - seen[at + left]);
      actions[2 * car + 1] = seen[at + ahead] - 3 * seen[at + speed] - 1.4;
    }
    environment.step(actions);
  }
  const { user, system } = process.cpuUsage(used);
  return {
    wall: (1e3 * cars * count) / (performance.now() - began),
    processor: (1e6 * cars * count) / (user + system),
  };
}

run(warmUp);
console.log(JSON.stringify(run(steps)));
environment.dispose();
