// Pages that share one browser's storage, and reading the user's documents out of them.
import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { openGame } from "./page.ts";

/** The cheapest race to have behind the menu. */
const SETTINGS = JSON.stringify({ version: 1, data: { quality: "low", track: "oval" } });

/**
 * A browser for one test, with `stored` in its localStorage and `script` run before each page.
 * Gives the function that opens a tab in it.
 */
export async function newProfile(site, { stored = {}, script = undefined, beforeLoad = undefined, ...options } = {}) {
  const items = Object.entries({ "whisker.settings": SETTINGS, ...stored }).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: new URL(site.url).origin, localStorage: items }] };
  const context = await site.browser.newContext({ viewport: { width: 720, height: 440 }, storageState, ...options });
  context.setDefaultTimeout(120_000);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  async function open(query, { before: prepare }) {
    const page = await context.newPage();
    await prepare(page);
    if (script) await page.addInitScript(script);
    await beforeLoad?.(page);
    await page.goto(site.url + query);
    return page;
  }
  return (query = "") => openGame({ open }, query, { painted: false });
}

export async function reload(page) {
  await page.reload();
  await page.waitForFunction(() => window.whisker, null, { polling: 50 });
}

/** The file that a click downloads, in the form that `setInputFiles` takes. */
export async function downloadedBy(locator) {
  const [download] = await Promise.all([locator.page().waitForEvent("download"), locator.click()]);
  return { name: download.suggestedFilename(), mimeType: "", buffer: readFileSync(await download.path()) };
}

/** Waits on a value that another tab, or the database, has yet to bring about. */
export const eventually = (read) => expect.poll(read, { timeout: 60_000 });

/** The text of every document of a kind that is not deleted, by name, once the page has written what it can. */
export function keptFiles(page, kind) {
  return page.evaluate(async (id) => {
    const { library } = whisker;
    await library.store.sync();
    const read = async (entry) => [entry.name, new TextDecoder().decode((await library.read(entry.id)).bytes)];
    return Promise.all(library.list({ id }).map(read));
  }, kind);
}

export async function keptTracks(page) {
  return (await keptFiles(page, "track")).map(([, text]) => JSON.parse(text));
}

/** The track that the editor has open, as it is kept. */
export function openTrack(page) {
  return page.evaluate(async () => {
    const { id } = JSON.parse(sessionStorage.getItem("whisker.open-track")).data;
    return JSON.parse(new TextDecoder().decode((await whisker.library.read(id)).bytes));
  });
}
