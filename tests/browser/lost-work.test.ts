// The ordinary ways in which a page can lose somebody's work.
import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";
import {
  downloadedBy,
  eventually,
  keptFiles,
  keptTracks,
  newProfile,
  openTrack,
  reload,
} from "../support/documents.ts";
import { advance, driveToTheFlag, fileOf, openWorkshop, startPaused } from "../support/page.ts";
import { RING } from "../support/session.ts";

const site = await startSite();
afterAll(() => site.close());

const EDITOR = "?mode=editor&cars=1&quality=low";
const RACE = "?cars=1&laps=1&quality=low";
const CORNERS = [
  [150, 320],
  [270, 320],
  [320, 230],
  [220, 170],
];
const RING_CSV = `x,y\n${RING.points.map(({ x, z }) => `${x},${z}`).join("\n")}`;

const names = async (page, kind = "track") => (await keptFiles(page, kind)).map(([name]) => name);
const named = (page, name) => eventually(() => page.getByTestId("editor-name").inputValue()).toBe(name);
const code = (page) => page.getByTestId("bot-code");

async function openBots(page) {
  await page.keyboard.press("Escape");
  await page.getByTestId("open-bot-editor").click();
  await code(page).waitFor();
}

async function raceOnRing(page, mode) {
  await page.getByTestId("track-file").setInputFiles(fileOf("ring.json", JSON.stringify(RING)));
  await page.waitForFunction(() => whisker.session.track.name === "Ring");
  await startPaused(page, { mode });
}

describe("a track", () => {
  test("that is being drawn outlasts a reload and Ctrl+Z, and the drawing goes on", async () => {
    const page = await (await newProfile(site))(EDITOR);
    await page.getByTestId("editor-name").fill("First");
    await page.getByTestId("editor-new").click();
    for (const corner of CORNERS) await page.mouse.click(...corner);
    await reload(page);
    await page.keyboard.press("Control+z");
    expect(await page.locator(".editor-hint").textContent()).toContain("Keep going");
    await page.keyboard.press("Enter");
    await reload(page);
    const tracks = await keptTracks(page);
    expect(tracks.map(({ name, points }) => `${name} ${points.length}`)).toEqual(["My track 5", "First 10"]);
  });

  test("that was edited outlasts any files and reloads, and Undo never swaps it for another", {
    tags: "long",
  }, async () => {
    const page = await (await newProfile(site))(EDITOR);
    await page.getByTestId("editor-width").fill("17");
    for (const name of ["One", "Two"]) {
      await page.getByTestId("editor-file").setInputFiles(fileOf(`${name}.csv`, RING_CSV));
      await named(page, name);
      expect(await page.getByTestId("editor-undo").isDisabled()).toBe(true);
      await reload(page);
      await named(page, name);
    }
    await page.getByTestId("editor-own").getByRole("button", { name: "My track" }).click();
    await named(page, "My track");
    expect(await page.getByTestId("editor-width").inputValue()).toBe("17");
  });

  test("outlasts editing Hill and making a random one", { tags: "long" }, async () => {
    const page = await (await newProfile(site))(EDITOR);
    await page.getByTestId("editor-name").fill("Draft");
    await page.getByTestId("editor-close").click();
    await page.getByTestId("track-hill-choice").click();
    await page.getByTestId("start-race").click();
    await page.getByTestId("start-menu").waitFor({ state: "detached" });
    await page.keyboard.press("Escape");
    await page.getByTestId("edit-track").click();
    await page.getByTestId("editor-runoff").fill("3");
    await page.getByTestId("editor-random").click();
    await reload(page);
    const tracks = await keptTracks(page);
    expect(tracks).toMatchObject([{ name: /^Circuit/ }, { name: "My Hill", runoff: 3 }, { name: "Draft" }]);
  });

  test("that is not ready to race is saved, and opens with its faults marked", { tags: "long" }, async () => {
    const page = await (await newProfile(site))(EDITOR);
    await page.keyboard.press("n");
    await page.keyboard.press("n");
    for (const side of ["left", "right"]) await page.getByTestId(`editor-item-${side}`).fill("1");
    const saved = await downloadedBy(page.getByTestId("editor-save"));

    const other = await (await newProfile(site))(EDITOR);
    const problems = other.getByTestId("editor-problems");
    await other.getByTestId("editor-file").setInputFiles(saved);
    await problems.getByRole("button", { name: "Point 2: the road is 2.00 m wide" }).waitFor();
    await other.getByTestId("editor-new").click();
    await other.getByTestId("editor-close").click();
    await other.getByTestId("track-file").setInputFiles(saved);
    await other.getByRole("button", { name: "Open in the editor" }).click();
    await problems.getByText("Point 2").waitFor();
    expect(await keptTracks(other)).toEqual([JSON.parse(saved.buffer)]);
  });

  test("that was opened or generated keeps its tile, and stays chosen for the editor", { tags: "long" }, async () => {
    const page = await (await newProfile(site))();
    await page.getByTestId("track-file").setInputFiles(fileOf("Pond.csv", RING_CSV));
    await page.getByRole("radio", { name: /Pond/, checked: true }).waitFor();
    await page.getByTestId("random-track").click();
    await page.getByRole("radio", { name: /Circuit/, checked: true }).waitFor();
    await page.getByRole("radio", { name: /Pond/ }).check();
    await reload(page);
    expect(await page.getByTestId("track-own-choice").count()).toBe(2);
    expect(await page.getByRole("radio", { name: /Pond/ }).isChecked()).toBe(true);
    await openWorkshop(page, "editor");
    await named(page, "Pond");
  });

  test("keeps a change that is made as the page closes, on a machine too slow to save every key", async () => {
    function slowClock() {
      let time = 0;
      performance.now = () => (time += 200);
    }
    const page = await (await newProfile(site, { script: slowClock }))(EDITOR);
    await page.getByTestId("editor-name").evaluate((field) =>
      addEventListener("pagehide", () => {
        field.value = "Last words";
        field.dispatchEvent(new Event("input"));
      }),
    );
    await reload(page);
    await named(page, "Last words");
  });
});

