import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { rivalName } from "../../src/app/cast/rivals.ts";
import { createRace, parseTrack } from "../../src/index.ts";
import { startSite } from "../support/browser.ts";
import { advance, countPixels, drawn, fileOf, openGame, startPaused, whilePainted } from "../support/page.ts";
import { RING } from "../support/session.ts";

let site: Awaited<ReturnType<typeof startSite>>;
let page: Awaited<ReturnType<typeof openGame>>;

beforeAll(async () => {
  site = await startSite();
  page = await openGame(site, "?track=oval&mode=drive&cars=4&laps=2&seed=7&quality=low", { painted: false });
});
afterEach(() => expect(page.errors).toEqual([]));
afterAll(() => site.close());

const text = (testId) => page.getByTestId(testId).textContent();
const tick = () => page.evaluate(() => whisker.session.race.frame.tick);
const followedCar = () =>
  page.evaluate(() => {
    const { index, driver, speed, place, gear, standing } = whisker.session.frame.cars[whisker.session.followed];
    return { index, driver, speed, gear, offset: place.offset, progress: standing.progress };
  });
const named = (name) => page.getByTestId("track-name").filter({ hasText: name }).waitFor();

async function hold(key, ticks) {
  await page.keyboard.down(key);
  await advance(page, ticks);
  await page.keyboard.up(key);
}

describe("driving", () => {
  test("an address starts its race with no menu, and the page runs it", async () => {
    expect(await page.getByTestId("start-menu").count()).toBe(0);
    expect(await text("track-name")).toBe(await page.evaluate(() => whisker.session.track.name));
    expect(await text("lap")).toBe("1/2");
    expect(await text("position")).toBe("4/4");
    await page.waitForFunction(() => whisker.session.frame.tick > 5);
    await page
      .getByTestId("fps")
      .filter({ hasText: /^FPS: [1-9]\d*$/ })
      .waitFor();
  });

  test("the keys accelerate, steer, brake, reverse and reset", async () => {
    await startPaused(page);
    await advance(page, 1);
    expect(await text("banner")).toBe("3");
    await hold("ArrowUp", 360);
    const straight = await followedCar();
    expect(straight.speed).toBeGreaterThan(10);
    await hold("KeyA", 30);
    expect((await followedCar()).offset).toBeLessThan(straight.offset - 0.3);
    await hold("KeyS", 240);
    expect(await text("gear")).toBe("R");
    await page.keyboard.press("KeyR");
    await advance(page, 1);
    expect((await followedCar()).speed).toBeLessThan(0.5);
  });

  test("the speedometer shows the car's speed in either unit", async () => {
    await hold("KeyW", 180);
    const { speed } = await followedCar();
    expect(await text("speed")).toBe(`${Math.round(speed * 3.6)} KPH`);
    await page.getByTestId("speed").click();
    expect(await page.getByTestId("speed").innerText()).toBe(`${Math.round(speed * 2.23694)} MPH`);
    await page.keyboard.press("KeyU");
    expect(await text("speed")).toContain("KPH");
  });

  test("driving the wrong way gets a warning", async () => {
    await startPaused(page, { mode: "trial" });
    await advance(page, 260);
    expect(await text("banner")).toBe("");
    await page.keyboard.down("ArrowLeft");
    await page.keyboard.down("ArrowDown");
    await page.evaluate(async () => {
      const { track } = whisker.session.race.senses(0);
      for (let tries = 0; tries < 900 && Math.abs(track.headingError) < 2.5; tries++) await whisker.advance(1);
    });
    await page.keyboard.up("ArrowLeft");
    await page.keyboard.up("ArrowDown");
    await hold("ArrowUp", 300);
    expect(await text("banner")).toBe("Wrong way");
  });

  test("P pauses and resumes, and so does the pause menu", async () => {
    await startPaused(page);
    await page.keyboard.press("KeyP");
    await page.waitForFunction(() => whisker.session.frame.tick > 0);
    for (const [pause, sign, resume] of [
      ["KeyP", "paused", "KeyP"],
      ["Escape", "pause", "Enter"],
    ]) {
      await page.keyboard.press(pause);
      expect(await page.getByTestId(sign).isVisible()).toBe(true);
      const stopped = await tick();
      await drawn(page, 3);
      expect(await tick()).toBe(stopped);
      await page.keyboard.press(resume);
      await page.waitForFunction((last) => whisker.session.frame.tick > last, stopped);
    }
  });
});

