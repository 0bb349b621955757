// What the page says about a track file, and the forms that mend it.
import { afterAll, describe, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { eventually, keptTracks, newProfile } from "../support/documents.ts";
import { fileOf, openWorkshop } from "../support/page.ts";
import { RING } from "../support/session.ts";

const site = await startSite();
afterAll(() => site.close());

const RACE = "?cars=1&quality=low";
/** It needs both Columns and Scale. */
const MODEL = fileOf("Model.csv", `a,b,c,d\n${RING.points.map(({ x, z }) => `${x / 5},${z / 5},0.6,0.6`).join("\n")}`);

describe.each([
  ["the game", RACE, "track-file", "import-advice"],
  ["the editor", `${RACE}&mode=editor`, "editor-file", "editor-report"],
])("in %s", (_, query, picker, report) => {
  test("the import form keeps what was typed, through any error", { tags: "long" }, async () => {
    const page = await (await newProfile(site))(query);
    const field = (label) => page.locator(".import-form").getByLabel(label);
    async function submit(label, text, answer) {
      await field(label).fill(text);
      await page.keyboard.press("Enter");
      if (answer) await page.getByTestId(report).getByText(answer).waitFor();
    }
    await page.getByTestId(picker).setInputFiles(MODEL);
    if (picker === "track-file") await page.getByRole("button", { name: "Import options" }).click();
    await field("Reverse").check();
    await field("Mirror").check();
    await submit("Columns", "x,y,right,left", "--scale");
    await submit("Width", "1", "The width must be");
    await submit("Width", "9");
    await eventually(() => keptTracks(page)).toMatchObject([{ name: "Model", width: 9 }]);
    const [{ points }] = await keptTracks(page);
    const last = RING.points.at(-1);
    expect(points[1].x).toBeCloseTo(2 * last.x);
    expect(points[1].z).toBeCloseTo(-2 * last.z);
  });
});

test("every warning can be read, and an error goes with its screen", { tags: "long" }, async () => {
  const page = await (await newProfile(site))(`${RACE}#race=1.broken`);
  const error = page.getByTestId("error");
  expect(await error.textContent()).toContain("link");
  await openWorkshop(page, "editor");
  await page.getByTestId("editor-close").waitFor();
  expect(await error.isVisible()).toBe(false);
  await page.getByTestId("editor-close").click();

  const misspelt = { ...RING, widht: 9, runof: 1, them: "city", nmae: "x", obstacle: [] };
  await page.getByTestId("start-menu").waitFor();
  await page.getByTestId("track-file").setInputFiles(fileOf("ring.json", JSON.stringify(misspelt)));
  // In one step, as a notice does not wait for a slow machine.
  await page.waitForFunction(() => {
    const notice = document.querySelector("[data-testid=notice]");
    if (!notice.textContent.includes("And 2 more.")) return false;
    notice.querySelector("button").click();
    return true;
  });
  expect((await page.getByTestId("import-advice").textContent()).match(/Unknown key/g)).toHaveLength(5);
});

function dropRings(page, ...names) {
  return page.evaluate(
    (rings) => {
      const dataTransfer = new DataTransfer();
      for (const ring of rings) dataTransfer.items.add(new File([JSON.stringify(ring)], ring.name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    names.map((name) => ({ ...RING, name })),
  );
}

test("the editor says where a file of another kind opens, and which of several it read", async () => {
  const page = await (await newProfile(site))(`${RACE}&mode=editor`);
  for (const [path, kind] of [
    ["tests/fixtures/storage/version-1.whisker-backup", "backup"],
    ["tests/fixtures/rules-2/race.whisker", "replay"],
    ["examples/bots/centre-line.js", "bot"],
  ]) {
    await page.getByTestId("editor-file").setInputFiles(path);
    await eventually(() => page.getByTestId("editor-report").textContent()).toContain(`is a ${kind}. Press Menu`);
  }
  await dropRings(page, "One", "Two");
  await page.getByText("Only One was read.").waitFor();
  expect(await keptTracks(page)).toMatchObject([{ name: "One" }]);
});

test("a drop of several files says which one was read", async () => {
  const page = await (await newProfile(site))(RACE);
  await dropRings(page, "One", "Two");
  await page.getByText("Only One was read.").waitFor();
  expect(await keptTracks(page)).toMatchObject([{ name: "One" }]);
});
