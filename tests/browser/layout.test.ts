import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { layoutFaults, SIZES, tooSmall } from "../support/layout.ts";
import { advance, drawn, openGame, startPaused } from "../support/page.ts";

const site = await startSite();
let page = null;
beforeAll(async () => {
  page = await openGame(site, "?track=oval&mode=drive&quality=low", {
    painted: false,
    hasTouch: true,
    isMobile: true,
    reducedMotion: "reduce",
  });
});
afterAll(() => site.close());

const INSTRUMENTS = [".place", ".toolbar", ".lap-times", ".speedometer .dial", ".tow", ".status"];
const PARTS = [
  ...INSTRUMENTS,
  ".standings",
  ".minimap",
  ".foot > *",
  ".banner :is(.count, .call, .paused)",
  ".notice",
  ".message",
  ".touch-controls > *",
];
const LONG = "This is a long message, of the kind that a damaged file brings. ".repeat(12);

/** Shows everything that comes and goes at once, as the worst moment of a race would. */
function crowd(notice) {
  return page.evaluate((words) => {
    const { session } = whisker;
    session.notify(words);
    session.animate(0);
    // Held as they are, whatever the race and the clock do next.
    window.frozen ??= [".hud .banner", ".tow", ".line-hint"].map((selector) => {
      const live = document.querySelector(selector);
      const copy = live.cloneNode(true);
      live.replaceWith(copy);
      return copy;
    });
    const [banner, tow, hint] = window.frozen;
    banner.querySelector(".paused").hidden = true;
    banner.lastElementChild.innerHTML = '<div class="call wrong-way">Wrong way</div>';
    tow.hidden = false;
    hint.hidden = session.player === null || session.source !== undefined;
  }, notice);
}

const isShown = (selector) => page.locator(selector).first().isVisible();

describe.each(["drive", "trial"])("driving by touch in the mode %s", (mode) => {
  beforeAll(async () => {
    await startPaused(page, { mode });
    await advance(page, 400);
  });

  test.each(SIZES)("at %i x %i nothing covers anything else", async (width, height) => {
    await page.setViewportSize({ width, height });
    for (const notice of ["★ New best lap: 1:04.250", LONG]) {
      await crowd(notice);
      expect(await layoutFaults(page, PARTS)).toEqual([]);
    }
    const wanted = [...INSTRUMENTS, ".minimap", ".notice", ".call", ".touch-controls", '[data-testid="best-lap"]'];
    if (mode === "drive") wanted.push(".standings");
    for (const selector of wanted) expect(await isShown(selector), selector).toBe(true);
    expect(await tooSmall(page, ".toolbar button, .touch-controls > *")).toEqual([]);
    const names = page.locator(".standings .name");
    expect(await names.evaluateAll((all) => all.filter((name) => name.scrollWidth > name.clientWidth))).toEqual([]);

    await page.getByTestId("rays-toggle").tap();
    await crowd("Sound off");
    expect(await layoutFaults(page, PARTS)).toEqual([]);
    await page.getByTestId("rays-toggle").tap();

    await page.evaluate((words) => whisker.session.showError(words), LONG);
    await crowd("Sound off");
    expect(await layoutFaults(page, PARTS)).toEqual([]);
    for (const selector of INSTRUMENTS) expect(await isShown(selector), selector).toBe(true);
    await page.getByRole("button", { name: "Dismiss" }).tap();
  });
});

test.each(SIZES)("at %i x %i a spectator's and a replay's bars cover nothing", async (width, height) => {
  await page.setViewportSize({ width, height });
  await startPaused(page, { mode: "spectate" });
  await advance(page, 200);
  await crowd("Sound off");
  expect(await layoutFaults(page, PARTS)).toEqual([]);
  await page.getByTestId("menu-button").tap();
  await page.getByTestId("watch-replay").tap();
  await crowd("Sound off");
  expect(await layoutFaults(page, PARTS)).toEqual([]);
  expect(await tooSmall(page, ".replay-bar button")).toEqual([]);
});

test.each(SIZES)("at %i x %i every button of the pause menu is in sight", async (width, height) => {
  await page.setViewportSize({ width, height });
  await startPaused(page, { mode: "drive" });
  await page.getByTestId("menu-button").tap();
  expect(await layoutFaults(page, [".pause button", ".notice"])).toEqual([]);
  expect(await tooSmall(page, ".pause button")).toEqual([]);
  await page.evaluate((words) => whisker.session.showError(words), LONG);
  expect(await layoutFaults(page, ['[data-testid="resume"]', ".message"])).toEqual([]);
  await page.getByTestId("resume").tap();
  expect(await page.getByTestId("error").isVisible()).toBe(false);
});

test.each(SIZES)("at %i x %i the results keep their heads, names and buttons in sight", async (width, height) => {
  await page.setViewportSize({ width, height });
  await startPaused(page, { mode: "spectate", cars: 24 });
  await page.getByTestId("menu-button").tap();
  await page.getByTestId("show-results").tap();
  await page.locator(".results .body").evaluate((body) => body.scrollTo(0, body.scrollHeight));
  await drawn(page);
  expect(await layoutFaults(page, [".results th", ".results button", ".results tbody tr:last-child"])).toEqual([]);
  const names = page.locator(".results .name");
  expect(await names.evaluateAll((all) => all.filter((name) => name.scrollWidth > name.clientWidth).length)).toBe(0);
});

test("Esc dismisses an error and nothing else", async () => {
  await startPaused(page, { cars: 2 });
  await page.keyboard.press("Escape");
  await page.evaluate(() => whisker.session.showError("No."));
  await page.keyboard.press("Escape");
  expect([await page.getByTestId("error").isVisible(), await isShown(".dialog.pause")]).toEqual([false, true]);
  expect(page.errors).toEqual([]);
});
