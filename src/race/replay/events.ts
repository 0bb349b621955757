import type { RaceEvent } from "../frame.ts";
import type { RecordingHeader } from "./recording.ts";

/** An event's kind is stored as its place in this list. */
const KINDS = ["wall", "obstacle", "car", "lap", "sector", "finish", "reset", "retire"] as const;
const STEPS_PER_METRE = 32;
const STRENGTH_STEPS = 32;
const STEPS_PER_SECOND = 10_000;

/** Adds a row: tick, kind, car, amount, x, y, z. */
export function writeEvent(rows: number[], tick: number, event: RaceEvent): void {
  if (event.type === "contact") {
    const { x, y, z } = event.point;
    rows.push(tick, KINDS.indexOf(event.against), event.car, Math.round(event.strength * STRENGTH_STEPS));
    rows.push(Math.round(x * STEPS_PER_METRE), Math.round(y * STEPS_PER_METRE), Math.round(z * STEPS_PER_METRE));
  } else {
    const time = "time" in event ? Math.round(event.time * STEPS_PER_SECOND) : 0;
    rows.push(tick, KINDS.indexOf(event.type), event.car, time, 0, 0, 0);
  }
}

/** The event in the row that starts at `at`, or undefined if it names no known kind or car. */
export function readEvent(rows: Int32Array, at: number, header: RecordingHeader): RaceEvent | undefined {
  const [, kind, car, amount, x, y, z] = rows.subarray(at);
  const type = KINDS[kind];
  if (!type || !header.cars[car]) return undefined;
  if (type === "lap" || type === "sector") return { type, car, time: amount / STEPS_PER_SECOND };
  if (type === "finish" || type === "reset") return { type, car };
  if (type === "retire") return { type, car, reason: header.result.cars.find((c) => c.grid === car + 1)?.error ?? "" };
  const point = { x: x / STEPS_PER_METRE, y: y / STEPS_PER_METRE, z: z / STEPS_PER_METRE };
  return { type: "contact", car, against: type, point, strength: amount / STRENGTH_STEPS };
}
