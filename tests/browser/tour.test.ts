// The racing steps of docs/tour.md, by its own addresses and buttons. The lab's are in tests/app/lab/lessons.test.ts.
import { readFileSync } from "node:fs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { advance, openGame } from "../support/page.ts";

const site = await startSite();
afterAll(() => site.close());
const TOUR = readFileSync("docs/tour.md", "utf8").replace(/\s+/g, " ");
const [, CONVOY, INSPECTOR] = [...TOUR.matchAll(/Open `(\?.*?)`/g)].map(([, address]) => address);

/** With no frames, the race moves only when the test advances it. */
async function open(address) {
  const before = (fresh) => fresh.addInitScript("requestAnimationFrame = () => 0");
  const page = await openGame(site, address, {
    before,
    painted: false,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  onTestFinished(() => page.close());
  const inspector = page.getByTestId("inspector");
  function press(label) {
    expect(TOUR).toContain(`**${label}**`);
    return inspector.getByText(label, { exact: true }).dispatchEvent("click");
  }
  async function restarting(action) {
    await page.evaluate(() => {
      window.oldRace = whisker.session.race;
    });
    await action();
    await page.waitForFunction(() => whisker.session.race !== window.oldRace, null, { polling: 50 });
  }
  return { page, inspector, press, restarting };
}

/** Runs some seconds, and gives what every car did on each tick. */
function watch(page, seconds) {
  return page.evaluate(async (ticks) => {
    const seen = [];
    const stop = whisker.session.on("tick", ({ time, cars, events }) => {
      const hits = events.filter(({ type }) => type === "contact").map(({ against }) => against);
      const [{ insight, rays }] = cars;
      seen.push({
        time,
        hits,
        kph: cars.map(({ speed }) => 3.6 * speed),
        words: insight?.describe("KPH"),
        felt: rays.map(({ hit }) => hit),
      });
    });
    await whisker.advance(ticks);
    stop();
    return seen;
  }, 60 * seconds);
}

test("the convoy's dab fades from 10 km/h to about 4, and with no time gap grows to 30", { tags: "long" }, async () => {
  const { page, inspector, press, restarting } = await open(CONVOY);
  async function dips() {
    await advance(page, 60 * 28);
    await press("Dab brakes");
    const seen = await watch(page, 8);
    return seen[0].kph.map((before, car) => before - Math.min(...seen.map(({ kph }) => kph[car])));
  }
  await press("Watch");
  const fading = await dips();
  await inspector.getByLabel("timeGap", { exact: true }).fill("0");
  await page.keyboard.press("Enter");
  await restarting(() => press("Restart"));
  const growing = await dips();
  for (const [dip, said] of [
    [fading[0], 10],
    [fading.at(-1), 4],
    [growing.at(-1), 30],
  ])
    expect(Math.abs(dip - said)).toBeLessThan(0.3 * said);
  expect(growing).toEqual(growing.toSorted((a, b) => a - b));
});

test("a dropped box is felt and missed, and without cornerBraking the crash comes where it says", async () => {
  const { page, inspector, press, restarting } = await open(INSPECTOR);
  await restarting(() => page.keyboard.press("Backspace"));
  await page.evaluate(async () => {
    while (whisker.session.frame.cars[0].speed < 100 / 3.6) await whisker.advance(1);
  });
  await press("Drop a box ahead");
  // The rays are cast again as the box lands, so one may have it before the next tick.
  const feltAtOnce = await page.evaluate(() => whisker.session.frame.cars[0].rays.map(({ hit }) => hit));
  const avoiding = await watch(page, 12);
  const swerve = avoiding.findIndex(({ words }) => words.includes("going right round an obstacle"));
  expect(swerve).not.toBe(-1);
  expect([...feltAtOnce, ...avoiding.slice(0, swerve).flatMap(({ felt }) => felt)]).toContain("obstacle");
  expect(avoiding.some(({ words }) => words.includes("braking for waypoint"))).toBe(true);
  expect(avoiding.flatMap(({ hits }) => hits)).toEqual([]);

  await press("Tune");
  await inspector.getByLabel("cornerBraking", { exact: true }).dispatchEvent("click");
  await restarting(() => press("Restart with these settings"));
  const crashing = await watch(page, 17);
  const crash = crashing.findIndex(({ hits }) => hits.length > 0);
  expect(crashing[crash]).toMatchObject({ hits: expect.arrayContaining(["wall"]), time: expect.closeTo(12, -0.3) });
  expect(Math.min(...crashing.slice(crash).map(({ kph }) => kph[0]))).toBeLessThan(20);

  await press("Copy link");
  await page.waitForFunction(() => document.body.textContent.includes("Link copied."), null, { polling: 50 });
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await restarting(() => page.evaluate((hash) => location.assign(hash), new URL(link).hash));
  expect(await page.getByTestId("lasting-notice").textContent()).toMatch(/cornerBraking off.*a box/);
  expect(await watch(page, 17)).toEqual(crashing);
});
