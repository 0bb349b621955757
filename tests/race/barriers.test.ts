import fc from "fast-check";
import { expect, test } from "vitest";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { compose, orientation } from "../../src/math/orientation.ts";
import { RaceEngine } from "../../src/race/engine.ts";
import { poseIn } from "../../src/race/position.ts";
import { valueAt } from "../../src/track/coordinates.ts";
import { BUNDLED, bundledTrack, havok, runFor } from "../support/havok.ts";

function startAlone(track, car) {
  const race = new RaceEngine(havok, {
    track: bundledTrack(track),
    drivers: ["external"],
    car,
    laps: 99,
    retireStalled: false,
  });
  race.command({ type: "takeOver", car: 0 });
  runFor(race, 3);
  return race;
}

/** Sends the car off from a slot, turned by `angle` from the road. */
function fire(race, slot, angle, speed) {
  const [entry] = race.heat.cars;
  entry.putIn(slot);
  const { position, rotation } = poseIn(race.track.line, slot);
  entry.vehicle.teleport({ position, rotation: compose(orientation(angle), rotation) });
  const { x, y, z } = entry.vehicle.body.forward;
  entry.vehicle.body.setVelocity({ x: x * speed, y: y * speed, z: z * speed });
  return entry;
}

test.each(BUNDLED)("at 1.5 times its top speed a car never passes a wall or the ground of %s", (track) => {
  const race = startAlone(track, "supercar");
  const { line } = race.track;
  const shot = fc.record({
    distance: fc.integer({ min: 0, max: Math.floor(line.length) }),
    degrees: fc.integer({ min: -180, max: 180 }),
    dive: fc.boolean(),
  });
  const staysInside = ({ distance, degrees, dive }) => {
    const speed = 1.5 * race.senses(0).car.topSpeed;
    const entry = fire(race, { distance, offset: 0 }, (degrees * Math.PI) / 180, speed);
    if (dive) entry.vehicle.body.setVelocity({ x: entry.velocity.x * 0.6, y: -0.8 * speed, z: entry.velocity.z * 0.6 });
    for (let tick = 0; tick < 40; tick++) {
      race.step();
      const { distance: along, offset } = entry.place;
      const height =
        entry.vehicle.body.centreOfMass.y - (valueAt(line, line.y, along) - offset * valueAt(line, line.camber, along));
      // Flying over a barrier is not passing through it.
      if (height > 3) return;
      expect(entry.trackPosition.lost).toBe(false);
      expect(height).toBeGreaterThan(-0.3);
    }
  };
  fc.assert(fc.property(shot, staysInside), { seed: 1, numRuns: 60, endOnFailure: true });
  race.dispose();
});

test.each(PRESET_NAMES)("the %s scrapes along walls without snagging", (preset) => {
  for (const [track, side, speed] of [
    ["oval", 1, 55],
    ["oval", -1, 40],
    ["city", 1, 15],
    ["grand-prix", -1, 25],
  ]) {
    const race = startAlone(track, preset);
    const { line } = race.track;
    const [edges, runoffs] = side > 0 ? [line.right, line.runoffRight] : [line.left, line.runoffLeft];
    const entry = fire(race, { distance: 0, offset: side * (edges[0] + runoffs[0] - 1.6) }, side * 0.04, speed);
    let [scraping, worstLoss, before] = [0, 0, speed];
    for (let tick = 0; tick < 900; tick++) {
      race.step([
        {
          steer: side * 0.06 - (entry.trackPosition.headingError - side * 0.02),
          accel: entry.speed < speed ? 1 : 0,
          brake: 0,
        },
      ]);
      // Meeting a corner's wall at an angle is a crash, not a scrape.
      if (Math.abs(entry.trackPosition.headingError) > 0.2) break;
      if (race.frame.events.some((event) => event.type === "contact")) scraping++;
      worstLoss = Math.max(worstLoss, before - entry.speed);
      before = entry.speed;
    }
    expect(scraping, track).toBeGreaterThan(100);
    expect(worstLoss, track).toBeLessThan(0.6);
    race.dispose();
  }
});
