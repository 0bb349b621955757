import { describe, expect, onTestFinished, test } from "vitest";
import { carsAlongside } from "../../../src/app/guide/alongside.ts";
import { BrakeLine } from "../../../src/app/guide/brake-line.ts";
import { lapsToRace, Settings } from "../../../src/app/storage/settings.ts";
import { createRace } from "../../../src/index.ts";
import { orientation } from "../../../src/math/orientation.ts";
import { buildTrack } from "../../../src/track/build.ts";
import { bundledTrack } from "../../support/havok.ts";
import { memoryStore } from "../../support/memory-store.ts";
import { keyPlayer } from "../input/key-player.ts";
import { firstRace, lapByTheLine } from "./newcomer.ts";

describe("the brake line", () => {
  /** Metres ahead at which the line first is red, for a car on the grid that is said to have a speed. */
  async function redFrom(speed, { surface = "asphalt", car = "gt" } = {}) {
    const points = [0, 40, 80, 120].map((z) => ({ x: 0, z })).concat([15, 30, 60].map((x) => ({ x, z: 135 })));
    const race = await createRace({ track: buildTrack({ version: 2, closed: false, surface, points }), car, cars: 1 });
    onTestFinished(() => race.dispose());
    const frame = { cars: [{ ...race.frame.cars[0], speed }] };
    const { line, urgency } = new BrakeLine().ahead({ track: race.track, frame, senses: () => race.senses(0) }, 0);
    const first = Array.from(urgency).findIndex((value) => value >= 1);
    return first < 0 ? Infinity : first * line.spacing;
  }

  test("is red sooner for a faster car, a slipperier road and a heavier vehicle, and nowhere at a crawl", async () => {
    const usual = await redFrom(26);
    expect(usual).toBeGreaterThan(40);
    expect(usual).toBeLessThan(140);
    expect(await redFrom(5)).toBe(Infinity);
    expect(await redFrom(36)).toBeLessThan(usual - 15);
    expect(await redFrom(26, { surface: "gravel" })).toBeLessThan(usual - 5);
    expect(await redFrom(26, { car: "truck" })).toBeLessThan(usual - 5);
  });

  test("takes a player who brakes only for red round a street circuit, clear of the walls", async () => {
    const { finished, wallContacts } = await lapByTheLine({ track: bundledTrack("city"), car: "gt" });
    expect({ finished, wallContacts }).toEqual({ finished: true, wallContacts: 0 });
  });
});

test("a car is alongside if it is level with this one and near, whichever way that faces", () => {
  const model = { length: 4.5, width: 2 };
  const carAt = (x, z, more = {}) => ({ position: { x, y: 0, z }, model, onTrack: true, ...more });
  const sides = (heading, ...others) => {
    const own = carAt(0, 0, { rotation: orientation(heading) });
    const { left, right } = carsAlongside({ cars: [own, ...others] }, own);
    return (left ? "L" : "") + (right ? "R" : "");
  };
  expect([sides(0, carAt(3, -4)), sides(0, carAt(-3, 2)), sides(0, carAt(3, 0), carAt(-3, 0))]).toEqual([
    "R",
    "L",
    "LR",
  ]);
  expect([sides(Math.PI, carAt(3, 0)), sides(Math.PI / 2, carAt(0, 3))]).toEqual(["L", "L"]);
  const onBridge = carAt(0, 0, { position: { x: 3, y: 6, z: 0 } });
  expect(sides(0, carAt(0.5, -5), carAt(3, 9), carAt(8, 0), onBridge, carAt(3, 0, { onTrack: false }))).toBe("");
});

test("the menu's first race is over within three minutes, with a fight in it", async () => {
  const { seconds, fighting, overtakes } = await firstRace((setup) => keyPlayer(setup, 0.5));
  expect(seconds).toBeLessThan(150);
  expect(fighting).toBeGreaterThan(20);
  expect(overtakes).toBeGreaterThan(0);
});

test("laps that the player has chosen hold in every mode", () => {
  const settings = new Settings({}, memoryStore().store);
  const laps = () => ["drive", "trial"].map((mode) => lapsToRace({ ...settings.values, mode }));
  expect(laps()).toEqual([1, 3]);
  settings.change({ laps: 2 });
  expect(laps()).toEqual([2, 2]);
});
