/** From the easiest to win. */
export const MEDALS = ["bronze", "silver", "gold"] as const;
export type Medal = (typeof MEDALS)[number];
/** Seconds. */
export type MedalTimes = Readonly<Record<Medal, number>>;

/** Times are compared as they are shown, to the millisecond. */
export function earns(times: MedalTimes | undefined, medal: Medal, seconds = Infinity): boolean {
  return times !== undefined && Math.round(seconds * 1000) <= Math.round(times[medal] * 1000);
}

/** The best medal that a time earns. */
export function medalFor(times: MedalTimes | undefined, seconds?: number): Medal | undefined {
  return MEDALS.findLast((medal) => earns(times, medal, seconds));
}

/** The easiest medal that a time does not earn. */
export function nextMedal(times: MedalTimes, seconds?: number): Medal | undefined {
  return MEDALS.find((medal) => !earns(times, medal, seconds));
}
