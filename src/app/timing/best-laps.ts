import { SECTORS } from "../../race/frame.ts";
import { LapRecords } from "../storage/lap-records.ts";
import { fieldsOf, type Store } from "../storage/record.ts";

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

/** The player's best laps, by `lapKey`. */
export class BestLaps {
  private readonly records: LapRecords<Lap>;

  constructor(store?: () => Store) {
    this.records = new LapRecords("best-lap", { version: 1, read: readLap }, store);
  }

  /** The record to beat, set under today's rules. */
  get(key: string): Lap | undefined {
    return this.records.load(key);
  }

  /** The record set under earlier rules, which is only shown. */
  getEarlier(key: string): Lap | undefined {
    return this.records.loadEarlier(key);
  }

  /** False if it will last only until the page closes. */
  keep(key: string, lap: Lap): boolean {
    return this.records.save(key, { ...lap, trace: lap.trace.map((time) => Math.round(time * 1000) / 1000) });
  }
}
