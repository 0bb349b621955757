import { expect, it, onTestFinished } from "vitest";
import { createRace } from "../../src/index.ts";
import { lineFollower } from "../support/line-follower.ts";
import { build, bundled, eight } from "./support.ts";

it.each([
  ["the oval's banking", () => bundled("oval"), 16],
  ["a bridge that was built as a repair", () => build(eight(900)), 7],
])("a car at 70 m/s rides smoothly over %s", async (_, makeTrack, grip) => {
  const driver = lineFollower({ speed: 80, offset: 3, grip });
  const race = await createRace({ track: makeTrack(), drivers: [driver], laps: 1, car: "supercar" });
  onTestFinished(() => race.dispose());
  const [car] = race.frame.cars;
  let [climb, rise, hardestJolt, fastest, inTheAir] = [0, 0, 0, 0, 0];
  while (race.frame.phase !== "finished") {
    race.step();
    const acceleration = (car.velocity.y - climb) * 60;
    if (race.frame.time > 0) {
      hardestJolt = Math.max(hardestJolt, Math.abs(acceleration - rise));
      inTheAir += car.wheels.filter((wheel) => !wheel.grounded).length;
    }
    [climb, rise, fastest] = [car.velocity.y, acceleration, Math.max(fastest, car.speed)];
  }
  expect(fastest).toBeGreaterThan(70);
  expect(inTheAir).toBe(0);
  // m/s² from one tick to the next: half of gravity would be felt as a bump.
  expect(hardestJolt).toBeLessThan(5);
});
