import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pack, unpack } from "../../src/app/link/packing.ts";
import { startSite } from "../support/browser.ts";
import { layoutFaults, SIZES } from "../support/layout.ts";
import { advance, drawn, driveToTheFlag, fileOf, openGame, startPaused } from "../support/page.ts";
import { RING } from "../support/session.ts";

const site = await startSite();
afterAll(() => site.close());

async function useTrack(page, file) {
  await page.getByTestId("track-file").setInputFiles(fileOf("track.json", JSON.stringify(file)));
  await page.waitForFunction((name) => whisker.session.track.name === name, file.name);
}

/** Runs in the page: notes which canvases are drawn on, and spares them the painting. */
function noteDrawing() {
  for (const name of ["drawElements", "drawElementsInstanced"]) {
    WebGL2RenderingContext.prototype[name] = function () {
      this.canvas.dataset.drawn = "";
    };
  }
}

describe("a split screen", () => {
  let page = null;
  const speeds = async () =>
    (await page.getByTestId("speed").allTextContents()).map((text) => Number.parseInt(text, 10));
  beforeAll(async () => {
    page = await openGame(site, "?track=kart&mode=versus&cars=2&quality=low", {
      painted: false,
      before: (fresh) => fresh.addInitScript(noteDrawing),
      reducedMotion: "reduce",
    });
  });
  afterAll(() => page.close());

  test("W drives the first half alone, and the up arrow the second", async () => {
    const movesOnly = async (key) => {
      await startPaused(page);
      await page.keyboard.down(key);
      await advance(page, 270);
      await page.keyboard.up(key);
      return (await speeds()).map((speed) => speed > 10);
    };
    expect([await movesOnly("KeyW"), await movesOnly("ArrowUp")]).toEqual([
      [true, false],
      [false, true],
    ]);
    await page.locator("canvas.second[data-drawn]").waitFor();
  });

  test("each has a reset and a pad of their own, and no key takes another car", async () => {
    await startPaused(page, { cars: 3 });
    await page.evaluate(() => {
      const pad = (index, value) => ({
        ...{ index, id: "pad", connected: true, mapping: "standard", axes: [0, 0] },
        buttons: Array.from({ length: 17 }, (_, button) => ({ pressed: false, value: button === 7 ? value : 0 })),
      });
      navigator.getGamepads = () => [pad(0, 0), pad(1, 1)];
    });
    await drawn(page, 2);
    await advance(page, 270);
    expect((await speeds()).map((speed) => speed > 10)).toEqual([false, true]);
    for (const key of ["Enter", "KeyT", "BracketRight"]) await page.keyboard.press(key);
    const state = await page.evaluate(() => {
      navigator.getGamepads = () => [];
      const { race, followed, player } = whisker.session;
      return {
        resets: race.log.filter(({ command }) => command.type === "reset").map(({ command }) => command.car),
        followed,
        player,
      };
    });
    expect(state).toEqual({ resets: [2], followed: 1, player: null });
  });

  test("nothing covers an instrument at any size", async () => {
    const parts = [".place", ".player", ".toolbar", ".dial", ".minimap", ".key-hint", ".count", ".notice", ".side-cue"];
    await startPaused(page);
    await page.addStyleTag({ content: ".banner .paused { display: none }" });
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => whisker.session.notify("Sound off"));
      expect(await layoutFaults(page, parts), `${width} x ${height}`).toEqual([]);
      expect(await layoutFaults(page, [".stage > canvas"])).toEqual([]);
    }
    await page.setViewportSize({ width: 640, height: 400 });
  });

  test("both race to the flag, where the results name the winner, and a replay has the whole screen", async () => {
    await useTrack(page, RING);
    await startPaused(page, { cars: 2, laps: 1 });
    const waitedForBoth = await page.evaluate(async () => {
      const { session } = whisker;
      const key = (code, down) =>
        document.body.dispatchEvent(
          new KeyboardEvent(down ? "keydown" : "keyup", { code, bubbles: true, cancelable: true }),
        );
      const players = [
        { keys: ["KeyW", "KeyA", "KeyD"], pace: 8, lane: -3 },
        { keys: ["ArrowUp", "ArrowLeft", "ArrowRight"], pace: 12, lane: 3 },
      ];
      while (!session.race.over && session.frame.time < 90) {
        for (const [car, { keys, pace, lane }] of players.entries()) {
          const { speed, track } = session.race.senses(car);
          const turn = -0.05 * (track.offset - lane) - track.headingError;
          for (const [i, down] of [speed < pace, turn < -0.02, turn > 0.02].entries()) key(keys[i], down);
        }
        await session.advance(1);
      }
      return document.querySelector(".results") === null;
    });
    expect(waitedForBoth).toBe(true);
    await advance(page, 100);
    expect(await page.locator(".results h2").textContent()).toBe("Player 2 wins!");
    expect(await page.locator(".results .name").allTextContents()).toEqual(["2 Player 2", "1 Player 1"]);
    expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => /best-lap/.test(key)))).toEqual([]);

    await page.getByTestId("watch-replay").click();
    expect([(await speeds()).length, await page.locator(".stage > canvas").count()]).toEqual([1, 1]);
    expect(await page.getByTestId("followed").textContent()).toContain("Player 1");
    await page.keyboard.press("Escape");
    expect((await speeds()).length).toBe(2);
  });

  test("a race for one gets the whole screen, both sets of keys, the brake line and the side cues", async () => {
    const points = [0, 300].map((z) => ({ x: 0, z }));
    await useTrack(page, { version: 2, name: "Strip", closed: false, width: 10, points });
    await startPaused(page, { mode: "drive", cars: 2 });
    await page.keyboard.down("ArrowUp");
    await page.keyboard.down("KeyB");
    await advance(page, 185);
    expect(await page.locator(".side-cue:visible").count()).toBe(1);
    // As it is seen, since the picture could cover it.
    const { width, height, data } = PNG.sync.read(await page.locator(".side-cue:visible").screenshot());
    const middle = 4 * (width * (height >> 1) + (width >> 1));
    expect([...data.subarray(middle, middle + 3)]).toEqual([0xff, 0xb0, 0x20]);
    await advance(page, 30);
    await drawn(page);
    expect(await speeds()).toEqual([expect.toSatisfy((speed) => speed > 0)]);
    const aids = () => page.evaluate(() => [whisker.session.view.looksBehind, whisker.session.view.guide !== null]);
    expect(await aids()).toEqual([true, true]);
    await advance(page, 1);
    expect(await page.getByTestId("line-hint").isVisible()).toBe(true);
    await page.keyboard.up("KeyB");
    await page.keyboard.up("ArrowUp");
    await advance(page, 1);
    await page.keyboard.press("Escape");
    await page.getByTestId("open-settings").click();
    await page.getByLabel("Show the brake line").uncheck();
    await drawn(page);
    expect(await aids()).toEqual([false, false]);
    expect(page.errors).toEqual([]);
  });
});

