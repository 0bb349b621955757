import type { CarChoice } from "../../car/spec.ts";
import { DEGREE } from "../../math/units.ts";
import type { TrackFile } from "../../track/types.ts";
import { DEFAULTS, settingsOf } from "../settings.ts";
import type { EnvironmentSettings, RewardSettings } from "../types.ts";

/** What to train, as plain data. The same plan and number of generations give the same bot, on any number of cores. */
export interface TrainingPlan {
  readonly seed: number;
  /** With none, it trains on generated circuits and is tested on others. */
  readonly tracks: readonly TrackFile[];
  readonly car: CarChoice;
  /** How many edge rays, fanned out from left to right. */
  readonly rays: number;
  /** Metres. */
  readonly rayLength: number;
  readonly reward: RewardSettings;
}

export const DEFAULT_PLAN: TrainingPlan = {
  seed: 1,
  tracks: [],
  car: "gt",
  rays: 19,
  rayLength: DEFAULTS.observation.rayLength,
  reward: { ...DEFAULTS.reward, edge: -0.4, offRoad: -2, steering: -0.02, contact: 0, failure: -1.2 },
};
export const RAY_COUNTS = { least: 3, most: 31 } as const;

/** The work is always cut into this many shards, so that the number of cores changes nothing. */
export const SHARDS = 16;
export const CARS_PER_SHARD = 4;
/** Steps that each car drives in a generation. */
export const STEPS = 64;
/** Passes over what they met, and the parts that each pass is cut into. */
export const PASSES = 4;
export const BATCHES = 8;

/** Dense near the nose, where a small angle is a long way down the road. */
export function fanOf(rays: number): number[] {
  return Array.from({ length: rays }, (_, i) => {
    const across = (2 * i - (rays - 1)) / (rays - 1);
    const squared = across * across;
    return (Math.round(10 * across * (11 + squared * (49 + 30 * squared * squared))) / 10) * DEGREE;
  }).map((angle, i, fan) => (2 * i < rays - 1 ? -fan[rays - 1 - i] : angle));
}

/** A car may stray a little off the road, at a cost, so that it learns to come back. */
export function trainingSettings({ rays, rayLength, reward }: TrainingPlan): EnvironmentSettings {
  return settingsOf({
    observation: { edgeRays: fanOf(rays), rayLength },
    action: { creep: 5 },
    reward,
    ending: { offRoad: 2 },
    start: { speed: 68 },
  });
}

/** It goes by the generation alone, so that a run for a time can be repeated as one for a number of generations. */
export function scheduleAt(generation: number): { noise: number; actorRate: number; criticRate: number } {
  return {
    noise: 0.13 + 0.22 / (1 + generation / 100),
    actorRate: 3e-3 / (1 + generation / 200),
    criticRate: 3e-3 / (1 + generation / 300),
  };
}
