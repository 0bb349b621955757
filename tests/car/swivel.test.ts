import { expect, onTestFinished, test } from "vitest";
import { createRace, RacerDriver } from "../../src/index.ts";
import { DEGREE } from "../../src/math/units.ts";
import { bundledTrack, runFor } from "../support/havok.ts";
import { createPad } from "../support/pad.ts";

const STILL = { steer: 0, accel: 0, brake: 1 };

function look(swivel, arrange) {
  const pad = createPad();
  const car = pad.addCar();
  arrange?.(pad);
  car.vehicle.swivelRays(swivel);
  pad.run(1 / 60);
  return car.rays;
}

async function start(driver) {
  const race = await createRace({ track: bundledTrack("oval"), drivers: [driver] });
  onTestFinished(() => race.dispose());
  return race;
}

test("an angle turns a ray parallel to the ground, and the others rest", () => {
  const rays = look({ front: 0.3 }, (pad) => pad.addBox({ x: 50 * Math.tan(0.3), y: 1, z: 51.3 }, [1, 2, 1]));
  expect(rays[0]).toMatchObject({ angle: expect.closeTo(0.3), hit: "wall", direction: { y: expect.closeTo(0) } });
  expect(rays.slice(1).map(({ angle }) => Math.round(angle / DEGREE))).toEqual([0, 0, -22, 22, -124, 124]);
});

test("a ray turns at most 60° from where it rests, the rear ones as far as straight behind", () => {
  const rays = look({ front: -2, diagonalRight: 3, rearLeft: Math.PI, rearRight: { x: 0, y: 0.6, z: 50 } });
  expect([0, 4, 5, 6].map((ray) => Math.round(rays[ray].angle / DEGREE))).toEqual([-60, 82, -180, 64]);
});

test("pointed down, a ray finds a thing that level rays pass over", () => {
  const lowBox = (pad) => pad.addBox({ x: 0, y: 0.15, z: 60 }, [3, 0.3, 1], "obstacle");
  expect(look({}, lowBox).map(({ hit }) => hit)).toEqual(Array(7).fill(null));
  const [front] = look({ front: { x: 1, y: 0.2, z: 60 } }, lowBox);
  expect(front).toMatchObject({ hit: "obstacle", distance: expect.closeTo(58.2, 1), length: 160 });
});

test("a pointed ray stops at the ground, and can't see what lies under it", () => {
  const buried = (pad) => pad.addBox({ x: 0, y: -2, z: 80 }, [9, 3, 1], "obstacle");
  const [front] = look({ front: { x: 0, y: -1.8, z: 80 } }, buried);
  expect(front).toMatchObject({ hit: "ground", distance: expect.closeTo(19.7, 0) });
});

test("a ray pointed at its own origin still has a direction", () => {
  const pad = createPad();
  const car = pad.addCar();
  pad.run(1);
  car.vehicle.swivelRays({ front: { ...car.rays[0].origin } });
  car.vehicle.feel();
  expect(Math.hypot(...Object.values(car.rays[0].direction))).toBeCloseTo(1);
});

test("in a race, an answer swivels the rays for the next tick only, and moves the car no differently", async () => {
  const [turned, plain] = [await start("external"), await start("external")];
  for (const race of [turned, plain]) runFor(race, 3);
  turned.step([{ ...STILL, accel: 1, swivel: { diagonalLeft: -1 } }]);
  plain.step([{ ...STILL, accel: 1 }]);
  expect(turned.senses(0).rays[3].angle).toBeCloseTo(-1);
  expect(turned.frame.cars[0].rays[3].direction).toEqual(turned.senses(0).rays[3].direction);
  expect(turned.result().hash).toBe(plain.result().hash);
  turned.step([STILL]);
  expect(turned.senses(0).rays[3].angle).toBeCloseTo(-22 * DEGREE);
});

test.each([
  [{ frontLeft: 0.1 }, /can't turn "frontLeft". The rays that swivel are front, diagonalLeft/],
  [{ front: Number.NaN }, /swivel.front must be a finite angle or \{ x, y, z \}, not NaN/],
  [{ rearLeft: { x: 1, z: 2 } }, /swivel.rearLeft/],
  [0.2, /swivel must be an object/],
])("a swivel of %o retires its driver, with the cause", async (swivel, reason) => {
  const race = await start(() => ({ drive: () => ({ ...STILL, swivel }) }));
  expect(race.run().cars[0].error).toMatch(reason);
});

test("in a race a RacerDriver casts none of its extra rays", async () => {
  const race = await start(({ track }) => new RacerDriver({ track }));
  expect(race.senses(0).extraRays).toEqual([]);
  runFor(race, 5);
  expect(race.frame.cars[0]).toMatchObject({ extraRays: [], speed: expect.toSatisfy((speed) => speed > 10) });
});
