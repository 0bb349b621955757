import type { Recording } from "../../race/replay/recording.ts";
import { LapRecords } from "../storage/lap-records.ts";
import type { Store } from "../storage/record.ts";
import { type Run, runOf } from "./run.ts";
import { runSchema } from "./schema.ts";

/** The run that led to the player's best lap alone, by `lapKey`. */
export class RunStore extends LapRecords<Run> {
  constructor(store?: () => Store) {
    super("run", { version: 1, read: (data) => runSchema.parse(data) }, store);
  }

  /** Keeps a recording's run, if its last lap is the best. */
  offer(key: string, recording: Recording): void {
    const time = recording.header.cars[0].laps.at(-1) ?? Infinity;
    const run = time < (this.load(key)?.time ?? Infinity) ? runOf(recording) : undefined;
    if (run) this.save(key, run);
  }
}
