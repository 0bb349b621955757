import type { Entry } from "../race/entry.ts";
import type { Frame } from "../race/frame.ts";
import { Telemetry } from "../race/telemetry.ts";
import type { RaceResult } from "../race/types.ts";
import type { Track } from "../track/types.ts";
import { Output, saveAll } from "./output/output.ts";
import { plotRace } from "./plot/plot.ts";
import { type TracePoint, Tracer } from "./plot/trace.ts";

/** A replay's telemetry and plot. They are held until its end, so a recording that proves unsound writes neither. */
export class ReplayFiles {
  private readonly outputs: { telemetry?: Output; plot?: Output };
  private telemetry: Telemetry | undefined;
  private readonly csv: Buffer[] = [];
  private readonly tracer = new Tracer();
  private readonly trace: TracePoint[] = [];

  constructor(paths: { telemetry?: string; plot?: string }) {
    this.outputs = { telemetry: Output.at(paths.telemetry), plot: Output.at(paths.plot) };
  }

  add(track: Track, frame: Frame, entries?: readonly Entry[]): void {
    if (this.outputs.plot) this.trace.push(...this.tracer.points(frame));
    if (!this.outputs.telemetry) return;
    const isFirst = !this.telemetry;
    this.telemetry ??= new Telemetry(track.origin, entries);
    const text = (isFirst ? this.telemetry.header : "") + this.telemetry.rows(frame);
    if (text) this.csv.push(Buffer.from(text));
  }

  /** Lists what failed. */
  save(track: Track, result: RaceResult): Promise<string[]> {
    const { telemetry, plot } = this.outputs;
    return saveAll([
      telemetry?.save(Buffer.concat(this.csv)),
      plot?.save(Buffer.from(plotRace(track, result, this.trace))),
    ]);
  }
}