test("a bot outlasts other files and examples, and Undo never puts one's code in another", {
  tags: "long",
}, async () => {
  const page = await (await newProfile(site))(RACE);
  await openBots(page);
  await code(page).fill("// mine");
  await page.getByTestId("bot-open").selectOption("rays-only.js");
  await page.getByTestId("bot-file").setInputFiles(fileOf("my-bot.js", "// another"));
  await code(page).getByText("another").waitFor();
  await code(page).press("Control+z");
  await page.getByTestId("bot-open").selectOption("racing-line.js");
  await reload(page);
  expect(await keptFiles(page, "bot")).toEqual([
    ["my-bot.js", "// another"],
    ["my-bot.js", "// mine"],
  ]);
});

describe("two tabs", () => {
  test("see each other's changes to a track, and keep both versions if both change it at once", async () => {
    const open = await newProfile(site);
    const one = await open(EDITOR);
    await one.getByTestId("editor-name").fill("Shared");
    await keptTracks(one);
    const two = await open(EDITOR);
    await two.getByTestId("editor-runoff").fill("3");
    await eventually(() => one.getByTestId("editor-runoff").inputValue()).toBe("3");
    expect(await one.getByTestId("editor-undo").isDisabled()).toBe(true);

    // As in a tab that the browser has put to sleep, the news does not arrive in time.
    await one.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
    await keptTracks(two);
    await one.getByTestId("editor-width").fill("8");
    await keptTracks(one);
    await two.getByTestId("editor-width").fill("20");
    await eventually(() => two.getByTestId("notice").textContent()).toContain("Both versions");
    await reload(two);
    expect((await keptTracks(one)).map(({ width }) => width)).toEqual([20, 8]);
    expect([(await openTrack(one)).width, (await openTrack(two)).width]).toEqual([8, 20]);
  });

  test("each keep their change to a bot, the keys and the sound", { tags: "long" }, async () => {
    const open = await newProfile(site);
    const [one, two] = [await open(RACE), await open(RACE)];
    for (const page of [one, two]) await openBots(page);
    await code(one).fill("// one");
    await code(two).fill("// two");
    await eventually(() => one.getByTestId("bot-open").locator("[data-id]").count()).toBe(2);
    // Either tab may have saved first.
    const theirs = (await keptFiles(one, "bot")).findIndex(([, source]) => source === "// two");
    const { id } = await one.evaluate((index) => whisker.library.list()[index], theirs);
    await one.getByTestId("bot-open").selectOption(id);
    await code(one).getByText("two").waitFor();
    await code(two).fill("// two, later");
    await code(one).getByText("later").waitFor();

    for (const [page, name, key] of [
      [one, "handbrake", "KeyB"],
      [two, "reset", "KeyN"],
    ]) {
      await page.getByTestId("menu-button").click();
      await page.getByTestId("open-settings").click();
      await page.getByTestId(`bind-${name}-0`).click();
      await page.keyboard.press(key);
    }
    await one.getByLabel("Volume").fill("0.25");
    await eventually(() => two.evaluate(() => localStorage["whisker.sound"])).toContain("0.25");
    await two.getByLabel("Mute", { exact: true }).check();
    await reload(two);
    const stored = (name) => two.evaluate((key) => JSON.parse(localStorage[key]).data, `whisker.${name}`);
    expect((await stored("controls")).keys).toMatchObject({ handbrake: ["KeyB"], reset: ["KeyN"] });
    expect(await stored("sound")).toEqual({ volume: 0.25, muted: true });
    expect((await keptFiles(two, "bot")).map(([, source]) => source)).toEqual(["// two, later", "// one"]);
  });
});

