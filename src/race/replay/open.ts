import { InputError } from "../../math/errors.ts";
import { isBytes, toBytes } from "../../track/import/text.ts";
import type { Track } from "../../track/types.ts";
import type { Frame } from "../frame.ts";
import type { RaceResult } from "../types.ts";
import { Playback } from "./playback.ts";
import { readRecording } from "./read.ts";

/** A recorded race, shown from its poses. It needs no physics, and holds nothing to release. */
export interface Replay {
  readonly track: Track;
  /** The last tick, at 60 a second. */
  readonly ticks: number;
  /** As it was stored. */
  readonly result: RaceResult;
  /** The tick being shown, updated in place. Its cars have no rays. */
  readonly frame: Frame;
  /** Shows a tick, from 0 to `ticks`. After a move forward of up to 30, the frame's events are all of those passed. */
  seek(tick: number): void;
}

/** Opens a `.whisker` file from any release. Throws an `InputError` that says what is wrong with a bad one. */
export function openReplay(file: Uint8Array | ArrayBuffer): Replay {
  if (!isBytes(file)) throw new InputError("openReplay takes a file's bytes, as a Uint8Array or an ArrayBuffer.");
  const recording = readRecording(toBytes(file));
  const playback = new Playback(recording, recording.track);
  const { track, ticks, frame } = playback;
  return { track, ticks, frame, result: recording.header.result, seek: (tick) => playback.seek(tick) };
}
