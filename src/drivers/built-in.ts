import { createClassic } from "./classic/entrant.ts";
import type { DriverFactory } from "./driver.ts";
import { racerAt } from "./racer/racer.ts";

/** The drivers that a race knows by name. */
export const BUILT_IN_DRIVERS: Readonly<Record<string, DriverFactory>> = {
  classic: createClassic,
  racer: racerAt("full"),
  "racer:easy": racerAt("easy"),
  "racer:medium": racerAt("medium"),
  "racer:hard": racerAt("hard"),
};
