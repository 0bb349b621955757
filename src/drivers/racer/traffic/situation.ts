import type { CarPlace } from "../../perception/car-place.ts";
import type { Surroundings } from "../../perception/surroundings.ts";
import type { Plan } from "../plan/plan.ts";
import type { Corridor } from "./corridor.ts";
import type { LocalPath } from "./local-path.ts";
import type { Opponents } from "./opponents.ts";

/** What every rule of traffic goes by. Distances and offsets are against the racing line. */
export interface Situation {
  readonly plan: Plan;
  /** The share of the plan's speed that this driver keeps to. */
  readonly pace: number;
  readonly me: CarPlace;
  readonly surroundings: Surroundings;
  readonly opponents: Opponents;
  readonly corridor: Corridor;
  readonly path: LocalPath;
}
