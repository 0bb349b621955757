/** What the built page costs: its download, its draw calls, its frame rate without a GPU, and its script with 100 cars. */
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { startSite } from "../support/browser.ts";
import { advance, drawn, openGame, startPaused } from "../support/page.ts";

const TRACKS = ["oval", "city", "grand-prix", "hill", "figure-eight", "forest", "mountain"];
const LOOKS = { medium: "quality=medium", "high, wet night": "quality=high&time=night&weather=rain" };
const ROUNDS = 3;
const FRAMES = 20;
/** Ticks to run before each look: on the grid, in the first corners, and strung out. */
const MOMENTS = [0, 720, 1800];

const site = await startSite("dist/page", []);
const processes = await site.browser.newBrowserCDPSession();
let missed = false;

function report(measure, value, target = "", met = true) {
  missed ||= !met;
  console.log(`${measure.padEnd(62)}${value.padStart(16)}  ${target}${met ? "" : "  MISSED"}`);
}

async function browserCpuSeconds() {
  const { processInfo } = await processes.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

async function download() {
  const files = new Set(["index.html"]);
  const before = (page) =>
    page.on(
      "response",
      (response) => response.ok() && files.add(response.url().slice(site.url.length).split("?")[0] || "index.html"),
    );
  const page = await openGame(site, "?track=oval&mode=drive", { before });
  await drawn(page, 3);
  await page.close();
  const bytes = [...files].reduce((sum, file) => sum + gzipSync(readFileSync(`dist/page/${file}`)).length, 0);
  report(
    `First race's download, gzipped (${files.size} files)`,
    `${(bytes / 1e6).toFixed(2)} MB`,
    "at most 1.5",
    bytes <= 1.5e6,
  );
}

/** The whole page at 960x540, following the last of 20 cars. The machine may be busy, so the best round counts. */
async function frameRate(track) {
  const viewport = { width: 960, height: 540 };
  const page = await openGame(site, `?track=${track}&mode=spectate&cars=20&quality=low`, { viewport });
  const worst = { fps: Infinity, cpu: 0, calls: 0 };
  await startPaused(page);
  for (const ticks of MOMENTS) {
    await advance(page, ticks);
    await page.evaluate(() => {
      whisker.session.paused = false;
      whisker.session.followed = whisker.session.frame.order.at(-1);
    });
    await drawn(page, 3);
    const best = { fps: 0, cpu: Infinity };
    for (let round = 0; round < ROUNDS; round++) {
      const [began, cpu] = [performance.now(), await browserCpuSeconds()];
      await drawn(page, FRAMES);
      best.fps = Math.max(best.fps, (1000 * FRAMES) / (performance.now() - began));
      best.cpu = Math.min(best.cpu, (1000 * ((await browserCpuSeconds()) - cpu)) / FRAMES);
    }
    worst.fps = Math.min(worst.fps, best.fps);
    worst.cpu = Math.max(worst.cpu, best.cpu);
    // A change of quality redraws the shadows too, which makes this the dearest frame there is.
    const calls = await page.evaluate(() => {
      const { session } = whisker;
      Object.assign(session.view, {
        quality: "high",
        rays: true,
        waypoints: true,
        conditions: { time: "night", weather: "rain" },
      });
      session.animate(0);
      Object.assign(session.view, { quality: "low", rays: false, waypoints: false, conditions: {} });
      return session.view.stats().drawCalls;
    });
    worst.calls = Math.max(worst.calls, calls);
  }
  await page.close();
  report(`${track}: draw calls on high, wet night, rays`, `${worst.calls}`, "at most 150", worst.calls <= 150);
  report(`${track}: frame rate on low`, `${worst.fps.toFixed(1)} fps`, "at least 15", worst.fps >= 15);
  report(`${track}: processor time a frame, all cores`, `${worst.cpu.toFixed(0)} ms`);
}

/**
 * One tick and one picture a frame, as at 60 Hz, in processor time of the page's own thread. Every drawing call is
 * made, but for no triangles, which leaves the GPU's time out.
 */
async function script(driver, look) {
  const paintNothing = () => {
    const gl = WebGL2RenderingContext.prototype;
    const { drawElements, drawElementsInstanced } = gl;
    gl.drawElements = function (mode, _count, type, offset) {
      drawElements.call(this, mode, 0, type, offset);
    };
    gl.drawElementsInstanced = function (mode, _count, type, offset, copies) {
      drawElementsInstanced.call(this, mode, 0, type, offset, copies);
    };
  };
  const page = await openGame(site, `?track=oval&mode=spectate&cars=100&driver=${driver}&rays=1&${LOOKS[look]}`, {
    viewport: { width: 320, height: 180 },
    before: (opening) => opening.addInitScript(paintNothing),
  });
  await advance(page, 600);
  const meter = await page.context().newCDPSession(page);
  await meter.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await meter.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    whisker.session.followed = whisker.session.frame.order[80];
  });
  const best = { whole: Infinity, view: Infinity };
  for (let round = 0; round < 10; round++) {
    for (const part of Object.keys(best)) {
      const began = await busy();
      await page.evaluate((whole) => {
        const { session } = whisker;
        for (let frame = 0; frame < 60; frame++) {
          if (whole) session.animate(1 / 60);
          else session.view.draw(session.frame, frame / 60, 1 / 60);
        }
      }, part === "whole");
      best[part] = Math.min(best[part], (1000 * ((await busy()) - began)) / 60);
    }
  }
  await page.close();
  report(`100 ${driver} cars, rays, ${look}: script a frame`, `${best.whole.toFixed(2)} ms`, "under 6", best.whole < 6);
  report(`100 ${driver} cars, rays, ${look}: the view's share`, `${best.view.toFixed(2)} ms`);
}

const PARTS = {
  download,
  async frames() {
    for (const track of TRACKS) await frameRate(track);
  },
  async script() {
    for (const driver of ["classic", "racer"]) for (const look of Object.keys(LOOKS)) await script(driver, look);
  },
};

try {
  const asked = process.argv.slice(2);
  for (const [name, part] of Object.entries(PARTS)) if (asked.length === 0 || asked.includes(name)) await part();
} finally {
  await site.close();
}
process.exitCode = missed ? 1 : 0;
