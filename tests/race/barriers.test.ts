import fc from "fast-check";
import { expect, test } from "vitest";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { parseTrack } from "../../src/index.ts";
import { compose, orientation } from "../../src/math/orientation.ts";
import { RaceEngine } from "../../src/race/engine.ts";
import { poseIn } from "../../src/stepper/position.ts";
import { valueAt } from "../../src/track/road-axis.ts";
import { BUNDLED, bundledTrack, havok, runFor } from "../support/havok.ts";
import { start } from "../support/races.ts";

function startAlone(track, car) {
  const race = new RaceEngine(havok, {
    track: typeof track === "string" ? bundledTrack(track) : track,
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
  entry.vehicle.launch({ x: x * speed, y: y * speed, z: z * speed });
  return entry;
}

test.each(BUNDLED)(
  "at 1.5 times its top speed a car never passes through or over a wall, or through the ground of %s",
  (track) => {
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
      if (dive)
        entry.vehicle.launch({
          x: entry.vehicle.body.velocity.x * 0.6,
          y: -0.8 * speed,
          z: entry.vehicle.body.velocity.z * 0.6,
        });
      for (let tick = 0; tick < 40; tick++) {
        race.step();
        const { distance: along, offset } = entry.trackPosition.place;
        const height =
          entry.vehicle.body.centreOfMass.y -
          (valueAt(line, line.y, along) - offset * valueAt(line, line.camber, along));
        // A car may be thrown from under a bridge, where the wall is low.
        if (height > 3 && track === "figure-eight") return;
        expect(entry.trackPosition.lost).toBe(false);
        expect(height).toBeGreaterThan(-0.3);
      }
    };
    fc.assert(fc.property(shot, staysInside), { seed: 1, numRuns: 60, endOnFailure: true });
    race.dispose();
  },
);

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
    let [scraping, worstLoss, before, lastPush] = [0, 0, { ...entry.vehicle.body.velocity }, 0];
    for (let tick = 0; tick < 900; tick++) {
      race.step([
        {
          steer: side * 0.06 - (entry.trackPosition.headingError - side * 0.02),
          accel: entry.vehicle.speed < speed ? 1 : 0,
          brake: 0,
        },
      ]);
      // Meeting a corner's wall at an angle is a crash, not a scrape.
      if (Math.abs(entry.trackPosition.headingError) > 0.2) break;
      if (race.frame.events.some((event) => event.type === "contact")) scraping++;
      // A wall takes speed for pushing the car aside, a step later. A snag takes it for nothing.
      const { x, z } = entry.vehicle.body.velocity;
      const push = Math.abs(x * before.z - z * before.x) / Math.hypot(x, z);
      worstLoss = Math.max(worstLoss, Math.hypot(before.x, before.z) - Math.hypot(x, z) - 1.2 * (push + lastPush));
      [before, lastPush] = [{ x, z }, push];
    }
    expect(scraping, track).toBeGreaterThan(100);
    expect(worstLoss, track).toBeLessThan(0.6);
    race.dispose();
  }
});

const corners = [0, 300, 600, 900]
  .map((z) => [0, z])
  .concat([
    [200, 1100],
    [400, 900],
    [400, -300],
    [200, -500],
    [0, -300],
  ]);
const walledStraight = parseTrack({ version: 1, width: 14, runoff: 0, points: corners.map(([x, z]) => ({ x, z })) });

/** The share of its speed that a coasting car has lost 0.75 s after meeting the wall, and its touches' strengths. */
function hitWall(race, degrees, speed) {
  const entry = fire(race, { distance: 100, offset: 4.5 }, (degrees * Math.PI) / 180, speed);
  let before = speed;
  // In top gear, where the engine takes next to nothing.
  const step = () => race.step([{ steer: 0, accel: 0, brake: 0, gear: 12 }]);
  for (step(); race.frame.events.length === 0; step()) before = entry.vehicle.speed;
  let strength = 0;
  for (let tick = 0; tick < 45; tick++, step()) for (const event of race.frame.events) strength += event.strength;
  return { share: 1 - entry.vehicle.speed / before, strength };
}

test.each(PRESET_NAMES)("a wall takes more speed the harder the %s hits it, and under a tenth at 5°", (preset) => {
  const race = startAlone(walledStraight, preset);
  for (const speed of [15, 30, 60].filter((each) => each < race.senses(0).car.topSpeed + 5)) {
    const [brush, knock, crash] = [5, 10, 20].map((degrees) => hitWall(race, degrees, speed));
    expect(brush.share).toBeLessThan(0.1);
    expect(knock.share).toBeGreaterThan(1.4 * brush.share);
    expect(crash.share).toBeGreaterThan(Math.max(0.2, 1.5 * knock.share));
    expect(crash.strength).toBeGreaterThan(1.5 * knock.strength);
  }
  race.dispose();
});

test("a car that lets the walls steer loses to one that is driven", async () => {
  const rider = () => ({ drive: () => ({ steer: 0, accel: 1, brake: 0 }) });
  const track = parseTrack({ ...bundledTrack("city").file, runoff: 0 });
  const [ridden, driven] = await Promise.all(
    [rider, "racer"].map(async (driver) => (await start({ track, drivers: [driver] })).run().cars[0].laps[1]),
  );
  expect(ridden).toBeGreaterThan(1.1 * driven);
});

test("a car that hits the oval's barrier at 60 m/s stays inside", () => {
  const race = startAlone("oval", "gt");
  for (let distance = 0; distance < race.track.length; distance += 280) {
    for (const degrees of [-60, -35, -15, 15, 35, 60]) {
      const entry = fire(race, { distance, offset: 0 }, (degrees * Math.PI) / 180, 60);
      for (let tick = 0; tick < 180; tick++) {
        race.step();
        expect(entry.trackPosition.lost).toBe(false);
      }
    }
  }
  race.dispose();
});

test("a car on its roof stops as metal on asphalt does, at about 0.6 g", () => {
  const race = startAlone(walledStraight, "gt");
  const entry = fire(race, { distance: 100, offset: 0 }, 0, 0);
  const { position } = poseIn(race.track.line, { distance: 100, offset: 0 });
  entry.vehicle.teleport({ position: { ...position, y: 1.15 }, rotation: orientation(0, 0, Math.PI) });
  entry.vehicle.launch({ x: 0, y: 0, z: 25 });
  runFor(race, 1.5);
  expect((25 - entry.vehicle.speed) / 1.5 / 9.81).toBeCloseTo(0.62, 1);
  race.dispose();
});
