import type { DriverFactory } from "./driver.ts";

/** The drivers that a race knows by name. */
export const BUILT_IN_DRIVERS: Readonly<Record<string, DriverFactory>> = {};
