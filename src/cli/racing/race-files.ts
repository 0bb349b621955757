import { messageOf } from "../../math/errors.ts";
import type { Recording } from "../../race/replay/recording.ts";
import { writeRecording } from "../../race/replay/write.ts";
import type { RaceResult } from "../../race/types.ts";
import type { TrackFile } from "../../track/types.ts";
import type { Draft } from "../output/draft.ts";
import { Output } from "../output/output.ts";
import { recordingAt } from "./checkpoint.ts";
import type { Advance } from "./job.ts";

/** One run of a race, all as of the same tick. */
interface Run {
  readonly telemetry?: Draft;
  result?: RaceResult;
  recording?: Recording;
}

const ticksOf = ({ result }: Run): number => result?.ticks ?? 0;

/** A race's telemetry and recording. A bot may make the race start again, so the farthest earlier run is held too. */
export class RaceFiles {
  private readonly telemetry: Output | undefined;
  private readonly record: Output | undefined;
  private current: Run = {};
  private earlier: Run = {};

  constructor(
    private readonly track: TrackFile,
    paths: { telemetry?: string; record?: string },
  ) {
    [this.telemetry, this.record] = [paths.telemetry, paths.record].map((path) =>
      path === undefined ? undefined : new Output(path),
    );
  }

  start(): void {
    const { farthest } = this;
    (farthest === this.current ? this.earlier : this.current).telemetry?.discard();
    this.earlier = farthest;
    this.current = { telemetry: this.telemetry?.draft() };
  }

  /** Settles when there is room for more. */
  async add({ telemetry, checkpoint }: Advance): Promise<void> {
    const { current } = this;
    current.result = checkpoint?.result;
    current.recording = checkpoint && recordingAt(checkpoint, this.track, current.recording);
    await current.telemetry?.write(Buffer.from(telemetry));
  }

  /** Undefined if no tick has been run. */
  get resultSoFar(): RaceResult | undefined {
    return this.farthest.result;
  }

  /** Saves the run that ended the race, or else the farthest, and lists what failed. One file never costs the other. */
  async save(isOver: boolean): Promise<string[]> {
    const { telemetry, recording } = isOver ? this.current : this.farthest;
    const saves = [recording && this.record?.save(writeRecording(recording)), telemetry?.commit()];
    return (await Promise.allSettled(saves)).flatMap((save) =>
      save.status === "rejected" ? messageOf(save.reason) : [],
    );
  }

  /** Removes whatever was not saved. */
  close(): void {
    for (const { telemetry } of [this.current, this.earlier]) telemetry?.discard();
  }

  private get farthest(): Run {
    return ticksOf(this.earlier) > ticksOf(this.current) ? this.earlier : this.current;
  }
}
