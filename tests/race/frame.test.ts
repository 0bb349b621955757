import { expect, test } from "vitest";
import { Playback } from "../../src/race/replay/playback.ts";
import { Recorder } from "../../src/race/replay/recorder.ts";
import { runFor } from "../support/havok.ts";
import { start, steady } from "../support/races.ts";

const VECTOR = "x y z";
const FIELDS = {
  "": "tick time phase laps cars order events obstacles",
  "cars.0":
    "index name driver preset model onTrack position rotation previousPosition previousRotation velocity speed acceleration controls gear manualGear revs inTow wheels rays extraRays insight place standing",
  "cars.0.model": "name length width height wheelbase track wheelRadius revLimit",
  "cars.0.position": VECTOR,
  "cars.0.rotation": `${VECTOR} w`,
  "cars.0.controls": "steer accel brake handbrake",
  "cars.0.wheels.0": "hub steerAngle spin angularVelocity grounded offRoad surface skid",
  "cars.0.place": "distance offset",
  "cars.0.standing": "position lap progress startTime lapTime laps sectors gap wrongWay status",
};
const LIVE_FIELDS = {
  ...FIELDS,
  "cars.0.rays.0": "name angle origin direction length hit distance normal velocity car carLength carWidth",
  "cars.0.insight": "aim desiredSpeed waypoint",
  "cars.0.insight.aim": VECTOR,
};

function expectFields(frame, fields) {
  for (const [path, names] of Object.entries(fields)) {
    const part = path.split(".").reduce((parent, key) => (key ? parent[key] : parent), frame);
    expect(Object.keys(part).sort(), path).toEqual(names.split(" ").sort());
  }
}

test("a frame clones and serialises to the documented fields", async () => {
  const race = await start({ drivers: ["classic", "racer", "convoy", "external"] });
  runFor(race, 6);
  const clone = structuredClone(race.frame);
  expectFields(clone, LIVE_FIELDS);
  expect(JSON.stringify(clone)).toBe(JSON.stringify(race.frame));
  expect(JSON.stringify(clone).length).toBeLessThan(20_000);
  expect(race.frame.step).toBeUndefined();

  const { frame } = race;
  race.step();
  expect(race.frame).toBe(frame);
  expect(frame.cars[0].previousPosition).toEqual(clone.cars[0].position);
  expect(frame.cars[0].position).not.toEqual(clone.cars[0].position);
});

test("a replay gives the same type", async () => {
  const race = await start();
  const recorder = new Recorder(race);
  for (let tick = 0; tick < 300; tick++) {
    race.step();
    recorder.capture();
  }
  const playback = new Playback(recorder.recording(), race.track);
  playback.seek(250);
  expectFields(structuredClone(playback.frame), FIELDS);
});

test("writing to a frame's motion changes nothing in the race", async () => {
  const race = await start({ laps: 1 });
  while (!race.over) {
    race.step();
    const [{ position, velocity, standing, wheels, place }] = race.frame.cars;
    position.y = velocity.x = standing.progress = wheels[0].hub.x = place.offset = 99;
  }
  expect(race.result()).toEqual((await start({ laps: 1 })).run());
});

test("after a reset the previous pose is the new one", async () => {
  const race = await start();
  runFor(race, 6);
  race.command({ type: "reset", car: 0 });
  const [car] = race.frame.cars;
  expect([car.speed, car.previousPosition]).toEqual([0, car.position]);
});

test("an external seat casts extra rays, hears its tuning, and can fail as a driver does", async () => {
  const race = await start({ drivers: [steady, { name: "remote" }] });
  const [seat, ...others] = race.externalSeats;
  expect([seat.car, seat.name, seat.isDriving, others]).toEqual([1, "remote", false, []]);
  seat.setExtraRays([{ angle: 1 }]);
  runFor(race, 3);
  expect(seat.isDriving).toBe(true);
  expect(race.senses(1).extraRays).toMatchObject([{ angle: 1, hit: "wall" }]);

  race.command({ type: "tuneDriver", tuning: { a: 1 } });
  race.command({ type: "tuneDriver", car: 0, tuning: { b: 2 } });
  expect([seat.takeTunings(), seat.takeTunings()]).toEqual([[{ a: 1 }], []]);

  seat.fail("lost its connection");
  race.step();
  expect(seat.isDriving).toBe(false);
  expect(race.result().cars[1].error).toBe("lost its connection");
});
