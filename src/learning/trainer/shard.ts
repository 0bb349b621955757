// Proximal policy optimisation (PPO), on one shard's share of the cars.
import type { Senses, TrackSense } from "../../drivers/driver.ts";
import type { Random } from "../../math/random.ts";
import { clamp, square } from "../../math/scalar.ts";
import { isFailure } from "../attempt.ts";
import { type LearningEnvironment, POSE_SIZE } from "../environment.ts";
import { ACTIONS, Actor, gaussian, NOISE_SHARES } from "./actor.ts";
import { criticShape, foresee } from "./critic.ts";
import { Drills } from "./drills.ts";
import { Network } from "./network.ts";
import { sizesOf } from "./optimiser.ts";
import { BATCHES, CARS_PER_SHARD, STEPS } from "./plan.ts";

/** What a reward is worth for each step that it lies ahead, and how far an advantage looks before it trusts the critic. */
const DISCOUNT = 0.985;
const TRACE = 0.55;
/** How much likelier or less likely an action may become in one generation. */
const CLIP = 0.2;
/** An output past this is pulled back, since noise would never bring it within range again. */
const MOST_OUTPUT = 2;
const SAMPLES = CARS_PER_SHARD * STEPS;
const BATCH = SAMPLES / BATCHES;

/** A value for each of the two networks. */
export interface Both<Value> {
  readonly actor: Value;
  readonly critic: Value;
}

/** Sums over one shard's generation. */
export interface Practice {
  reward: number;
  speed: number;
  failures: number;
  advantage: number;
  advantageSquared: number;
}

/** Close to `Math.exp` for the small numbers that matter here, and the same in every engine. */
function exp(x: number): number {
  let value = 1 + clamp(x, -10, 2) / 256;
  for (let i = 0; i < 8; i++) value *= value;
  return value;
}

export class Shard {
  private readonly environment: LearningEnvironment;
  private readonly random: Random;
  private readonly drills: Drills;
  private readonly actor: Actor;
  private readonly critic: Network;
  /** The critic's inputs, of which the first `seen` are the actor's too. */
  private readonly width: number;
  private readonly seen: number;
  // A row for each sample: every car's first step, then every car's second.
  private readonly states: Float64Array;
  private readonly actions = new Float64Array(SAMPLES * ACTIONS);
  /** The negative logarithm of each action's likelihood, but for a constant. */
  private readonly surprises = new Float64Array(SAMPLES);
  private readonly rewards = new Float64Array(SAMPLES);
  private readonly isEnd = new Uint8Array(SAMPLES);
  private readonly values = new Float64Array(SAMPLES + CARS_PER_SHARD);
  private readonly advantages = new Float64Array(SAMPLES);
  private readonly order = Array.from({ length: SAMPLES }, (_, i) => i);
  private noise = 1;
  private gradients: Both<Float64Array> | undefined = undefined;

  constructor(environment: LearningEnvironment, random: Random) {
    this.environment = environment;
    this.random = random;
    this.drills = new Drills(environment, random);
    this.actor = new Actor(environment.settings, BATCH);
    const sizes = sizesOf(criticShape(this.actor.shape));
    this.critic = new Network(sizes, BATCH);
    this.width = sizes[0];
    this.seen = this.actor.shape.inputs.length;
    this.states = new Float64Array(SAMPLES * this.width);
  }

  /** Drives on for a generation, with noise added to every action, and works out which actions did better than expected. */
  practise(parameters: Both<Float64Array>, noise: number): Practice {
    const practice = { reward: 0, speed: 0, failures: 0, advantage: 0, advantageSquared: 0 };
    this.noise = noise;
    this.drills.startOne();
    for (let first = 0; first < SAMPLES; first += CARS_PER_SHARD) {
      this.valuePresent(parameters.critic, first);
      this.states.set(this.critic.inputs.subarray(0, CARS_PER_SHARD * this.width), first * this.width);
      this.step(parameters, first, practice);
    }
    this.valuePresent(parameters.critic, SAMPLES);
    const { rewards, values, advantages, isEnd } = this;
    for (let at = SAMPLES - 1; at >= 0; at--) {
      const next = at + CARS_PER_SHARD;
      const later = isEnd[at] ? 0 : values[next] + (next < SAMPLES ? TRACE * advantages[next] : 0);
      advantages[at] = rewards[at] + DISCOUNT * later - values[at];
      practice.advantage += advantages[at];
      practice.advantageSquared += square(advantages[at]);
    }
    return practice;
  }

