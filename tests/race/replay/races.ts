import { RaceEngine } from "../../../src/race/engine.ts";
import { Recorder } from "../../../src/race/replay/recorder.ts";
import { parseTrack } from "../../../src/track/parse.ts";
import { keyPlayer } from "../../app/input/key-player.ts";
import { havok } from "../../support/havok.ts";

const corners = [0, 0, 60, 0, 90, 30, 60, 60, -60, 60, -90, 30, -60, 0];
export const shortTrack = parseTrack({
  version: 1,
  name: "Paddock",
  points: corners.flatMap((x, i) => (i % 2 ? [] : [{ x, z: corners[i + 1] }])),
});

/** Drives into the barrier, asks for a reset, and later throws. */
const reckless = () => ({
  drive({ time, dt }) {
    if (time > 9) throw new Error("out of ideas");
    return { steer: 0.1 * Math.sin(time), accel: 1, brake: 0, reset: Math.abs(time - 7) < dt / 2 };
  },
});

const COMMANDS = new Map([
  [0, { type: "tuneCar", car: 1, tuning: { power: 90_000 } }],
  [300, { type: "takeOver", car: 1 }],
  [402, { type: "reset", car: 1 }],
  [450, { type: "handBack", car: 1 }],
  [600, { type: "dropObstacle", obstacle: { x: 0, y: 0, z: 30, size: [2, 1, 2] } }],
]);

/** A lap with every kind of command and event in it. `onTick` sees the race and its recorder after each step. */
export function recordEventfulRace(onTick, mostBytes, timeLimit) {
  const drivers = [keyPlayer, keyPlayer, { name: "reckless", create: reckless }];
  const race = new RaceEngine(havok, {
    track: shortTrack,
    drivers,
    car: ["gt", "roadster"],
    laps: 1,
    seed: 7,
    timeLimit,
  });
  const recorder = new Recorder(race, mostBytes);
  while (!race.over) {
    if (COMMANDS.has(race.frame.tick)) race.command(COMMANDS.get(race.frame.tick));
    race.step([undefined, { steer: -0.013, accel: 0.7, brake: 0, handbrake: race.frame.tick > 380 ? 1 : 0 }]);
    recorder.capture();
    onTick?.(race, recorder);
  }
  const result = race.result();
  race.dispose();
  return { recording: recorder.recording(), result, recorder };
}
