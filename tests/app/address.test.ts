import { describe, expect, test } from "vitest";
import { readAddress } from "../../src/app/address.ts";

const read = (search) => readAddress(search, ["oval", "hill"]);

describe("a page address", () => {
  test("names a whole race", () => {
    const query = "?track=hill&mode=drive&cars=5&laps=2&seed=0&car=supercar&driver=racer:easy,classic&driver=racer";
    expect(read(`${query}&unit=mph&rays=1&quality=low&camera=tv&inspector=1`)).toEqual({
      direct: true,
      race: {
        trackId: "hill",
        mode: "drive",
        cars: 5,
        laps: 2,
        seed: 0,
        car: "supercar",
        drivers: ["racer:easy", "classic", "racer"],
      },
      display: { unit: "MPH", quality: "low", camera: "tv" },
      rays: true,
      inspector: true,
      faults: [],
    });
  });

  test("opens the menu when it has none of our parameters", () => {
    for (const search of ["", "?", "?utm_source=news"])
      expect(read(search)).toMatchObject({ direct: false, rays: false, faults: [] });
  });

  test("ignores case", () => {
    expect(read("?track=Oval&unit=MPH")).toMatchObject({
      race: { trackId: "oval" },
      display: { unit: "MPH" },
      faults: [],
    });
  });

  test("names a tool in place of a mode", () => {
    expect(read("?mode=followers").tool).toBe("followers");
    expect(read("?mode=followers").race).toEqual({});
  });

  test.each([
    "cars=0",
    "cars=2.5",
    "cars=1e1",
    "cars=",
    "cars=9999",
    "laps=-1",
    "seed=99999999999999999",
    "track=monza",
    "rays=yes",
    "driver=bot.js",
  ])("passes over %s, says so, and keeps the rest", (bad) => {
    const { race, faults } = read(`?${bad}&car=roadster`);
    expect(race).toEqual({ car: "roadster" });
    expect(faults).toEqual([expect.stringContaining(bad)]);
  });

  test("lists what a parameter may be", () => {
    expect(read("?track=x").faults[0]).toContain("one of oval, hill");
  });
});
