import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe", "msedge.exe"];
/** It opens a page in half the time, having no toolbar to build, but it doesn't pace frames as a whole browser does. */
const SHELL = "chromium-headless-shell";

/** The first of these that is on PATH. */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The browser for tests and benchmarks: WHISKER_BROWSER, one on PATH, or Playwright's own; undefined if none. */
export async function findBrowser({ whole = false } = {}) {
  const chosen = process.env.WHISKER_BROWSER;
  if (chosen && !existsSync(chosen)) throw new Error(`WHISKER_BROWSER names ${chosen}, which does not exist.`);
  if (chosen) return chosen;
  const { chromium } = await import("playwright-core");
  return findProgram(whole ? NAMES : [SHELL, ...NAMES]) ?? [chromium.executablePath()].find((path) => existsSync(path));
}
