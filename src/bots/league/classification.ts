import { COUNTDOWN, STEPS_PER_TICK, TICK } from "../../race/frame.ts";
import { rounded } from "../../race/result.ts";
import type { CarResult, RaceResult } from "../../race/types.ts";
import type { League } from "./league.ts";

/** Cars that were on the track together: a whole race, or one driver's run in a time trial. */
export interface Outing {
  /** Indices into the league's drivers, pole first. */
  readonly grid: readonly number[];
  readonly result: RaceResult;
  /** Metres that each car covered, in grid order. */
  readonly progress: readonly number[];
}

interface Scored {
  readonly car: CarResult;
  /** Lower is better: seconds for a finisher, and otherwise metres, negated. */
  readonly score: number;
}

function scoreOf(car: CarResult, { result, progress }: Outing, contactPenalty: number): number {
  const penalty = contactPenalty * (car.wallContacts + car.carContacts);
  if (car.time !== null) return rounded(car.time + penalty);
  // It loses what it would cover in that time, at its average speed.
  const seconds = Math.max(TICK, (result.ticks / STEPS_PER_TICK) * TICK - COUNTDOWN);
  const metres = progress[car.grid - 1];
  return rounded((Math.abs(metres) * penalty) / seconds - metres);
}

function compare(a: Scored, b: Scored): number {
  return Number(b.car.finished) - Number(a.car.finished) || a.score - b.score;
}

/** One race's cars under the league's names, in order after any penalties. */
export function classify({ drivers, timeTrial, contactPenalty = 0 }: League, outings: readonly Outing[]): CarResult[] {
  const scored = outings.flatMap((outing) =>
    outing.result.cars.map((car) => ({
      car: { ...car, driver: drivers[outing.grid[car.grid - 1]].name },
      score: scoreOf(car, outing, contactPenalty),
    })),
  );
  // On the road a dead heat is settled by more digits than a result keeps. In a time trial it is shared.
  return scored.sort(compare).map((each, i) => ({
    ...each.car,
    position: 1 + (timeTrial ? scored.findIndex((other) => compare(other, each) === 0) : i),
  }));
}
