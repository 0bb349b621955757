import type { Slot } from "../track/grid.ts";
import type { Entry } from "./entry.ts";
import { COUNTDOWN_TICKS, TICK } from "./frame.ts";

/** Metres between bumpers at which the last car is clear of the start. */
const CLEAR = 1;

/** Starts cars one by one, as in a rally. Each is brought to the line for a countdown of its own, once that is clear. */
export class Starter {
  private readonly entries: readonly Entry[];
  private readonly pole: Slot;
  private next = 1;

  /** `interval` is in seconds. */
  constructor(entries: readonly Entry[], pole: Slot, interval: number) {
    this.entries = entries;
    this.pole = pole;
    for (const entry of entries) entry.delayStart(entry.index * Math.round(interval / TICK));
  }

  /** `ticks` have run since the first green light. */
  update(ticks: number): void {
    const { entries } = this;
    while (this.next < entries.length && !entries[this.next].onTrack) this.next++;
    const due = entries[this.next];
    if (!due || ticks < due.car.startDelay - COUNTDOWN_TICKS) return;
    if (this.isBlocked(due)) {
      for (let i = this.next; i < entries.length; i++) entries[i].delayStart(1);
      return;
    }
    due.putIn(this.pole);
    this.next++;
  }

  private isBlocked({ index, vehicle }: Entry): boolean {
    return this.entries.some((other) => {
      const room = (other.vehicle.facts.length + vehicle.facts.length) / 2 + CLEAR;
      return (
        other.index < index && other.onTrack && Math.abs(other.trackPosition.place.distance - this.pole.distance) < room
      );
    });
  }
}
