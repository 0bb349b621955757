import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DriftJudge } from "../../../src/app/drift/drift-judge.ts";
import { DriftScore } from "../../../src/app/drift/drift-score.ts";
import { BestLaps } from "../../../src/app/timing/best-laps.ts";
import { lapKey } from "../../../src/app/timing/lap-key.ts";
import { LapTimer } from "../../../src/app/timing/lap-timer.ts";
import { RULES_VERSION } from "../../../src/race/rules.ts";
import { memoryStore } from "../../support/memory-store.ts";
import { ringSession } from "../../support/session.ts";

/** Scores a car that goes north through steps of [seconds, degrees of slip, changes]. */
function scored(...steps) {
  const score = new DriftScore();
  let progress = 0;
  for (const [seconds, degrees, { speed = 20, gain = 1, offRoad = false, events = [] } = {}] of steps) {
    const half = (degrees * Math.PI) / 360;
    for (let tick = 0; tick < seconds * 60; tick++) {
      progress += gain;
      const motion = {
        rotation: { x: 0, y: Math.sin(half), z: 0, w: Math.cos(half) },
        velocity: { x: 0, y: 0, z: speed },
        speed,
      };
      const wheels = new Array(4).fill({ grounded: true, offRoad });
      score.update({ index: 0, ...motion, wheels, standing: { progress, status: "racing" } }, events);
    }
  }
  return score;
}
const STRAIGHT = [3, 0];

test("points go with angle, speed and time, to either side, and are banked on the straight", () => {
  expect(scored([2, 30])).toMatchObject({ chain: 600, banked: 0 });
  expect(scored([2, -30], STRAIGHT)).toMatchObject({ chain: 0, banked: 600 });
  expect(scored([2, 45, { speed: 40 }], STRAIGHT).banked).toBe(1800);
  expect(scored([2, 90], STRAIGHT).banked).toBe(1200);
});

test("each linked slide multiplies the chain, up to five, and a flick does not", () => {
  expect(scored([1, 30], [1, -30], [1, 0], [1, 30], STRAIGHT).banked).toBe(900 * 3);
  expect(scored([1, 30], STRAIGHT, [1, 30], STRAIGHT)).toMatchObject({ banked: 600, bestChain: 300 });
  expect(scored([1, 30], [0.25, -30], [0.25, 30]).multiplier).toBe(1);
  expect(scored(...Array.from({ length: 8 }, (_, i) => [1, i % 2 ? 30 : -30])).multiplier).toBe(5);
});

test.each([
  ["Crashed", [0.01, 0, { events: [{ type: "contact", car: 0, strength: 2 }] }]],
  ["Reset", [0.01, 0, { events: [{ type: "reset", car: 0 }] }]],
  ["Spun", [0.5, 150]],
])("%s loses the chain, and keeps the bank", (end, mishap) => {
  expect(scored([1, 30], STRAIGHT, [2, 30], mishap, STRAIGHT)).toMatchObject({ banked: 300, last: { end } });
});

test("gripping, crawling, the verge and old ground score nothing", () => {
  for (const step of [
    [2, 8],
    [2, 30, { speed: 4 }],
    [2, 30, { offRoad: true }],
    [2, 30, { gain: 0 }],
  ])
    expect(scored(STRAIGHT, step, STRAIGHT).banked).toBe(0);
});

test("a real slide round the ring scores and is kept as a record, but not in a tuned car", async () => {
  const { store } = memoryStore();
  let judge = null;
  const { session, hands } = await ringSession({ mode: "drift", car: "drift", laps: 1 }, (session) => {
    judge = new DriftJudge(session, new LapTimer(session, new BestLaps(store)), store);
  });
  const steady = hands.drive;
  hands.drive = (senses) => ({ ...steady(senses), handbrake: senses.time > 6 && senses.time < 6.7 ? 1 : 0 });
  const run = async () => {
    while (!session.race.over) await session.advance(60);
  };
  session.command({ type: "tuneCar", tuning: { grip: 1.01 } });
  await run();
  expect([judge.score.banked > 0, judge.isNewRecord]).toEqual([true, false]);
  await session.start();
  await run();
  expect(judge.isNewRecord).toBe(true);
  expect(judge.best(lapKey(session.track, "drift"), 1)).toBe(judge.score.banked);
});

test("a score of version 1 opens", () => {
  const text = readFileSync("tests/fixtures/storage/drift-v1.json", "utf8");
  const { store } = memoryStore({ [`whisker.drift.road.gt.laps-2.rules-${RULES_VERSION}`]: text });
  expect(new DriftJudge({ on() {} }, null, store).best("road.gt", 2)).toBe(12345);
});
