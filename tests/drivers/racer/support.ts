import { onTestFinished } from "vitest";
import { RacerDriver } from "../../../src/drivers/racer/racer-driver.ts";
import { createRace, parseTrack } from "../../../src/index.ts";
import { surfacePoint } from "../../../src/track/coordinates.ts";
import { layOut } from "../../../src/track/layout.ts";

/** A lap of about 1 km with right-hand corners. It starts along a straight with 300 m to go. */
export function shortTrack(settings = {}) {
  const corners = [
    { x: 0, z: 340, radius: 25 },
    { x: 90, z: 340, radius: 40 },
    { x: 90, z: -100, radius: 30 },
    { x: 0, z: -100, radius: 30 },
  ];
  return parseTrack({ version: 1, ...settings, points: layOut(corners, 0.2).map(({ x, z }) => ({ x, z })) });
}

export async function startRace(options) {
  const race = await createRace({ laps: 1, ...options });
  onTestFinished(() => race.dispose());
  return race;
}

/** Steps until `isDone`, and gives everything that one car said it was doing. */
export function listen(race, car, isDone = () => race.over) {
  const said = new Set();
  while (!isDone() && race.frame.time < 400) {
    race.step();
    if (race.frame.tick % 6 === 0) said.add(race.frame.cars[car].insight.describe("KPH").replace(/, [^,]*$/, ""));
  }
  return [...said];
}

export const resultOf = (race, car) => race.result().cars.find(({ grid }) => grid === car + 1);

export const CLEAN = { finished: true, wallContacts: 0, carContacts: 0, resets: 0, error: null };

export function dropBox(race, distance, offset, size = [2, 1.5, 2]) {
  const base = surfacePoint(race.track.line, distance, offset, { x: 0, y: 0, z: 0 });
  race.command({ type: "dropObstacle", obstacle: { ...base, size } });
}

/** A driver that sees no other car, and whose controls `meddle` may change. */
export const heedless =
  (meddle = () => ({}), level = "easy") =>
  ({ track }) => {
    const driver = new RacerDriver({ track, level });
    return { drive: (senses) => ({ ...driver.drive({ ...senses, rivals: [] }), ...meddle(senses) }) };
  };
