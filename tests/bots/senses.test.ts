import { expect, test } from "vitest";
import { SensesCopy } from "../../src/bots/senses-copy.ts";
import { createRace, parseTrack } from "../../src/index.ts";
import { lineFollower } from "../support/line-follower.ts";
import { RING } from "../support/session.ts";

test.each([
  ["left", -1],
  ["right", 1],
])("the road ahead on a ring that turns %s is the arc that geometry gives", async (_, side) => {
  const radius = 100;
  const points = Array.from({ length: 36 }, (_, i) => {
    const angle = (i * Math.PI) / 18;
    return { x: radius * Math.cos(angle), z: -side * radius * Math.sin(angle), left: 5, right: 7, bank: 4 * side };
  });
  const race = await createRace({ track: parseTrack({ version: 1, points }), drivers: ["external"] });
  const { roadAhead, track } = race.senses(0);
  for (const [distance, offset] of [
    [50, 0],
    [120, 3],
    [-30, -2],
  ]) {
    const turn = distance / radius;
    const x = side * (radius - (radius - side * offset) * Math.cos(turn)) - track.offset;
    const z = (radius - side * offset) * Math.sin(turn);
    expect(roadAhead(distance, offset)).toEqual({
      distance,
      x: expect.closeTo(x, 0),
      y: expect.closeTo((track.offset - offset) * side * 0.07, 0.7),
      z: expect.closeTo(z, 0),
      angle: expect.closeTo(Math.atan2(x, z), 1),
      heading: expect.closeTo(side * turn, 1),
      curvature: expect.closeTo(side / radius, 3),
      left: expect.closeTo(5, 2),
      right: expect.closeTo(7, 2),
      grade: expect.closeTo(0, 3),
      surface: "asphalt",
      bank: expect.closeTo((side * 4 * Math.PI) / 180, 3),
    });
  }
  expect(() => roadAhead()).toThrow("distance must be a finite number, not undefined");
  race.dispose();
});

test("a bot's copy of its senses leaves nothing out, and follows every change", async () => {
  const withRay = (setup) => ({ ...lineFollower()(setup), extraRays: [{ angle: 1 }] });
  const race = await createRace({ track: parseTrack(RING), drivers: [withRay], cars: 3 });
  const senses = race.senses(2);
  const copy = new SensesCopy(race.track.line, senses.car);
  for (const command of [
    { type: "tuneCar", tuning: { mass: 1500 } },
    { type: "dropObstacle", obstacle: { x: 0, y: 0, z: 0, size: [1, 1, 1] } },
    { type: "retire", car: 0, reason: "" },
  ]) {
    for (let tick = 0; tick < 100; tick++) race.step();
    race.command(command);
    expect(structuredClone(copy.of(senses))).toEqual(structuredClone(senses));
    expect(copy.of(senses).roadAhead(20)).toEqual(senses.roadAhead(20));
  }
  race.dispose();
});
