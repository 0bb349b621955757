import * as z from "zod/mini";
import { MOST_LAPS } from "../../race/plan.ts";
import { MOST_TICKS, RUN_COMMANDS } from "./run.ts";

const whole = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));

/** A `Run`, as it is stored and sent. */
export const runSchema = z.object({
  lap: whole(1, MOST_LAPS),
  time: z.number().check(z.gt(0)),
  ticks: whole(1, MOST_TICKS),
  commands: z.array(z.object({ tick: whole(0, MOST_TICKS), type: z.enum(RUN_COMMANDS) })).check(z.maxLength(10_000)),
  controls: z.string(),
});
