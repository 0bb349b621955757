import type { Entry } from "./entry.ts";
import { TICK } from "./frame.ts";
import type { CarResult } from "./types.ts";

/** To the millisecond or millimetre. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

export function resultOf({ name, seat, index, standing, tally }: Entry): CarResult {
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
