import { isLevel } from "../session/grid.ts";

/** By slot on the grid, as their colours and numbers are. Each is short enough for the standings on a phone. */
const NAMES =
  "Brack Solano Ottway Kessa Duvane Imura Velko Tamsk Oriel Fenwyk Zabri Halden Quillo Nyrop Costel Wirra Jessop Maroux Ekko Renzi Lundo Sarka Teague Bolam".split(
    " ",
  );

/**
 * A driver's character is drawn from the seed and the slot, so the player's races all have this seed, and each rival is
 * the same from one to the next. It puts slower racers ahead of quicker ones, which makes for passing.
 */
export const RIVALS_SEED = 7413;

/** Far down a large grid, cars go by their numbers. */
export function rivalName(slot: number): string {
  return NAMES[slot] ?? `Car ${slot + 1}`;
}

/** What the page calls a car that the player has no part in. A bot's keeps the name that the race gave it. */
export function aiName(slot: number, { name, driver }: { name: string; driver: string }): string {
  return isLevel(driver) ? rivalName(slot) : name;
}
