import { afterAll, afterEach, beforeEach, expect, test } from "vitest";
import { botSource } from "../support/bot-source.ts";
import { startSite } from "../support/browser.ts";
import { commandFolder } from "../support/command.ts";
import { advance, drawn, fileOf, openGame } from "../support/page.ts";

const folder = commandFolder();
const site = await startSite();
let page = null;

const load = (name, text) => page.getByTestId("track-file").setInputFiles(fileOf(name, text));
const shown = (id) => drawn(page, 2).then(() => page.getByTestId(id).textContent());

/** Does something that starts a race, and leaves that race paused on the grid. */
async function starting(action) {
  const before = await page.evaluateHandle(() => whisker.session.race);
  await action();
  await page.waitForFunction((race) => whisker.session.race !== race && whisker.session.paused, before);
}

/** Opens the editor on a bot called mine.js, types over it and runs it. */
async function runTyped(source) {
  await starting(() => load("mine.js", botSource({})));
  await page.getByTestId("bot-code").fill(source);
  await starting(() => page.keyboard.press("Control+Enter"));
}

const finish = () =>
  page.evaluate(async () => {
    while (!whisker.session.race.over) await whisker.advance(1);
    return whisker.session.race.result();
  });

beforeEach(async () => {
  page = await openGame(site, "?track=oval&cars=1&laps=1&seed=7&quality=low", {
    viewport: { width: 900, height: 500 },
    painted: false,
  });
  await page.evaluate(() => {
    const { session } = whisker;
    session.on("race", () => queueMicrotask(() => (session.paused = true)));
  });
  await starting(() => load("ring.json", folder.read("ring.json")));
});
afterEach(async () => {
  await page.close();
  expect(page.errors).toEqual([]);
});
afterAll(() => site.close());

test("a bot from a file runs the same race as on the command line, up to its fault and beyond", async () => {
  const source = botSource({
    top: 'console.log("<b>hello</b>", { n: NaN });',
    drive: `answer.steer += (Math.random() - setup.random()) / 4 + senses.extraRays[0].distance / 900 + Math.sin(senses.rivals[0].speed) / 50; answer.reset = senses.time === 3; if (senses.time === 6) throw new Error("enough");`,
  });
  folder.write("mine.js", source);
  const command = folder.whisker(
    `race ring.json --laps 1 --seed 7 --json --driver mine.js${" --driver classic".repeat(5)}`,
  );
  await starting(() => load("mine.js", source));
  const result = await finish();
  expect(result).toEqual(JSON.parse((await command).stdout));
  expect(result.cars.at(-1)).toMatchObject({ resets: 1, error: "mine.js:5: Error: enough" });
  expect(await shown("bot-error")).toContain("mine.js:5: Error: enough");
  expect(await shown("bot-log")).toBe('<b>hello</b> {"n":"NaN"}');
});

test("a syntax error is shown with its line", async () => {
  await runTyped(botSource({ factory: "let 1;" }));
  await advance(page, 1);
  expect(await shown("bot-error")).toMatch(/^mine\.js:3: SyntaxError/);
});

test("Tab indents, and neither it nor the results take the typing away from the code", { tags: "long" }, async () => {
  await runTyped(botSource({}));
  const code = page.getByTestId("bot-code");
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("Tab");
  await page.keyboard.type("uv");
  await finish();
  await page.getByTestId("results").waitFor();
  await page.keyboard.type(" pc;");
  expect(await code.textContent()).toMatch(/^ {2}uv pc;/);
  expect(await page.evaluate(() => [whisker.session.speedType, whisker.session.view.rays])).toEqual(["KPH", false]);
  // In one step, as the Tab must come within two seconds.
  const leftToBrowser = await code.evaluate((element) => {
    const press = (key, keyCode) =>
      element.dispatchEvent(new KeyboardEvent("keydown", { key, code: key, keyCode, bubbles: true, cancelable: true }));
    // The first may go to close a list of completions.
    press("Escape", 27);
    press("Escape", 27);
    return press("Tab", 9);
  });
  expect(leftToBrowser).toBe(true);
});

test("a bot that logs for ever retires, and the page and the others go on", { tags: "long" }, async () => {
  await runTyped(botSource({ drive: 'for (;;) console.log("again");' }));
  await advance(page, 240);
  expect(await shown("bot-error")).toContain("mine.js:4: drive took over 2 s for one answer");
  const cars = await page.evaluate(() => whisker.session.frame.cars.map((car) => [car.standing.status, car.speed > 1]));
  expect(cars.slice(0, 2)).toEqual([
    ["retired", false],
    ["racing", true],
  ]);
  await expect.poll(() => page.workers().length, { timeout: 60_000 }).toBe(0);
});

test("an example is opened beside the bot, and both are there after a reload", { tags: "long" }, async () => {
  await runTyped(botSource({ top: "// Typed" }));
  await page.getByTestId("bot-open").selectOption("rays-only.js");
  await page.goto(`${site.url}?track=oval&cars=1&quality=low`);
  await page.waitForFunction(() => window.whisker);
  await page.keyboard.press("Escape");
  await page.getByTestId("open-bot-editor").click();
  expect(await page.getByTestId("bot-code").textContent()).toContain("fan of rays");
  await page.getByTestId("bot-open").selectOption({ label: "mine.js" });
  await page.getByTestId("bot-code").filter({ hasText: "// Typed" }).waitFor();
});
