// What the first release stored, opened in today's page.
import { readFileSync } from "node:fs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { advance, drawn, driveToTheFlag, fileOf, openGame, startPaused } from "../support/page.ts";
import { RING } from "../support/session.ts";

const site = await startSite();
afterAll(() => site.close());
const fixture = (name) => readFileSync(`tests/fixtures/rules-1/${name}`);

/** Keeps every notice in `window.notices`, since one may have passed before a slow machine looks. */
function keepNotices() {
  window.notices = new Set();
  new MutationObserver(() => {
    const text = document.querySelector('[data-testid="notice"]')?.textContent;
    if (text) window.notices.add(text);
  }).observe(document, { childList: true, subtree: true });
}

async function open(query, stored = {}) {
  async function before(page) {
    await page.addInitScript(keepNotices);
    await page.addInitScript((items) => localStorage.length > 0 || Object.assign(localStorage, items), stored);
  }
  const page = await openGame(site, query, { painted: false, before, viewport: { width: 900, height: 600 } });
  onTestFinished(() => page.close());
  return {
    page,
    text: (testId) => page.getByTestId(testId).textContent(),
    load: (name, content) => page.getByTestId("track-file").setInputFiles(fileOf(name, content)),
    notices: () => page.evaluate(() => [...window.notices]),
  };
}

test("a recording plays whole, and ends on its results", async () => {
  const { page, load } = await open("");
  await load("race.whisker", fixture("race.whisker"));
  await page.getByTestId("replay-bar").waitFor();
  const played = await page.evaluate(() => {
    const { source, frame } = whisker.session;
    const events = [];
    source.seek(0);
    while (!source.atEnd) {
      source.advance(0.25);
      events.push(...frame.events.map(({ type, against, car }) => `${against ?? type} ${car}`));
    }
    return { events, boxes: frame.obstacles.length, statuses: frame.cars.map(({ standing }) => standing.status) };
  });
  expect(played).toEqual({
    events: expect.arrayContaining(["wall 2", "reset 2", "finish 0", "finish 1", "finish 2"]),
    boxes: 1,
    statuses: ["finished", "finished", "finished"],
  });
  const results = page.getByTestId("results");
  expect(await results.locator("h2").textContent()).toBe("You finished 3rd");
  expect(await results.locator("tbody td:last-child").allTextContents()).toEqual(["0:31.972", "+0.674", "+15.170"]);
  expect(await page.getByTestId("replay-note").allTextContents()).toEqual([expect.stringContaining("earlier rules")]);

  await load("partial.whisker", fixture("partial.whisker"));
  await results.waitFor({ state: "detached" });
  await page.getByTestId("replay-results").click();
  expect(await results.textContent()).toMatch(/Results so far.*saved before the race ended.*On lap 2.*On lap 1/);
  await page.keyboard.press("Escape");
  await results.waitFor({ state: "detached" });
  expect(await page.getByTestId("replay-bar").isVisible()).toBe(true);
  expect(page.errors).toEqual([]);
});

test("a best lap and its ghost are shown as earlier, and a slower lap sets a record beside them", async () => {
  const stored = JSON.parse(fixture("local-storage.json"));
  const { page, text, load, notices } = await open("", stored);
  async function recordInMenu() {
    await page.getByRole("radio", { name: /Ring/, checked: true }).waitFor();
    return text("record");
  }
  await load("ring.json", JSON.stringify(RING));
  expect(await recordInMenu()).toBe("Your best lap here in the GT: 0:16.694 under earlier rules");

  await startPaused(page, { mode: "trial", laps: 1 });
  await advance(page, 240);
  await drawn(page, 2);
  expect(await page.evaluate(() => whisker.session.view.ghost?.preset)).toBe("gt");
  expect(await notices()).toEqual(["The ghost's lap was set under earlier rules."]);
  expect(await page.getByTestId("earlier-lap").isVisible()).toBe(true);
  expect([await text("earlier-lap"), await text("best-lap")]).toEqual(["0:16.694", "–"]);

  await page.evaluate(() => whisker.session.start());
  await driveToTheFlag(page);
  await advance(page, 100);
  const [record] = /0:2\d\.\d{3}/.exec(await text("new-record"));

  await page.reload();
  await page.getByTestId("start-menu").waitFor();
  expect(await recordInMenu()).toBe(`Your best lap here in the GT: ${record}, and 0:16.694 under earlier rules`);
  await startPaused(page, { mode: "trial" });
  await advance(page, 240);
  await drawn(page, 2);
  expect(await page.evaluate(() => whisker.session.view.ghost?.preset)).toBe("gt");
  expect([await notices(), await page.getByTestId("earlier-lap").isVisible()]).toEqual([[], false]);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(stored);
  expect(page.errors).toEqual([]);
});

test("a link opens its set-up and says that it may run differently, which one copied today does not", {
  tags: "long",
}, async () => {
  const { page, notices } = await open(String(fixture("link.txt")).trim());
  expect(await page.evaluate(() => ({ ...whisker.session.setup, track: undefined }))).toMatchObject({
    trackId: "city",
    drivers: ["classic", "racer"],
    cars: 4,
    laps: 2,
    seed: 9,
    commands: [{ tick: 300, command: { type: "tuneCar", car: 1, tuning: { grip: 0.8 } } }],
  });
  expect(await notices()).toEqual(["This link was made under earlier rules, so the race may run differently."]);

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.keyboard.press("Escape");
  await page.getByTestId("menu-copy-link").click();
  await page.waitForFunction(() => window.notices.has("Link copied."));
  const today = await open(new URL(await page.evaluate(() => navigator.clipboard.readText())).hash);
  expect([await today.page.evaluate(() => whisker.session.setup.seed), await today.notices()]).toEqual([9, []]);
});
