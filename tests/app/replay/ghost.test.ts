import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GhostStore } from "../../../src/app/replay/ghost-store.ts";
import { distance, Rotation, Vector } from "../../../src/math/vector.ts";
import { RaceEngine } from "../../../src/race/engine.ts";
import { GhostRecorder } from "../../../src/race/replay/ghost.ts";
import { RULES_VERSION } from "../../../src/race/rules.ts";
import { shortTrack } from "../../race/replay/races.ts";
import { havok } from "../../support/havok.ts";
import { memoryStore } from "../../support/memory-store.ts";
import { keyPlayer } from "../input/key-player.ts";

const race = new RaceEngine(havok, { track: shortTrack, laps: 2, drivers: [keyPlayer] });
const [car] = race.frame.cars;
const [whole, late] = [new GhostRecorder(), new GhostRecorder()];
const secondLap = [];
while (!race.over) {
  race.step();
  if (race.frame.time >= 0) whole.follow(car, race.frame.tick);
  if (car.standing.laps.length === 1) secondLap.push({ time: car.standing.lapTime, position: { ...car.position } });
  if (secondLap.length > 60) late.follow(car, race.frame.tick);
}
const lapTime = car.standing.laps[1];
race.dispose();
const [position, rotation] = [new Vector(), new Rotation()];

test("a stored ghost is where the car was at each moment of its lap, and leaves at the line", () => {
  const { store } = memoryStore();
  new GhostStore(store).save("key", whole.lastLap(lapTime));
  const { lap: ghost, isEarlier } = new GhostStore(store).load("key");
  expect(isEarlier).toBe(false);
  const errors = secondLap.map((real) =>
    ghost.poseAt(real.time, position, rotation) ? distance(position, real.position) : Infinity,
  );
  expect(Math.max(...errors)).toBeLessThan(0.05);
  expect(ghost.poseAt(lapTime + 0.01, position, rotation)).toBe(false);
});

test("a lap joined halfway makes no ghost", () => {
  expect(late.lastLap(lapTime)).toBeUndefined();
});

test("a ghost stored by version 1 still opens, and a damaged one is passed over", () => {
  const text = readFileSync("tests/fixtures/storage/ghost-v1.json", "utf8");
  const contents = { "whisker.ghost.old": text, "whisker.ghost.bad": text.replace(/"poses":\d+/, '"poses":9') };
  const ghosts = new GhostStore(memoryStore(contents).store);
  expect(ghosts.load("bad")).toBeUndefined();
  expect(ghosts.load("old").lap.poseAt(5, position, rotation)).toBe(true);
  expect([position.x, position.z].map(Math.round)).toEqual([72, 4]);
});

test("a ghost of earlier rules runs until there is one of today's, and is kept after that", () => {
  const text = readFileSync("tests/fixtures/storage/ghost-v1.json", "utf8");
  const { store, contents } = memoryStore({ "whisker.ghost.key": text });
  expect(new GhostStore(store).load("key").isEarlier).toBe(true);
  new GhostStore(store).save("key", whole.lastLap(lapTime));
  expect(new GhostStore(store).load("key").isEarlier).toBe(false);
  expect(contents["whisker.ghost.key"]).toBe(text);
  expect(JSON.parse(contents[`whisker.ghost.key.rules-${RULES_VERSION}`]).data.rules).toBe(RULES_VERSION);
});
