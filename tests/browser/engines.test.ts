import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { writeLink } from "../../src/app/link/format.ts";
import { createRace, parseTrack } from "../../src/index.ts";
import { serve } from "../support/browser.ts";
import { ENGINES } from "../support/engines.ts";
import { RING } from "../support/session.ts";

const RACE = { track: parseTrack(RING), drivers: ["classic", "racer"], cars: 4, car: "gt", laps: 1, seed: 7 };

/** Runs in the page: lets the race start and be drawn, runs it to its end, and posts what came of it. */
async function watchRace() {
  const send = (report) => fetch("report", { method: "POST", body: JSON.stringify(report) });
  addEventListener("error", ({ message }) => send({ error: message }));
  addEventListener("unhandledrejection", ({ reason }) => send({ error: String(reason) }));
  async function until(check) {
    while (!check()) {
      const error = document.querySelector("[data-testid=error]")?.textContent;
      if (error) throw new Error(error);
      await new Promise(requestAnimationFrame);
    }
  }
  function picture() {
    // Read in the task that draws, before the browser clears the buffer.
    whisker.session.animate(0);
    return document.querySelector(".stage > canvas").toDataURL();
  }
  await until(() => window.whisker?.session.frame.tick > 2 && !whisker.session.view.stats().compiling);
  const pictures = [picture()];
  await whisker.advance(400);
  pictures.push(picture());
  while (!whisker.session.race.over) await whisker.advance(60);
  send({ pictures, result: whisker.session.race.result() });
}

/** Serves the built game with `watchRace` in it. */
async function serveWatched() {
  const page = readFileSync("dist/page/index.html", "utf8").replace("</title>", `$&<script>(${watchRace})()</script>`);
  let onReport;
  const report = new Promise((done) => (onReport = done));
  const server = await serve("dist/page", {
    "/": (_, response) => response.setHeader("content-type", "text/html").end(page),
    "/report": (request, response) => onReport(json(request).finally(() => response.end())),
  });
  onTestFinished(server.close);
  return { url: server.url, report };
}

function pixelsOf(dataUrl) {
  const { data } = PNG.sync.read(Buffer.from(dataUrl.split(",")[1], "base64"));
  return Array.from({ length: data.length / 4 }, (_, i) => data.subarray(4 * i, 4 * i + 3));
}

test.for(ENGINES)("$name draws a link's race, and gives Node's hash", async ({ name, missing, open }, { skip }) => {
  if (missing.length > 0) {
    const lack = `Debian's ${missing.join(" and ")} must be installed`;
    if (process.env.WHISKER_ALL_ENGINES) throw new Error(`${lack}.`);
    console.warn(`Skipping the test in ${name}, for which ${lack}.`);
    skip();
  }
  const race = await createRace(RACE);
  const expected = race.run();
  race.dispose();

  const { url, report } = await serveWatched();
  const link = new URL(`?quality=low${await writeLink({ ...RACE, mode: "spectate" })}`, url);
  const { error, result, pictures } = await Promise.race([report, open(link)]);
  expect(error).toBeUndefined();
  expect(result).toEqual(expected);
  expect(result.cars.every((car) => car.finished)).toBe(true);
  expect(pictures[1]).not.toBe(pictures[0]);
  const pixels = pixelsOf(pictures[1]);
  const shareOf = (passes) => pixels.filter(passes).length / pixels.length;
  const shares = {
    sky: shareOf(([r, g, b]) => b > g && b > r + 30),
    grass: shareOf(([r, g, b]) => g > r + 10 && g > b + 20),
    road: shareOf((rgb) => Math.max(...rgb) - Math.min(...rgb) < 20 && rgb[1] > 30 && rgb[1] < 130),
  };
  for (const [what, share] of Object.entries(shares)) expect(share, what).toBeGreaterThan(0.02);
});
