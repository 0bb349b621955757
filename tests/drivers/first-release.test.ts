// The built-in drivers, used as a program written for the first release may use them.
import { expect, test } from "vitest";
import { CarAIDriver, createRace, parseTrack, RacerDriver } from "../../src/index.ts";
import { RING } from "../support/session.ts";

const track = parseTrack(RING);
const DRIVERS = {
  CarAIDriver: () => new CarAIDriver({ waypoints: track.waypoints }),
  RacerDriver: () => new RacerDriver({ track }),
};

const only = (names) => (source) => Object.fromEntries(names.split(" ").map((name) => [name, source[name]]));
const RIVAL = "index position velocity forward speed track";
const firstRay = only("name angle origin direction length hit distance normal velocity car");
const firstCar = only(
  "length width height wheelbase track wheelRadius mass steerLock topSpeed dragPerSpeedSquared " +
    "downforcePerSpeedSquared fullBrake peakSlipAngle rearPeakSlipAngle envelope",
);
const firstSenses = only(`${RIVAL} dt time right up yawRate grounded inTow obstacles roadAhead`);

/** A lap by two cars, each of which is shown only what `seen` makes of its senses. */
async function lap(make, seen) {
  function factory(setup) {
    const [driver, car] = [make(), firstCar(setup.car)];
    return { drive: (senses) => only("steer accel brake")(driver.drive(seen(senses, car))) };
  }
  const race = await createRace({ track, drivers: [factory, factory], laps: 1, timeLimit: 40 });
  const { cars } = race.run();
  race.dispose();
  return cars;
}

test.each(Object.keys(DRIVERS))("%s drives by senses that have only that release's fields", async (name) => {
  const [usual] = await lap(DRIVERS[name], (senses) => senses);
  const cars = await lap(DRIVERS[name], (senses, car) => ({
    ...firstSenses(senses),
    car,
    rays: senses.rays.map(firstRay),
    extraRays: [],
    rivals: senses.rivals.map(only(RIVAL)),
  }));
  const clean = { error: null, finished: true, wallContacts: 0, carContacts: 0, resets: 0 };
  expect(cars).toMatchObject([clean, clean]);
  expect(cars[0].time).toBeLessThan(1.05 * usual.time);
});

test("a CarAIDriver leaves the names that it doesn't document to a subclass, and works through a Proxy", () => {
  const driver = DRIVERS.CarAIDriver();
  const names = [driver, CarAIDriver.prototype].flatMap(Object.getOwnPropertyNames);
  expect(names.sort().join(" ")).toBe("chase constructor drive insight listedAs setRoute settings stopAt tune");
  new Proxy(driver, {}).tune({ patience: 9 });
  expect(driver.settings.patience).toBe(9);
});
