import { expect, test } from "vitest";
import { createRace, parseTrack } from "../../src/index.ts";
import { RING } from "../support/session.ts";

const keepingTo = (pace) => () => ({
  drive: ({ speed, track }) => ({
    steer: -0.1 * track.offset - 2 * track.headingError,
    accel: speed < pace ? 0.7 : 0,
    brake: 0,
  }),
});

test.each([1, 2, 3])("over %i laps the gap runs smoothly into the gap at the flag", async (laps) => {
  const race = await createRace({ track: parseTrack(RING), laps, drivers: [keepingTo(14), keepingTo(13)] });
  const { standing } = race.frame.cars[1];
  const gaps = [];
  while (!race.over) {
    race.step();
    gaps.push(standing.gap);
  }
  race.dispose();
  expect(standing.gap).toBeGreaterThan(1);
  for (const gap of gaps.slice(-20)) expect(Math.abs(gap - standing.gap)).toBeLessThan(0.05);
});
