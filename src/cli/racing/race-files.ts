import type { Recording } from "../../race/replay/recording.ts";
import { writeRecording } from "../../race/replay/write.ts";
import type { RaceResult } from "../../race/types.ts";
import type { Track } from "../../track/types.ts";
import type { Draft } from "../output/draft.ts";
import { Output, saveAll } from "../output/output.ts";
import { plotRace } from "../plot/plot.ts";
import type { TracePoint } from "../plot/trace.ts";
import { recordingAt } from "./checkpoint.ts";
import type { Advance } from "./job.ts";

/** One run of a race, all as of the same tick. */
interface Run {
  readonly telemetry?: Draft;
  readonly trace: TracePoint[];
  result?: RaceResult;
  recording?: Recording;
}

const ticksOf = ({ result }: Run): number => result?.ticks ?? 0;

/** A race's telemetry, recording and plot. A bot may make the race start again, so the farthest earlier run is held too. */
export class RaceFiles {
  private readonly telemetry: Output | undefined;
  private readonly record: Output | undefined;
  private readonly plot: Output | undefined;
  private current: Run = { trace: [] };
  private earlier: Run = { trace: [] };

  constructor(
    private readonly track: Track,
    paths: { telemetry?: string; record?: string; plot?: string },
  ) {
    [this.telemetry, this.record, this.plot] = [paths.telemetry, paths.record, paths.plot].map(Output.at);
  }

  start(): void {
    const { farthest } = this;
    (farthest === this.current ? this.earlier : this.current).telemetry?.discard();
    this.earlier = farthest;
    this.current = { telemetry: this.telemetry?.draft(), trace: [] };
  }

  /** Settles when there is room for more. */
  async add({ telemetry, trace, checkpoint }: Advance): Promise<void> {
    const { current } = this;
    current.result = checkpoint?.result;
    current.recording = checkpoint && recordingAt(checkpoint, this.track.file, current.recording);
    current.trace.push(...trace);
    await current.telemetry?.write(Buffer.from(telemetry));
  }

  /** Undefined if no tick has been run. */
  get resultSoFar(): RaceResult | undefined {
    return this.farthest.result;
  }

  /** Saves the run that ended the race, or else the farthest, and lists what failed. */
  save(isOver: boolean): Promise<string[]> {
    const { telemetry, recording, trace, result } = isOver ? this.current : this.farthest;
    return saveAll([
      recording && this.record?.save(writeRecording(recording)),
      telemetry?.commit(),
      result && this.plot?.save(Buffer.from(plotRace(this.track, result, trace))),
    ]);
  }

  /** Removes whatever was not saved. */
  close(): void {
    for (const { telemetry } of [this.current, this.earlier]) telemetry?.discard();
  }

  private get farthest(): Run {
    return ticksOf(this.earlier) > ticksOf(this.current) ? this.earlier : this.current;
  }
}
