import { onTestFinished } from "vitest";
import { createRace, parseTrack } from "../../src/index.ts";
import { poseIn } from "../../src/stepper/position.ts";
import { lineFollower } from "./line-follower.ts";

export const circle = (radius, extra = {}, [east, north] = [0, 0]) =>
  parseTrack({
    version: 1,
    points: Array.from({ length: 16 }, (_, i) => ({
      x: east + radius * Math.cos((i * Math.PI) / 8),
      z: north + radius * Math.sin((i * Math.PI) / 8),
    })),
    ...extra,
  });
export const ring = circle(60);
export const steady = lineFollower({ speed: 18 });
export const parked = () => ({ drive: () => ({ steer: 0, accel: 0, brake: 1 }) });

export async function start(options) {
  const race = await createRace({ track: ring, drivers: [steady], laps: 2, ...options });
  onTestFinished(() => race.dispose());
  return race;
}

/** Runs a race, and gives every event with its time. */
export function watch(race, seconds, controls) {
  const events = [];
  for (let tick = 0; tick < seconds * 60 && !race.over; tick++) {
    race.step(controls);
    events.push(...race.frame.events.map((event) => ({ ...event, at: race.frame.time })));
  }
  return events;
}

/** Stands a car somewhere on the road, behind the marshals' backs. */
export function placeCar(race, index, slot) {
  const entry = race.heat.cars[index];
  entry.trackPosition.jumpTo(slot);
  entry.vehicle.teleport(poseIn(race.track.line, slot));
  entry.trackPosition.update(entry.vehicle.body);
}
