import { expect, onTestFinished, test } from "vitest";
import { createRace } from "../../src/index.ts";
import { compose, orientation } from "../../src/math/orientation.ts";
import { poseIn } from "../../src/stepper/position.ts";
import { valueAt } from "../../src/track/road-axis.ts";
import { bundledTrack, runFor } from "../support/havok.ts";

const PARKED = Array(5).fill({ steer: 0, accel: 0, brake: 1 });

/** Strands a classic car, with parked cars at [ahead, aside] metres from it, and times its return to the race. */
async function recover(name, distance, { fromWall, side = 1, turn = 0, roll = 0, parked = [] }) {
  const track = bundledTrack(name);
  const { line } = track;
  const race = await createRace({ track, drivers: ["classic", ...parked.map(() => "external")] });
  onTestFinished(() => race.dispose());
  runFor(race, 3.1, PARKED);
  const [car, ...others] = race.heat.cars;
  const [edge, runoff] = side > 0 ? [line.right, line.runoffRight] : [line.left, line.runoffLeft];
  const offset = fromWall ? side * (valueAt(line, edge, distance) + valueAt(line, runoff, distance) - fromWall) : 0;
  const { position, rotation } = poseIn(line, { distance, offset });
  // From a little way off, since a car that has just been put back is not put back again.
  car.putIn({ distance: distance - 4, offset });
  car.vehicle.teleport({
    position: { ...position, y: position.y + (roll ? 1.4 : 0) },
    rotation: compose(orientation(side * turn, 0, roll), rotation),
  });
  for (const [i, [ahead, aside]] of parked.entries()) others[i].putIn({ distance: distance + ahead, offset: aside });
  const isUnderWay = ({ track, speed }) =>
    track.progress > distance + 5 && speed > 3 && Math.abs(track.headingError) < 1;
  let ticks = 0;
  for (; ticks < 900 && !isUnderWay(race.senses(0)); ticks++) race.step(PARKED);
  return { seconds: ticks / 60, resets: car.tally.resets, touches: car.tally.carContacts };
}

const PLACES = [
  ["city", 160, 1],
  ["city", 1400, -1],
  ["hill", 900, -1],
  ["figure-eight", 2000, 1],
];

test.each([
  ["nose-in to a wall", { fromWall: 2.3, turn: Math.PI / 2 }],
  ["into a wall at a slant", { fromWall: 2.1, turn: 0.8 }],
  ["into a wall the wrong way", { fromWall: 2.1, turn: 2.3 }],
  ["tail-in to a wall", { fromWall: 2.3, turn: -Math.PI / 2 }],
  ["sideways", { turn: Math.PI / 2 }],
  ["backwards", { turn: Math.PI }],
  ["backwards along a wall", { fromWall: 1.3, turn: Math.PI }],
])("a car put %s drives itself out within 10 s", async (_, predicament) => {
  for (const [name, distance, side] of PLACES) {
    const { seconds, resets } = await recover(name, distance, { ...predicament, side });
    expect(seconds, `${name} at ${distance} m`).toBeLessThan(10);
    expect(resets, `${name} at ${distance} m`).toBe(0);
  }
});

test.each(PLACES)("a car right behind a stopped one on %s at %d m backs off and goes round", async (name, distance) => {
  const { seconds, resets, touches } = await recover(name, distance, { parked: [[4.8, 0]] });
  expect(seconds).toBeLessThan(10);
  expect([resets, touches]).toEqual([0, 0]);
});

test.each([
  ["upside down", { roll: Math.PI }],
  [
    "boxed in",
    {
      parked: [
        [4.8, 0],
        [-4.8, 0],
        [0, 2.3],
        [0, -2.3],
      ],
    },
  ],
])("a car %s asks for one reset, and is under way within 10 s", async (_, predicament) => {
  const { seconds, resets } = await recover("grand-prix", 150, predicament);
  expect(seconds).toBeLessThan(10);
  expect(resets).toBe(1);
});
