import type { Senses } from "../drivers/driver.ts";
import { InputError } from "../math/errors.ts";
import { createRandom, type Random } from "../math/random.ts";
import { clamp } from "../math/scalar.ts";
import { atan2 } from "../math/trig.ts";
import type { Havok } from "../physics/havok.ts";
import { ShapeStore } from "../physics/shape-store.ts";
import type { Frame } from "../race/frame.ts";
import { OwnHeat } from "../race/own-heat.ts";
import { requireSeed, requireWhole } from "../race/plan.ts";
import { outlineOf } from "../track/edge-ray.ts";
import { describeValue } from "../track/keys.ts";
import type { Track } from "../track/types.ts";
import { ACTION_SCHEMES } from "./actions.ts";
import { Attempt, isTruncation } from "./attempt.ts";
import { type Feature, featuresOf, observe } from "./observation.ts";
import { recordEpisode } from "./replay.ts";
import { type Place, type Scenario, Scenarios } from "./scenarios.ts";
import { DEFAULTS, requireKnownKeys, settingsOf } from "./settings.ts";
import type { Environment, EnvironmentOptions, EnvironmentSettings, Episode } from "./types.ts";

/** Each has a Havok world, which takes 0.4 MB. */
const MOST_CARS = 1024;
export const POSE_SIZE = 5;
const OPTION_NAMES = ["cars", "seed", "tracks", "car", "surface", "traffic", ...Object.keys(DEFAULTS)];

/** What is kept of an episode that has ended. */
interface Ended {
  readonly episode: Episode;
  readonly scenario: Scenario;
  readonly log: readonly number[];
}

function rowsOf(table: Float32Array, rows: number): Float32Array[] {
  const width = table.length / rows;
  return Array.from({ length: rows }, (_, row) => table.subarray(row * width, (row + 1) * width));
}

/**
 * Every episode has a new world, which shares only its shapes with the others. So it depends on nothing but its seed
 * and its actions: not on the cars beside it, nor on the episodes before it.
 */
export class LearningEnvironment implements Environment {
  readonly cars: number;
  readonly settings: EnvironmentSettings;
  readonly tracks: readonly Track[];
  readonly observationNames: readonly string[];
  readonly actionNames: readonly string[];
  readonly observations: Float32Array;
  readonly finalObservations: Float32Array;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  readonly poses: Float32Array;
  private readonly havok: Havok;
  private readonly shapes: ShapeStore;
  private readonly ownsShapes: boolean;
  private readonly scenarios: Scenarios;
  private readonly features: readonly Feature[];
  private readonly rows: readonly Float32Array[];
  private readonly finalRows: readonly Float32Array[];
  private readonly action: Float32Array;
  private readonly randoms: Random[] = [];
  private readonly attempts: Attempt[] = [];
  private readonly ended: (Ended | undefined)[] = [];
  private disposed = false;

  /** Environments on the same tracks may share a store, which must outlive them. */
  constructor(havok: Havok, options: EnvironmentOptions, shapes?: ShapeStore) {
    requireKnownKeys(options, OPTION_NAMES, "the options");
    const cars = requireWhole("number of cars", options.cars ?? 1, 1, MOST_CARS);
    const seed = requireSeed(options.seed ?? 1);
    this.havok = havok;
    this.cars = cars;
    this.settings = settingsOf(options);
    this.scenarios = new Scenarios(options, this.settings);
    this.tracks = this.scenarios.tracks;
    this.shapes = shapes ?? new ShapeStore(havok);
    this.ownsShapes = !shapes;
    this.features = featuresOf(this.settings.observation);
    this.observationNames = this.features.map(({ name }) => name);
    this.actionNames = [...ACTION_SCHEMES[this.settings.action.controls].names];
    this.observations = new Float32Array(cars * this.features.length);
    this.finalObservations = new Float32Array(cars * this.features.length);
    this.rewards = new Float32Array(cars);
    this.terminated = new Uint8Array(cars);
    this.truncated = new Uint8Array(cars);
    this.poses = new Float32Array(cars * POSE_SIZE);
    this.rows = rowsOf(this.observations, cars);
    this.finalRows = rowsOf(this.finalObservations, cars);
    this.action = new Float32Array(this.actionNames.length);
    this.reset(seed);
  }

  step(actions: ArrayLike<number>): void {
    this.requireWorlds();
    this.checkActions(actions);
    for (let car = 0; car < this.cars; car++) {
      if (this.advance(car, actions)) this.begin(car);
      this.show(car);
    }
  }

