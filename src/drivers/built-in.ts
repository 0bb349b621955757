import { createClassic } from "./classic/entrant.ts";
import { createConvoy } from "./convoy.ts";
import type { DriverFactory } from "./driver.ts";
import { racerAt } from "./racer/racer.ts";

/** The drivers that a race knows by name. */
export const BUILT_IN_DRIVERS: Readonly<Record<string, DriverFactory>> = {
  classic: createClassic,
  convoy: createConvoy,
  racer: racerAt("full"),
  "racer:easy": racerAt("easy"),
  "racer:medium": racerAt("medium"),
  "racer:hard": racerAt("hard"),
};
