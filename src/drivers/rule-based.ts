import { createClassic } from "./classic/entrant.ts";
import { createConvoy } from "./convoy.ts";
import type { DriverFactory } from "./driver.ts";
import { racerAt } from "./racer/racer.ts";

/** The built-in drivers that need no network, and so are small enough to load with every race. */
export const RULE_BASED_DRIVERS: Readonly<Record<string, DriverFactory>> = {
  classic: createClassic,
  convoy: createConvoy,
  racer: racerAt("full"),
  "racer:easy": racerAt("easy"),
  "racer:medium": racerAt("medium"),
  "racer:hard": racerAt("hard"),
};
