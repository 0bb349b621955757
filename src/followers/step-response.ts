import { stepSize } from "./player.ts";
import type { FollowerSettings } from "./settings.ts";
import { FollowerWorld } from "./world.ts";

/** Settled means staying within this fraction of the jump from the final value. */
export const SETTLING_BAND = 0.02;
export const WATCHED_SECONDS = 40;
/** The error counts as steady if it moves by under `STILL` of the jump in the last quarter of the watch. */
const STILL = 0.002;

/** What the first green follower did when the player jumped. */
export interface StepResponse {
  /** Its error on every step from the restart. */
  readonly errors: readonly number[];
  /** The index in `errors` of the jump. */
  readonly jump: number;
  readonly ranAway: boolean;
  /** How far it swung past its final place, as a fraction of the jump. Null for a runaway. */
  readonly overshoot: number | null;
  /** Seconds from the jump until it first reached its final place. Null for a runaway. */
  readonly riseTime: number | null;
  /** Seconds from the jump. Null if it never came to rest. */
  readonly settlingTime: number | null;
  /** The error that was left. Null if it never came to rest. */
  readonly steadyError: number | null;
}

/** Runs the step pattern with these settings, out of sight, and measures it. */
export function measureStepResponse(settings: FollowerSettings): StepResponse {
  const world = new FollowerWorld({ ...settings, pattern: "step", links: 1 });
  const errors: number[] = [];
  let jump = 0;
  while (world.time < WATCHED_SECONDS && !world.ranAway) {
    world.step();
    errors.push(world.green[0].error);
    if (!world.player.jumped) jump = errors.length;
  }
  const unsettled = { errors, jump, ranAway: world.ranAway, settlingTime: null, steadyError: null };
  if (world.ranAway) return { ...unsettled, overshoot: null, riseTime: null };

  const size = stepSize(settings);
  const response = errors.slice(jump);
  const tail = response.slice(Math.floor(-response.length / 4));
  const [low, high] = [least(tail), most(tail)];
  const final = (low + high) / 2;
  const fromAbove = response.slice(response.findIndex((error) => error >= final));
  const creeping = least(fromAbove) === errors.at(-1);
  const overshoot = creeping ? 0 : Math.max(0, final - least(fromAbove)) / size;
  const riseTime = response.findIndex((error) => error <= final + SETTLING_BAND * size) * settings.timeStep;
  if (high - low > STILL * size) return { ...unsettled, overshoot, riseTime };

  const lastOutside = response.findLastIndex((error) => Math.abs(error - final) > SETTLING_BAND * size);
  return { ...unsettled, overshoot, riseTime, settlingTime: (lastOutside + 1) * settings.timeStep, steadyError: final };
}

const least = (values: number[]): number => values.reduce((a, b) => Math.min(a, b));
const most = (values: number[]): number => values.reduce((a, b) => Math.max(a, b));
