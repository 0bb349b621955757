import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createRace, InputError, parseTrack } from "../../src/index.ts";
import { havok, runFor } from "../support/havok.ts";
import { lineFollower } from "../support/line-follower.ts";
import { RING } from "../support/session.ts";

const track = parseTrack(RING);
const steady = lineFollower({ speed: 14, offset: 2.5 });

async function start(options) {
  const race = await createRace({ track, drivers: [steady], laps: 1, ...options });
  onTestFinished(() => race.dispose());
  return race;
}

describe("a time limit", () => {
  const quitter = (setup) => {
    const driver = lineFollower({ speed: 8, offset: -2.5 })(setup);
    return { drive: (senses) => (senses.time < 12 ? driver.drive(senses) : undefined) };
  };
  const [creeper, walker] = [0.2, 3].map((speed) => lineFollower({ speed, offset: -2.6 }));

  test("ends the race then, and ranks all who did not finish by distance", async () => {
    const race = await start({ drivers: [quitter, steady, walker, creeper], timeLimit: 25 });
    const result = race.run();
    expect(result).toMatchObject({ timeLimit: 25, ticks: 28 * 120 });
    expect(result.cars).toMatchObject([
      { grid: 2, position: 1, finished: true },
      { grid: 1, position: 2, finished: false, time: null, error: expect.any(String) },
      { grid: 3, position: 3, finished: false, time: null, error: null },
      { grid: 4, position: 4, finished: false, time: null, error: null },
    ]);
    const distances = race.frame.order.map((car) => race.frame.cars[car].standing.progress);
    expect(distances).toEqual(distances.toSorted((a, b) => b - a));
  });

  test("leaves a result that no later step or command changes", async () => {
    const race = await start({ cars: 2, timeLimit: 10.5 });
    const result = race.run();
    expect(race.frame.time).toBeCloseTo(10.5, 9);
    race.command({ type: "takeOver", car: 1 });
    race.command({ type: "reset", car: 1 });
    race.command({ type: "retire", car: 1, reason: "too late" });
    runFor(race, 20);
    expect(race.senses(0).track.progress).toBeGreaterThan(track.length);
    expect(race.result()).toEqual(result);
  });

  test("that is not reached changes nothing", async () => {
    const free = (await start()).run();
    expect(free).not.toHaveProperty("timeLimit");
    expect((await start({ timeLimit: 100 })).run()).toEqual({ ...free, timeLimit: 100 });
  });

  test.each([0, -5, Number.NaN, "60"])("of %o is refused", async (timeLimit) => {
    await expect(start({ timeLimit })).rejects.toThrow(InputError);
    await expect(start({ timeLimit })).rejects.toThrow("time limit must be a number of seconds above 0");
  });
});

describe.each(["restart", "dispose", "step", "run"])("a driver that calls %s() on its race", (method) => {
  const message = `A driver can't call ${method}() on its own race`;

  test("is told so in its factory, tune and drive, and the race runs as if it had not", async () => {
    const { hash } = (await start()).run();
    const before = havok.HP_GetStatistics()[1];
    let race;
    const told = new Set();
    function meddle(place) {
      if (!race) return;
      expect(() => race[method]()).toThrow(message);
      told.add(place);
    }
    function meddler(setup) {
      const driver = steady(setup);
      meddle("factory");
      return {
        tune: () => meddle("tune"),
        drive(senses) {
          if (senses.time === 1) meddle("drive");
          return driver.drive(senses);
        },
      };
    }
    race = await start({ drivers: [meddler] });
    race.restart();
    race.command({ type: "tuneDriver", tuning: {} });
    expect(race.run().hash).toBe(hash);
    expect([...told]).toEqual(["factory", "tune", "drive"]);
    race.dispose();
    expect(havok.HP_GetStatistics()[1]).toEqual(before);
  });

  test("and lets the error go retires with it, or fails the command, and the others finish", async () => {
    const meddle = () => race[method]();
    const race = await start({ drivers: [() => ({ drive: meddle, tune: meddle }), steady] });
    expect(() => race.command({ type: "tuneDriver", tuning: {} })).toThrow(message);
    expect(race.run().cars).toMatchObject([{ finished: true }, { error: expect.stringContaining(message) }]);
  });
});

test("a driver's command waits for the end of its tick, and is logged like any other", async () => {
  const quits = (setup) => {
    const driver = steady(setup);
    return {
      drive(senses) {
        if (senses.time === 1) race.command({ type: "retire", car: 0, reason: "enough" });
        return driver.drive(senses);
      },
    };
  };
  const race = await start({ drivers: [quits, steady] });
  expect(race.run().cars).toMatchObject([{ finished: true }, { error: "enough" }]);
  expect(race.log).toEqual([{ tick: 241, command: { type: "retire", car: 0, reason: "enough" } }]);
});

test("a driver may read its race, and run another", async () => {
  const other = await start();
  const planner = (setup) => {
    const driver = steady(setup);
    return {
      drive() {
        other.step();
        return race.over || driver.drive(race.senses(0));
      },
    };
  };
  const race = await start({ drivers: [planner] });
  expect(race.run().hash).toBe(other.run().hash);
});

test("an unknown option is warned of, with the likely one", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await start({ cars: 1, car: "gt", seed: 2, speedType: "MPH", retireStalled: false, timeLimit: 9 });
  expect(warn).not.toHaveBeenCalled();
  await start({ lap: 1, time_limit: 9, weather: "rain" });
  await expect(createRace({ trak: track })).rejects.toThrow("needs { track }");
  expect(warn.mock.calls.flat()).toEqual([
    `Unknown key "lap" in createRace's options is ignored. Did you mean "laps"?`,
    `Unknown key "time_limit" in createRace's options is ignored. Did you mean "timeLimit"?`,
    `Unknown key "weather" in createRace's options is ignored.`,
    `Unknown key "trak" in createRace's options is ignored. Did you mean "track"?`,
  ]);
});

test("a restart drops the tuning, unless it is asked to keep it", async () => {
  let tunings = [];
  const tunable = (setup) => ({ ...steady(setup), tune: (tuning) => tunings.push(tuning) });
  const race = await start({ drivers: [tunable], cars: 3 });
  const masses = () => [0, 1, 2].map((car) => race.senses(car).car.mass);
  const standard = masses();
  race.command({ type: "tuneCar", car: 0, tuning: { mass: 700 } });
  race.command({ type: "tuneCar", tuning: { mass: 2000 } });
  race.command({ type: "tuneCar", car: 1, tuning: { mass: 900 } });
  race.command({ type: "tuneCar", car: 2, tuning: {} });
  for (const caution of [1, 2]) race.command({ type: "tuneDriver", car: 1, tuning: { caution } });
  const { hash } = race.run();
  race.command({ type: "dropObstacle", obstacle: { x: -40, y: 0, z: 0, size: [1, 1, 1] } });

  for (let again = 0; again < 2; again++) {
    tunings = [];
    race.restart(race.seed, { keepTuning: true });
    expect([masses(), tunings, race.frame.obstacles]).toEqual([[2000, 900, standard[2]], [{ caution: 2 }], []]);
    expect(race.run().hash).toBe(hash);
  }
  race.restart();
  expect(masses()).toEqual(standard);
});
