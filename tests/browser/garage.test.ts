import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { downloadedBy, eventually, keptFiles, keptTracks, newProfile, reload } from "../support/documents.ts";
import { layoutFaults, SIZES } from "../support/layout.ts";
import { advance, fileOf, startPaused } from "../support/page.ts";
import { RING } from "../support/session.ts";

const site = await startSite();
afterAll(() => site.close());

const HATCH = { version: 1, name: "Hot <b>hatch", extends: "hatch", mass: 1350, power: 150_000 };
const carFile = (car) => fileOf("car.json", JSON.stringify(car));
const keptCars = async (page) => (await keptFiles(page, "car")).map(([, text]) => JSON.parse(text));
const racedCar = (page) => page.evaluate(() => whisker.session.setup.car);

/** Runs in the page. The turntable is painted in software, which would cost more than all the rest. */
function hideTurntable() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".garage-picture canvas { display: none }");
  document.adoptedStyleSheets = [sheet];
}

async function measured(page, figure) {
  await page.locator('[data-testid="garage-figures"][aria-busy="false"]').waitFor();
  return Number(await page.getByTestId(`garage-${figure}`).textContent());
}

/** A closed box of twelve triangles. */
function boxGltf() {
  const corners = Float32Array.from({ length: 24 }, (_, i) => (Math.floor(i / 3) >> (i % 3)) & 1);
  const indices = Uint16Array.from("021123456576014154263673042246135375", Number);
  const data = Buffer.concat([Buffer.from(corners.buffer), Buffer.from(indices.buffer)]);
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, scale: [2, 1, 4] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 8, type: "VEC3", min: [0, 0, 0], max: [1, 1, 1] },
      { bufferView: 0, byteOffset: 96, componentType: 5123, count: 36, type: "SCALAR" },
    ],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString("base64")}` }],
  });
}

test("a car is edited, measured, driven on the skid pad and chosen, and a reload loses nothing", async () => {
  const page = await (await newProfile(site, { script: hideTurntable }))("?mode=garage");
  const control = (name) => page.getByTestId(`garage-${name}`);
  await control("car").selectOption("roadster");
  const before = await measured(page, "top-speed");
  await control("power").fill("400");
  expect(await measured(page, "top-speed")).toBeGreaterThan(before + 40);
  const wheelbase = Number(await control("wheelbase").getAttribute("placeholder"));
  await control("length").fill("6");
  expect(Number(await control("wheelbase").getAttribute("placeholder"))).toBeGreaterThan(wheelbase + 0.5);

  await control("mass").fill("1e9");
  await reload(page);
  expect(await control("mass-note").textContent()).toBe("Mass must be from 100 to 12000 kg.");
  expect([await control("power").inputValue(), await control("drive").isDisabled()]).toEqual(["400", true]);
  await control("mass").fill("");
  await control("assists").click();
  await control("assists-abs").selectOption("false");
  await control("file").setInputFiles(fileOf("cut.json", '{ "version": 1, "mass": 900,'));
  await eventually(() => page.getByTestId("error").textContent()).toMatch(/line 1/i);
  await control("file").setInputFiles(fileOf("box.gltf", boxGltf()));
  await control("remove-body").waitFor();
  const car = JSON.parse((await downloadedBy(control("save"))).buffer);
  expect(car).toMatchObject({ extends: "roadster", power: 400_000, length: 6, assists: { abs: false } });

  const dry = await measured(page, "braking");
  await control("surface").selectOption("snow");
  expect(await measured(page, "braking")).toBeGreaterThan(2 * dry);
  await control("drive").click();
  await page.getByTestId("back-to-garage").waitFor();
  await advance(page, 10);
  const driven = await page.evaluate(() => whisker.session.frame.cars[whisker.session.player]);
  expect(driven).toMatchObject({ model: { length: 6, body: car.model }, wheels: { 0: { surface: "snow" } } });
  await page.getByTestId("back-to-garage").click();
  await control("undo").click();
  expect(await control("remove-body").isHidden()).toBe(true);

  await control("close").click();
  await page.getByTestId("car-own-choice").locator(":checked").waitFor({ state: "attached" });
  expect(await racedCar(page)).toMatchObject({ name: "My Roadster", length: 6 });
  expect(await keptTracks(page)).toEqual([]);
});

test("two garages follow each other, and fit every window", { tags: "long" }, async () => {
  const open = await newProfile(site, { script: hideTurntable });
  const one = await open("?mode=garage");
  await one.getByTestId("garage-mass").fill("900");
  await keptCars(one);
  const other = await open("?mode=garage");
  await other.getByTestId("garage-power").fill("90");
  await eventually(() => one.getByTestId("garage-power").inputValue()).toBe("90");
  expect(await keptCars(one)).toMatchObject([{ mass: 900, power: 90_000 }]);
  for (const [width, height] of SIZES) {
    await other.setViewportSize({ width, height });
    const parts = [".garage-bar :is(button, select)", ".garage-numbers > *", ".garage-picture", ".garage-form"];
    expect(await layoutFaults(other, parts), `${width} x ${height}`).toEqual([]);
  }
});

test("a dropped car is kept, chosen, raced without an assist and inspected; a bad one says why", {
  tags: "long",
}, async () => {
  const page = await (await newProfile(site))();
  await page.locator("#file").setInputFiles(carFile({ ...HATCH, mass: 15 }));
  await eventually(() => page.getByTestId("error").textContent()).toContain("Line 1, mass: must be from 100");
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "no-extension"));
    window.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, JSON.stringify(HATCH));
  await page.getByTestId("car-own-choice").waitFor({ state: "attached" });
  await page.getByTestId("choose-car").click();
  await page.getByTestId("assist-traction").uncheck();
  await reload(page);
  await page.getByTestId("choose-car").click();
  expect(await page.getByTestId("car-own-choice").textContent()).toBe(HATCH.name);
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await page.locator(".car-picker .field").evaluate((cars) => cars.scrollIntoView({ block: "center" }));
    expect(await layoutFaults(page, [".car-picker label"]), `${width} x ${height}`).toEqual([]);
  }

  await page.getByTestId("start-race").click();
  await page.waitForFunction(() => whisker.session.player !== null);
  expect(await racedCar(page)).toMatchObject({ mass: 1350, assists: { abs: true, traction: false } });
  expect(await keptCars(page)).toEqual([HATCH]);
  await page.keyboard.press("i");
  await page.getByRole("button", { name: "Tune" }).click();
  expect(Number(await page.getByLabel("mass (kg)", { exact: true }).inputValue())).toBe(1350);
});

test("a laptop shows the whole menu, with tracks and cars of one's own and a record", { tags: "long" }, async () => {
  const page = await (await newProfile(site, { viewport: { width: 1280, height: 720 } }))();
  for (let count = 1; count <= 4; count++) {
    await page.locator("#file").setInputFiles(fileOf("ring.json", JSON.stringify({ ...RING, name: `Ring ${count}` })));
    await page
      .getByTestId("track-own-choice")
      .nth(count - 1)
      .waitFor();
  }
  await page.locator("#file").setInputFiles(carFile(HATCH));
  await page.getByTestId("car-own-choice").waitFor({ state: "attached" });
  await reload(page);
  await page.getByTestId("record").evaluate((line) => line.append("Your best lap here in the GT: 1:04.250"));
  expect(
    await layoutFaults(page, [
      ".start-menu :is(.mode-choices, .track-choices label, summary, button, .numbers, .record)",
    ]),
  ).toEqual([]);
});

test("a link brings its car, whose gears shift by hand", async () => {
  const link = readFileSync("tests/fixtures/links/version-2.txt", "utf8").trim();
  const page = await (await newProfile(site))(link);
  expect(await keptCars(page)).toMatchObject([{ name: "Hot hatch", mass: 1350 }]);
  expect(await page.evaluate(() => whisker.session.race.senses(0).car.mass)).toBe(1350);

  const gear = () => page.locator(".dial .gear").textContent();
  await advance(page, 180);
  await page.keyboard.press("e");
  await advance(page, 30);
  expect(await gear()).toBe("M2");
  await page.keyboard.press("q");
  await startPaused(page);
  await page.keyboard.down("w");
  await advance(page, 420);
  expect(await gear()).toBe("M1");
  expect(Number.parseInt(await page.getByTestId("rpm").textContent(), 10)).toBeGreaterThan(6000);
  await page.keyboard.press("g");
  await advance(page, 30);
  expect(await gear()).toBe("2");
});
