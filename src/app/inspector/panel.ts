import type { Range } from "../instruments/plot.ts";
import type { Session } from "../session/types.ts";

/** One part of the inspector. It is updated only while it can be seen. */
export interface Panel {
  readonly element: HTMLElement;
  update(): void;
  dispose?(): void;
}

/** The time axis for the last `span` seconds: it fills from the left, and then scrolls. */
export function timeWindow(times: readonly number[], span: number): Range {
  const start = times[0] ?? 0;
  const end = Math.max(times.at(-1) ?? 0, start + span);
  return [end - span, end];
}

export function speedUnit({ speedType }: Session): string {
  return speedType === "MPH" ? "mph" : "km/h";
}
