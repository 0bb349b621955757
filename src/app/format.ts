import type { CameraName } from "../view/types.ts";
import { isLevel, LEVELS } from "./session/grid.ts";

/** `1:04.250`. */
export function lapTime(seconds: number, decimals = 3): string {
  // Rounded first, or 59.9996 s would read 0:60.000.
  const rounded = Number(Math.max(0, seconds).toFixed(decimals));
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(decimals).padStart(decimals + 3, "0")}`;
}

/** `+1.25` or `−0.40`: the sign says what the colour says. */
export function signedTime(seconds: number, decimals = 2): string {
  const size = Math.abs(seconds);
  const text = size < 60 ? size.toFixed(decimals) : lapTime(size, decimals);
  return (seconds < 0 && Number(text) !== 0 ? "−" : "+") + text;
}

export function ordinal(place: number): string {
  const teen = Math.floor(place / 10) % 10 === 1;
  return place + ((!teen && ["", "st", "nd", "rd"][place % 10]) || "th");
}

export function kilometres(metres: number): string {
  return `${(metres / 1000).toFixed(2)} km`;
}

/** What a record is called. */
export function bestWords(closed: boolean): string {
  return closed ? "best lap" : "best time";
}

/** "3 laps", or "stage". */
export function distanceWords(laps: number, closed: boolean): string {
  return closed ? `${laps} lap${laps > 1 ? "s" : ""}` : "stage";
}

/** The time of day if it was today, or else the date. */
export function dayOrTime(milliseconds: number): string {
  const date = new Date(milliseconds);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}

export function driverLabel(driver: string): string {
  if (driver === "human") return "You";
  if (driver === "convoy") return "Convoy";
  return isLevel(driver) ? LEVELS[driver] : driver;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function cameraLabel(camera: CameraName): string {
  return camera === "tv" ? "TV" : capitalised(camera);
}