describe("watching", () => {
  test("any car can be followed, taken over and handed back", async () => {
    await startPaused(page, { mode: "spectate" });
    await advance(page, 420);
    await page.getByTestId("standings").getByText("Ottway").click();
    expect(await followedCar()).toMatchObject({ index: 2, driver: "classic" });
    await page.keyboard.press("KeyT");
    await hold("Space", 420);
    const stopped = await followedCar();
    expect(stopped).toMatchObject({ index: 2, driver: "human" });
    expect(stopped.speed).toBeLessThan(1);
    await page.keyboard.press("KeyT");
    await advance(page, 420);
    expect((await followedCar()).progress).toBeGreaterThan(stopped.progress + 20);
    await page.keyboard.press("BracketLeft");
    expect((await followedCar()).index).not.toBe(2);
  });

  test("the slipstream cue shows for a towed car, and not for the leader", async () => {
    await startPaused(page);
    const towed = await page.evaluate(async () => {
      const { cars } = whisker.session.frame;
      for (let tries = 0; tries < 200 && !cars.some((car) => car.inTow); tries++) await whisker.advance(20);
      return cars.findIndex((car) => car.inTow);
    });
    await page.getByTestId("standings").getByText(rivalName(towed)).dispatchEvent("click");
    expect(await page.getByTestId("slipstream").isVisible()).toBe(true);
    await page.getByTestId("standings").getByText("Leader").dispatchEvent("click");
    expect(await page.getByTestId("slipstream").isVisible()).toBe(false);
  });

  test("the ray toggle draws seven green lines a car, with a legend", async () => {
    await startPaused(page);
    await advance(page, 200);
    const toggle = page.getByTestId("rays-toggle");
    const look = async () => ({
      pressed: await toggle.getAttribute("aria-pressed"),
      green: await countPixels(page, (r, g, b) => g > 180 && r < 90 && b < 130),
      lines: await page.evaluate(() => whisker.session.view.stats().rayLines),
      legend: await page.getByTestId("rays-legend").isVisible(),
    });
    await whilePainted(page, async () => {
      const off = await look();
      expect(off).toMatchObject({ pressed: "false", lines: 0, legend: false });
      await toggle.click();
      const on = await look();
      expect(on).toMatchObject({ pressed: "true", lines: 28, legend: true });
      expect(on.green).toBeGreaterThan(off.green + 50);
      await page.keyboard.press("KeyV");
      expect((await look()).green).toBeLessThan(off.green + 10);
    });
  });
});

