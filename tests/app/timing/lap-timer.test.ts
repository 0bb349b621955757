import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { withAssists } from "../../../src/app/cars/assists.ts";
import { BestLaps } from "../../../src/app/timing/best-laps.ts";
import { lapKey } from "../../../src/app/timing/lap-key.ts";
import { LapTimer } from "../../../src/app/timing/lap-timer.ts";
import { PRESET_NAMES } from "../../../src/car/types.ts";
import { RULES_VERSION } from "../../../src/race/rules.ts";
import { memoryStore } from "../../support/memory-store.ts";
import { RING, ringSession } from "../../support/session.ts";

async function timeTrial(store = memoryStore().store, car = "gt") {
  const bestLaps = new BestLaps(store);
  let timer: LapTimer;
  const { session, hands } = await ringSession({ mode: "trial", car }, (session) => {
    timer = new LapTimer(session, bestLaps);
  });
  onTestFinished(() => session.race.dispose());
  const { standing } = session.frame.cars[0];
  async function finishLap() {
    const done = standing.laps.length;
    while (standing.laps.length === done && session.frame.time < 200) await session.advance(1);
    return standing.laps[done];
  }
  return { session, hands, timer, standing, finishLap, record: () => bestLaps.get(lapKey(session.track, "gt")) };
}

describe("best laps", () => {
  test("a faster lap replaces the record, a slower one doesn't, and the delta foretells which", async () => {
    const { store } = memoryStore();
    const { session, hands, timer, standing, finishLap, record } = await timeTrial(store);
    await finishLap();
    const flying = await finishLap();
    expect(record()).toMatchObject({ time: flying, sectors: standing.sectors.slice(3, 6) });

    hands.speed = 11;
    let lastDelta = 0;
    session.on("tick", () => {
      if (standing.laps.length === 2) lastDelta = timer.delta(0);
    });
    const slow = await finishLap();
    expect(slow).toBeGreaterThan(flying + 1);
    expect(lastDelta).toBeCloseTo(slow - flying, 1);
    expect((await timeTrial(store)).timer.reference(0).time).toBe(flying);
  });

  const send = (command) => (session) => session.command(command);
  const set = (changes) => (session) => Object.assign(session, changes);
  test.each([
    ["the AI drove for a moment", send({ type: "handBack", car: 0 }), send({ type: "takeOver", car: 0 })],
    [
      "the car was tuned for a moment",
      send({ type: "tuneCar", tuning: { grip: 1.5 } }),
      send({ type: "tuneCar", car: 0, tuning: {} }),
    ],
    ["time was slowed for a moment", set({ timeScale: 0.25 }), set({ timeScale: 1 })],
    ["it took a single step", (session) => session.step(), set({ paused: false })],
  ])("a lap sets no record if %s, and the next can", async (_, change, undo) => {
    const { session, finishLap, record } = await timeTrial();
    await session.advance(400);
    change(session);
    await session.advance(2);
    undo(session);
    expect(await finishLap()).toBeGreaterThan(0);
    expect(record()).toBeUndefined();
    const clean = await finishLap();
    expect(record().time).toBe(clean);
  });

  test("version 1 opens, under a key that never changes", () => {
    const sample = readFileSync("tests/fixtures/storage/best-lap-v1.json", "utf8");
    const { store } = memoryStore({ "whisker.best-lap.886a253d.gt": sample });
    expect(new BestLaps(store).getEarlier(lapKey({ file: RING }, "gt"))).toEqual(JSON.parse(sample).data);
  });

  test("a faster lap under other rules neither blocks a record nor is replaced by it", async () => {
    const keyFor = (rules) => `whisker.best-lap.886a253d.gt.rules-${rules}`;
    const before = {
      ...JSON.parse(readFileSync("tests/fixtures/rules-1/local-storage.json", "utf8")),
      [keyFor(RULES_VERSION + 1)]: JSON.stringify({ version: 1, data: { rules: RULES_VERSION + 1, time: 5 } }),
    };
    const { store, contents } = memoryStore({ ...before });
    const { timer, finishLap, record } = await timeTrial(store);
    expect([timer.reference(0), timer.earlierRecord(0).time.toFixed(3)]).toEqual([undefined, "16.694"]);
    const time = await finishLap();
    expect(time).toBeGreaterThan(17);
    expect([record().time, timer.newRecord.time, timer.earlierRecord(0)]).toEqual([time, time, undefined]);
    expect(contents).toMatchObject(before);
    expect(JSON.parse(contents[keyFor(RULES_VERSION)]).data).toMatchObject({ rules: RULES_VERSION, time });
  });

  test("they are filed by the road and the car, not by name", () => {
    const key = (changes, car = "gt") => lapKey({ file: { ...RING, ...changes } }, car);
    expect(key({ name: "Other", theme: "city", runoff: 6 })).toBe(key({}));
    const others = [key({}), key({}, "roadster"), key({ width: 15 }), key({ points: RING.points.toReversed() })];
    expect(new Set(others).size).toBe(4);
  });

  test("surfaces make another road, however they are written, but asphalt does not", () => {
    const key = (changes) => lapKey({ file: { ...RING, ...changes } }, "gt");
    const paved = (surface) => RING.points.map((point) => ({ ...point, surface }));
    expect(key({ surface: "ice", points: paved("asphalt") })).toBe("886a253d.gt");
    expect(key({ surface: "ice" })).toBe(key({ points: paved("ice") }));
    const patch = { points: RING.points.with(2, paved("ice")[2]) };
    expect(new Set([{}, { surface: "ice" }, { surface: "wet" }, patch].map(key)).size).toBe(4);
  });

  test("a car file is filed by what changes its laps", () => {
    const key = (values) => lapKey("road", { version: 1, ...values });
    for (const preset of PRESET_NAMES) {
      expect(key({ extends: preset, name: "Mine", model: "abc", rays: { height: 1 } })).toBe(`road.${preset}`);
    }
    expect(key({ mass: 900, power: 9e4, name: "A" })).toBe(key({ name: "B", power: 9e4, mass: 900 }));
    expect(new Set([{}, { mass: 900 }, { mass: 901 }, { assists: { abs: false } }].map(key)).size).toBe(4);
  });

  test("a lap without an assist sets a record of its own", async () => {
    const { store } = memoryStore();
    const car = withAssists("gt", { abs: false, traction: true });
    const { finishLap, record } = await timeTrial(store, car);
    const time = await finishLap();
    expect([record(), new BestLaps(store).get(lapKey({ file: RING }, car)).time]).toEqual([undefined, time]);
  });
});
