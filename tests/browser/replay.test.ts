import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readRecording } from "../../src/race/replay/read.ts";
import { verifyRecording } from "../../src/race/replay/verify.ts";
import { startSite } from "../support/browser.ts";
import { havok } from "../support/havok.ts";
import { advance, drawn, fileOf, openGame, startPaused } from "../support/page.ts";

const site = await startSite();
let page = null;
beforeAll(async () => {
  page = await openGame(site, "?track=city&mode=drive&cars=3&driver=classic&quality=low", { painted: false });
});
afterAll(() => site.close());

const shownTick = () => page.evaluate(() => whisker.session.frame.tick);
const load = (buffer) => page.getByTestId("track-file").setInputFiles(fileOf("a.whisker", buffer));

test("a race driven in the browser verifies in Node", async () => {
  await startPaused(page);
  await page.keyboard.down("ArrowUp");
  await advance(page, 350);
  await page.keyboard.down("ArrowLeft");
  await advance(page, 150);
  await page.keyboard.press("KeyR");
  for (const key of ["ArrowUp", "ArrowLeft"]) await page.keyboard.up(key);
  await page.keyboard.press("KeyT");
  await advance(page, 220);
  await page.keyboard.press("Escape");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByTestId("save-replay").click()]);

  const recording = readRecording(readFileSync(await download.path()));
  const result = verifyRecording(havok, recording, recording.track);
  expect(result).toEqual(await page.evaluate(() => whisker.session.race.result()));
  expect(result.cars.find(({ grid }) => grid === 3)).toMatchObject({ resets: 1 });
  expect(result.ticks).toBe(1440);
});

test("the replay pauses, scrubs, steps, slows and changes camera, and leaves the live race as it was", async () => {
  await page.getByTestId("watch-replay").click();
  await page.waitForFunction(() => whisker.session.source?.frame.tick > 2);
  await page.getByTestId("replay-play").click();
  await page.getByTestId("replay-scrubber").fill("480");
  await page.keyboard.press("ArrowLeft");
  await drawn(page, 3);
  expect([await shownTick(), await page.getByTestId("replay-time").textContent()]).toEqual([479, "0:05.0"]);

  await page.getByTestId("replay-camera").selectOption("tv");
  await page.getByTestId("replay-speed").selectOption("0.25");
  // Another setting's change leaves the camera as it is.
  await page.keyboard.press("KeyU");
  expect(await page.evaluate(() => [whisker.session.view.camera, whisker.session.timeScale])).toEqual(["tv", 0.25]);
  await page.getByTestId("replay-scrubber").fill("718");
  await page.getByTestId("replay-play").click();
  await page.waitForFunction(() => whisker.session.paused && whisker.session.frame.tick === 720);
  await page.getByTestId("replay-play").click();
  expect(await shownTick()).toBeLessThan(700);

  await page.getByTestId("replay-close").click();
  expect(await page.evaluate(() => [whisker.session.source, whisker.session.race.frame.tick])).toEqual([null, 720]);
  expect(await page.getByTestId("replay-bar").count()).toBe(0);
});

test("a file plays on its own track, and a damaged one changes nothing", async () => {
  const file = readFileSync("tests/fixtures/recording-v1.whisker");
  await load(file);
  await page.getByTestId("track-name").getByText("Paddock").waitFor({ state: "attached" });
  await load(file.subarray(0, 2000));
  await page.getByTestId("error").getByText("cut short").waitFor();
  expect(await page.getByTestId("replay-bar").count()).toBe(1);
  expect(page.errors).toEqual([]);
});
