import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { distance } from "../../../src/math/vector.ts";
import { Playback } from "../../../src/race/replay/playback.ts";
import { readRecording } from "../../../src/race/replay/read.ts";
import { recordEventfulRace, shortTrack } from "./races.ts";

function copy({ tick, time, order, obstacles, events, cars }) {
  const copyCar = ({ position, rotation, controls, driver, gear, speed, place, standing }) => ({
    position: { ...position },
    rotation: { ...rotation },
    controls: { ...controls },
    counted: { driver, gear, lap: standing.lap, laps: [...standing.laps], status: standing.status },
    speed,
    distance: place.distance,
  });
  const happened = events.map(({ type, car, against, reason }) => ({ type, car, against, reason }));
  return { tick, time, order: [...order], obstacles: [...obstacles], events: happened, cars: cars.map(copyCar) };
}

const live = [undefined];
const { recording } = recordEventfulRace((race) => live.push(copy(race.frame)));
const playback = new Playback(recording, shortTrack);
const played = Array.from({ length: playback.ticks + 1 }, (_, tick) => {
  playback.seek(tick);
  return copy(playback.frame);
});
const pairs = played.slice(1).flatMap(({ tick, cars }) => cars.map((car, i) => [car, live[tick].cars[i], tick]));
const percentile = (values, share) => values.sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

test("cars are shown within a centimetre and half a degree, but for the instant of a crash or reset", () => {
  const turn = (a, b) => 2 * Math.acos(Math.min(1, Math.abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w)));
  const errors = (measure) => pairs.map(([shown, real]) => measure(shown, real));
  expect(
    percentile(
      errors((a, b) => distance(a.position, b.position)),
      0.99,
    ),
  ).toBeLessThan(0.01);
  expect(
    percentile(
      errors((a, b) => turn(a.rotation, b.rotation)),
      0.99,
    ),
  ).toBeLessThan(Math.PI / 360);
  expect(
    percentile(
      errors((a, b) => Math.abs(a.distance - b.distance)),
      0.95,
    ),
  ).toBeLessThan(0.6);
  const moving = pairs.filter(([, real]) => real.counted.status !== "retired");
  expect(
    percentile(
      moving.map(([a, b]) => Math.abs(a.speed - b.speed)),
      0.95,
    ),
  ).toBeLessThan(0.2);
});

test("controls, obstacles and the clock are exact on every tick, and standings on every sample", () => {
  const exact = ({ tick, time, obstacles, order, cars }) => ({
    always: [time, obstacles, cars.map((car) => car.controls)],
    sampled: tick % 4 === 0 && [order, cars.map((car) => car.counted)],
  });
  expect(played.slice(1).map(exact)).toEqual(live.slice(1, played.length).map(exact));
});

test("every event is played once, at any speed, and a jump plays none", () => {
  // A tick's contacts of one kind are kept as one.
  const distinct = ({ events }) => [...new Map(events.map((event) => [JSON.stringify(event), event])).values()];
  const expected = live.slice(1, played.length).flatMap(distinct);
  expect(expected.map(({ type }) => type)).toEqual(expect.arrayContaining(["contact", "reset", "retire", "finish"]));
  expect(played.flatMap((frame) => frame.events)).toEqual(expected);
  const hurried = [];
  for (let tick = 0; tick < playback.ticks + 7; tick += 7) {
    playback.seek(tick);
    hurried.push(...copy(playback.frame).events);
  }
  expect(hurried).toEqual(expected);
  playback.seek(0);
  playback.seek(playback.ticks);
  expect(playback.frame).toMatchObject({ events: [], phase: "finished" });
});

test("a reset is a cut, not a glide", () => {
  for (let tick = 590; tick < 620; tick++) {
    playback.seek(tick);
    const { position, previousPosition } = playback.frame.cars[2];
    expect(distance(position, previousPosition)).toBeLessThan(0.8);
  }
  expect(distance(played[596].cars[2].position, played[608].cars[2].position)).toBeGreaterThan(3);
});

test("seeking in any order shows what playing through does", () => {
  for (const tick of [901, 3, 600, 299, playback.ticks, 300, 0, 601]) {
    playback.seek(tick);
    expect({ ...copy(playback.frame), events: [] }).toEqual({ ...played[tick], events: [] });
  }
});

test("a version 1 file opens and plays from its poses, whatever the physics is now", () => {
  const old = readRecording(readFileSync("tests/fixtures/recording-v1.whisker"));
  const shown = new Playback(old, old.track);
  shown.seek(500);
  expect(shown.frame.cars.map(({ preset }) => preset)).toEqual(["gt", "roadster", "gt"]);
  const { position, speed, controls } = shown.frame.cars[0];
  expect([position.x, position.z, speed, controls.steer].map((value) => value.toFixed(2)).join()).toMatchInlineSnapshot(
    `"76.84,6.17,15.73,-0.25"`,
  );
  shown.seek(Infinity);
  expect(shown.frame.cars[2].standing.status).toBe("retired");
  expect(shown.frame.cars[0].standing.laps).toHaveLength(1);
});

test("a race that ends between two samples plays to its end, where the last car finishes", () => {
  const old = readRecording(readFileSync("tests/fixtures/rules-1/race.whisker"));
  const shown = new Playback(old, old.track);
  const last = shown.frame.cars[2];
  expect([shown.ticks, shown.ticks % 4]).toEqual([3009, 1]);
  shown.seek(3008);
  expect(last.standing).toMatchObject({ status: "racing", laps: [expect.any(Number)] });
  const { speed } = last;
  shown.seek(3009);
  expect(shown.frame).toMatchObject({ phase: "finished", order: [1, 0, 2] });
  expect(shown.frame.events).toContainEqual({ type: "finish", car: 2 });
  expect(last.standing).toMatchObject({ status: "finished", gap: expect.closeTo(15.17, 3) });
  expect(last.standing.laps[1]).toBeCloseTo(19.104, 3);
  expect(distance(last.position, last.previousPosition)).toBeCloseTo(speed / 60, 2);
  shown.seek(3008);
  expect(last.standing).toMatchObject({ status: "racing", laps: [expect.any(Number)] });
});
