import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { createRace, parseTrack } from "../../src/index.ts";
import { settingsCommands } from "../../src/race/settings.ts";
import { readSettings } from "../../src/race/settings-file.ts";
import { startSite } from "../support/browser.ts";
import { runFor } from "../support/havok.ts";
import { advance, countPixels, drawn, fileOf, openGame, startPaused, whilePainted } from "../support/page.ts";
import { RING } from "../support/session.ts";

let site = null;
let page = null;

const upload = (testId, text) => page.getByTestId(testId).setInputFiles(fileOf("mine.json", text));

async function openTrack(file) {
  await upload("track-file", JSON.stringify(file));
  await page.waitForFunction((name) => whisker.session.track.name === name, file.name);
}

beforeAll(async () => {
  site = await startSite();
  page = await openGame(site, "?track=oval&cars=2&quality=low&inspector=1", {
    permissions: ["clipboard-read", "clipboard-write"],
    painted: false,
  });
  await openTrack(RING);
});
afterEach(() => expect(page.errors).toEqual([]));
afterAll(() => site.close());

const inspector = () => page.getByTestId("inspector");
const press = (name) => inspector().getByRole("button", { name, exact: true }).dispatchEvent("click");
const hash = (target = page) => target.evaluate(() => whisker.session.race.result().hash);
const commandCount = () => page.evaluate(() => whisker.session.commands.length);

/** Does something in the inspector, and waits for the race to be told. */
async function tuned(action) {
  const before = await commandCount();
  await action();
  await page.waitForFunction((count) => whisker.session.commands.length > count, before);
}

const type = (label, value) =>
  tuned(async () => {
    await inspector().getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press("Enter");
  });
const flip = (label) => tuned(() => inspector().getByLabel(label, { exact: true }).dispatchEvent("click"));

async function downloaded(name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(name)]);
  return readFileSync(await file.path(), "utf8");
}

async function begin(changes = {}) {
  await startPaused(page, { mode: "spectate", cars: 2, commands: undefined, ...changes });
  await press("Tune");
}

test("says what the driver is doing and what its rays hit, and exports what it plots", async () => {
  await begin();
  await press("Rays");
  await advance(page, 599);
  await press("Step");
  await press("Rays");
  const { tick, words, ray, speed } = await page.evaluate(() => {
    const { tick, cars } = whisker.session.frame;
    return { tick, words: cars[0].insight.describe("KPH"), ray: { ...cars[0].rays[0] }, speed: cars[0].speed };
  });
  const { hit, distance } = ray;
  expect(tick).toBe(600);
  expect((await page.getByTestId("doing").textContent()).toLowerCase()).toBe(words);
  expect(await page.getByTestId("ray-table").locator("tr").first().textContent()).toBe(
    `Front${hit === "ground" ? "road" : hit}${distance.toFixed(1)} m`,
  );
  const rows = (await downloaded("Export CSV"))
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  expect(rows).toHaveLength(1 + 7 * 20 + 1);
  expect(Number(rows.at(-1)[rows[0].indexOf("speed")])).toBeCloseTo(speed, 2);
});

test("with corner braking off for one car, that car alone runs into the wall", async () => {
  const walls = () =>
    page.evaluate(() =>
      whisker.session.race
        .result()
        .cars.toSorted((a, b) => a.grid - b.grid)
        .map((car) => car.wallContacts > 0),
    );
  await begin();
  await advance(page, 900);
  expect(await walls()).toEqual([false, false]);

  await begin();
  await press("This car");
  await flip("cornerBraking");
  await press("All cars");
  await advance(page, 900);
  expect(await walls()).toEqual([true, false]);
});

test("saved settings give the same race in Node, load again, and a faulty file changes nothing", async () => {
  await begin();
  await type("power (kW)", "90");
  await type("inOutLiking", "0,75");
  const saved = await downloaded("Save settings");
  expect(JSON.parse(saved)).toEqual({ version: 1, driver: { inOutLiking: 0.75 }, car: { power: 90_000 }, cars: {} });
  await advance(page, 480);
  const tunedHash = await hash();

  const race = await createRace({ track: parseTrack(RING), cars: 2 });
  for (const command of settingsCommands(readSettings(saved).settings, 2)) race.command(command);
  runFor(race, 8);
  expect(race.result().hash).toBe(tunedHash);
  race.dispose();

  await begin();
  await tuned(() => upload("settings-file", saved));
  await upload("settings-file", saved.replace("power", "powr").replace("0.75", "-1"));
  await page.getByTestId("error").getByText('Did you mean "power"?').waitFor();
  await advance(page, 480);
  expect(await hash()).toBe(tunedHash);

  await press("Reset to defaults");
  await press("Tune");
  expect(await inspector().getByLabel("power (kW)").inputValue()).not.toBe("90");
});

test("typing in a field never drives the car", async () => {
  await begin({ mode: "drive" });
  await advance(page, 180);
  const accelWithKey = async () => {
    await page.keyboard.down("KeyW");
    await advance(page, 20);
    await page.keyboard.up("KeyW");
    return page.evaluate(() => whisker.session.frame.cars[1].controls.accel);
  };
  await inspector().getByLabel("grip").focus();
  expect(await accelWithKey()).toBe(0);
  await inspector().getByLabel("grip").blur();
  expect(await accelWithKey()).toBeGreaterThan(0);
});

