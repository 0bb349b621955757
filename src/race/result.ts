import type { Entry } from "./entry.ts";
import { STEPS_PER_TICK, TICK } from "./frame.ts";
import type { Heat } from "./heat.ts";
import type { CarResult, RaceResult } from "./types.ts";

/** To the millisecond or millimetre. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

function resultOf({ name, seat, index, standing, tally }: Entry): CarResult {
  const finished = standing.status === "finished";
  return {
    name,
    driver: tally.lastDriver ?? seat.label,
    grid: index + 1,
    position: standing.position,
    finished,
    time: finished ? rounded(standing.finishTime) : null,
    laps: standing.laps.map(rounded),
    topSpeed: rounded(tally.topSpeed),
    wallContacts: tally.wallContacts,
    carContacts: tally.carContacts,
    resets: tally.resets,
    overtakes: tally.overtakes,
    offRoad: rounded(tally.offRoadTicks * TICK),
    slipstream: rounded(tally.towTicks * TICK),
    error: tally.error,
  };
}

export function raceResultOf(heat: Heat): RaceResult {
  const { track, seed, laps, timeLimit, startInterval } = heat.plan;
  const { order, cars, racedTicks } = heat;
  return {
    version: 1,
    track: { name: track.name, length: rounded(track.length) },
    seed,
    laps,
    ...(timeLimit < Infinity && { timeLimit }),
    ...(startInterval > 0 && { startInterval }),
    ticks: racedTicks * STEPS_PER_TICK,
    hash: heat.hash.toString(),
    cars: order.map((index) => resultOf(cars[index])),
  };
}
