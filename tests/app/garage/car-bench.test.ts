import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { carKind } from "../../../src/app/cars/car-kind.ts";
import { CarShelf } from "../../../src/app/cars/car-shelf.ts";
import { isCarFile, readCarFile } from "../../../src/app/cars/read-car-file.ts";
import { loadBackup, writeBackup } from "../../../src/app/documents/backup.ts";
import { kindOfFile } from "../../../src/app/files/file-kind.ts";
import { CarBench } from "../../../src/app/garage/car-bench.ts";
import { readTyped, textOf } from "../../../src/app/garage/car-values.ts";
import { skidPad } from "../../../src/app/tracks/skid-pad.ts";
import { fakeBrowser, fakeStorage } from "../../support/fake-browser.ts";

async function benchOn(car) {
  const { library } = fakeBrowser().openTab();
  const tab = fakeStorage();
  const bench = new CarBench(library, () => tab);
  await bench.open(car);
  return { bench, library, shelf: new CarShelf(library) };
}

test("a preset becomes a car of one's own at its first change, and an emptied field leaves nothing behind", async () => {
  const { bench, shelf } = await benchOn("hatch");
  expect(shelf.own).toEqual([]);
  bench.set(["tyres", "grip"], 0.5);
  expect(await shelf.load(bench.document.id)).toMatchObject({ name: "My Hatch", tyres: { grip: 0.5 } });
  bench.set(["tyres", "grip"], undefined);
  expect(bench.file).toStrictEqual({ version: 1, name: "My Hatch", extends: "hatch" });
});

test("a car with a fault is kept but not offered, and Undo makes it ready again", async () => {
  const { bench, library, shelf } = await benchOn("kart");
  bench.set(["mass"], 200);
  bench.set(["wheelbase"], "far");
  expect(bench.check.faults.map(({ path }) => path)).toEqual([["wheelbase"]]);
  expect((await library.load(carKind, bench.document.id)).content.wheelbase).toBe("far");
  expect([bench.spec.mass, await shelf.load(bench.document.id)]).toEqual([200, "gt"]);
  bench.undo();
  expect(shelf.has(bench.document.id)).toBe(true);
});

test("a stored car that was left halfway opens whole, and goes through a backup", async () => {
  const bytes = readFileSync("tests/fixtures/storage/car-v1.json");
  const { library } = await benchOn("gt");
  const { id } = library.add(carKind, carKind.fromFile({ name: "Halfway", bytes }));
  const other = fakeBrowser().openTab().library;
  await loadBackup(other, (await writeBackup(library, {})).bytes);
  expect((await other.load(carKind, id)).content).toEqual(JSON.parse(bytes.toString()));
});

test("the same car from a link is kept once, though its document has a body", async () => {
  const { shelf } = await benchOn("gt");
  const car = { version: 1, name: "Mine", mass: 900 };
  expect(shelf.keep({ ...car, model: "abc" })).toBe(shelf.keep(car));
});

test.each([
  ["number", "1.1", 1000, 1100],
  ["number", "1e999", 1, "1e999"],
  ["ratios", "3.05, 2", 1, [3.05, 2]],
  [
    "curve",
    "1000 260, 2100 x",
    1,
    [
      [1000, 260],
      [2100, "x"],
    ],
  ],
])("a %s typed as %s is stored and shown again", (kind, text, scale, value) => {
  expect(readTyped(text, kind, scale)).toEqual(value);
  expect(textOf(value, 12, scale)).toBe(text);
});

test("a decimal comma is read as a point, unless it may mark thousands", () => {
  const read = (text) => readTyped(text, "number");
  expect(["2,6", "0,325", "1350,", "1,350", "1,2,3"].map(read)).toEqual([2.6, 0.325, 1350, "1,350", "1,2,3"]);
});

test("a car whose model is no packed body says so, and one whose model is says nothing", async () => {
  const warningsOf = async (text) => (await readCarFile(new File([text], "car.json"))).warnings;
  expect(await warningsOf('{ "version": 1, "model": "van.glb" }')).toEqual([expect.stringContaining("Its model")]);
  expect(await warningsOf(readFileSync("tests/fixtures/car-with-model-v1.json"))).toEqual([]);
});

test("a glTF file is not tried as a track", async () => {
  expect(await kindOfFile(new File(["{}"], "Van.GLTF"))).toBe("model");
});

test.each([
  ['{ "version": 1, "mass": 900, "type": "van", "ratios": [3, 2] }', true],
  ['{ "version": 1, "length": 900, "pionts": [] }', false],
  ['// Mine\n{ "version": 1, "Mass": 5, }', true],
  ['{ "version": 1, "extends": "kart" }', true],
  ['{ "version": 1, "width": 10, "length": 900, "points": [] }', false],
  ['{ "track": { "points": [] } }', false],
  ['[{ "lat": 1, "lon": 2, "power": 250 }]', false],
  ["x,z,mass\n1,2,3", false],
])("whether %j is a car: %s", async (text, isCar) => {
  expect(await isCarFile(new File([text], "file.json"))).toBe(isCar);
});

test("the skid pad is built as wide as it was asked for", () => {
  const { line, warnings } = skidPad("ice").track;
  expect([Math.min(...line.left, ...line.right), warnings]).toEqual([expect.closeTo(50), []]);
});