test("a copied link reproduces the hash of a race on a loaded track, with changes made on the way", async () => {
  await begin({ cars: 3, seed: 41 });
  await advance(page, 900);
  const untouched = await hash();

  await begin({ cars: 3, seed: 41 });
  await advance(page, 250);
  await type("grip", "0.8");
  await advance(page, 50);
  await type("controlGainP", "3");
  await press("Rays");
  await press("Drop a box ahead");
  await advance(page, 600);
  const expected = await hash();
  expect(expected).not.toBe(untouched);
  await press("Copy link");
  await page.getByText("Link copied.").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  // With no frames, the race moves only when the test advances it.
  const before = (fresh) => fresh.addInitScript("requestAnimationFrame = () => 0");
  const other = await openGame(site, link.slice(site.url.length), { before });
  await advance(other, 900);
  expect(await hash(other)).toBe(expected);
  expect(await other.evaluate(() => [whisker.session.track.name, whisker.session.frame.obstacles.length])).toEqual([
    "Ring",
    1,
  ]);
  await other.close();

  await page.evaluate((cut) => location.assign(cut), new URL(link).hash.slice(0, -20));
  await page.getByTestId("error").getByText("damaged or cut short").waitFor();
  await drawn(page);
  expect(await hash()).toBe(expected);
});

test("in a convoy a dab of the brakes fades down the line, and grows once timeGap is 0", async () => {
  /** How far the first and the last car's speeds dip. */
  async function dips() {
    await press("Dab brakes");
    return page.evaluate(async () => {
      const { cars } = whisker.session.frame;
      const before = cars.map(({ speed }) => speed);
      const dips = cars.map(() => 0);
      const stop = whisker.session.on("tick", () => {
        for (const { index, speed } of cars) dips[index] = Math.max(dips[index], before[index] - speed);
      });
      await whisker.advance(300);
      stop();
      return [dips[0], dips.at(-1)];
    });
  }
  await openTrack({ ...RING, name: "Wide ring", points: RING.points.map(({ x, z }) => ({ x: 8 * x, z: 8 * z })) });
  await startPaused(page, { mode: "convoy", cars: 5 });
  await tuned(() => press("Watch"));
  await advance(page, 1080);
  const [leader, tail] = await dips();
  expect(leader).toBeGreaterThan(2);
  expect(tail).toBeLessThan(0.8 * leader);

  await type("timeGap", "0");
  await advance(page, 720);
  const [leaderAgain, tailAgain] = await dips();
  expect(tailAgain).toBeGreaterThan(1.5 * leaderAgain);
});

test("a convoy that was stopped leaves the grid after Restart", async () => {
  await startPaused(page, { mode: "convoy", cars: 3, commands: undefined });
  await tuned(() => press("Stop"));
  await advance(page, 240);
  await inspector()
    .getByRole("group", { name: "The leader" })
    .getByRole("button", { name: "Restart" })
    .dispatchEvent("click");
  await page.waitForFunction(() => whisker.session.frame.tick < 240);
  await advance(page, 480);
  expect(await page.evaluate(() => Math.min(...whisker.session.frame.cars.map(({ speed }) => speed)))).toBeGreaterThan(
    3,
  );
});

test("a dropped box turns a ray red before the car turns", async () => {
  const along = (x, from, step) => Array.from({ length: 8 }, (_, i) => ({ x, z: from + step * i }));
  const points = [
    ...along(0, 0, 100),
    ...along(300, 700, -100),
    { x: 150, z: -300 },
    { x: 0, z: -200 },
    { x: 0, z: -100 },
  ];
  await openTrack({ version: 1, name: "Long straight", width: 20, runoff: 30, points });
  await begin({ cars: 1 });
  await page.evaluate(() => Object.assign(whisker.session.view, { rays: true }));
  await advance(page, 600);
  async function redPixels() {
    let count = 0;
    await whilePainted(page, async () => {
      count = await countPixels(page, (r, g, b) => Math.hypot(r - 255, g - 59, b - 48) < 20);
    });
    return count;
  }
  const look = () =>
    page.evaluate(() => {
      const [{ rays, place, controls, insight }] = whisker.session.frame.cars;
      const feels = rays.some(({ hit }) => hit === "obstacle");
      return { feels, offset: place.offset, steer: controls.steer, words: insight.describe("KPH") };
    });
  await press("Rays");
  await tuned(() => press("Drop a box ahead"));
  const [before, redBefore] = [await look(), await redPixels()];

  let now = before;
  for (let tick = 0; tick < 180 && !now.feels; tick++) {
    await advance(page, 1);
    now = await look();
    expect(now.words).not.toContain("obstacle");
    expect(Math.abs(now.steer)).toBeLessThan(0.01);
  }
  expect(now.feels).toBe(true);
  expect(await redPixels()).toBeGreaterThan(redBefore + 20);

  await advance(page, 100);
  expect(Math.abs((await look()).offset - now.offset)).toBeGreaterThan(1);
  await advance(page, 200);
  expect(await page.evaluate(() => whisker.session.race.result().cars[0].wallContacts)).toBe(0);
});
