import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { generateTrack } from "../../src/track/generate.ts";
import { parseTrack } from "../../src/track/parse.ts";
import { ROAD_SURFACES } from "../../src/track/surfaces.ts";
import { startSite } from "../support/browser.ts";
import { openTrack } from "../support/documents.ts";
import { layoutFaults } from "../support/layout.ts";
import { advance, fileOf, openGame } from "../support/page.ts";

// One visit, in order: each test goes on from where the last one ended.
let site: Awaited<ReturnType<typeof startSite>>;
let page: Awaited<ReturnType<typeof site.open>>;

beforeAll(async () => {
  site = await startSite();
  page = await openGame(site, "?mode=editor&quality=low", {
    hasTouch: true,
    viewport: { width: 720, height: 440 },
    painted: false,
  });
});
afterEach(() => expect(page.errors).toEqual([]));
afterAll(() => site.close());

const control = (name) => page.getByTestId(`editor-${name}`);
const draft = () => openTrack(page);
const upload = (name, text) => control("file").setInputFiles(fileOf(name, text));
const CORNERS = [
  [150, 320],
  [270, 320],
  [320, 230],
  [220, 170],
  [100, 220],
];

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a track is drawn with the mouse, and a drag is undone in one step", async () => {
  await control("new").click();
  expect(await control("test").isDisabled()).toBe(true);
  for (const [x, y] of [...CORNERS, CORNERS[0]]) await page.mouse.click(x, y);
  const drawn = await draft();
  expect(drawn.points).toHaveLength(5);
  expect(await control("tool-select").getAttribute("aria-pressed")).toBe("true");

  await page.mouse.move(...CORNERS[3]);
  await page.mouse.down();
  await page.mouse.move(220, 140, { steps: 3 });
  await page.mouse.up();
  expect((await draft()).points[3].z).toBeGreaterThan(drawn.points[3].z + 30);
  await control("item-y").fill("6");
  await control("name").fill("Pond <b>");
  await control("undo").click();
  await press("Control+z", "Control+z");
  expect(await draft()).toEqual(drawn);
  await press("Control+y", "Control+y", "Control+y");
  expect(await draft()).toMatchObject({ name: "Pond <b>", points: { 3: { y: 6 } } });
});

test("a drag with the brush paints the road, which other edits keep and the minimap shows", async () => {
  const before = await draft();
  const surfaces = async () => new Set(parseTrack(await draft()).line.surface);
  await control("tool-surface").click();
  await control("brush-ice").click();
  await page.mouse.move(...CORNERS[0]);
  await page.mouse.down();
  await page.mouse.move(...CORNERS[1], { steps: 5 });
  await page.mouse.up();
  expect((await draft()).points.map(({ surface }) => surface).slice(0, 2)).toEqual(["ice", undefined]);
  await control("surface").selectOption("gravel");
  await control("tool-select").click();
  await page.mouse.click(...CORNERS[2]);
  await control("item-surface").selectOption("wet");
  await control("item-width").fill("15");
  await control("even-width").click();
  await control("reverse").click();
  expect(await surfaces()).toEqual(new Set(["ice", "gravel", "wet"].map((name) => ROAD_SURFACES.indexOf(name))));

  await control("test").click();
  await page.locator(".minimap .road.ice").waitFor({ state: "attached" });
  await page.getByTestId("back-to-editor").click();
  for (let step = 0; step < 6; step++) await control("undo").click();
  expect(await draft()).toEqual(before);
});

test("one click races it, and one comes back with the history intact", async () => {
  const { length } = parseTrack(await draft());
  await control("test").click();
  await page.getByTestId("back-to-editor").waitFor();
  await advance(page, 400);
  const raced = await page.evaluate(() => ({
    length: whisker.session.track.length,
    best: Math.max(...whisker.session.frame.cars.map((car) => car.speed)),
  }));
  expect(await page.getByTestId("track-name").textContent()).toBe("Pond <b>");
  expect(raced.length).toBe(length);
  expect(raced.best).toBeGreaterThan(8);
  await page.getByTestId("back-to-editor").click();
  expect(await control("undo").isEnabled()).toBe(true);
});