  /** The slopes of both losses on one batch. `mean` and `spread` are those of all shards' advantages. */
  gradient(parameters: Both<Float64Array>, batch: number, mean: number, spread: number): Both<Float32Array> {
    if (batch === 0) this.shuffle();
    const { critic, states, width, seen } = this;
    const actor = this.actor.network;
    const samples = this.order.slice(batch * BATCH, (batch + 1) * BATCH);
    for (const [row, at] of samples.entries()) {
      for (let i = 0; i < width; i++) critic.inputs[row * width + i] = states[at * width + i];
      for (let i = 0; i < seen; i++) actor.inputs[row * seen + i] = states[at * width + i];
    }
    actor.forward(parameters.actor, BATCH);
    critic.forward(parameters.critic, BATCH);
    for (const [row, at] of samples.entries()) {
      critic.outputSlopes[row] = critic.outputs[row] - this.values[at] - this.advantages[at];
      this.setActorSlopes(row, at, (this.advantages[at] - mean) / spread);
    }
    this.gradients ??= { actor: parameters.actor.slice(), critic: parameters.critic.slice() };
    actor.backward(parameters.actor, BATCH, this.gradients.actor);
    critic.backward(parameters.critic, BATCH, this.gradients.critic);
    return { actor: new Float32Array(this.gradients.actor), critic: new Float32Array(this.gradients.critic) };
  }

  private step(parameters: Both<Float64Array>, first: number, practice: Practice): void {
    const { environment, actions } = this;
    const means = this.actor.act(parameters.actor, environment.observations);
    this.surprises.fill(0, first, first + CARS_PER_SHARD);
    for (let i = 0; i < means.length; i++) {
      const draw = gaussian(this.random);
      actions[first * ACTIONS + i] = means[i] + draw * this.noise * NOISE_SHARES[i % ACTIONS];
      this.surprises[first + Math.floor(i / ACTIONS)] += square(draw) / 2;
    }
    // These stay with their episodes, and so show how one ended.
    const before = Array.from({ length: CARS_PER_SHARD }, (_, car) => environment.senses(car));
    environment.step(actions.subarray(first * ACTIONS, (first + CARS_PER_SHARD) * ACTIONS));
    for (let car = 0; car < CARS_PER_SHARD; car++) {
      const ended =
        environment.terminated[car] || environment.truncated[car] ? environment.lastEpisode(car) : undefined;
      practice.reward += environment.rewards[car];
      practice.speed += before[car].speed;
      this.rewards[first + car] = environment.rewards[car];
      this.isEnd[first + car] = ended ? 1 : 0;
      if (!ended) continue;
      if (isFailure(ended.ending)) {
        practice.failures++;
        this.drills.remember({ track: ended.track, distance: (before[car].track as TrackSense).distance });
        continue;
      }
      // A car that was only stopped would have gone on earning, and so has no cause to put the end off.
      this.describe(environment.finalObservations, car, before[car], ended.track, 0);
      this.critic.forward(parameters.critic, 1);
      this.rewards[first + car] += DISCOUNT * this.critic.outputs[0];
    }
  }

  private valuePresent(parameters: Float64Array, first: number): void {
    const { environment, critic } = this;
    for (let car = 0; car < CARS_PER_SHARD; car++) {
      this.describe(
        environment.observations,
        car,
        environment.senses(car),
        environment.poses[(car + 1) * POSE_SIZE - 1],
        car,
      );
    }
    critic.forward(parameters, CARS_PER_SHARD);
    this.values.set(critic.outputs.subarray(0, CARS_PER_SHARD), first);
  }

  private describe(observations: Float32Array, car: number, senses: Senses, track: number, row: number): void {
    this.actor.scale(observations, car, this.critic.inputs, row * this.width);
    foresee(this.environment.tracks[track].line, senses, this.critic.inputs, row * this.width + this.seen);
  }

  private setActorSlopes(row: number, at: number, advantage: number): void {
    const { outputs, outputSlopes } = this.actor.network;
    let surprise = 0;
    for (let i = 0; i < ACTIONS; i++) {
      surprise +=
        square((this.actions[at * ACTIONS + i] - outputs[row * ACTIONS + i]) / (this.noise * NOISE_SHARES[i])) / 2;
    }
    const ratio = exp(this.surprises[at] - surprise);
    const isClipped = advantage > 0 ? ratio > 1 + CLIP : ratio < 1 - CLIP;
    for (let i = 0; i < ACTIONS; i++) {
      const output = outputs[row * ACTIONS + i];
      const toward = (this.actions[at * ACTIONS + i] - output) / square(this.noise * NOISE_SHARES[i]);
      const excess = output - clamp(output, -MOST_OUTPUT, MOST_OUTPUT);
      outputSlopes[row * ACTIONS + i] = (isClipped ? 0 : -advantage * ratio * toward) + 0.2 * excess;
    }
  }

  private shuffle(): void {
    const { order } = this;
    for (let i = order.length - 1; i > 0; i--) {
      const other = Math.floor(this.random() * (i + 1));
      [order[i], order[other]] = [order[other], order[i]];
    }
  }
}