  /** As Gymnasium steps: a car whose episode ends is shown where it ended, and spends the next step on starting again. */
  stepOrRestart(actions: ArrayLike<number>): void {
    this.requireWorlds();
    this.checkActions(actions);
    for (let car = 0; car < this.cars; car++) {
      if (this.attempts[car].ending !== null) this.resetCar(car);
      else {
        this.advance(car, actions);
        this.show(car);
      }
    }
  }

  reset(seed?: number): void {
    if (seed !== undefined) requireSeed(requireSeed(seed) + (this.cars - 1));
    for (let car = 0; car < this.cars; car++) this.resetCar(car, seed === undefined ? undefined : seed + car);
  }

  resetCar(car: number, seed?: number): void {
    this.requireWorlds();
    this.requireCar(car);
    if (seed !== undefined) this.randoms[car] = createRandom(requireSeed(seed));
    this.rewards[car] = this.terminated[car] = this.truncated[car] = 0;
    this.begin(car);
    this.show(car);
  }

  /** Starts a car again at a chosen place, with its offset, heading and speed drawn as ever. */
  restartAt(car: number, place: Place): void {
    this.begin(car, place);
    this.show(car);
  }

  episode(car: number): Episode {
    return this.attempts[this.requireCar(car)].episode;
  }

  lastEpisode(car: number): Episode | undefined {
    return this.ended[this.requireCar(car)]?.episode;
  }

  replay(car: number, which: "last" | "present" = "last"): Uint8Array {
    this.requireCar(car);
    if (which !== "last" && which !== "present") {
      throw new InputError(`The episode to replay is "last" or "present", not ${describeValue(which)}.`);
    }
    const run = which === "last" ? this.ended[car] : this.attempts[car];
    if (!run) throw new InputError(`No episode of car ${car} has ended yet. Ask for the "present" one.`);
    if (run.log.length === 0) throw new InputError(`The present episode of car ${car} has not had a step yet.`);
    return recordEpisode(this.havok, this.scenarios.optionsOf(run.scenario), run.log, this.settings.action.repeat);
  }

  senses(car: number): Senses {
    return this.attempts[this.requireCar(car)].senses;
  }

  frame(car: number): Frame {
    return this.attempts[this.requireCar(car)].heat.frame;
  }

  outline(track: number): Float32Array {
    return Float32Array.from(outlineOf(this.tracks[requireWhole("track", track, 0, this.tracks.length - 1)].line));
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    for (const { heat } of this.attempts) heat.dispose();
    if (this.ownsShapes) this.shapes.dispose();
  }

  /** Returns whether the car's episode ended. */
  private advance(car: number, actions: ArrayLike<number>): boolean {
    const { action } = this;
    const attempt = this.attempts[car];
    for (let i = 0; i < action.length; i++) action[i] = clamp(actions[car * action.length + i], -1, 1);
    this.rewards[car] = attempt.step(action);
    const { ending, scenario, log } = attempt;
    this.truncated[car] = Number(isTruncation(ending));
    this.terminated[car] = Number(ending !== null && !isTruncation(ending));
    if (ending === null) return false;
    observe(this.features, attempt.senses, attempt.action, this.finalRows[car]);
    this.ended[car] = { episode: attempt.episode, scenario, log };
    return true;
  }

  private begin(car: number, place?: Place): void {
    this.attempts[car]?.heat.dispose();
    const scenario = this.scenarios.draw(this.randoms[car], place);
    const heat = new OwnHeat(this.havok, scenario.plan, this.shapes);
    this.attempts[car] = new Attempt(heat, scenario, this.settings);
  }

  private show(car: number): void {
    const { senses, action, scenario } = this.attempts[car];
    observe(this.features, senses, action, this.rows[car]);
    const { poses } = this;
    const at = car * POSE_SIZE;
    poses[at] = senses.position.x;
    poses[at + 1] = senses.position.z;
    poses[at + 2] = atan2(senses.forward.x, senses.forward.z);
    poses[at + 3] = senses.speed;
    poses[at + 4] = scenario.track;
  }

  private checkActions(actions: ArrayLike<number>): void {
    const { cars, actionNames: names } = this;
    if (actions?.length !== cars * names.length) {
      throw new InputError(
        `step takes one flat list of ${cars * names.length} numbers (${names.join(", ")} for each car), not ${actions?.length ?? describeValue(actions)}.`,
      );
    }
    for (let i = 0; i < actions.length; i++) {
      if (Number.isFinite(actions[i])) continue;
      throw new InputError(
        `The ${names[i % names.length]} of car ${Math.floor(i / names.length)} must be a finite number, not ${describeValue(actions[i])}.`,
      );
    }
  }

  private requireCar(car: number): number {
    return requireWhole("car", car, 0, this.cars - 1);
  }

  private requireWorlds(): void {
    if (this.disposed) throw new Error("This environment has been disposed. Make another with createEnvironment.");
  }
}
