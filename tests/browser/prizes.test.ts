// One visit, in order: each test goes on from where the last one ended.
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { layoutFaults, SIZES } from "../support/layout.ts";
import { advance, drawn, fileOf, openGame } from "../support/page.ts";

const site = await startSite();
let page = null;
const text = (testId) => page.getByTestId(testId).textContent();
const click = (testId) => page.getByTestId(testId).click();
const racing = () => page.waitForFunction(() => whisker.session.player !== null);

/** Adds a straight stage, on which one key is all that there is to driving. */
async function addStrip(name, metres) {
  const file = {
    version: 2,
    name,
    closed: false,
    points: [
      { x: 0, z: 0 },
      { x: 0, z: metres },
    ],
  };
  const oldMenu = await page.getByTestId("start-menu").elementHandle();
  await page.getByTestId("track-file").setInputFiles(fileOf("strip.json", JSON.stringify(file)));
  await oldMenu.waitForElementState("hidden");
}

/** Holds the throttle from some seconds after the player's own green light, until the results. */
async function driveStraight(lateBy = 0) {
  await racing();
  await page.evaluate(async (late) => {
    const { session } = whisker;
    const { standing } = session.frame.cars[session.player];
    const key = (type) => window.dispatchEvent(new KeyboardEvent(type, { code: "ArrowUp" }));
    while (session.frame.time < standing.startTime + late - 1) await session.advance(1);
    key("keydown");
    while (session.player !== null) await session.advance(1);
    key("keyup");
  }, lateBy);
  await advance(page, 100);
}

async function expectTidy(selectors) {
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    expect(await layoutFaults(page, selectors), `${width} x ${height}`).toEqual([]);
  }
}

beforeAll(async () => {
  page = await openGame(site, "", { painted: false, reducedMotion: "reduce" });
  await addStrip("Short", 150);
});
afterEach(() => expect(page.errors).toEqual([]));
afterAll(() => site.close());

test("a track of one's own gets medal times, and a slow run behind gold's ghost wins none", async () => {
  await click("mode-trial-choice");
  await click("ghost-gold-choice");
  await page
    .getByTestId("ghost-gold-choice")
    .getByText(/0:0\d\.\d{3}/)
    .waitFor();
  await click("start-race");
  await racing();
  await page.keyboard.press("KeyP");
  await page.evaluate(() => whisker.advance(360 - whisker.session.frame.tick));
  await drawn(page);
  expect(await page.evaluate(() => whisker.session.view.ghost.position.z)).toBeGreaterThan(10);
  await page.evaluate(() => whisker.session.start());
  await driveStraight(3);
  expect(await text("medal-bronze")).toMatch(/\+\d/);
  expect(await page.locator(".results .medal.won").count()).toBe(0);
});

test("a quick run wins a medal, which the menu shows", async () => {
  await click("race-again");
  await driveStraight();
  const heading = await page.getByTestId("results").locator("h2").textContent();
  expect(heading).toMatch(/^(Bronze|Silver|Gold) medal!$/);
  await expectTidy([".medal-row li", ".results button"]);
  await click("main-menu");
  await page
    .getByTestId("track-own-choice")
    .getByRole("img", { name: heading.slice(0, -1), exact: true })
    .waitFor();
});

test("a championship of two tracks of one's own goes on after a reload, to its podium", async () => {
  await click("open-player");
  await page.getByTestId("player-name").fill("Ana <b>");
  await page.getByRole("radio", { name: "Mint" }).click();
  await click("player-done");
  await click("mode-championship-choice");
  await click("cup-own-choice");
  expect(await page.getByTestId("start-race").isDisabled()).toBe(true);
  await addStrip("Long", 200);
  await click("start-race");
  await driveStraight(5);
  expect(await page.evaluate(() => [whisker.session.track.name, ...whisker.session.view.bodyColours])).toEqual([
    "Short",
    [7, "#8ff5c4"],
  ]);
  const names = await page.locator(".results .name").allTextContents();
  expect(names.at(-1)).toBe("8 Ana <b>");

  await page.goto(`${site.url}?mode=championship`);
  await page.getByTestId("championship").waitFor();
  expect(await page.locator(".championship .name").allTextContents()).toEqual(names);
  await expectTidy([".calendar li", ".championship button"]);
  await click("next-round");
  await driveStraight(5);
  expect(await text("track-name")).toBe("Long");
  await click("show-season");
  const table = page.getByTestId("championship");
  expect(await table.locator("h2").textContent()).toBe("You finish 8th");
  expect(await table.locator("tbody tr:last-child td").allTextContents()).toEqual(["8", "8 Ana <b>", "1", "1", "2"]);
  expect(await text("podium")).toContain(await table.locator(".name").first().textContent());
  await expectTidy([".podium li", ".championship button"]);
  await table.getByTestId("main-menu").click();
  await page.getByTestId("cup-own-choice").getByText("best 8th").waitFor();
});

const chooseInAnotherTab = (choices) =>
  page.evaluate((changes) => {
    const key = "whisker.settings";
    const { version, data } = JSON.parse(localStorage[key]);
    localStorage[key] = JSON.stringify({ version, data: { ...data, ...changes } });
    window.dispatchEvent(new StorageEvent("storage", { key }));
  }, choices);

test("the menu follows what another tab chooses", async () => {
  await chooseInAnotherTab({ level: "racer:hard", time: "dusk" });
  const chosen = page.getByTestId("start-menu").locator("select:visible option:checked");
  expect(await chosen.allTextContents()).toEqual(["Hard", "Dusk", "Dry"]);
});

test("a race that is slow to load is not displaced by the one behind the menu", async () => {
  await page.route(/versus.*\.js$/, async (route) => {
    await chooseInAnotherTab({ time: "night" });
    // Timers run in order, so the menu has asked for its preview by then.
    await page.evaluate(() => new Promise((done) => setTimeout(done, 400)));
    await route.continue();
  });
  await click("mode-versus-choice");
  await click("start-race");
  await page.getByTestId("half").first().waitFor();
  expect(await page.evaluate(() => whisker.session.setup.mode)).toBe("versus");
});

test("the first of two players has the player's name and colour", async () => {
  expect(await page.locator(".half .player b").allTextContents()).toEqual(["1 Ana <b>", "2 Player 2"]);
  expect(await page.evaluate(() => [...whisker.session.view.bodyColours])).toEqual([[0, "#8ff5c4"]]);
  await click("menu-button");
  await click("main-menu");
});

test("the drift mode brings its car, and its meter counts a slide and covers nothing", async () => {
  await click("mode-drift-choice");
  await click("start-race");
  await racing();
  await page.keyboard.press("KeyP");
  await page.keyboard.down("ArrowUp");
  await page.evaluate(() => whisker.advance(400 - whisker.session.frame.tick));
  expect(await page.getByTestId("drift-hint").isVisible()).toBe(true);
  await expectTidy([".drift-hint", ".minimap", ".dial"]);
  for (const key of ["ArrowLeft", "Space"]) await page.keyboard.down(key);
  await advance(page, 50);
  expect(await page.evaluate(() => whisker.session.frame.cars[0].preset)).toBe("drift");
  expect(Number(await text("drift-chain"))).toBeGreaterThan(0);
  expect(await page.getByTestId("drift-hint").isVisible()).toBe(false);
  await expectTidy([".drift-meter", ".place", ".toolbar", ".lap-times", ".minimap", ".dial", ".paused"]);
});
