/**
 * What the built page costs: its download, its draw calls, its frame rate without a GPU, its script with 100 cars, and
 * the length of a first visit. Name parts to run only those; `--against FOLDER` compares `frames` with another build.
 */
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { BUNDLED_TRACKS } from "../../src/track/bundled.ts";
import { TIMES, WEATHERS } from "../../src/track/conditions.ts";
import { firstRace, linePlayer } from "../app/guide/newcomer.ts";
import { keyPlayer } from "../app/input/key-player.ts";
import { startSite } from "../support/browser.ts";
import { advance, drawn, openGame, startPaused } from "../support/page.ts";

const LOOKS = { medium: "quality=medium", "high, wet night": "quality=high&time=night&weather=rain" };
const ROUNDS = 3;
const FRAMES = 12;
/** Ticks to run before each look: on the grid, in the first corners, and strung out. */
const MOMENTS = [0, 720, 1800];

const { values, positionals } = parseArgs({
  options: { against: { type: "string" }, track: { type: "string", multiple: true } },
  allowPositionals: true,
});
const tracks = values.track ?? [...BUNDLED_TRACKS.keys()];
const site = await startSite("dist/page", [], { whole: true });
let missed = false;

function report(measure, value, target = "", met = true) {
  missed ||= !met;
  console.log(`${measure.padEnd(62)}${value.padStart(16)}  ${target}${met ? "" : "  MISSED"}`);
}

const range = (numbers, decimals = 0) =>
  [Math.min, Math.max].map((end) => end(...numbers).toFixed(decimals)).join(" to ");

/** Runs in the page: every drawing call is made, but for no triangles, which leaves the GPU's time out. */
function paintNothing() {
  const gl = WebGL2RenderingContext.prototype;
  const { drawElements, drawElementsInstanced } = gl;
  gl.drawElements = function (mode, _count, type, offset) {
    drawElements.call(this, mode, 0, type, offset);
  };
  gl.drawElementsInstanced = function (mode, _count, type, offset, copies) {
    drawElementsInstanced.call(this, mode, 0, type, offset, copies);
  };
}

/** From the menu to the green light, or from an address to its first pictures. Workers' files count too. */
async function download(name, query) {
  const files = new Set();
  const note = (response) => response.ok() && files.add(new URL(response.url()).pathname);
  const page = await openGame(site, query, { before: (opening) => opening.context().on("response", note) });
  if (!query) await page.keyboard.press("Enter");
  await page.waitForFunction(() => whisker.session.player !== null || whisker.session.setup.mode === "versus");
  await advance(page, 200);
  await drawn(page, 3);
  if (query.includes("trial")) await page.getByText("Bronze").waitFor();
  await page.close();
  const root = new URL(site.url).pathname;
  const sizeOf = (path) => gzipSync(readFileSync(`dist/page/${path.slice(root.length) || "index.html"}`)).length;
  const bytes = [...files].reduce((sum, path) => sum + sizeOf(path), 0);
  report(
    `Download, gzipped: ${name} (${files.size} files)`,
    `${(bytes / 1e6).toFixed(2)} MB`,
    "under 1.5",
    bytes < 1.5e6,
  );
}

/** Twenty cars with their rays, from behind the last and from the TV camera, which sees farthest. */
async function drawCalls(track) {
  const page = await openGame(site, `?track=${track}&mode=spectate&cars=20&quality=high&rays=1`, {
    viewport: { width: 320, height: 180 },
    before: (opening) =>
      Promise.all([paintNothing, "requestAnimationFrame = () => 0"].map((script) => opening.addInitScript(script))),
  });
  const most = [];
  for (const weather of WEATHERS) {
    await startPaused(page, { weather });
    const counts = [];
    for (const ticks of MOMENTS) {
      await advance(page, ticks);
      for (const camera of ["chase", "tv"]) counts.push(await page.evaluate(countCalls, { camera, times: TIMES }));
    }
    most.push(...TIMES.map((_, time) => Math.max(...counts.map((byTime) => byTime[time]))));
  }
  await page.close();
  report(
    `${track}: most draw calls on high, by time and weather`,
    range(most),
    "at most 150",
    Math.max(...most) <= 150,
  );
}

/** Runs in the page. A new time of day redraws the shadows too, which makes its first frame the dearest there is. */
async function countCalls({ camera, times }) {
  const { session } = whisker;
  const { view } = session;
  session.followed = session.frame.order.at(-1);
  Object.assign(view, { camera, waypoints: true });
  for (;;) {
    const counts = [];
    let wasReady = true;
    for (const time of times.toReversed()) {
      view.conditions = { time, weather: session.setup.weather };
      session.animate(0);
      counts.unshift(view.stats().drawCalls);
      // A mesh is drawn only once its shader is ready.
      while (view.stats().compiling) {
        wasReady = false;
        await new Promise((resume) => setTimeout(resume, 20));
      }
    }
    if (wasReady) return counts;
  }
}

