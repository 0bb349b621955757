import { MOST_CARS } from "../../race/plan.ts";
import type { Job, JobReport } from "./job.ts";

/** The descriptor on which a race's process reports, one line of JSON at a time. Writing to it needs no event loop. */
export const REPORTS = 3;

/** A bot's code runs in turns: these three before the race, then one for each tick from 0 at the green light. */
export const TOP_LEVEL = -3;
export const FACTORY = -2;
export const TUNING = -1;

/** A number that grows from each turn of each car to the next. */
export function momentOf(turn: number, car: number): number {
  return (turn - TOP_LEVEL) * MOST_CARS + car;
}

/** A bot that stopped an earlier run of the race. This time it retires at that turn, without being asked. */
export interface Ban {
  readonly turn: number;
  readonly reason: string;
}

export interface Order {
  readonly job: Job;
  /** By car. */
  readonly bans: ReadonlyMap<number, Ban>;
  /** Whether to report every turn before it begins. That is slow, but shows who brings the process down. */
  readonly traced: boolean;
}

export type Report =
  | JobReport
  | { type: "log"; moment: number; text: string }
  | { type: "turn"; car: number }
  /** The watchdog's last words. */
  | { type: "slow"; car: number; turn: number }
  | { type: "memory"; car: number }
  | { type: "failed"; message: string; isInput: boolean }
  /** Ready for another order. */
  | { type: "idle" };