describe("storage", () => {
  const warning = (page) => page.getByTestId("lasting-notice");

  test("that is full is announced at the top, with a download that another browser loads", async () => {
    const origin = new URL(site.url).origin;
    let devtools = null;
    // Before the page loads, since Chromium remembers how much room it has found.
    async function beforeLoad(blank) {
      devtools = await blank.context().newCDPSession(blank);
      await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    }
    const page = await (await newProfile(site, { beforeLoad }))(EDITOR);
    await page.getByTestId("editor-name").fill("Precious");
    await warning(page).getByText("storage is full. Not saved: “Precious”").waitFor();
    expect((await warning(page).boundingBox()).y).toBe(0);
    const backup = await downloadedBy(page.getByTestId("rescue"));

    await devtools.send("Storage.overrideQuotaForOrigin", { origin });
    await page.getByTestId("editor-width").fill("9");
    await warning(page).waitFor({ state: "detached" });

    const other = await (await newProfile(site))(RACE);
    await other.getByTestId("track-file").setInputFiles(backup);
    await eventually(() => names(other)).toEqual(["Precious"]);
  });

  test("that has no room for a ghost says so, and the download has the ghost", { tags: "long" }, async () => {
    const page = await (await newProfile(site))(RACE);
    await raceOnRing(page, "trial");
    await page.evaluate(() => {
      for (let size = 1 << 22; size > 100; ) {
        try {
          localStorage.setItem(`filler ${localStorage.length}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
      // A lap that is stepped through in a pause sets no record.
      whisker.session.paused = false;
    });
    await driveToTheFlag(page);
    await warning(page)
      .getByText(/storage is full.*ghost/)
      .waitFor();
    const backup = await downloadedBy(page.getByTestId("rescue"));

    const other = await (await newProfile(site))();
    await other.getByTestId("track-file").setInputFiles(backup);
    await eventually(() => other.getByTestId("track-own-choice").textContent()).toMatch(/^Ring.* km 0:\d\d\.\d\d$/);
    expect(await other.evaluate(() => Object.keys(localStorage).join())).toContain("whisker.ghost.");
  });

  test("that is blocked is announced at once, things work for the visit, and leaving asks first", {
    tags: "long",
  }, async () => {
    function block() {
      for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("Denied", "SecurityError");
          },
        });
      }
    }
    const page = await (await newProfile(site, { script: block }))(EDITOR);
    expect(await warning(page).textContent()).toContain("blocking storage");
    await page.getByTestId("editor-name").fill("Fleeting");
    await page.getByTestId("editor-close").click();
    await page.getByRole("radio", { name: /Fleeting/, checked: true }).waitFor();
    const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    expect(question.type()).toBe("beforeunload");
    await question.accept();
  });

  test("of the first release is carried over, and left as it was", async () => {
    const fixture = (name) => readFileSync(`tests/fixtures/storage/${name}-v1.json`, "utf8");
    const old = { "whisker.editor-draft": fixture("editor-draft"), "whisker.bot-draft": fixture("bot-draft") };
    const page = await (await newProfile(site, { stored: old }))(EDITOR);
    await named(page, "Half drawn");
    await page.getByTestId("editor-name").fill("Carried");
    await reload(page);
    await page.getByTestId("editor-close").click();
    await openWorkshop(page, "bot-editor");
    expect(await page.getByTestId("bot-rivals").inputValue()).toBe("racer:easy");
    expect(await code(page).textContent()).toContain("accel: 1");
    expect([await names(page), await names(page, "bot")]).toEqual([
      ["Carried", "Earlier"],
      ["my-bot.js", "old.js"],
    ]);
    expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(old);
  });
});

test("a held Space presses no button of the results, and the replay is kept whatever follows", {
  tags: "long",
}, async () => {
  const page = await (await newProfile(site))(RACE);
  await raceOnRing(page, "trial");
  await driveToTheFlag(page);
  const race = await page.evaluateHandle(() => whisker.session.race);
  await page.keyboard.down("Space");
  await advance(page, 100);
  await page.getByTestId("results").waitFor();
  await page.getByTestId("race-again").evaluate((button) => button.addEventListener("click", () => presses++));
  await page.evaluate("presses = 0");
  await page.keyboard.down("Space");
  await page.keyboard.up("Space");
  expect(await page.evaluate("presses")).toBe(0);

  await page.keyboard.press("Space");
  await page.waitForFunction((last) => whisker.session.race !== last, race);
  await reload(page);
  expect(await names(page, "replay")).toEqual(["Ring"]);
});
