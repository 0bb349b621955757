import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Tuner } from "../../../src/app/inspector/tuner.ts";
import { ringSession } from "../../support/session.ts";

let session = null;
let tuner = null;
beforeEach(async () => {
  ({ session } = await ringSession({ mode: "spectate" }));
  tuner = new Tuner(session);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
});
afterEach(() => {
  vi.useRealTimers();
  session.race.dispose();
});

const masses = () => [0, 1].map((car) => session.race.senses(car).car.mass);

test("a dragged slider acts at once, then a few times a second, and always ends on its last value", () => {
  for (let move = 1; move <= 60; move++) {
    tuner.set("car", "mass", 1000 + move);
    if (move === 1) expect(masses()).toEqual([1001, 1001]);
    vi.advanceTimersByTime(16);
  }
  tuner.dispose();
  expect(masses()).toEqual([1060, 1060]);
  expect(session.commands.length).toBeLessThan(10);
});

test("an inspector opened later finds the settings, and a restart with them keeps them", async () => {
  tuner.set("car", "mass", 900);
  tuner.set("car", "mass", 2000, 1);
  tuner.dispose();
  await session.advance(5);
  await new Tuner(session).restart();
  expect([session.frame.tick, ...masses()]).toEqual([0, 900, 2000]);
});

test("a change not yet sent is not carried into the next race", async () => {
  const standard = masses();
  tuner.set("car", "mass", 900);
  tuner.set("car", "mass", 800);
  await session.start();
  vi.runAllTimers();
  expect(masses()).toEqual(standard);
});
