import { expect, test } from "vitest";
import { History } from "../../../src/app/inspector/history.ts";

function frameAt(tick) {
  const car = (driver, speed) => ({
    driver,
    speed,
    insight: { desiredSpeed: 30 },
    standing: { lap: 1, progress: 5 },
    place: { distance: 5, offset: -1.25 },
    controls: { steer: 0.1, accel: 1, brake: 0 },
    acceleration: { x: 2, z: 3 },
    inTow: true,
  });
  return { tick, time: (tick - 180) / 60, cars: [car("classic", tick), car("human", 7)] };
}

function recorded(ticks) {
  const history = new History();
  for (let tick = 0; tick <= ticks; tick++) history.record(frameAt(tick));
  return history;
}

test("samples at 20 Hz from the green light, and gives a human no desired speed", () => {
  expect(recorded(184).toCsv([1]).split("\n")).toEqual([
    "time,car,lap,distance,offset,speed,desiredSpeed,steer,accel,brake,lateralAccel,forwardAccel,tow,progress",
    "0,2,1,5,-1.25,7,,0.1,1,0,2,3,1,5",
    "0.05,2,1,5,-1.25,7,,0.1,1,0,2,3,1,5",
    "",
  ]);
});

test("keeps the last three minutes, in order", () => {
  const history = recorded(15_000);
  expect(history.column(0, "speed", 0.1)).toEqual([14_994, 14_997, 15_000]);
  expect(history.times(1000)).toHaveLength(3600);
  expect(history.times(1000)[0]).toBeCloseTo(247 - 179.95);
});

test("starts afresh when a replay goes back", () => {
  const history = recorded(600);
  history.record(frameAt(300));
  expect(history.times(60)).toEqual([2]);
});
