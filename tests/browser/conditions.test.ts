import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { readRecording } from "../../src/race/replay/read.ts";
import { verifyRecording } from "../../src/race/replay/verify.ts";
import { startSite } from "../support/browser.ts";
import { havok } from "../support/havok.ts";
import { advance, countPixels, fileOf, openGame, startPaused, whilePainted } from "../support/page.ts";

const site = await startSite();
const page = await openGame(site, "?track=kart&cars=1&time=night&weather=rain&quality=low", {
  painted: false,
  viewport: { width: 400, height: 260 },
});
afterAll(async () => {
  const { errors } = page;
  await site.close();
  expect(errors).toEqual([]);
});

const shown = () =>
  page.evaluate(() => {
    const { view, frame } = whisker.session;
    return { ...view.conditions, surface: frame.cars[0].wheels[0].surface };
  });

test("a wet race at night verifies in Node, and its replay is shown as it was", async () => {
  await startPaused(page);
  await advance(page, 200);
  expect(await shown()).toEqual({ time: "night", weather: "rain", surface: "wet" });
  await page.keyboard.press("Escape");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByTestId("save-replay").click()]);
  const file = readFileSync(await download.path());
  const recording = readRecording(file);
  expect(verifyRecording(havok, recording, recording.track).ticks).toBe(400);

  await startPaused(page, { time: "dusk", weather: "dry" });
  await page.getByTestId("track-file").setInputFiles(fileOf("wet.whisker", file));
  await page.waitForFunction(() => whisker.session.source?.frame.tick > 10);
  expect(await shown()).toEqual({ time: "night", weather: "rain", surface: "wet" });
  await page.evaluate(() => whisker.session.show(null));
  expect(await shown()).toEqual({ time: "dusk", surface: "asphalt" });
});

test("a stage is dark at night, but for the road in the headlights", async () => {
  await page.goto(`${site.url}?track=forest&cars=1&time=night&quality=low&camera=overhead`);
  await page.waitForFunction(() => window.whisker);
  await startPaused(page);
  await advance(page, 700);
  await whilePainted(page, async () => {
    expect(await countPixels(page, (red, green, blue) => red + green + blue < 200)).toBeGreaterThan(60_000);
    expect(await countPixels(page, (red, green) => red > 100 && green > 100)).toBeGreaterThan(1000);
  });
});

test("the start menu previews the conditions, races in them and remembers them", { tags: "long" }, async () => {
  await page.goto(site.url);
  await page.getByRole("combobox", { name: "Time" }).selectOption("dusk");
  await page.getByRole("combobox", { name: "Weather" }).selectOption("rain");
  await page.waitForFunction(() => whisker.session.view.conditions.weather === "rain");
  await page.reload();
  await page.getByTestId("start-race").click();
  await page.waitForFunction(() => whisker.session.player !== null);
  await advance(page, 10);
  expect(await shown()).toEqual({ time: "dusk", weather: "rain", surface: "wet" });
});
