import type { CarFacts } from "../../../car/types.ts";
import type { CentreLine } from "../../../track/types.ts";
import { buildRacingLine, type RacingLine } from "./racing-line.ts";
import { SpeedProfile } from "./speed-profile.ts";

/** A racing line, and one car's speeds along it. */
export interface Plan {
  readonly line: RacingLine;
  readonly car: CarFacts;
  readonly profile: SpeedProfile;
}

type Cache = WeakMap<CentreLine, WeakMap<CarFacts, Plan>>;
const byRoad: Cache = new WeakMap();
const byLine: Cache = new WeakMap();

function shared(cache: Cache, key: CentreLine, car: CarFacts, make: () => Plan): Plan {
  const plans = cache.get(key) ?? new WeakMap<CarFacts, Plan>();
  const plan = plans.get(car) ?? make();
  cache.set(key, plans.set(car, plan));
  return plan;
}

/** New speeds on the same line. A car tuned in mid-race keeps its line, which would otherwise jump from under it. */
export function planOnLine(line: RacingLine, car: CarFacts): Plan {
  return shared(byLine, line, car, () => ({ line, car, profile: new SpeedProfile(line, line, car) }));
}

/** The plan that all such cars on this road share. */
export function planFor(road: CentreLine, car: CarFacts): Plan {
  return shared(byRoad, road, car, () => planOnLine(buildRacingLine(road, car), car));
}
