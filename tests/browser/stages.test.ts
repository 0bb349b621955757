// One visit, in order: each test goes on from where the last one ended.
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { openTrack } from "../support/documents.ts";
import { layoutFaults, SIZES } from "../support/layout.ts";
import { advance, drawn, driveToTheFlag, openGame, startPaused } from "../support/page.ts";

const site = await startSite();
const viewport = { width: 720, height: 440 };
let page = null;
const text = (testId) => page.getByTestId(testId).textContent();
const click = (testId) => page.getByTestId(testId).click();

beforeAll(async () => {
  page = await openGame(site, "?mode=editor", { painted: false, viewport, hasTouch: true, reducedMotion: "reduce" });
});
afterEach(() => expect(page.errors).toEqual([]));
afterAll(() => site.close());

test("two clicks and a third on the last draw a drag strip, which grows at either end", async () => {
  await click("editor-new");
  for (const x of [150, 190, 190]) await page.mouse.click(x, 300);
  expect(await openTrack(page)).toMatchObject({ version: 2, closed: false, points: { length: 2 } });
  expect(await page.getByTestId("editor-test").isEnabled()).toBe(true);
  await click("editor-tool-points");
  for (const [x, y] of [
    [215, 280],
    [218, 245],
    [120, 300],
  ])
    await page.mouse.click(x, y);
  const { points } = await openTrack(page);
  expect(points.map(({ x }) => x)).toEqual(points.map(({ x }) => x).toSorted((a, b) => a - b));
  await page.getByTestId("editor-shape").selectOption("loop");
  expect((await openTrack(page)).closed).toBeUndefined();
  await click("editor-undo");
  await click("editor-close");
});

test("the menu offers a stage no laps, and a drive to its finish sets a best time", async () => {
  await click("mode-trial-choice");
  expect([await page.getByLabel("Laps").isVisible(), await page.getByTestId("stage-note").isVisible()]).toEqual([
    false,
    true,
  ]);
  await click("start-race");
  await page.waitForFunction(() => whisker.session.player === 0);
  expect(await page.locator(".minimap :is(.start, .finish)").count()).toBe(2);
  await driveToTheFlag(page);
  await advance(page, 100);
  expect(await text("new-record")).toMatch(/New best time: 0:\d\d/);
  expect(await text("lap")).toBe("0.0");
});

test("started one by one, the player is hurried to a countdown of their own, and the ghost sets off with them", async () => {
  await click("main-menu");
  await click("mode-drive-choice");
  await page.getByLabel("Opponents").fill("3");
  await page.evaluate(() => {
    const { session } = whisker;
    // Stopped as the count begins, to see how much of the wait was drawn.
    window.drawnSeconds = 0;
    session.on("draw", (frame, seconds) => {
      if (session.player !== 3 || window.arrived) return;
      drawnSeconds += seconds;
      window.arrived = session.paused = frame.time >= 27;
    });
  });
  await click("start-race");
  await page.waitForFunction(() => window.arrived);
  expect(await page.evaluate(() => drawnSeconds)).toBeLessThan(20);
  await advance(page, 0);
  expect(await text("banner")).toBe("3");
  await advance(page, 190);
  await drawn(page);
  expect(await text("banner")).toBe("Go");
  const apart = () =>
    page.evaluate(() => {
      const [ghost, car] = [whisker.session.view.ghost.position, whisker.session.frame.cars[3].position];
      return Math.hypot(ghost.x - car.x, ghost.z - car.z);
    });
  expect(await apart()).toBeLessThan(1);
  await advance(page, 240);
  await drawn(page);
  expect(await apart()).toBeGreaterThan(20);
  await page.keyboard.press("KeyP");
  await driveToTheFlag(page);
  await advance(page, 100);
  expect(await page.getByTestId("results").locator("h2").textContent()).toBe("You finished 4th");
  expect(await text("old-record")).toMatch(/quicker/);
});

test("a link keeps the stage and its starts, and so does the replay", async () => {
  await click("watch-replay");
  expect(await page.evaluate(() => whisker.session.frame.cars[3].standing.startTime)).toBe(30);
  await click("replay-close");
  await page.evaluate(() => {
    navigator.clipboard.write = async ([item]) => {
      window.copied = await (await item.getType("text/plain")).text();
    };
  });
  await click("menu-copy-link");
  await page.waitForFunction(() => window.copied);
  await startPaused(page, { startInterval: 0 });
  await page.evaluate(() => location.assign(new URL(window.copied).hash));
  await page.waitForFunction(() => whisker.session.race.result().startInterval === 10 && !whisker.session.track.closed);
});

test("the corner ahead is called on a sign that covers nothing, unless the setting is off", async () => {
  await startPaused(page, { mode: "drive", startInterval: 0, cars: 2 });
  await page.keyboard.down("ArrowUp");
  const signs = page.getByTestId("pace-notes").locator("li");
  for (let tries = 0; tries < 20 && (await signs.count()) === 0; tries++) await advance(page, 30);
  await page.keyboard.up("ArrowUp");
  expect(await signs.first().getAttribute("aria-label")).toMatch(/^left \d/);
  await page.evaluate(() => {
    // The most that there can be.
    const list = document.querySelector(".pace-signs");
    list.firstChild.append(
      ...["long", "tightens", "crest"].map((textContent) =>
        Object.assign(document.createElement("small"), { textContent }),
      ),
    );
    list.append(list.firstChild.cloneNode(true), list.firstChild.cloneNode(true));
    document.querySelector(".paused").remove();
  });
  await page.touchscreen.tap(360, 200);
  const parts = [
    ".pace-signs li",
    ".place",
    ".toolbar",
    ".lap-times",
    ".dial",
    ".standings",
    ".minimap",
    ".status",
    ".foot > *",
    ".touch-controls > *",
  ];
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    expect(await signs.first().isVisible()).toBe(true);
    expect(await layoutFaults(page, parts), `${width} x ${height}`).toEqual([]);
  }
  await page.keyboard.press("Escape");
  await click("open-settings");
  await click("pace-notes-off-choice");
  await advance(page, 0);
  expect(await signs.count()).toBe(0);
});
