import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import { DEFAULT_PLAN, RAY_COUNTS, SHARDS, type TrainingPlan } from "../../learning/trainer/plan.ts";
import { Trainer } from "../../learning/trainer/trainer.ts";
import type { Trial } from "../../learning/trainer/trial.ts";
import { printable } from "../../track/import/text.ts";
import { seconds, wholeNumber } from "../arguments.ts";
import { CAR_HELP, carPath, loadCar } from "../car-source.ts";
import { interruptible } from "../interrupt.ts";
import { Output } from "../output/output.ts";
import { requireSeparateOutputs } from "../output-paths.ts";
import { findTrack, loadTrack } from "../track-source.ts";
import { withThreads } from "../training/threads.ts";

const DEFAULT_SECONDS = 60;
const MOST_JOBS = 256;

interface TrainFlags {
  track?: string[];
  seconds?: number;
  generations?: number;
  seed: number;
  car: string;
  rays: number;
  jobs?: number;
  last?: boolean;
  output: string;
}

function describeTrial({ laps, cleanLaps, speed }: Trial): string {
  const clean = `${cleanLaps} of ${laps.length} trial laps clean`;
  if (cleanLaps > 0) return `${clean}, at ${(3.6 * speed).toFixed(1)} km/h`;
  return `${clean}; the farthest got ${Math.floor(100 * Math.max(...laps.map(({ share }) => share)))}% of the way`;
}

async function run(trainer: Trainer, flags: TrainFlags, stop: AbortSignal): Promise<void> {
  const { generations = Infinity, seconds = generations < Infinity ? Infinity : DEFAULT_SECONDS } = flags;
  const began = performance.now();
  const elapsed = (): number => (performance.now() - began) / 1000;
  do {
    const { number, trial } = await trainer.advance();
    if (trial) console.error(`${elapsed().toFixed(0).padStart(4)} s  generation ${number}: ${describeTrial(trial)}`);
  } while (!stop.aborted && trainer.generation < generations && elapsed() < seconds);
  if (stop.aborted) console.error("Interrupted. Saving the driver so far.");
  await trainer.finish();
}

async function save(trainer: Trainer, which: "best" | "last", output: Output): Promise<void> {
  const tried = trainer[which];
  const bot = trainer.bot(tried);
  if (bot === undefined || !tried) return;
  await output.save(Buffer.from(bot));
  const { trial } = tried;
  console.error(
    `Wrote ${printable(output.path)}: generation ${trial.generation}, the ${which} of ${trainer.generation}, with ${describeTrial(trial)}.`,
  );
}

async function train(flags: TrainFlags): Promise<void> {
  const { track = [], seed, rays, jobs = availableParallelism() } = flags;
  const car = loadCar(flags.car);
  const tracks = track.map((name) => loadTrack(name, car).file);
  const plan: TrainingPlan = { ...DEFAULT_PLAN, seed, rays, tracks, car };
  requireSeparateOutputs([flags.output], [...track.map(findTrack), carPath(flags.car)]);
  const output = new Output(flags.output);
  await interruptible((stop) =>
    withThreads(Math.min(jobs, SHARDS), async (threads) => {
      const trainer = new Trainer(plan, threads);
      // Even after a failure, the best so far is worth having.
      await run(trainer, flags, stop).finally(() => save(trainer, flags.last ? "last" : "best", output));
    }),
  );
}

export function addTrainCommand(program: Command): void {
  const generations = new Option(
    "--generations <n>",
    "train for so many generations; a seed then always gives the same bot",
  );
  program
    .command("train")
    .description("train a driver on all cores, and save it as a bot file")
    .option("--track <tracks...>", "bundled tracks' names, or track files (default: generated circuits)")
    .option("--seconds <seconds>", `train for so long (default: ${DEFAULT_SECONDS})`, seconds("--seconds"))
    .addOption(generations.argParser(wholeNumber("--generations", 1)).conflicts("seconds"))
    .option("--seed <n>", "which run", wholeNumber("--seed", 0), DEFAULT_PLAN.seed)
    .option("--car <car>", CAR_HELP, "gt")
    .option(
      "--rays <n>",
      "rays that see the road's edge",
      wholeNumber("--rays", RAY_COUNTS.least, RAY_COUNTS.most),
      DEFAULT_PLAN.rays,
    )
    .option(
      "--jobs <n>",
      `cores to use, up to ${SHARDS}; it changes no result (default: all)`,
      wholeNumber("--jobs", 1, MOST_JOBS),
    )
    .option("--last", "save the last generation, not the one with the best trial")
    .requiredOption("-o, --output <file>", "save the bot here")
    .action(train);
}
