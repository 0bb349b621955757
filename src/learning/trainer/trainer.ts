import { createRandom } from "../../math/random.ts";
import { clamp, square } from "../../math/scalar.ts";
import { TICK } from "../../race/frame.ts";
import { writeBot } from "../bot-file.ts";
import type { EnvironmentSettings } from "../types.ts";
import { Actor } from "./actor.ts";
import { criticShape } from "./critic.ts";
import { Optimiser } from "./optimiser.ts";
import {
  BATCHES,
  CARS_PER_SHARD,
  PASSES,
  SHARDS,
  STEPS,
  scheduleAt,
  type TrainingPlan,
  trainingSettings,
} from "./plan.ts";
import type { Both, Practice } from "./shard.ts";
import type { Answer, Answers, Order } from "./shard-host.ts";
import { judgeTrial, type Trial } from "./trial.ts";

const SAMPLES = SHARDS * CARS_PER_SHARD * STEPS;
/** Generations between two trials: a share of those so far, within bounds. A trial costs about three. */
const TRIAL_GAP = { share: 1 / 5, least: 4, most: 50 } as const;
/** The share of the generations so far over which the network is averaged for a trial, which smooths its jitter out. */
const AVERAGED = 1 / 30;

/** Carries an order to a `ShardHost`, wherever that runs, and brings back its answers. */
export type Thread = (order: Order) => Promise<Answer[]>;

/** How one generation's practice went. */
export interface Generation {
  /** From 1. */
  readonly number: number;
  /** For each second driven. */
  readonly reward: number;
  /** The mean, in m/s. */
  readonly speed: number;
  /** For each minute driven. */
  readonly failures: number;
  readonly trial: Trial | undefined;
}

/** A network, and how its trial went. */
export interface Tried {
  readonly trial: Trial;
  readonly parameters: Float64Array;
}

/** Trains one driver. In each generation every car practises for a few seconds, and the network learns from them all. */
export class Trainer {
  readonly plan: TrainingPlan;
  readonly settings: EnvironmentSettings;
  /** How many have ended. */
  generation = 0;
  /** The best of the trials so far. */
  best: Tried | undefined = undefined;
  /** The newest of them, which is often quicker than the best, and less careful. */
  last: Tried | undefined = undefined;
  private readonly threads: readonly Thread[];
  private readonly actor: Actor;
  private readonly optimisers: Both<Optimiser>;
  private readonly averaged: Float64Array;
  private started: Promise<unknown> | undefined = undefined;

  /** It has a use for at most `SHARDS` threads. */
  constructor(plan: TrainingPlan, threads: readonly Thread[]) {
    const random = createRandom(plan.seed);
    this.plan = plan;
    this.settings = trainingSettings(plan);
    this.threads = threads.slice(0, SHARDS);
    this.actor = new Actor(this.settings, 1);
    const { shape } = this.actor;
    this.optimisers = { actor: new Optimiser(shape, random), critic: new Optimiser(criticShape(shape), random) };
    this.averaged = this.parameters.actor.slice();
  }

  /** They change in place. */
  get parameters(): Both<Float64Array> {
    return { actor: this.optimisers.actor.parameters, critic: this.optimisers.critic.parameters };
  }

  /** Seconds that all cars together have practised. */
  get practised(): number {
    return this.generation * SAMPLES * this.settings.action.repeat * TICK;
  }

  /** Runs a generation, and a trial if one is due. Wait for it before calling it again. */
  async advance(): Promise<Generation> {
    await this.prepare();
    const { parameters, averaged } = this;
    const { noise, actorRate, criticRate } = scheduleAt(this.generation);
    const practice = await this.ask({ type: "practise", parameters, noise });
    const meanOf = (key: keyof Practice): number => practice.reduce((sum, shard) => sum + shard[key], 0) / SAMPLES;
    const mean = meanOf("advantage");
    const spread = Math.sqrt(Math.max(1e-12, meanOf("advantageSquared") - square(mean)));
    for (let step = 0; step < PASSES * BATCHES; step++) {
      const gradients = await this.ask({ type: "gradient", parameters, batch: step % BATCHES, mean, spread });
      this.optimisers.actor.step(
        gradients.map(({ actor }) => actor),
        actorRate,
      );
      this.optimisers.critic.step(
        gradients.map(({ critic }) => critic),
        criticRate,
      );
    }
    const number = ++this.generation;
    const weight = 1 / Math.max(1, number * AVERAGED);
    for (let at = 0; at < averaged.length; at++) averaged[at] += weight * (parameters.actor[at] - averaged[at]);
    const isDue = number - this.lastTrial >= clamp(number * TRIAL_GAP.share, TRIAL_GAP.least, TRIAL_GAP.most);
    const seconds = this.settings.action.repeat * TICK;
    const trial = isDue ? await this.holdTrial() : undefined;
    return {
      number,
      reward: meanOf("reward") / seconds,
      speed: meanOf("speed"),
      failures: (60 * meanOf("failures")) / seconds,
      trial,
    };
  }

  /** Gives the last generation its trial, if it has had none. */
  async finish(): Promise<void> {
    if (this.generation > this.lastTrial) await this.holdTrial();
  }

  /** A network as a bot file, or undefined before the first trial. */
  bot(tried = this.best): string | undefined {
    if (!tried) return undefined;
    const { seed, tracks } = this.plan;
    const where = tracks.map(({ name }) => name ?? "an untitled track").join(", ") || "generated circuits";
    const note = `A driver for Whisker, trained on ${where} with seed ${seed}. This is generation ${tried.trial.generation}.`;
    return writeBot({ ...this.actor.policyOf(tried.parameters), note });
  }

  /** Builds the tracks, if that has not been done. */
  prepare(): Promise<unknown> {
    const { plan, threads } = this;
    const shards = Array.from({ length: SHARDS }, (_, shard) => shard);
    const shareOf = (thread: number): number[] =>
      shards.filter((shard) => Math.floor((shard * threads.length) / SHARDS) === thread);
    this.started ??= Promise.all(threads.map((thread, i) => thread({ type: "start", plan, shards: shareOf(i) })));
    return this.started;
  }

  private get lastTrial(): number {
    return this.last?.trial.generation ?? 0;
  }

  private async holdTrial(): Promise<Trial> {
    const parameters = this.averaged.slice();
    const trial = judgeTrial(this.generation, await this.ask({ type: "trial", actor: parameters }));
    this.last = { trial, parameters };
    if (!this.best || trial.score >= this.best.trial.score) this.best = this.last;
    return trial;
  }

  /** Every shard's answer, in order. */
  private async ask<Type extends Order["type"]>(order: Order & { type: Type }): Promise<Answers[Type][]> {
    return (await Promise.all(this.threads.map((thread) => thread(order)))).flat() as Answers[Type][];
  }
}
