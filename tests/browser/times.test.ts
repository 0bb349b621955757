// One visit to a small ring, in order: each test goes on from where the last one ended.
import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { advance, drawn, driveToTheFlag, fileOf, openGame, startPaused } from "../support/page.ts";
import { RING } from "../support/session.ts";

const site = await startSite();
let page = null;
const text = (testId) => page.getByTestId(testId).textContent();
const load = (name, content) => page.getByTestId("track-file").setInputFiles(fileOf(name, content));
const until = (isDone) =>
  page.evaluate(`(async () => { while (!(${isDone})(whisker.session)) await whisker.advance(10); })()`);

beforeAll(async () => {
  page = await openGame(site, "?track=city&mode=trial&unit=mph&camera=bonnet&from=mail", { painted: false });
});
afterEach(() => expect(page.errors).toEqual([]));
afterAll(() => site.close());

test("what is chosen later takes the place of what the address said", async () => {
  await page.keyboard.press("KeyU");
  expect(new URL(page.url()).search).toBe("?track=city&mode=trial&camera=bonnet&from=mail");
  await load("ring.json", JSON.stringify(RING));
  await page.waitForURL(`${site.url}?from=mail`);
});

test("a first lap races the ghost of a first lap, and not the flying record's", async () => {
  await page.evaluate(() => whisker.session.start({ laps: 2 }));
  await driveToTheFlag(page);
  await advance(page, 100);
  const [standing, flying] = await page.evaluate(() => whisker.session.frame.cars[0].standing.laps);
  expect(flying).toBeLessThan(standing);
  await startPaused(page);
  await advance(page, 200);
  await drawn(page, 2);
  const apart = await page.evaluate(() => {
    const [ghost, car] = [whisker.session.view.ghost.position, whisker.session.frame.cars[0].position];
    return Math.hypot(ghost.x - car.x, ghost.z - car.z);
  });
  expect(apart).toBeLessThan(1);
});

test("after a slower time trial, Best and the results give the record", async () => {
  const record = await text("best-lap");
  await page.evaluate(() => whisker.session.start({ laps: 1 }));
  await advance(page, 300);
  await driveToTheFlag(page);
  await advance(page, 100);
  expect([await text("best-lap"), await text("old-record")]).toEqual([record, expect.stringContaining(record)]);
  expect(await page.locator(".sectors span").first().getAttribute("class")).toBe("bad");
  expect(await page.getByTestId("new-record").isVisible()).toBe(false);
});

test("after Hand back the results still have You, and mark the AI's laps", async () => {
  await startPaused(page, { mode: "drive", cars: 2 });
  await advance(page, 200);
  await page.keyboard.press("KeyT");
  await until((session) => session.race.over);
  const results = page.getByTestId("results");
  expect(await results.locator("h2").textContent()).toMatch(/^Your car finished/);
  expect(await results.locator('[aria-current="true"]').textContent()).toMatch(/You.*You and the AI.*AI 0:\d\d/);
});

test("a replay keeps You to its end, has no ray legend, and keeps its camera to itself", async () => {
  await page.getByTestId("watch-replay").click();
  await page.keyboard.press("KeyV");
  await page.getByTestId("replay-camera").selectOption("tv");
  await page.evaluate(() => whisker.session.source.seek(Infinity));
  await advance(page, 0);
  expect(await page.locator(".standings li:not([hidden]) .name").allTextContents()).toContain("You");
  expect(await page.getByTestId("rays-legend").isVisible()).toBe(false);
  await page.getByTestId("replay-close").click();
  expect(await page.evaluate(() => whisker.session.view.camera)).toBe("bonnet");
});

test("a replay saved early says so, and closing one that was opened from the menu leads back to it", async () => {
  await startPaused(page);
  await advance(page, 300);
  await page.keyboard.press("Escape");
  const said = page.getByText("Saved before the end, with 2 of 2 still racing.").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByTestId("save-replay").click(), said]);
  await page.getByTestId("main-menu").click();
  await page.getByTestId("start-menu").waitFor();
  await load("early.whisker", readFileSync(await download.path()));
  await page.getByTestId("replay-close").click();
  await page.getByTestId("start-menu").waitFor();
});

test("a bot that fails alone has results that say why", async () => {
  await page.evaluate(() => {
    const drive = () => JSON.parse("{");
    return whisker.session.start({ mode: "spectate", cars: 1, drivers: [{ name: "mine", create: () => ({ drive }) }] });
  });
  await advance(page, 200);
  expect(await text("results")).toMatch(/^Car 1 retired.*No lap has been finished.*Car 1 retired: .*JSON/);
});

test("a link is copied where the clipboard must be written within the press, and says what it changes", async () => {
  await startPaused(page, { drivers: ["classic"], cars: 2 });
  await page.evaluate(() => {
    whisker.session.command({ type: "tuneCar", car: 1, tuning: { grip: 0.5 } });
    // As Safari is reported to: `event` is set only while a press is being handled.
    const inPress = () =>
      window.event?.type === "click" ? Promise.resolve() : Promise.reject(new Error("Not allowed"));
    navigator.clipboard.writeText = inPress;
    navigator.clipboard.write = async ([item]) => {
      await inPress();
      window.copied = await (await item.getType("text/plain")).text();
    };
  });
  await page.keyboard.press("Escape");
  await page.getByTestId("menu-copy-link").click();
  await page.waitForFunction(() => window.copied);
  await page.evaluate(() => location.assign(new URL(window.copied).hash));
  expect(await text("lasting-notice")).toBe("This link has grip 0.5 for Car 2.");
  await startPaused(page, { cars: 3 });
  expect(await page.getByTestId("lasting-notice").count()).toBe(0);
});
