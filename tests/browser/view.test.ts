import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { chooseCar } from "../../src/car/choice.ts";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { buildTrack } from "../../src/track/build.ts";
import { THEMES } from "../../src/track/types.ts";
import { CAMERAS } from "../../src/view/types.ts";
import { startSite } from "../support/browser.ts";
import { advance, countPixels, drawn, openGame, startPaused } from "../support/page.ts";

const site = await startSite();
const page = await openGame(site, "?track=oval&mode=spectate&cars=20", { viewport: { width: 400, height: 260 } });

/** Waits for a picture with nothing left out. */
async function complete() {
  await drawn(page, 2);
  await page.waitForFunction(() => !whisker.session.view.stats().compiling);
  await drawn(page, 2);
}

beforeAll(() => startPaused(page).then(complete));
afterAll(async () => {
  const { errors } = page;
  await site.close();
  expect(errors).toEqual([]);
});

/** Changes the view, draws, and gives its counts. */
const show = (changes = {}) =>
  page.evaluate((values) => {
    Object.assign(whisker.session.view, values);
    whisker.session.animate(0);
    return whisker.session.view.stats();
  }, changes);
const isPoleCarRed = (red, green, blue) => red > 150 && green < 90 && blue < 90;

test("without a GPU, quality starts low", async () => {
  expect((await show()).quality).toBe("low");
});

test("20 cars with rays and waypoints take at most 150 draw calls from any camera", async () => {
  for (const camera of CAMERAS) {
    const { drawCalls, rayLines } = await show({ camera, followed: 19, rays: true, waypoints: true });
    expect(rayLines).toBeGreaterThanOrEqual(140);
    expect(drawCalls).toBeGreaterThan(5);
    expect(drawCalls).toBeLessThanOrEqual(150);
  }
  expect((await show({ camera: "chase", followed: 0, rays: false, waypoints: false })).rayLines).toBe(0);
});

test("the picture comes back the same after the graphics are lost", async () => {
  await complete();
  const isDark = (red, green, blue) => red + green + blue < 230;
  const look = async () => [await countPixels(page, isPoleCarRed), await countPixels(page, isDark)];
  const before = await look();
  await page.evaluate(async () => {
    const canvas = document.querySelector(".stage > canvas");
    const context = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const lost = new Promise((done) => canvas.addEventListener("webglcontextlost", done));
    context.loseContext();
    await lost;
    whisker.session.animate(0);
    setTimeout(() => context.restoreContext());
  });
  const { frames } = await show();
  await page.waitForFunction((enough) => whisker.session.view.stats().frames > enough, frames);
  await complete();
  expect(before[0]).toBeGreaterThan(500);
  expect(await look()).toEqual(before);
});

test("the picture follows the size of the window, and the middle of it is still the road", async () => {
  await page.setViewportSize({ width: 260, height: 380 });
  await page.waitForFunction(() => document.querySelector(".stage > canvas").height === 380);
  const [point, car] = await page.evaluate(() => [
    whisker.session.view.roadPointAt(130, 230),
    { ...whisker.session.frame.cars[0].position },
  ]);
  expect(Math.hypot(point.x - car.x, point.z - car.z)).toBeLessThan(5);
  expect(await countPixels(page, isPoleCarRed)).toBeGreaterThan(300);
});

test("a retired car vanishes", async () => {
  await show({ camera: "overhead" });
  const before = await countPixels(page, isPoleCarRed);
  await page.evaluate(() => whisker.session.command({ type: "retire", car: 0, reason: "a test" }));
  await advance(page, 1);
  await show({ followed: 0 });
  expect(await countPixels(page, isPoleCarRed)).toBeLessThan(before - 20);
});

test("a car's meshes come with it and go with it, and each kind takes few draw calls", async () => {
  const models = PRESET_NAMES.map((preset) => [preset, chooseCar(preset).model]);
  const [before, mixed, after] = await page.evaluate((kinds) => {
    const { view, frame } = whisker.session;
    const cars = frame.cars.map((car, i) => ({ ...car, preset: kinds[i % 8][0], model: kinds[i % 8][1] }));
    const [camera, followed] = [view.camera, view.followed];
    Object.assign(view, { camera: "chase", followed: 19 });
    const stats = [frame, { ...frame, cars }, frame].map((shown) => {
      view.draw(shown, 1, 0);
      return view.stats();
    });
    Object.assign(view, { camera, followed });
    return stats;
  }, models);
  expect(mixed.meshes).toBeGreaterThanOrEqual(before.meshes + 7);
  expect(mixed.drawCalls).toBeLessThanOrEqual(before.drawCalls + 7 * 4);
  expect(after.meshes).toBe(before.meshes);
});

test("each surface is drawn in its own colour", async () => {
  const looks = {
    dirt: (red, green, blue) => red > green + 25 && green > blue + 15 && red < 190,
    ice: (red, green, blue) => blue > green + 15 && green > red + 25,
  };
  const counts = {};
  await show({ camera: "overhead", followed: 10 });
  for (const surface of Object.keys(looks)) {
    const track = buildTrack({ ...JSON.parse(readFileSync("tracks/oval.json", "utf8")), version: 2, surface });
    await page.evaluate((laid) => whisker.session.view.setTrack(laid), track);
    await complete();
    counts[surface] = { dirt: await countPixels(page, looks.dirt), ice: await countPixels(page, looks.ice) };
  }
  await page.evaluate(() => whisker.session.view.setTrack(whisker.session.track));
  expect(counts.dirt.dirt).toBeGreaterThan(counts.ice.dirt + 10_000);
  expect(counts.ice.ice).toBeGreaterThan(counts.dirt.ice + 10_000);
});

test("50 changes of track, and changes of quality and weather, leave nothing behind", { tags: "long" }, async () => {
  const points = [0, 1, 2, 3].map((corner) => ({ x: 60 * (corner >> 1), z: corner % 3 ? 60 : 0 }));
  const tracks = THEMES.map((theme) => buildTrack({ version: 1, theme, points }));
  const held = ({ meshes, textures, materials, observers }) => ({ meshes, textures, materials, observers });
  // Babylon drops observers on a timer.
  const settled = () => drawn(page, 2).then(show).then(held);
  const changeTrack = (times) =>
    page.evaluate(
      ([others, changes]) => {
        const { view, frame, track } = whisker.session;
        for (let change = 0; change < changes - 1; change++) {
          view.setTrack(others[change % others.length]);
          view.quality = change === 1 ? "medium" : "low";
          view.conditions = change === 2 ? { time: "night", weather: "rain" } : {};
          if (change < others.length) view.draw(frame, 1, 0);
        }
        view.setTrack(track);
      },
      [tracks, times],
    );
  // The engine keeps one observer for each shader it has compiled, so the count starts once they all exist.
  await changeTrack(tracks.length + 1);
  const before = await settled();
  await changeTrack(50);
  expect(await settled()).toEqual(before);
});
