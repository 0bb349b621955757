import type { CarChoice } from "../../car/spec.ts";
import type { RacerLevel } from "../../drivers/racer/levels.ts";
import { racerAt } from "../../drivers/racer/racer.ts";
import { InputError } from "../../math/errors.ts";
import type { Havok } from "../../physics/havok.ts";
import { RaceEngine } from "../../race/engine.ts";
import { GhostRecorder, type PackedGhost } from "../../race/replay/ghost.ts";
import type { Track } from "../../track/types.ts";
import type { Medal } from "./medal.ts";

/** One driver's run alone: its best lap's time and ghost, and the ghost of its first lap. A very long lap has no ghost. */
export interface MedalRun {
  readonly time: number;
  readonly lap?: PackedGhost;
  readonly start?: PackedGhost;
}
export type MedalRuns = Readonly<Record<Medal, MedalRun>>;

/** m/s. A run that averages less is given up. */
const CRAWL = 2;

function runAlone(havok: Havok, track: Track, car: CarChoice, level: RacerLevel): MedalRun {
  const timeLimit = 60 + (2 * track.length) / CRAWL;
  const race = new RaceEngine(havok, { track, car, drivers: [racerAt(level)], laps: 2, timeLimit });
  const recorder = new GhostRecorder();
  const ghosts: (PackedGhost | undefined)[] = [];
  const [own] = race.frame.cars;
  while (!race.over) {
    race.step();
    if (race.frame.time >= 0) recorder.follow(own, race.frame.tick);
    if (own.standing.laps.length > ghosts.length) ghosts.push(recorder.lastLap(own.standing.laps[ghosts.length]));
  }
  race.dispose();
  const { laps } = own.standing;
  if (laps.length === 0) throw new InputError("The AI can't get this car to the finish, so there are no medals here.");
  const time = Math.min(...laps);
  return { time, lap: ghosts[laps.indexOf(time)], start: ghosts[0] };
}

/** Races the easy, medium and hard racer, each alone. The quickest sets gold, whichever level that turns out to be. */
export function runForMedals(havok: Havok, track: Track, car: CarChoice): MedalRuns {
  const runs = (["easy", "medium", "hard"] as const).map((level) => runAlone(havok, track, car, level));
  const [gold, silver, bronze] = runs.sort((a, b) => a.time - b.time);
  return { bronze, silver, gold };
}
