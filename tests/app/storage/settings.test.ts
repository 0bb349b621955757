import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { changesForMode, Settings } from "../../../src/app/storage/settings.ts";
import { memoryStore } from "../../support/memory-store.ts";

const sample = readFileSync("tests/fixtures/storage/settings-v1.json", "utf8");

describe("settings", () => {
  test("version 1 opens", () => {
    const { store } = memoryStore({ "whisker.settings": sample });
    expect(new Settings({}, store).values).toMatchObject({ ...JSON.parse(sample).data, abs: true, traction: true });
  });

  test("a car of one's own and its assists open", () => {
    const text = readFileSync("tests/fixtures/storage/settings-v1-cars.json", "utf8");
    const { store } = memoryStore({ "whisker.settings": text });
    expect(new Settings({}, store).values).toMatchObject(JSON.parse(text).data);
  });

  test("a bad value costs no other", () => {
    const damaged = sample.replace('"laps":5', '"laps":-2').replace('"racer:hard"', '"constructor"');
    const { store } = memoryStore({ "whisker.settings": damaged });
    const defaults = new Settings({}, memoryStore().store).values;
    expect(new Settings({}, store).values).toEqual({
      ...defaults,
      ...JSON.parse(sample).data,
      laps: defaults.laps,
      level: defaults.level,
    });
  });

  test("leaving the drift mode gives the last car back, on a later visit too, unless another was chosen", () => {
    const { store } = memoryStore();
    function carAfter(mode, changes = {}) {
      const settings = new Settings({}, store);
      settings.change(changes);
      settings.change(changesForMode(mode, settings.values));
      return settings.values.car;
    }
    expect([carAfter("drift", { car: "hatch" }), carAfter("drift"), carAfter("versus")]).toEqual([
      "drift",
      "drift",
      "hatch",
    ]);
    expect([carAfter("drift"), carAfter("drive", { car: "rally" })]).toEqual(["drift", "rally"]);
  });

  test("what an address overrides is not stored", () => {
    const { store } = memoryStore();
    const settings = new Settings({ quality: "low" }, store);
    settings.change({ unit: "MPH" });
    expect(settings.values).toMatchObject({ quality: "low", unit: "MPH" });
    expect(new Settings({}, store).values).toMatchObject({ quality: "auto", unit: "MPH" });
  });

  test("two tabs keep each other's changes", () => {
    const { store } = memoryStore();
    const [one, other] = [new Settings({}, store), new Settings({}, store)];
    one.change({ laps: 9 });
    other.change({ car: "roadster" });
    expect(new Settings({}, store).values).toMatchObject({ laps: 9, car: "roadster" });
  });
});
