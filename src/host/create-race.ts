import { BUILT_IN_DRIVERS } from "../drivers/built-in.ts";
import { RaceEngine } from "../race/engine.ts";
import type { RaceOptions } from "../race/types.ts";
import { loadHavok } from "./havok.ts";

/** `createRace`, with the engine's log, hash and plan in view. */
export async function createEngine(options: RaceOptions): Promise<RaceEngine> {
  return new RaceEngine(await loadHavok(), options, BUILT_IN_DRIVERS);
}
