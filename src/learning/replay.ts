import { BUILT_IN_DRIVERS } from "../drivers/built-in.ts";
import type { Havok } from "../physics/havok.ts";
import { RaceEngine } from "../race/engine.ts";
import { TICK } from "../race/frame.ts";
import type { PlanOptions } from "../race/plan.ts";
import { Recorder } from "../race/replay/recorder.ts";
import { writeRecording } from "../race/replay/write.ts";

const CONTROLS = 4;

/** Runs an episode again from its logged controls, with a recorder, so that only those who want a replay pay for one. */
export function recordEpisode(havok: Havok, options: PlanOptions, log: readonly number[], repeat: number): Uint8Array {
  const timeLimit = (log.length / CONTROLS) * repeat * TICK;
  const race = new RaceEngine(havok, { ...options, timeLimit }, BUILT_IN_DRIVERS);
  try {
    const recorder = new Recorder(race);
    while (!race.over) {
      const at = Math.floor(race.frame.tick / repeat) * CONTROLS;
      race.step([{ steer: log[at], accel: log[at + 1], brake: log[at + 2], handbrake: log[at + 3] }]);
      recorder.capture();
    }
    return writeRecording(recorder.recording());
  } finally {
    race.dispose();
  }
}