/** A race on `low` by day, whose page draws only while it is measured. Undefined if that build lacks the track. */
async function openForFrames(build, track) {
  const viewport = { width: 960, height: 540 };
  const page = await openGame(build, `?track=${track}&mode=spectate&cars=20&quality=low`, { viewport });
  if (await page.evaluate((id) => whisker.session.setup.trackId !== id, track)) return page.close();
  const processes = await build.browser.newBrowserCDPSession();
  const cpuSeconds = async () =>
    (await processes.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const stop = () =>
    page.evaluate(() => {
      whisker.session.paused = true;
      whisker.session.animate = () => {};
    });
  await startPaused(page);
  await stop();
  async function measure() {
    await page.evaluate(() => {
      const { session } = whisker;
      // One tick a frame, so that two builds show the same stretch of road.
      session.animate = () => Object.getPrototypeOf(session).animate.call(session, 1 / 60);
      session.paused = false;
      session.followed = session.frame.order.at(-1);
    });
    await drawn(page, 3);
    const [began, cpu] = [performance.now(), await cpuSeconds()];
    await drawn(page, FRAMES);
    const seconds = (performance.now() - began) / 1000;
    const cost = (1000 * ((await cpuSeconds()) - cpu)) / FRAMES;
    await stop();
    return { fps: FRAMES / seconds, cost };
  }
  return { page, measure, rates: [], costs: [] };
}

/** The whole page at 960x540, following the last of 20 cars. The machine may be busy, so each moment's best round counts. */
async function frameRate(track, other) {
  const own = await openForFrames(site, track);
  const old = other && (await openForFrames(other, track));
  const sides = old ? [own, old] : [own];
  const ratios = [];
  for (const ticks of MOMENTS) {
    for (const { page } of sides) await advance(page, ticks);
    const rounds = sides.map(() => []);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, side] of sides.entries()) rounds[index].push(await side.measure());
    }
    if (old) ratios.push(...rounds[0].map(({ cost }, round) => cost / rounds[1][round].cost));
    for (const [index, { rates, costs }] of sides.entries()) {
      rates.push(Math.max(...rounds[index].map(({ fps }) => fps)));
      costs.push(Math.min(...rounds[index].map(({ cost }) => cost)));
    }
  }
  for (const { page } of sides) await page.close();
  report(`${track}: frame rate on low`, `${range(own.rates, 1)} fps`, "at least 15", Math.min(...own.rates) >= 15);
  report(`${track}: processor time a frame, all cores`, `${range(own.costs)} ms`);
  if (!old) return;
  // The machine's speed drifts, so each round is set against the other build's next one.
  const ratio = ratios.sort((a, b) => a - b)[ratios.length >> 1];
  report(`${track}: the other build's`, `${range(old.costs)} ms`);
  report(`${track}: this build's over the other's`, ratio.toFixed(2), "at most 1", ratio <= 1);
}

/** The seconds until Enter has put the player on the grid, and then that race, for simulated players on delayed keys. */
async function firstVisit() {
  const began = performance.now();
  const page = await openGame(site, "");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => whisker.session.player !== null);
  await drawn(page);
  const loading = (performance.now() - began) / 1000;
  await page.close();
  report("First visit: from the address to the grid", `${loading.toFixed(1)} s`);
  const players = { "by the brake line": linePlayer };
  for (const share of [0.3, 0.5, 0.7]) players[`on ${share * 100}% of the grip`] = (setup) => keyPlayer(setup, share);
  for (const [name, player] of Object.entries(players)) {
    const { seconds, position, overtakes, fighting } = await firstRace(player);
    const total = loading + seconds;
    report(
      `First visit, ${name}: to the flag, in place ${position}`,
      `${total.toFixed(0)} s`,
      "under 180",
      total < 180,
    );
    report(
      `  within a second of a rival, with ${overtakes} overtakes`,
      `${fighting.toFixed(0)} s`,
      "some",
      fighting > 0,
    );
  }
}

/** One tick and one picture a frame, as at 60 Hz, in processor time of the page's own thread. */
async function script(driver, look) {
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
  async download() {
    await download("a first visit", "");
    await download("a wet night on high", `?mode=drive&${LOOKS["high, wet night"]}`);
    await download("a time trial", "?track=kart&mode=trial");
    await download("two players", "?mode=versus");
  },
  async calls() {
    for (const track of tracks) await drawCalls(track);
  },
  async frames() {
    const other = values.against && (await startSite(values.against, [], { whole: true }));
    try {
      for (const track of tracks) await frameRate(track, other);
    } finally {
      await other?.close();
    }
  },
  async script() {
    for (const driver of ["classic", "racer"]) for (const look of Object.keys(LOOKS)) await script(driver, look);
  },
  visit: firstVisit,
};

try {
  for (const [name, part] of Object.entries(PARTS))
    if (positionals.length === 0 || positionals.includes(name)) await part();
} finally {
  await site.close();
}
process.exitCode = missed ? 1 : 0;
