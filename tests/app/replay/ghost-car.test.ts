import { expect, test } from "vitest";
import { GhostCar } from "../../../src/app/replay/ghost-car.ts";
import { lapKey } from "../../../src/app/timing/lap-key.ts";
import { distance } from "../../../src/math/vector.ts";
import { ringSession } from "../../support/session.ts";

test("a kept lap goes round as a ghost in the next race, unless it is hidden", async () => {
  let ghost = null;
  const { session, hands } = await ringSession({ mode: "trial" }, (fresh) => {
    ghost = new GhostCar(fresh);
  });
  async function driveUntil(isDone) {
    while (!isDone(session.frame.cars[0].standing)) await session.advance(1);
    session.paused = true;
    session.animate(0);
    return session.frame.cars[0];
  }
  const halfway = ({ lapTime }) => lapTime >= 8;

  const was = { ...(await driveUntil(halfway)).position };
  expect(session.view.ghost).toBeNull();
  const { standing } = await driveUntil(({ laps }) => laps.length === 1);
  ghost.keep({ car: 0, time: standing.laps[0], key: lapKey(session.track, "gt") });

  hands.speed = 8;
  await session.start();
  const slower = await driveUntil(halfway);
  expect(distance(session.view.ghost.position, was)).toBeLessThan(0.02);
  expect(distance(session.view.ghost.position, slower.position)).toBeGreaterThan(20);
  ghost.shown = false;
  session.animate(0);
  expect(session.view.ghost).toBeNull();
  session.race.dispose();
});
