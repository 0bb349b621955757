import { afterAll, expect, test } from "vitest";
import { readRecording } from "../../src/race/replay/read.ts";
import { startSite } from "../support/browser.ts";
import { downloadedBy, eventually, keptFiles, newProfile, reload } from "../support/documents.ts";
import { layoutFaults, SIZES, tooSmall } from "../support/layout.ts";
import { fileOf } from "../support/page.ts";
import { RING } from "../support/session.ts";

const site = await startSite();
afterAll(() => site.close());

const listed = (page) => page.getByTestId("thing").getByTestId("thing-name").allTextContents();
const press = (page, label) => page.getByRole("button", { name: label, exact: true }).click();

/** The list, holding a track, a bot and a replay from a backup of version 1. */
async function openList(options) {
  const page = await (await newProfile(site, options))();
  await page.getByTestId("open-things").click();
  await page.getByTestId("track-file").setInputFiles("tests/fixtures/storage/version-1.whisker-backup");
  await eventually(() => page.getByTestId("notice").textContent()).toContain("Added 3 things");
  return page;
}

test("a thing is copied, renamed, downloaded and deleted, and deleting is undone", async () => {
  function countRequests() {
    window.requests = 0;
    navigator.storage.persist = async () => requests++;
  }
  const page = await openList({ script: countRequests });
  expect(await page.evaluate("requests"), "requests for persistent storage").toBe(1);
  expect(await page.getByTestId("speed").textContent()).toContain("MPH");
  await press(page, "Copy Pond");
  await press(page, "Rename Pond 2");
  await page.keyboard.type("Not this");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await page.keyboard.type("<b>Mere\n");
  await eventually(() => listed(page)).toEqual(["<b>Mere", "Pond"]);
  const saved = await downloadedBy(page.getByRole("button", { name: "Download <b>Mere" }));
  expect([saved.name, JSON.parse(saved.buffer)]).toMatchObject(["-b-Mere.json", { name: "<b>Mere", runoff: 2 }]);

  await press(page, "Delete Pond");
  expect(await listed(page)).toEqual(["<b>Mere"]);
  // The focus has passed to Undo.
  await page.keyboard.press("Enter");
  expect(await listed(page)).toEqual(["<b>Mere", "Pond"]);
  for (const name of ["Pond", "<b>Mere"]) await press(page, `Delete ${name}`);
  await keptFiles(page, "track");
  await reload(page);
  expect(await page.getByTestId("track-own-choice").count()).toBe(0);
  await page.getByTestId("open-things").click();
  await page.getByTestId("things-deleted-choice").click();
  await press(page, "Restore Pond");
  await press(page, "Erase these for good");
  expect(await page.getByTestId("deleted-thing").count()).toBe(1);
  await page.getByTestId("erase-deleted").click();
  await page.getByTestId("deleted-thing").waitFor({ state: "detached" });
  expect((await keptFiles(page, "track")).map(([name]) => name)).toEqual(["Pond"]);
});

test("each kind opens where it belongs, and the menu follows a track that is edited or deleted", {
  tags: "long",
}, async () => {
  const page = await openList();
  const behindMenu = () => page.evaluate(() => whisker.session.track.name);
  await press(page, "Open Pond");
  await page.getByRole("radio", { name: /Pond/, checked: true }).waitFor();
  await page.getByTestId("open-things").click();
  await press(page, "Edit Pond");
  await page.getByTestId("editor-name").fill("Lake");
  await page.getByTestId("editor-close").click();
  await page.getByTestId("open-things").click();
  expect(await behindMenu()).toBe("Lake");
  await press(page, "Delete Lake");
  await eventually(behindMenu).toBe("City");

  await page.getByTestId("things-bot-choice").click();
  await press(page, "Open bot.js");
  expect(await page.getByTestId("bot-code").textContent()).toBe("// Café");
  await page.getByTestId("menu-button").click();
  await page.getByTestId("open-things").click();
  await page.getByTestId("things-replay-choice").click();
  await press(page, "Open Race");
  await page.waitForFunction(() => whisker.session.source?.frame.tick > 0);
});

test("the last ten races are kept, but not the one behind the menu or one left in its first lap", {
  tags: "long",
}, async () => {
  const page = await (await newProfile(site))();
  await page.getByTestId("track-file").setInputFiles(fileOf("ring.json", JSON.stringify(RING)));
  await page.getByTestId("track-own-choice").waitFor();
  await page.evaluate(async () => {
    const { session } = whisker;
    while (session.frame.cars[0].standing.laps.length === 0) await session.advance(60);
    await session.start({ cars: 1, laps: 1 });
    await session.advance(400);
    await session.start();
  });
  expect(await keptFiles(page, "replay")).toEqual([]);

  await page.evaluate(async () => {
    const { session } = whisker;
    for (let seed = 1; seed <= 11; seed++) {
      await session.start({ seed, laps: seed < 11 ? 1 : 5 });
      while (session.frame.cars[0].standing.laps.length === 0) await session.advance(60);
    }
  });
  // The last is still being run.
  await reload(page);
  await page.getByTestId("open-things").click();
  await page.getByTestId("things-replay-choice").click();
  const downloads = page.getByRole("button", { name: "Download Ring" });
  const headerOf = async (button) => readRecording((await downloadedBy(button)).buffer).header;
  expect(await downloads.count()).toBe(10);
  expect(await headerOf(downloads.first())).toMatchObject({ seed: 11, complete: false });
  expect(await headerOf(downloads.last())).toMatchObject({ seed: 2, complete: true });
});

test("the list and the menu's way to it fit every size, with targets for a finger", { tags: "long" }, async () => {
  const page = await openList({ reducedMotion: "reduce" });
  await press(page, "Rename Pond");
  await page.keyboard.insertText("A very long name ".repeat(10));
  await page.keyboard.press("Enter");
  await page.getByTestId("thing-name").getByText("very long").waitFor();
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    const parts = [".things h2", ".things button", ".things .choices label"];
    expect(await layoutFaults(page, parts), `${width}`).toEqual([]);
    expect(await layoutFaults(page, [".things"]), `${width}`).toEqual([]);
    expect(await tooSmall(page, ".things :is(button, label)"), `${width}`).toEqual([]);
    // Both at once, since a notice that goes moves them.
    const [scene, stage] = await page
      .locator(".scene, .stage")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    expect(stage, "the picture behind").toEqual(scene);
    const overflow = await page.getByTestId("things").evaluate((panel) => panel.scrollWidth - panel.clientWidth);
    expect(overflow, `${width}`).toBe(0);
    await page.keyboard.press("Escape");
    expect(await layoutFaults(page, [".start-menu header > *"]), `${width}`).toEqual([]);
    await page.getByTestId("open-things").click();
  }
});
