import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { advance, driveToTheFlag, fileOf, openGame, openWorkshop, whilePainted } from "../support/page.ts";
import { RING } from "../support/session.ts";

// One visit, in order: each test goes on from where the last one ended.
let site: Awaited<ReturnType<typeof startSite>>;
let page: Awaited<ReturnType<typeof openGame>>;
const requested = new Set();
const ring = fileOf("ring.json", JSON.stringify(RING));

beforeAll(async () => {
  site = await startSite();
  const before = (page) => page.on("request", (request) => requested.add(request.url()));
  page = await openGame(site, "", { before, painted: false });
});
afterEach(() => expect(page.errors).toEqual([]));
afterAll(() => site.close());

const text = (testId) => page.getByTestId(testId).textContent();

test("the bare address shows the menu over a running race, with its instruments", async () => {
  for (const testId of ["start-menu", "speed", "lap", "position", "fps", "track-name", "rays-toggle"]) {
    expect(await page.getByTestId(testId).isVisible(), testId).toBe(true);
  }
  expect(Number.parseInt(await text("speed"), 10)).toBeGreaterThan(10);
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("Start race");
});

test("the first race downloads under 1.5 MB, and none of the tools", async () => {
  // Shaders are fetched as they are first needed.
  await whilePainted(page, () => {});
  const files = [...requested]
    .filter((url) => url.startsWith(site.url))
    .map((url) => url.slice(site.url.length) || "index.html");
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/page/${file}`)).length, 0);
  expect(files.join()).toContain(".wasm");
  expect(bytes).toBeLessThan(1_500_000);
  expect(files.filter((file) => /\/(editor|lab|inspector|bot-editor|parse|train|learned)-/.test(file))).toEqual([]);
});

test("choosing a track shows it behind the menu, and an opened one joins the choices", async () => {
  await page.getByTestId("track-oval-choice").click();
  await page.waitForFunction(() => whisker.session.setup.trackId === "oval");
  await page.getByTestId("track-file").setInputFiles(ring);
  await page.getByTestId("track-own-choice").waitFor();
  expect(await page.getByRole("radio", { name: /Ring/ }).isChecked()).toBe(true);
});

test("the keyboard sets up a race and starts it, and typing works no shortcut", async () => {
  await page.getByTestId("choose-car").press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await page.getByTestId("assist-traction").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.type("2uv");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.type("1\n");
  await page.getByTestId("start-menu").waitFor({ state: "detached" });
  const started = await page.evaluate(() => {
    const { frame, player, speedType, view, track } = whisker.session;
    return [track.name, frame.cars.length, frame.laps, frame.cars[0].preset, player, speedType, view.rays];
  });
  expect(started).toEqual(["Ring", 3, 1, "roadster", 2, "KPH", false]);
});

test("finishing shows the results, with a new best lap", async () => {
  await driveToTheFlag(page);
  await advance(page, 300);
  const results = page.getByTestId("results");
  expect(await results.locator("h2").textContent()).toMatch(/^You (win!|finished (2nd|3rd))$/);
  expect(await results.locator("tbody tr").count()).toBe(3);
  expect(await results.textContent()).not.toContain("On lap");
  expect(await text("new-record")).toMatch(/0:\d\d\.\d{3}/);
});

test("the replay plays the race from its start, and leads back to the results", async () => {
  await page.getByTestId("watch-replay").click();
  await page.waitForFunction(() => {
    const { source, frame, race } = whisker.session;
    return source && frame.tick > 5 && frame.tick < race.frame.tick;
  });
  await page.keyboard.press("Escape");
  await page.getByTestId("results").waitFor();
});

test("settings, choices and the best lap are there on the next visit", async () => {
  const [record] = /0:\d\d\.\d{3}/.exec(await text("new-record"));
  await page.getByTestId("main-menu").click();
  await page.getByTestId("open-settings").click();
  await page.getByTestId("unit-mph-choice").click();
  await page.reload();
  const oldMenu = await page.getByTestId("start-menu").elementHandle();
  await page.getByTestId("track-file").setInputFiles(ring);
  await oldMenu.waitForElementState("hidden");
  await page.getByTestId("record").waitFor();
  expect(await text("record")).toContain(record);
  expect(await text("speed")).toContain("MPH");
  expect(await page.getByLabel("Opponents").inputValue()).toBe("2");
});

test("the follower lab opens from the menu, and leads back to it", async () => {
  await openWorkshop(page, "lab");
  await page.locator(".tool canvas").first().waitFor();
  expect(page.url()).toContain("?mode=followers");
  await page.getByRole("button", { name: /^(Close|Menu)/ }).click();
  await page.getByTestId("start-menu").waitFor();
  expect(page.url()).toBe(site.url);
});

test("the browser's Back leaves the editor for the menu, and Forward returns", async () => {
  await openWorkshop(page, "editor");
  await page.getByTestId("editor-map").waitFor();
  await page.goBack();
  await page.getByTestId("start-menu").waitFor();
  await page.goForward();
  await page.getByTestId("editor-close").click();
  await page.getByTestId("start-menu").waitFor();
  expect(page.url()).toBe(site.url);
});

test.each([
  ["trial", ["human"]],
  ["convoy", ["human", "convoy", "convoy"]],
  ["spectate", ["racer:easy", "racer:easy", "racer:easy"]],
])("the menu starts the mode %s", async (mode, drivers) => {
  if (mode === "convoy") await openWorkshop(page, mode);
  else await page.getByTestId(`mode-${mode}-choice`).click();
  await page.getByTestId("start-race").click();
  await page.getByTestId("start-menu").waitFor({ state: "detached" });
  expect(await page.evaluate(() => whisker.session.frame.cars.map((car) => car.driver))).toEqual(drivers);
  await page.keyboard.press("Escape");
  await page.getByTestId("main-menu").click();
  await page.getByTestId("start-menu").waitFor();
});

test("help lists the keys, and Esc closes one screen at a time", async () => {
  await page.keyboard.press("KeyH");
  expect(await page.getByRole("row", { name: /Handbrake/ }).textContent()).toContain("Space");
  await page.keyboard.press("Escape");
  expect(await page.getByTestId("start-menu").isVisible()).toBe(true);
  await page.keyboard.press("Escape");
  expect(await page.getByTestId("take-over").isVisible()).toBe(true);
});
