import type { Race } from "../types.ts";
import { Recorder } from "./recorder.ts";
import { writeRecording } from "./write.ts";

/** A race that is being recorded, made by `recordRace`. */
export interface RaceRecorder {
  /** The race so far as a `.whisker` file. Recording goes on. */
  save(): Uint8Array;
  /** Stops recording and lets go of it. Save it first. */
  dispose(): void;
}

/** Records a race from `createRace` or `addRace`, up to its end or a restart. Call it before the first step. */
export function recordRace(race: Pick<Race, "frame">): RaceRecorder {
  let recorder: Recorder | undefined = new Recorder(race);
  const capture = (): void => recorder?.capture();
  recorder.heat.watchers.add(capture);
  return {
    save() {
      if (!recorder) throw new Error("This recorder has been disposed.");
      if (recorder.heat.tick === 0) throw new Error("There is nothing to save before the race's first step.");
      return writeRecording(recorder.recording());
    },
    dispose() {
      recorder?.heat.watchers.delete(capture);
      recorder = undefined;
    },
  };
}
