import * as z from "zod/mini";
import { listOf } from "./list-schema.ts";

const count = z.int().check(z.minimum(0));
const ordinal = z.int().check(z.minimum(1));

/** A stored `CarResult`. The keys are in the order in which they are printed, so that it prints the same again. */
export const carResultSchema = z.object({
  name: z.string(),
  driver: z.string(),
  grid: ordinal,
  position: ordinal,
  finished: z.boolean(),
  time: z.nullable(z.number()),
  laps: listOf(z.number().check(z.positive())),
  topSpeed: z.number(),
  wallContacts: count,
  carContacts: count,
  resets: count,
  overtakes: count,
  offRoad: z.number(),
  slipstream: z.number(),
  error: z.nullable(z.string()),
});