test("a test race's results lead back to the editor", async () => {
  await control("test").click();
  await page.getByTestId("menu-button").click();
  await page.getByTestId("show-results").click();
  await page.getByTestId("results-to-editor").click();
  expect(await control("name").inputValue()).toBe("Pond <b>");
});

test("Ctrl+Z in a number field takes back the whole change", async () => {
  await control("runoff").pressSequentially("12");
  await press("Enter", "Control+z");
  expect([await control("runoff").inputValue(), (await draft()).runoff]).toEqual(["", undefined]);
  await control("runoff").pressSequentially("3.5");
  await press("Control+z");
  expect([await control("runoff").inputValue(), (await draft()).runoff]).toEqual(["", undefined]);
});

test("it is saved as a file, kept across a reload, and opened again", async () => {
  const [saving] = await Promise.all([page.waitForEvent("download"), control("save").click()]);
  const saved = readFileSync(await saving.path(), "utf8");
  expect(JSON.parse(saved)).toEqual(await draft());
  const summary = await control("summary").textContent();
  await page.reload();
  expect(await control("summary").textContent()).toBe(summary);
  expect(await control("name").inputValue()).toBe("Pond <b>");

  await control("random").click();
  expect(await draft()).toEqual(generateTrack(Number(await control("seed").inputValue())));
  await upload("pond.json", saved);
  await control("summary").filter({ hasText: summary }).waitFor();
  expect(await draft()).toEqual(JSON.parse(saved));
});

test("the keyboard alone selects, moves, adds and deletes", async () => {
  const { points } = await draft();
  await press("n", "n", "Shift+ArrowRight", "ArrowUp", "Enter", "n", "Delete", "4", "Enter");
  const edited = await draft();
  expect(edited.points[1].x).toBeCloseTo(points[1].x + 10);
  expect(edited.points[1].z).toBeCloseTo(points[1].z + 1);
  expect(edited.points).toHaveLength(5);
  expect(edited.points).not.toContainEqual(points[2]);
  // It went to the middle of the map, which is the infield.
  expect(await control("problems").textContent()).toContain("Obstacle 1 is beyond the barrier");
});

test("a finger drags, and two pinch without editing", async () => {
  const input = await page.context().newCDPSession(page);
  async function swipe(...stages) {
    for (const [index, fingers] of [...stages, []].entries()) {
      const type = index === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      await input.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
    }
  }
  const box = await control("map").boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const [before] = (await draft()).obstacles;
  await swipe([[x, y]], [[x + 40, y]]);
  const dragged = await draft();
  const reach = dragged.obstacles[0].x - before.x;
  expect(reach).toBeGreaterThan(20);

  const fingers = (apart) => [-1, 1].map((side) => [x + 40, y + side * apart]);
  await swipe(fingers(40), fingers(80));
  expect(await draft()).toEqual(dragged);
  await swipe([[x + 40, y]], [[x + 80, y]]);
  expect((await draft()).obstacles[0].x - dragged.obstacles[0].x).toBeCloseTo(reach / 2, 0);
});

test("a file that cannot be opened changes nothing, and its advice can be taken", async () => {
  const before = await draft();
  const rows = Array.from({ length: 40 }, (_, i) => `${20 * Math.cos(i / 6.4)},${12 * Math.sin(i / 6.4)},0.6,0.6`);
  await upload("model.csv", ["x_m,y_m,w_tr_right_m,w_tr_left_m", ...rows].join("\n"));
  expect(await control("report").textContent()).toContain("--scale");
  expect(await draft()).toEqual(before);
  await page.getByLabel("scale").fill("10");
  await press("Enter");
  await control("summary").filter({ hasText: "40 points" }).waitFor();
});

test("Width says when points have their own, and offers to even them", async () => {
  expect(await control("width-note").textContent()).toContain("Every point has a width of its own");
  await control("even-width").click();
  expect(await control("width-note").isVisible()).toBe(false);
});

test("every button of the bar fits any window", async () => {
  const widths = [320, 360, 700, 710, 1060, 1100, 1145, 1280];
  for (const [width, height] of [...widths.map((across) => [across, 640]), [1400, 1300], [1700, 1300]]) {
    await page.setViewportSize({ width, height });
    expect(await layoutFaults(page, [".editor-bar > *"]), `${width}`).toEqual([]);
  }
});
