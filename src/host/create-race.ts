import { RULE_BASED_DRIVERS } from "../drivers/rule-based.ts";
import { RaceEngine } from "../race/engine.ts";
import { type DriverCatalogue, EXTERNAL } from "../race/plan.ts";
import type { RaceOptions } from "../race/types.ts";
import { isRecord, unknownKeyMessage } from "../track/keys.ts";
import { loadHavok } from "./havok.ts";

const OPTION_NAMES = Object.keys({
  track: true,
  drivers: true,
  cars: true,
  car: true,
  laps: true,
  seed: true,
  speedType: true,
  retireStalled: true,
  marshals: true,
  timeLimit: true,
  startInterval: true,
} satisfies Record<keyof RaceOptions, true>);

/** A warning and no error, since a program may keep keys of its own among the options. */
function warnOfUnknownKeys(options: unknown): void {
  for (const key of isRecord(options) ? Object.keys(options) : []) {
    if (!OPTION_NAMES.includes(key)) console.warn(unknownKeyMessage(key, OPTION_NAMES, " in createRace's options"));
  }
}

/** A page downloads the learned driver's network only for a race that may need it. */
async function catalogueFor(options: RaceOptions): Promise<DriverCatalogue> {
  const isAtHand = (driver: unknown): boolean =>
    typeof driver !== "string" || driver === EXTERNAL || Object.hasOwn(RULE_BASED_DRIVERS, driver);
  if ([options?.drivers].flat().every(isAtHand)) return RULE_BASED_DRIVERS;
  // Not through built-in.ts: a bundler wraps all that a dynamic import reaches, which would grow the other drivers.
  return { ...RULE_BASED_DRIVERS, learned: (await import("../drivers/learned/learned.ts")).createLearned };
}

/** `createRace`, with the engine's log, hash and plan in view. */
export async function createEngine(options: RaceOptions): Promise<RaceEngine> {
  warnOfUnknownKeys(options);
  const engine = new RaceEngine(await loadHavok(), options, await catalogueFor(options));
  for (const warning of new Set(engine.plan.grid.flatMap(({ car }) => car.warnings))) console.warn(warning);
  return engine;
}
