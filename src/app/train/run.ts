import { SHARDS, type TrainingPlan } from "../../learning/trainer/plan.ts";
import { type Generation, type Thread, Trainer } from "../../learning/trainer/trainer.ts";
import type { TrainReply } from "./train-worker.ts";

function threadOf(worker: Worker): Thread {
  return (order) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<TrainReply>) =>
        "fault" in data ? reject(new Error(data.fault)) : resolve(data.answers);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error("The code that trains cars could not be downloaded. Check the connection."));
      };
      worker.postMessage(order);
    });
}

/** One training run, in a worker for each core. It goes on for as long as `wanted` asks for more generations. */
export class TrainingRun {
  readonly trainer: Trainer;
  readonly history: Generation[] = [];
  /** A copy of the network as the last generation left it. */
  network: Float64Array;
  /** Infinity trains flat out. */
  private wanted = 0;
  private isBusy = false;
  private readonly workers: readonly Worker[];

  constructor(
    plan: TrainingPlan,
    private readonly events: { onGeneration(generation: Generation): void; onError(error: unknown): void },
  ) {
    this.workers = Array.from(
      { length: Math.min(SHARDS, navigator.hardwareConcurrency || 2) },
      () => new Worker(new URL("./train-worker.ts", import.meta.url), { type: "module" }),
    );
    this.trainer = new Trainer(plan, this.workers.map(threadOf));
    this.network = this.trainer.parameters.actor.slice();
    this.trainer.prepare().catch(() => {});
  }

  /** Trains until so many generations have ended. A lower number stops it after the one under way. */
  runTo(generations: number): void {
    this.wanted = generations;
    // After a failure it stays busy, since its shards are no longer in step.
    if (!this.isBusy) this.work().catch((error: unknown) => this.events.onError(error));
  }

  dispose(): void {
    this.wanted = 0;
    for (const worker of this.workers) worker.terminate();
  }

  private async work(): Promise<void> {
    this.isBusy = true;
    while (this.trainer.generation < this.wanted) {
      const generation = await this.trainer.advance();
      this.history.push(generation);
      this.network = this.trainer.parameters.actor.slice();
      this.events.onGeneration(generation);
    }
    this.isBusy = false;
  }
}
