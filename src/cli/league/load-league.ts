import { createHash } from "node:crypto";
import { distinctNames, MOST_RACES, type Named } from "../../bots/league/league.ts";
import { InputError } from "../../math/errors.ts";
import { planRace } from "../../race/plan.ts";
import { RULES_VERSION } from "../../race/rules.ts";
import { printable } from "../../track/import/text.ts";
import { carPath, loadCar } from "../car-source.ts";
import { packageVersion } from "../package.ts";
import { loadDrivers } from "../racing/driver-source.ts";
import { bundledTrackNames, findTrack, loadTrack } from "../track-source.ts";
import { codeOf } from "./bot-code.ts";
import type { LoadedLeague } from "./run-league.ts";

export interface LeagueOptions {
  track?: string[];
  driver?: string[];
  seeds?: number;
  laps: number;
  car: string;
  timeLimit?: number;
}

function named(names: readonly string[], contents: readonly string[]): Named[] {
  return distinctNames(names).map((name, i) => {
    // Git may give one file other line ends on another machine.
    const hash = createHash("sha256").update(contents[i].replaceAll("\r\n", "\n"));
    return { name, fingerprint: hash.digest("hex").slice(0, 16) };
  });
}

/** Reads a league's tracks and bots, and refuses whatever could not be raced. */
export function loadLeague(options: LeagueOptions): LoadedLeague {
  const { track: trackNames = bundledTrackNames(), driver: driverNames = [], laps, timeLimit } = options;
  if (driverNames.length === 0) throw new InputError("A league needs drivers, as in --driver classic --driver bot.js.");
  const { seeds = driverNames.length } = options;
  if (trackNames.length * seeds > MOST_RACES) throw new InputError(`A league may have at most ${MOST_RACES} races.`);
  const car = loadCar(options.car);
  const drivers = loadDrivers(driverNames);
  const tracks = trackNames.map((name) => loadTrack(name));
  for (const [i, track] of tracks.entries()) {
    try {
      planRace({ track, drivers: driverNames.map((name) => ({ name })), car }, {});
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${printable(trackNames[i])}: ${error.message}`) : error;
    }
  }
  const trackContents = tracks.map(({ file }) => JSON.stringify(file));
  const driverContents = drivers.map((driver) => (typeof driver === "string" ? driver : codeOf(driver)));
  const league = {
    whisker: packageVersion(),
    rules: RULES_VERSION,
    tracks: named(trackNames, trackContents),
    drivers: named(driverNames, driverContents),
    seeds,
    laps,
    car,
    timeLimit,
  };
  const botPaths = drivers.flatMap((driver) => (typeof driver === "string" ? [] : driver.name));
  return {
    league,
    tracks,
    drivers,
    paths: [...trackNames.map(findTrack), ...botPaths, carPath(options.car) ?? []].flat(),
  };
}
