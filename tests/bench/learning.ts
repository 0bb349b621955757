// How quickly cars learn. Run it on an idle machine, after npm run build:lib. Each part takes flags after its name:
//   steps                          the environment's rate, and what a reset costs
//   first-lap [--track T]          the time to the first clean lap, for ten seeds
//   unseen --circuits FOLDER       `train --seconds 180`, and then that bot against classic on each track file there
// With --cpu, training runs on one thread and is timed as half of its processor time, which a busy machine can't spoil.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createEnvironment, createRace } from "../../dist/lib/index.js";
import { loadTrack } from "../../src/cli/track-source.ts";
import { withThreads } from "../../src/cli/training/threads.ts";
import { DEFAULT_PLAN } from "../../src/learning/trainer/plan.ts";
import { Trainer } from "../../src/learning/trainer/trainer.ts";

const CORES = 2;
const TARGETS = { resetSteps: 10, firstLap: 60, training: 180, share: 5 / 6 };
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cpu: { type: "boolean" },
    track: { type: "string" },
    seeds: { type: "string" },
    circuits: { type: "string" },
    bot: { type: "string" },
  },
});

const processorSeconds = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;
const clock = flags.cpu ? () => processorSeconds() / CORES : () => performance.now() / 1000;

async function trainUntil(plan, isDone) {
  const began = clock();
  let trainer;
  await withThreads(flags.cpu ? 1 : CORES, async (threads) => {
    trainer = new Trainer({ ...DEFAULT_PLAN, ...plan }, threads);
    do await trainer.advance();
    while (!isDone(trainer, clock() - began));
    await trainer.finish();
  });
  return { trainer, seconds: clock() - began };
}

async function steps() {
  const env = await createEnvironment({ cars: 64 });
  const actions = new Float32Array(2 * env.cars);
  function step() {
    for (let car = 0; car < env.cars; car++) {
      const { speed, roadAhead } = env.senses(car);
      actions.set([4 * roadAhead(10).angle, speed < 14 ? 0.6 : -0.6], 2 * car);
    }
    env.step(actions);
  }
  const fastest = (task, times) =>
    Math.min(
      ...Array.from({ length: 5 }, () => {
        const began = processorSeconds();
        for (let i = 0; i < times; i++) task();
        return (processorSeconds() - began) / times / env.cars;
      }),
    );
  const [stepping, resetting] = [fastest(step, 100), fastest(() => env.reset(), 20)];
  console.log(
    `${Math.round(1 / stepping)} steps, or ${Math.round(env.settings.action.repeat / stepping)} ticks, a second`,
  );
  console.log(`A reset takes ${Math.round(1e6 * resetting)} µs, or ${(resetting / stepping).toFixed(1)} steps`);
  return resetting / stepping < TARGETS.resetSteps;
}

async function firstLap() {
  const tracks = flags.track ? [loadTrack(flags.track, "gt").file] : [];
  const times = [];
  for (let seed = 1; seed <= Number(flags.seeds ?? 10); seed++) {
    const isDone = ({ best }, seconds) => best?.trial.cleanLaps > 0 || seconds > 2 * TARGETS.firstLap;
    const { trainer, seconds } = await trainUntil({ seed, tracks }, isDone);
    console.log(`Seed ${seed}: ${seconds.toFixed(1)} s, ${trainer.generation} generations`);
    times.push(seconds);
  }
  console.log(`From ${Math.min(...times).toFixed(1)} to ${Math.max(...times).toFixed(1)} s`);
  return Math.max(...times) < TARGETS.firstLap;
}

async function trainedBot(seed) {
  const folder = mkdtempSync(join(tmpdir(), "whisker-bench-"));
  const path = flags.bot ?? join(folder, "bot.js");
  if (flags.cpu && !flags.bot) {
    const { trainer } = await trainUntil({ seed }, (_, seconds) => seconds >= TARGETS.training);
    writeFileSync(path, trainer.bot());
  } else if (!flags.bot) {
    const line = `dist/lib/cli/main.js train --seconds ${TARGETS.training} --jobs ${CORES} --seed ${seed} -o`;
    execFileSync(process.execPath, [...line.split(" "), path], { stdio: "inherit" });
  }
  const source = readFileSync(path, "utf8");
  rmSync(folder, { recursive: true });
  console.log(source.split("\n", 1)[0]);
  return (await import(`data:text/javascript,${encodeURIComponent(source)}`)).default;
}

async function lap(track, driver) {
  const race = await createRace({ track, drivers: [driver], laps: 1 });
  const [car] = race.run().cars;
  race.dispose();
  return { time: car.time ?? Infinity, isClean: car.finished && car.wallContacts + car.resets + car.offRoad === 0 };
}

async function unseen() {
  const tracks = readdirSync(flags.circuits).map((file) => ({
    file,
    track: loadTrack(join(flags.circuits, file), "gt"),
  }));
  let holds = true;
  for (let seed = 1; seed <= Number(flags.seeds ?? 1); seed++) {
    const bot = await trainedBot(seed);
    let won = 0;
    for (const { file, track } of tracks) {
      const [own, classic] = [await lap(track, bot), await lap(track, "classic")];
      console.log(
        `${file.padEnd(20)} ${(own.time / classic.time).toFixed(3)} x classic${own.isClean ? "" : ", not clean"}`,
      );
      if (own.isClean && own.time < classic.time) won++;
    }
    console.log(`Seed ${seed}: clean and quicker than classic on ${won} of ${tracks.length}`);
    holds &&= won / tracks.length >= TARGETS.share;
  }
  return holds;
}

const part = { steps, "first-lap": firstLap, unseen }[positionals[0]];
if (!part || (part === unseen && !flags.circuits))
  throw new Error("Name a part: steps, first-lap, or unseen --circuits FOLDER.");
if (!(await part())) process.exitCode = 1;
