import { PNG } from "pngjs";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";

let site = null;
let page = null;
beforeAll(async () => {
  site = await startSite();
  page = await site.open("?mode=followers", { viewport: { width: 700, height: 420 } });
  await page.getByTestId("follower-lab").waitFor();
});
afterEach(() => expect(page.errors).toEqual([]));
afterAll(() => site.close());

const press = (name) => page.getByRole("button", { name, exact: true }).dispatchEvent("click");
const text = (id) => page.getByTestId(id).textContent();
const isOn = async (name) =>
  (await page.getByRole("button", { name, exact: true }).getAttribute("aria-pressed")) === "true";

async function type(label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Enter");
}

/** Runs the lab from its restart to this many of its own seconds, and pauses there. */
function runTo(seconds) {
  return page.evaluate(async (seconds) => {
    const lab = document.querySelector("[data-testid=follower-lab]");
    const pause = [...lab.querySelectorAll("button")].find((button) => button.textContent === "Pause");
    if (pause.ariaPressed === "true") pause.click();
    do await new Promise(requestAnimationFrame);
    while (Number(lab.dataset.time) < seconds);
    pause.click();
  }, seconds);
}

/** How many pixels of the stage are mostly red, green and blue. The key along its foot is left out. */
async function colours() {
  const { x, y, width, height } = await page.getByTestId("lab-stage").boundingBox();
  const { data } = PNG.sync.read(await page.screenshot({ clip: { x, y, width, height: height - 40 } }));
  const counts = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const [r, g, b] = data.subarray(at, at + 3);
    if (r > 180 && g < 120 && b < 120) counts[0]++;
    if (g > 150 && r < 110 && b < 160) counts[1]++;
    if (b > 200 && r < 110) counts[2]++;
  }
  return counts;
}

test("draws all three kinds at once, and each can be switched off", async () => {
  // Lined up for a step, none hides another.
  await press("Pause");
  await press("Step");
  // Shaders arrive in their own time.
  await expect.poll(async () => Math.min(...(await colours())), { timeout: 20_000 }).toBeGreaterThan(8);
  expect(await page.getByTestId("fps").textContent()).toMatch(/^FPS: \d+$/);
  await press("Red chaser");
  await press("Blue chain");
  expect((await colours()).map((count) => count > 0)).toEqual([false, true, false]);
});

test("a changed gain changes where the follower comes to rest", async () => {
  await press("Steady error");
  await type("controlGainD", "20");
  await type("controlGainP", "100");
  await runTo(1.7);
  expect([await text("lab-error"), await text("steady-error")]).toEqual(["error 0.15", "0.15"]);
  await type("controlGainP", "150");
  await runTo(1.7);
  expect([await text("lab-error"), await text("lab-force")]).toEqual(["error 0.10", "force 15.0"]);
});

test("a runaway is named and restarts, and the lab's advice mends it", async () => {
  await press("Wrong sign");
  await type("controlGainP", "-300");
  expect(await text("diagnosis")).toBe("Wrong sign on P");
  await page.getByText("It ran away").waitFor();
  await page.getByText("It ran away").waitFor({ state: "hidden" });
  await page.getByTestId("advice").dispatchEvent("click");
  expect(await page.getByLabel("controlGainP").inputValue()).toBe("300");
  expect(await text("diagnosis")).toBe("Springy");
});

test("the keys and the pointer steer the player, but typing in a field does not", async () => {
  await press("Critically damped");
  await page.getByLabel("mass").focus();
  await page.keyboard.press("ArrowLeft");
  expect(await isOn("Steer")).toBe(false);
  await page.getByLabel("mass").blur();
  await page.keyboard.press("ArrowRight");
  expect(await isOn("Steer")).toBe(true);

  await press("Which velocity?");
  await press("Pause");
  await press("Restart");
  const stage = page.getByTestId("lab-stage");
  const { width, height } = await stage.boundingBox();
  await stage.click({ position: { x: width - 5, y: height / 2 } });
  expect(await isOn("Steer")).toBe(true);
  // It trails by D v / P only while the player runs.
  await runTo(0.7);
  expect(await text("lab-error")).toBe("error 0.50");
});

test("nothing is wider than a phone", async () => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  expect(await page.getByTestId("follower-lab").evaluate((lab) => lab.scrollWidth)).toBeLessThanOrEqual(360);
});

test("a plot's labels are scaled to a dense screen", async () => {
  const before = (fresh) =>
    fresh.addInitScript(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (words, ...place) {
        if (/^\d+ s$/.test(words)) window.labelFont = this.font;
        fillText.call(this, words, ...place);
      };
    });
  await page.close();
  page = await site.open("?mode=followers", { viewport: { width: 700, height: 420 }, deviceScaleFactor: 2, before });
  await page.waitForFunction(() => window.labelFont);
  expect(Number.parseFloat(await page.evaluate(() => window.labelFont))).toBeGreaterThanOrEqual(20);
});
