import type { RaceEngine } from "../../race/engine.ts";
import type { Recorder } from "../../race/replay/recorder.ts";
import { CHUNK_TICKS, type Recording, type RecordingHeader } from "../../race/replay/recording.ts";
import type { RaceResult } from "../../race/types.ts";
import type { TrackFile } from "../../track/types.ts";

/** A race so far, as JSON. The command holds the latest, so it has something to save whatever a bot does next. */
export interface Checkpoint {
  readonly result: RaceResult;
  readonly recording?: {
    /** Without the track, which is large and known. */
    readonly header: Omit<RecordingHeader, "track">;
    /** How many chunks are as in the checkpoint before. The rest follow, in base 64. */
    readonly kept: number;
    readonly chunks: readonly string[];
  };
}

/** `since` is the tick of the checkpoint before. */
export function takeCheckpoint(race: RaceEngine, recorder: Recorder | undefined, since: number): Checkpoint {
  if (!recorder) return { result: race.result() };
  const { header, chunks } = recorder.recording();
  const { track: _, ...rest } = header;
  const kept = Math.floor(since / CHUNK_TICKS);
  const fresh = chunks.slice(kept).map((chunk) => Buffer.from(chunk).toString("base64"));
  return { result: header.result, recording: { header: rest, kept, chunks: fresh } };
}

/** A checkpoint's recording, given that of the one before. */
export function recordingAt({ recording }: Checkpoint, track: TrackFile, before?: Recording): Recording | undefined {
  if (!recording) return undefined;
  const kept = before?.chunks.slice(0, recording.kept) ?? [];
  const fresh = recording.chunks.map((chunk) => Buffer.from(chunk, "base64"));
  return { header: { ...recording.header, track }, chunks: [...kept, ...fresh] };
}
