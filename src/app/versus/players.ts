import type { RaceResult } from "../../race/types.ts";
import type { RaceSetup, TimedCommand } from "../session/types.ts";

/** The grid slots of two people at one screen, which are the last two; none in any other mode. */
export function versusSlots({ mode, cars }: RaceSetup): number[] {
  return mode === "versus" ? [Math.max(2, cars) - 2, Math.max(2, cars) - 1] : [];
}

/** The same for a recording, in which two cars were taken over on the grid and neither given back there. */
export function recordedSlots(commands: readonly TimedCommand[]): number[] {
  const onGrid = commands.filter(({ tick }) => tick === 0).map(({ command }) => command);
  const cars = onGrid.flatMap((command) => (command.type === "takeOver" ? [command.car] : []));
  return cars.length === 2 && !onGrid.some(({ type }) => type === "handBack") ? cars : [];
}

/** Which of the two won, once one of them has finished. */
export function versusVerdict(
  { cars }: RaceResult,
  slots: readonly number[],
  names: readonly string[],
): string | undefined {
  const ahead = cars.find(({ grid }) => slots.includes(grid - 1));
  if (!ahead?.finished) return undefined;
  const [winner, loser] = ahead.grid - 1 === slots[0] ? names : names.toReversed();
  return ahead.position === 1 ? `${winner} wins!` : `${winner} beats ${loser}`;
}
