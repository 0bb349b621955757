// A trial drives laps with no noise, to find the best network so far.
import { isFailure } from "../attempt.ts";
import { settingsOf } from "../settings.ts";
import type { Environment, EnvironmentSettings, Episode } from "../types.ts";
import { Actor } from "./actor.ts";

/** m/s. A car that averages less is stopped, since a timid one would take minutes to say so. */
const CRAWL = 4;
const GRACE = 10;
/** What is left of the score of a lap that strayed off the road, and of one that was not finished. */
const CREDIT = { strayed: 0.9, failed: 0.5 } as const;

/** One attempt at a lap from rest. */
export interface TrialLap {
  /** Whether it was finished with no contact, and with the car's centre always on the road. */
  readonly isClean: boolean;
  /** How much of the lap it drove, from 0 to 1. */
  readonly share: number;
  readonly seconds: number;
  /** The average, in m/s. */
  readonly speed: number;
}

export interface Trial {
  readonly generation: number;
  readonly laps: readonly TrialLap[];
  readonly cleanLaps: number;
  /** The mean m/s of the clean laps, or 0. */
  readonly speed: number;
  /** Pace, with each lap that failed counting for far less. */
  readonly score: number;
}

export function trialSettings(training: EnvironmentSettings, place: "line" | "anywhere"): EnvironmentSettings {
  return settingsOf({
    ...training,
    ending: { ...training.ending, seconds: null, laps: 1 },
    start: { place, heading: 0, speed: 0 },
  });
}

export function driveTrialLap(environment: Environment, parameters: Float64Array, seed: number): TrialLap {
  const actor = new Actor(environment.settings, 1);
  environment.reset(seed);
  let episode: Episode;
  do {
    environment.step(actor.act(parameters, environment.observations));
    const hasEnded = environment.terminated[0] || environment.truncated[0];
    episode = (hasEnded && environment.lastEpisode(0)) || environment.episode(0);
  } while (episode.ending === null && episode.distance > CRAWL * (episode.seconds - GRACE));
  const isFinished = episode.ending !== null && !isFailure(episode.ending);
  const distance = Math.max(0, episode.distance);
  const share = isFinished ? 1 : Math.min(1, distance / environment.tracks[0].length);
  return {
    isClean: isFinished && episode.offRoad === 0,
    share,
    seconds: episode.laps[0] ?? episode.seconds,
    speed: distance / episode.seconds,
  };
}

export function judgeTrial(generation: number, laps: readonly TrialLap[]): Trial {
  const clean = laps.filter(({ isClean }) => isClean);
  const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);
  return {
    generation,
    laps,
    cleanLaps: clean.length,
    speed: total(clean.map(({ speed }) => speed)) / (clean.length || 1),
    score:
      total(
        laps.map(
          ({ isClean, share, speed }) => speed * (isClean ? 1 : share === 1 ? CREDIT.strayed : CREDIT.failed * share),
        ),
      ) / laps.length,
  };
}
