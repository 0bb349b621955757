import { readFileSync } from "node:fs";
import { loadHavok } from "../../src/host/havok.ts";
import { parseTrack } from "../../src/track/parse.ts";

export const havok = await loadHavok();

export const BUNDLED = ["oval", "city", "grand-prix", "hill", "figure-eight"];

const parsed = new Map();
export function bundledTrack(name) {
  if (!parsed.has(name))
    parsed.set(name, parseTrack(readFileSync(new URL(`../../tracks/${name}.json`, import.meta.url))));
  return parsed.get(name);
}

/** Steps a race for a span of its own time. `controls` is a list, or a function that gives one on each tick. */
export function runFor(race, seconds, controls) {
  for (let tick = 0; tick < Math.round(seconds * 60); tick++)
    race.step(typeof controls === "function" ? controls() : controls);
}
