import { createRandom } from "../../math/random.ts";
import type { Havok } from "../../physics/havok.ts";
import { ShapeStore } from "../../physics/shape-store.ts";
import { buildTrack } from "../../track/build.ts";
import type { Track } from "../../track/types.ts";
import { LearningEnvironment } from "../environment.ts";
import type { Environment } from "../types.ts";
import { CARS_PER_SHARD, type TrainingPlan, trainingSettings } from "./plan.ts";
import { type Both, type Practice, Shard } from "./shard.ts";
import { driveTrialLap, type TrialLap, trialSettings } from "./trial.ts";

/** Generated circuits that each shard practises on. Its trials are on one more. */
const CIRCUITS_PER_SHARD = 6;

/** What the trainer asks of a thread. It can be posted. */
export type Order =
  | { readonly type: "start"; readonly plan: TrainingPlan; readonly shards: readonly number[] }
  | { readonly type: "practise"; readonly parameters: Both<Float64Array>; readonly noise: number }
  | {
      readonly type: "gradient";
      readonly parameters: Both<Float64Array>;
      readonly batch: number;
      readonly mean: number;
      readonly spread: number;
    }
  | { readonly type: "trial"; readonly actor: Float64Array };

/** What each shard answers to each order. */
export interface Answers {
  start: null;
  practise: Practice;
  gradient: Both<Float32Array>;
  trial: TrialLap;
}
export type Answer = Answers[Order["type"]];

interface Hosted {
  readonly shard: Shard;
  readonly practice: Environment;
  readonly trial: Environment;
  readonly trialSeed: number;
}

/** One thread's shards. */
export class ShardHost {
  private readonly havok: Havok;
  private readonly shapes: ShapeStore;
  private hosted: readonly Hosted[] = [];

  constructor(havok: Havok) {
    this.havok = havok;
    this.shapes = new ShapeStore(havok);
  }

  /** Gives an answer for each of its shards. */
  obey(order: Order): Answer[] {
    switch (order.type) {
      case "start": {
        const tracks = order.plan.tracks.map((file) => buildTrack(file));
        this.hosted = order.shards.map((index) => this.host(order.plan, tracks, index));
        return this.hosted.map(() => null);
      }
      case "practise":
        return this.hosted.map(({ shard }) => shard.practise(order.parameters, order.noise));
      case "gradient":
        return this.hosted.map(({ shard }) => shard.gradient(order.parameters, order.batch, order.mean, order.spread));
      case "trial":
        return this.hosted.map(({ trial, trialSeed }) => driveTrialLap(trial, order.actor, trialSeed));
    }
  }

  dispose(): void {
    for (const { practice, trial } of this.hosted) for (const each of [practice, trial]) each.dispose();
    this.shapes.dispose();
  }

  private host(plan: TrainingPlan, given: readonly Track[], index: number): Hosted {
    const { havok, shapes } = this;
    const { car } = plan;
    const random = createRandom(plan.seed, 1 + index);
    const drawSeed = (): number => Math.floor(random() * 0x1_0000_0000);
    const settings = trainingSettings(plan);
    const tracks = given.length > 0 ? given : Array.from({ length: CIRCUITS_PER_SHARD }, drawSeed);
    const practice = new LearningEnvironment(
      havok,
      { ...settings, tracks, car, cars: CARS_PER_SHARD, seed: drawSeed() },
      shapes,
    );
    const tried = given.length > 0 ? given[index % given.length] : drawSeed();
    const place = index < given.length || (typeof tried === "object" && !tried.closed) ? "line" : "anywhere";
    const trial = new LearningEnvironment(havok, { ...trialSettings(settings, place), tracks: [tried], car }, shapes);
    return { shard: new Shard(practice, random), practice, trial, trialSeed: drawSeed() };
  }
}
