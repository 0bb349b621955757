import type { Vec3 } from "../../math/vector.ts";
import type { Frame, RaceEvent } from "../frame.ts";
import { EVENT_CHANNELS, type RecordingHeader } from "./recording.ts";

type Contact = Extract<RaceEvent, { type: "contact" }>;

/** An event's kind is stored as its place in this list. */
const KINDS = ["wall", "obstacle", "car", "lap", "sector", "finish", "reset", "retire"] as const;
const STEPS_PER_METRE = 8;
const STRENGTH_STEPS = 32;
const STEPS_PER_SECOND = 10_000;

/** Adds a row for each of a frame's events: tick, kind, car, amount, and a contact's point from its car. */
export function writeEvents(rows: number[], { tick, events, cars }: Frame): void {
  const first = rows.length;
  for (let i = 0; i < events.length; i++) {
    const event = events[i];
    if (event.type === "contact") {
      writeContact(rows, first, tick, event, cars[event.car].position);
    } else {
      const time = "time" in event ? Math.round(event.time * STEPS_PER_SECOND) : 0;
      rows.push(tick, KINDS.indexOf(event.type), event.car, time, 0, 0, 0);
    }
  }
}

/** A scrape touches at several points on each physics step. The hardest of a tick is enough for sparks and sound. */
function writeContact(rows: number[], first: number, tick: number, contact: Contact, from: Readonly<Vec3>): void {
  const kind = KINDS.indexOf(contact.against);
  const strength = Math.round(contact.strength * STRENGTH_STEPS);
  let at = first;
  while (at < rows.length && (rows[at + 1] !== kind || rows[at + 2] !== contact.car)) at += EVENT_CHANNELS;
  if (at === rows.length) rows.push(tick, kind, contact.car, -1, 0, 0, 0);
  if (strength <= rows[at + 3]) return;
  rows[at + 3] = strength;
  rows[at + 4] = Math.round((contact.point.x - from.x) * STEPS_PER_METRE);
  rows[at + 5] = Math.round((contact.point.y - from.y) * STEPS_PER_METRE);
  rows[at + 6] = Math.round((contact.point.z - from.z) * STEPS_PER_METRE);
}

/** The event in the row that starts at `at`, or undefined if it names no known kind or car. */
export function readEvent(rows: Int32Array, at: number, header: RecordingHeader, frame: Frame): RaceEvent | undefined {
  const [, kind, car, amount, x, y, z] = rows.subarray(at);
  const type = KINDS[kind];
  if (!type || !header.cars[car]) return undefined;
  if (type === "lap" || type === "sector") return { type, car, time: amount / STEPS_PER_SECOND };
  if (type === "finish" || type === "reset") return { type, car };
  if (type === "retire") return { type, car, reason: header.result.cars.find((c) => c.grid === car + 1)?.error ?? "" };
  const from = frame.cars[car].position;
  const point = { x: from.x + x / STEPS_PER_METRE, y: from.y + y / STEPS_PER_METRE, z: from.z + z / STEPS_PER_METRE };
  return { type: "contact", car, against: type, point, strength: amount / STRENGTH_STEPS };
}
