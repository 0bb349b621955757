import { expect, test } from "vitest";
import { CarAIDriver, RacerDriver } from "../../src/index.ts";
import { createPad } from "../support/pad.ts";

const points = [
  [0, 20],
  [0, 120],
  [60, 200],
  [200, 220],
].map(([x, z]) => ({ x, y: 0, z, radius: 8 }));

test.each([
  ["classic driver", () => new CarAIDriver({ waypoints: points, closed: false })],
  ["racer", () => new RacerDriver({ centreLine: points, closed: false })],
])("the %s drives an open route, and stays stopped at its end", (_, create) => {
  const pad = createPad();
  const car = pad.addCar({});
  pad.stepper.cars[0].setDriver(create());
  pad.stepper.sense();
  const { position } = car.vehicle.body;
  for (const seconds of [30, 15]) {
    pad.run(seconds);
    expect(Math.abs(position.x - 200)).toBeLessThan(2.5);
    expect(Math.abs(position.z - 220)).toBeLessThan(6);
    expect(car.vehicle.speed).toBeLessThan(0.05);
  }
});

test("closed is true or false", () => {
  expect(() => new CarAIDriver({ waypoints: points, closed: "no" })).toThrow("closed must be true or false");
  expect(() => new RacerDriver({ centreLine: points, closed: 0 })).toThrow("closed must be true or false");
});
