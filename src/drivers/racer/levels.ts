import type { Random } from "../../math/random.ts";

/** How many times longer than `racer`'s each level's laps are. */
const LAP_TIMES = { easy: 1.2, medium: 1.1, hard: 1.04, full: 1 } as const;

/** How hard a racer tries. `easy`, `medium` and `hard` lap about 20, 10 and 4% slower than `full`. */
export type RacerLevel = keyof typeof LAP_TIMES;
export const LEVELS = Object.keys(LAP_TIMES) as RacerLevel[];

/** One car's margin differs from its level's by up to this share. */
const VARIETY = 0.08;

/** The share of the planned speed that one driver keeps to. Its forces fall with the square of it, which is its margin. */
export function paceOf(level: RacerLevel, random: Random): number {
  return 1 / (1 + (LAP_TIMES[level] - 1) * (1 + VARIETY * (2 * random() - 1)));
}
