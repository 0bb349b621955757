import { InputError } from "../../math/errors.ts";
import type { Havok } from "../../physics/havok.ts";
import type { Track } from "../../track/types.ts";
import { RaceEngine } from "../engine.ts";
import type { Entry } from "../entry.ts";
import type { Frame } from "../frame.ts";
import type { RaceResult } from "../types.ts";
import { ChunkReader } from "./chunks.ts";
import { POSE_CHANNELS, POSE_TICKS, writePose } from "./pose.ts";
import { CHUNK_TICKS, carsOf, type Recording } from "./recording.ts";
import type { RecordedCar } from "./sample.ts";

function mismatch(what: string): InputError {
  return new InputError(`The recording does not verify: ${what}. It has been altered since it was made.`);
}

function when({ time }: Frame): string {
  return time < 0 ? "before the start" : `${time.toFixed(1)} s into the race`;
}

/**
 * Runs a recording of today's rules again from its controls and commands, with no driver, and returns the result.
 * Throws an `InputError` at the first pose, hash or result that differs from the recorded one.
 */
export function verifyRecording(
  havok: Havok,
  recording: Recording,
  track: Track,
  onTick?: (frame: Frame, entries: readonly Entry[]) => void,
): RaceResult {
  const { cars, laps, seed, retireStalled, timeLimit, ticks, commands, chunks, complete, result } = recording.header;
  const drivers = cars.map(({ driver }) => ({ name: driver }));
  const race = new RaceEngine(havok, {
    track,
    drivers,
    car: carsOf(recording.header),
    laps,
    seed,
    retireStalled,
    marshals: recording.header.marshals,
    starts: recording.header.starts,
    startInterval: recording.header.startInterval,
    timeLimit,
  });
  const reader = new ChunkReader(recording);
  const controls = cars.map(() => ({ steer: 0, accel: 0, brake: 0, handbrake: 0, gear: 0 }));
  try {
    const { frame } = race;
    let next = 0;
    for (let tick = 0; tick <= ticks; tick++) {
      if (tick > 0) {
        for (let car = 0; car < cars.length; car++) controls[car].gear = reader.readControls(tick, car, controls[car]);
        race.step(controls);
      }
      // A pose may have been sampled before or after its tick's commands.
      if (tick % POSE_TICKS === 0 && commands[next]?.tick !== tick) checkPoses(frame, reader);
      const endsChunk = tick > 0 && (tick % CHUNK_TICKS === 0 || tick === ticks);
      if (endsChunk && race.hash !== chunks[Math.ceil(tick / CHUNK_TICKS) - 1].hash) {
        throw mismatch(`its hash differs ${when(frame)}`);
      }
      while (commands[next]?.tick === tick) race.command(commands[next++].command);
      // After the commands, as a race is seen after its drivers' own.
      onTick?.(frame, race.heat.cars);
    }
    if (next < commands.length) throw mismatch("its commands are out of order");
    const outcome = race.result();
    if (race.over !== complete || JSON.stringify(outcome) !== JSON.stringify(result))
      throw mismatch("its result differs");
    checkCars(frame, cars);
    return outcome;
  } finally {
    race.dispose();
  }
}

/** Playback shows these names and times, and not the result's. */
function checkCars(frame: Frame, recorded: readonly RecordedCar[]): void {
  for (const { index, name, standing } of frame.cars) {
    const car = recorded[index];
    if (car.name !== name) throw mismatch(`${name} has another name`);
    if ((car.startTime ?? 0) !== standing.startTime) throw mismatch(`${name} started at another time`);
    if (JSON.stringify([car.laps, car.sectors]) !== JSON.stringify([standing.laps, standing.sectors]))
      throw mismatch(`the lap times of ${name} differ`);
  }
}

const pose = new Int32Array(POSE_CHANNELS);

function checkPoses(frame: Frame, reader: ChunkReader): void {
  const sample = frame.tick / POSE_TICKS;
  const samples = reader.samplesOf(sample);
  for (const car of frame.cars) {
    const at = reader.offsetOf(sample, car.index);
    writePose(pose, 0, car.position, car.rotation);
    for (let i = 0; i < POSE_CHANNELS; i++) {
      if (pose[i] !== samples[at + i]) throw mismatch(`${car.name} is not where it was recorded ${when(frame)}`);
    }
  }
}
