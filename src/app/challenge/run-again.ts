import { createEngine } from "../../host/create-race.ts";
import { InputError } from "../../math/errors.ts";
import { GhostRecorder, isSameGhost, type PackedGhost } from "../../race/replay/ghost.ts";
import { RULES_VERSION } from "../../race/rules.ts";
import { inWeather } from "../../track/conditions.ts";
import { lapTime } from "../format.ts";
import type { Challenge, LapSetup } from "./format.ts";
import { type Run, readControls } from "./run.ts";

/** Ticks between two turns for the page, which goes on drawing meanwhile. */
const SLICE = 3000;

/** The ghosts of a run's last lap, and of its first, which began at rest. */
export interface RunGhosts {
  readonly best: PackedGhost;
  readonly first: PackedGhost | undefined;
}

function controlsOf(run: Run): ReturnType<typeof readControls> {
  try {
    return readControls(run);
  } catch {
    throw new InputError("its controls are damaged");
  }
}

/** Feeds a run's controls to a car in a world of its own. Throws an `InputError` unless they give its lap and time. */
async function runAgain(run: Run, { track: dry, car, conditions }: LapSetup): Promise<RunGhosts> {
  const track = inWeather(dry, conditions.weather);
  const controlsAt = controlsOf(run);
  const race = await createEngine({ track, car, drivers: ["external"], laps: run.lap, retireStalled: false });
  try {
    const { frame } = race;
    const { laps } = frame.cars[0].standing;
    const recorder = new GhostRecorder();
    let first: PackedGhost | undefined;
    let next = 0;
    for (let tick = 0; tick < run.ticks && !race.over; tick++) {
      while (run.commands[next]?.tick === tick) race.command({ type: run.commands[next++].type, car: 0 });
      race.step([controlsAt(tick)]);
      if (frame.time >= 0) recorder.follow(frame.cars[0], frame.tick);
      if (laps.length === 1) first ??= recorder.lastLap(laps[0]);
      if (frame.tick % SLICE === 0) await new Promise((resume) => setTimeout(resume));
    }
    const time = laps[run.lap - 1];
    if (time === undefined) throw new InputError("its controls don't finish the lap");
    if (time !== run.time) {
      const decimals = lapTime(time) === lapTime(run.time) ? 9 : 3;
      throw new InputError(`its controls give ${lapTime(time, decimals)}, not ${lapTime(run.time, decimals)}`);
    }
    const best = recorder.lastLap(time);
    if (!best) throw new InputError("its lap is too long to have a ghost");
    return { best, first };
  } finally {
    race.dispose();
  }
}

function explained(before: string, after = ""): (error: unknown) => never {
  return (error) => {
    throw error instanceof InputError ? new InputError(`${before}: ${error.message}.${after}`) : error;
  };
}

/** A challenge from the player's own run, which is driven again for its ghost, and so checked before it is sent. */
export async function makeChallenge(run: Run, setup: LapSetup): Promise<Challenge> {
  const { best } = await runAgain(run, setup).catch(explained("This lap can't be sent"));
  return { ...run, ...setup, rules: RULES_VERSION, from: "", ghost: best };
}

/** Drives a challenge of today's rules again. Throws an `InputError` unless that gives its time and its ghost. */
export async function verifyChallenge(challenge: Challenge): Promise<RunGhosts> {
  return runAgain(challenge, challenge)
    .then((ghosts) => {
      if (!isSameGhost(ghosts.best, challenge.ghost)) throw new InputError("its ghost is not the lap that was driven");
      return ghosts;
    })
    .catch(explained("This challenge is refused", " It has been altered since it was made."));
}
