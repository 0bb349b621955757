import { SECTORS } from "../../race/frame.ts";
import { fieldsOf, type Store, type StoredRecord, storedRecord } from "../storage/record.ts";

/** Seconds. */
export interface Lap {
  readonly time: number;
  readonly sectors: readonly number[];
  /** The lap's time at evenly spaced marks, from the line round to the line. Empty if it is not known. */
  readonly trace: readonly number[];
}

const isTime = (value: unknown): value is number => typeof value === "number" && Number.isFinite(value) && value >= 0;
const times = (value: unknown): number[] => (Array.isArray(value) && value.every(isTime) ? value : []);

function readLap(data: unknown): Lap | undefined {
  const { time, sectors, trace } = fieldsOf(data);
  if (!isTime(time) || time === 0) return undefined;
  return { time, sectors: times(sectors).slice(0, SECTORS), trace: times(trace) };
}

/** The player's best laps by `lapKey`. Each has a record of its own, so damage to one can't touch another. */
export class BestLaps {
  private readonly records = new Map<string, StoredRecord<Lap>>();

  constructor(private readonly store?: () => Store) {}

  get(key: string): Lap | undefined {
    return this.record(key).load();
  }

  /** False if it will last only until the page closes. */
  keep(key: string, lap: Lap): boolean {
    return this.record(key).save({ ...lap, trace: lap.trace.map((time) => Math.round(time * 1000) / 1000) });
  }

  private record(key: string): StoredRecord<Lap> {
    const record = this.records.get(key) ?? storedRecord(`best-lap.${key}`, { version: 1, read: readLap }, this.store);
    this.records.set(key, record);
    return record;
  }
}
