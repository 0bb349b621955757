/** Seconds in a tick: one answer from each driver, and two physics steps. */
export const TICK = 1 / 60;
export const STEPS_PER_TICK = 2;
