import type { DriverFactory } from "./driver.ts";
import { createLearned } from "./learned/learned.ts";
import { RULE_BASED_DRIVERS } from "./rule-based.ts";

/** The drivers that a race knows by name. */
export const BUILT_IN_DRIVERS: Readonly<Record<string, DriverFactory>> = {
  ...RULE_BASED_DRIVERS,
  learned: createLearned,
};