describe("interruptions", () => {
  test("a five-second stall makes no jump", async () => {
    await page.evaluate(() => whisker.session.start());
    const jump = await page.evaluate(() => {
      const { session } = whisker;
      session.animate(1 / 60);
      const before = session.frame.tick;
      session.animate(5);
      return session.frame.tick - before;
    });
    expect([1, 2]).toContain(jump);
  });

  test("hiding the tab pauses a driver's race", async () => {
    await page.evaluate(async () => {
      await whisker.session.start({ mode: "drive" });
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      delete document.hidden;
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await drawn(page, 2);
    expect(await tick()).toBe(0);
    expect(await page.getByTestId("paused").isVisible()).toBe(true);
  });

  test("the race waits for a lost context, and goes on when it is back", async () => {
    await startPaused(page, { mode: "spectate" });
    await page.evaluate(() => {
      window.graphics = document
        .querySelector(".stage > canvas")
        .getContext("webgl2")
        .getExtension("WEBGL_lose_context");
      graphics.loseContext();
    });
    await page.getByTestId("error").filter({ hasText: "graphics" }).waitFor();
    await page.keyboard.press("KeyP");
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    expect(await tick()).toBe(0);
    await page.evaluate(() => graphics.restoreContext());
    await page.getByTestId("error").waitFor({ state: "hidden" });
    await page.waitForFunction(() => whisker.session.frame.tick > 0);
  });

  test("the instruments stay inside a phone's window", async () => {
    await page.setViewportSize({ width: 360, height: 560 });
    for (const testId of ["speed", "lap", "position", "fps", "menu-button", "take-over"]) {
      const { x, y, width, height } = await page.getByTestId(testId).boundingBox();
      expect(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 560, testId).toBe(true);
    }
    await page.setViewportSize({ width: 640, height: 400 });
  });
});

describe("files", () => {
  test("a bad one is explained, and the race goes on", async () => {
    await page.evaluate(async () => {
      await whisker.session.start();
      window.raceBefore = whisker.session.race;
    });
    await page.getByTestId("track-file").setInputFiles(fileOf("<b>.json", '{"version":1,"width":"wide","points":[]}'));
    await page.getByTestId("error").waitFor();
    expect(await text("error")).toMatch(/<b>\.json.*width/s);
    await page.waitForFunction(
      (last) => whisker.session.race === raceBefore && raceBefore.frame.tick > last,
      await tick(),
    );
  });

  test("a scale model is offered the scale that fits", async () => {
    const rows = RING.points.map(({ x, z }) => `${x / 5},${z / 5},0.6,0.6`);
    await page
      .getByTestId("track-file")
      .setInputFiles(fileOf("Model.csv", `x_m,y_m,w_tr_right_m,w_tr_left_m\n${rows.join("\n")}`));
    await page.getByRole("button", { name: "Import options" }).click();
    await page.keyboard.press("Enter");
    await named("Model");
  });

  test("a dropped one is raced", async () => {
    await page.evaluate(
      (json) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([json], "dropped.json"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      JSON.stringify({ ...RING, name: "Dropped" }),
    );
    await named("Dropped");
  });

  test("a picked one is raced", async () => {
    await page.getByTestId("track-file").setInputFiles(fileOf("ring.json", JSON.stringify(RING)));
    await named("Ring");
    expect(await page.getByTestId("error").isVisible()).toBe(false);
  });
});

test("a seed gives Node's race at any frame rate, with rays on or off, in either unit", async () => {
  const options = { drivers: ["classic", "racer:easy", "racer"], cars: 4, laps: 1, seed: 11 };
  const race = await createRace({ ...options, track: parseTrack(RING) });
  const expected = race.run();
  race.dispose();
  await page.getByTestId("track-file").setInputFiles(fileOf("ring.json", JSON.stringify({ ...RING, name: "Same" })));
  await named("Same");
  for (const [rate, rays, unit] of [
    [7, false, "KPH"],
    [144, true, "MPH"],
  ]) {
    const result = await page.evaluate(
      async ([options, rate, rays, unit]) => {
        const { session } = whisker;
        session.view.rays = rays;
        session.speedType = unit;
        await session.start({ ...options, mode: "spectate" });
        // Every frame runs the page's clock and listeners; one in three seconds is also painted.
        const { draw } = Object.getPrototypeOf(session.view);
        let frames = 0;
        session.view.draw = (...values) => frames++ % (3 * rate) === 0 && draw.apply(session.view, values);
        while (!session.race.over) session.animate(1 / rate);
        session.view.draw = () => {};
        return session.race.result();
      },
      [options, rate, rays, unit],
    );
    expect(result.hash).toBe(expected.hash);
    expect(result.cars).toEqual(expected.cars);
  }
});
