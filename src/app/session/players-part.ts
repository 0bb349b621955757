import { COUNTDOWN, STEPS_PER_TICK, TICK } from "../../race/frame.ts";
import type { RaceResult } from "../../race/types.ts";
import { recordedSlots } from "../versus/players.ts";
import type { TimedCommand } from "./types.ts";

/** What the player had to do with a race. */
export interface PlayersPart {
  /** The car that they drove for longest. */
  readonly car: number;
  /** For each lap that it finished, whether they drove all of it. */
  readonly ownLaps: readonly boolean[];
  /** Whether they have driven it all the way, from the green light. */
  readonly isWhole: boolean;
}

/** Seconds from the green light for which the player had a car. */
interface Stint {
  readonly car: number;
  readonly from: number;
  to: number;
}

/** Seconds. Results are rounded to the millisecond, so a sum of laps is not exact. */
const SLACK = 2 * TICK;

function stintsIn(commands: readonly TimedCommand[]): Stint[] {
  const stints: Stint[] = [];
  for (const { tick, command } of commands) {
    const time = Math.max(0, tick * TICK - COUNTDOWN);
    if (command.type === "takeOver") stints.push({ car: command.car, from: time, to: Infinity });
    if (command.type !== "handBack") continue;
    for (const stint of stints) if (stint.car === command.car) stint.to = Math.min(stint.to, time);
  }
  return stints;
}

/** Undefined if they only watched, or were one of two. It is read from the commands, so a race and its replay agree. */
export function playersPart(
  commands: readonly TimedCommand[],
  { cars, ticks, startInterval = 0 }: Pick<RaceResult, "cars" | "ticks" | "startInterval">,
): PlayersPart | undefined {
  if (recordedSlots(commands).length > 0) return undefined;
  const stints = stintsIn(commands);
  const now = Math.max(TICK, (ticks / STEPS_PER_TICK) * TICK - COUNTDOWN);
  const drives = cars.map((result) => {
    // On the car's own clock, as its times are.
    const start = (result.grid - 1) * startInterval;
    const own = stints
      .filter(({ car }) => car === result.grid - 1)
      .map(({ from, to }) => ({ from: Math.max(0, from - start), to: to - start }));
    const end = result.time ?? Math.max(TICK, now - start);
    const seconds = own.reduce((sum, { from, to }) => sum + Math.max(0, Math.min(to, end) - from), 0);
    return { result, own, seconds, latest: end };
  });
  const { result, own, seconds, latest } = drives.reduce((longest, drive) =>
    drive.seconds > longest.seconds ? drive : longest,
  );
  if (seconds < TICK / 2) return undefined;

  const drove = (start: number, end: number) => own.some(({ from, to }) => from <= start + SLACK && to >= end - SLACK);
  let lapsEnd = 0;
  const ownLaps = result.laps.map((time) => {
    lapsEnd += time;
    return drove(lapsEnd - time, lapsEnd);
  });
  // A car that retires is handed back there and then, and the results don't say when that was.
  const end = result.time ?? (result.driver === "human" ? lapsEnd : latest);
  return { car: result.grid - 1, ownLaps, isWhole: drove(0, end) };
}
