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

type Shelf = WeakMap<CentreLine, WeakMap<CarFacts, Plan>>;
const byRoad: Shelf = new WeakMap();
const byLine: Shelf = new WeakMap();

function shared(shelf: Shelf, key: CentreLine, car: CarFacts, make: () => Plan): Plan {
  const plans = shelf.get(key) ?? new WeakMap<CarFacts, Plan>();
  const plan = plans.get(car) ?? make();
  shelf.set(key, plans.set(car, plan));
  return plan;
}

/** New speeds on the same line. A car tuned in mid-race keeps its line, which would otherwise jump from under it. */
export function planOnLine(line: RacingLine, car: CarFacts): Plan {
  return shared(byLine, line, car, () => ({ line, car, profile: new SpeedProfile(line, car) }));
}

/** The plan that all such cars on this road share. */
export function planFor(road: CentreLine, car: CarFacts): Plan {
  return shared(byRoad, road, car, () => planOnLine(buildRacingLine(road, car), car));
}
