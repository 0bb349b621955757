import { createHash } from "node:crypto";
import { distinctNames, MOST_RACES, type Named } from "../../bots/league/league.ts";
import { InputError } from "../../math/errors.ts";
import { planRace } from "../../race/plan.ts";
import { RULES_VERSION } from "../../race/rules.ts";
import { PARTS, type RaceSettings, tuningOf } from "../../race/settings.ts";
import { printable } from "../../track/import/text.ts";
import { carPath, loadCar } from "../car-source.ts";
import { packageVersion } from "../package.ts";
import { loadDrivers } from "../racing/driver-source.ts";
import { loadSettings } from "../settings-source.ts";
import { findTrack, loadTrack } from "../track-source.ts";
import { codeOf } from "./bot-code.ts";
import type { LoadedLeague } from "./run-league.ts";

/** A fixed list, so that bundling another track changes no league. */
const DEFAULT_TRACKS = ["city", "figure-eight", "grand-prix", "hill", "oval"];

export interface LeagueOptions {
  track?: string[];
  driver?: string[];
  seeds?: number;
  laps: number;
  car: string;
  timeLimit?: number;
  settings?: string;
  timeTrial?: true;
  contactPenalty?: number;
}

function fingerprintOf(content: string): string {
  // Git may give one file other line ends on another machine.
  return createHash("sha256").update(content.replaceAll("\r\n", "\n")).digest("hex").slice(0, 16);
}

function named(names: readonly string[], contents: readonly string[]): Named[] {
  return distinctNames(names).map((name, i) => ({ name, fingerprint: fingerprintOf(contents[i]) }));
}

/** Of the values that each driver gets, however the file lays them out. */
function settingsFingerprint(settings: RaceSettings, drivers: readonly string[]): string {
  const last = Math.max(...settings.cars.keys());
  if (last >= drivers.length) {
    throw new InputError(`The settings change driver ${last + 1}, but this league has only ${drivers.length}.`);
  }
  const values = drivers.map((_, i) => PARTS.map((part) => Object.entries(tuningOf(settings, part, i)).sort()));
  return fingerprintOf(JSON.stringify(values));
}

/** Reads a league's tracks and bots, and refuses whatever could not be raced. */
export function loadLeague(options: LeagueOptions): LoadedLeague {
  const { track: trackNames = DEFAULT_TRACKS, driver: driverNames = [], laps, timeLimit, timeTrial } = options;
  if (driverNames.length === 0) throw new InputError("A league needs drivers, as in --driver classic --driver bot.js.");
  const { seeds = timeTrial ? 1 : driverNames.length } = options;
  if (trackNames.length * seeds > MOST_RACES) throw new InputError(`A league may have at most ${MOST_RACES} races.`);
  const car = loadCar(options.car);
  const drivers = loadDrivers(driverNames);
  const settings = loadSettings(options.settings);
  const tracks = trackNames.map((name) => loadTrack(name, car));
  for (const [i, track] of tracks.entries()) {
    try {
      planRace({ track, drivers: [{ name: "any" }], cars: timeTrial ? 1 : drivers.length, car }, {});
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
    laps: tracks.some(({ closed }) => closed) ? laps : 1,
    car,
    timeLimit,
    settings: settings && settingsFingerprint(settings, driverNames),
    timeTrial,
    contactPenalty: options.contactPenalty,
  };
  const botPaths = drivers.flatMap((driver) => (typeof driver === "string" ? [] : driver.name));
  return {
    league,
    tracks,
    drivers,
    settings,
    paths: [...trackNames.map(findTrack), ...botPaths, carPath(options.car) ?? [], options.settings ?? []].flat(),
  };
}