describe("a challenge", () => {
  let link = "";
  let file = "";
  let time = "";
  let friend = null;
  afterAll(() => friend?.close());

  test("is made from the best lap of a time trial, as a link and as a file", async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await openGame(site, "?track=kart&mode=trial&laps=2", { painted: false, permissions });
    await useTrack(page, RING);
    await page.keyboard.press("Escape");
    await page.getByTestId("send-challenge").click();
    await page.getByText("A challenge is a lap driven alone").waitFor();
    // Not in a pause, where each tick is a single step and no lap counts.
    await page.evaluate(() => whisker.session.start());
    await driveToTheFlag(page);
    await advance(page, 100);
    time = await page.getByTestId("best-lap").textContent();
    await page.getByTestId("send-challenge").click();
    await page.getByLabel("Your name").fill("<i>Kim");
    await page.getByTestId("copy-challenge").click();
    await page.getByText("Link copied").waitFor();
    link = new URL(await page.evaluate(() => navigator.clipboard.readText())).hash;
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByTestId("save-challenge").click()]);
    file = readFileSync(await download.path(), "utf8");
    expect(JSON.parse(file)).toMatchObject({ from: "<i>Kim", lap: 2 });
    expect(page.errors).toEqual([]);
    await page.close();
  });

  test("is checked in a fresh browser, and raced against as a ghost", async () => {
    friend = await openGame(site, link, { painted: false, reducedMotion: "reduce" });
    expect(await friend.locator(".challenge h2").textContent()).toBe("<i>Kim challenges you");
    expect(await friend.getByTestId("challenge-time").textContent()).toBe(time);
    expect(await friend.getByTestId("challenge-check").textContent()).toContain("✓ Checked");
    await friend.getByTestId("accept-challenge").click();
    await startPaused(friend, { laps: 1 });
    await advance(friend, 300);
    await drawn(friend);
    expect(await friend.evaluate(() => [whisker.session.track.name, whisker.session.view.ghost !== null])).toEqual([
      "Ring",
      true,
    ]);
    for (const [width, height] of SIZES) {
      await friend.setViewportSize({ width, height });
      expect(await layoutFaults(friend, [".foot > *", ".dial", ".minimap", ".status", ".lap-times"])).toEqual([]);
    }
    await friend.evaluate(() => whisker.session.start());
    await driveToTheFlag(friend);
    await advance(friend, 100);
    expect(await friend.getByTestId("challenge-verdict").textContent()).toMatch(
      new RegExp(`^[\\d.]+ s off <i>Kim's ${time}$`),
    );
  });

  test("is refused if its link or file has been edited, and is not believed under other rules", async () => {
    const json = await unpack(link.split(".")[1]);
    const forged = `#challenge=1.${await pack({ ...json, time: json.time - 1 })}`;
    await friend.evaluate((hash) => location.assign(hash), forged);
    await friend.getByText(`This challenge is refused: its controls give ${time}, not`).waitFor();
    const open = (changes) =>
      friend
        .getByTestId("track-file")
        .setInputFiles(fileOf("renamed.txt", JSON.stringify({ ...JSON.parse(file), ...changes })));
    await open({ car: "supercar" });
    await friend.getByText(/renamed\.txt.*refused/s).waitFor();
    expect(await friend.getByTestId("challenge").count()).toBe(0);

    await open({ rules: 2 });
    expect(await friend.getByTestId("challenge-check").textContent()).toMatch(/^Not checked.*earlier rules/);
    expect(await friend.getByTestId("challenge-sign").textContent()).toContain("unchecked");
    await startPaused(friend, { mode: "drive" });
    expect(await friend.getByTestId("challenge-sign").count()).toBe(0);
    expect(friend.errors).toEqual([]);
  });
});
