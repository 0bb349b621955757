import type { CarChoice } from "../../car/spec.ts";
import { GhostLap } from "../../race/replay/ghost.ts";
import type { Track } from "../../track/types.ts";
import { LapRecords } from "../storage/lap-records.ts";
import { fieldsOf, type Store } from "../storage/record.ts";
import type { BestLaps } from "../timing/best-laps.ts";
import { lapKey } from "../timing/lap-key.ts";
import { MEDALS, type Medal, type MedalTimes, medalFor } from "./medal.ts";
import type { MedalRuns } from "./medal-runs.ts";
import type { MedalReply, MedalRequest } from "./medal-worker.ts";

/** The tracks and cars whose ghosts are held. They are not stored, since they can be driven again. */
const MOST_RUNS = 12;

function readTimes(data: unknown): MedalTimes | undefined {
  const fields = fieldsOf(data);
  const { bronze, silver, gold } = fields as MedalTimes;
  return MEDALS.every((medal) => typeof fields[medal] === "number") && gold > 0 ? { bronze, silver, gold } : undefined;
}

/** The times to beat, by `lapKey`. A worker finds them when they are first wanted, and they are then stored. */
export class Medals {
  private readonly stored: LapRecords<MedalTimes>;
  /** The HUD asks on every frame. */
  private readonly known = new Map<string, MedalTimes | undefined>();
  private readonly runs = new Map<string, MedalRuns>();
  private readonly faults = new Map<string, string>();
  /** The last asked for is taken first. */
  private readonly waiting = new Map<string, MedalRequest>();
  private working: string | undefined;
  private worker: Worker | undefined;
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly bestLaps: BestLaps,
    store?: () => Store,
  ) {
    this.stored = new LapRecords("medal-times", { version: 1, read: readTimes }, store);
  }

  times(key: string): MedalTimes | undefined {
    if (!this.known.has(key)) this.known.set(key, this.stored.load(key));
    return this.known.get(key);
  }

  /** Why there are no times, if the last try failed. */
  fault(key: string): string | undefined {
    return this.faults.get(key);
  }

  /** What the player's best lap earns. */
  won(key: string): Medal | undefined {
    // Another tab or a backup may have brought both the lap and the times.
    return medalFor(this.times(key) ?? this.stored.load(key), this.bestLaps.get(key)?.time);
  }

  ghost(key: string, medal: Medal): { lap?: GhostLap; start?: GhostLap } | undefined {
    const run = this.runs.get(key)?.[medal];
    return run && { lap: run.lap && new GhostLap(run.lap), start: run.start && new GhostLap(run.start) };
  }

  /** Sets about whatever is missing of the times, and of the ghosts if those are wanted. */
  prepare(track: Track, car: CarChoice, { ghosts = false } = {}): void {
    const key = lapKey(track, car);
    if (key === this.working || (ghosts ? this.runs.has(key) : this.times(key))) return;
    this.waiting.delete(key);
    this.waiting.set(key, { file: track.file, car });
    if (this.working === undefined) this.workOnNext();
  }

  /** Calls back when times or ghosts have come. Returns the function that stops it. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private workOnNext(): void {
    const [key, request] = [...this.waiting].at(-1) ?? [];
    this.working = key;
    if (key === undefined) {
      this.stopWorker();
      return;
    }
    this.waiting.delete(key);
    this.worker ??= new Worker(new URL("./medal-worker.ts", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<MedalReply>) => this.settle(key, data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.settle(key, { fault: "The code that sets medal times could not be downloaded. Check the connection." });
    };
    this.worker.postMessage(request);
  }

  private stopWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private settle(key: string, reply: MedalReply): void {
    if ("fault" in reply) {
      this.faults.set(key, reply.fault);
      this.stopWorker();
    } else this.keep(key, reply.runs);
    this.workOnNext();
    for (const listener of this.listeners) listener();
  }

  private keep(key: string, runs: MedalRuns): void {
    this.faults.delete(key);
    this.runs.set(key, runs);
    for (const old of [...this.runs.keys()].slice(0, -MOST_RUNS)) this.runs.delete(old);
    const times = { bronze: runs.bronze.time, silver: runs.silver.time, gold: runs.gold.time };
    this.known.set(key, times);
    this.stored.save(key, times);
  }
}
