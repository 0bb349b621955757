import { LiveSession } from "../../src/app/session/live-session.ts";
import { createRace } from "../../src/index.ts";
import { buildTrack } from "../../src/track/build.ts";

/** A ring of about 250 m, lapped in seconds. */
export const RING = {
  version: 1,
  name: "Ring",
  width: 14,
  points: Array.from({ length: 8 }, (_, i) => ({
    x: Math.round(40 * Math.cos((i * Math.PI) / 4)),
    z: Math.round(40 * Math.sin((i * Math.PI) / 4)),
  })),
};

/** The page's session on the ring with nothing drawn. The player keeps to the centre line at `hands.speed`. */
export async function ringSession(changes = {}, beforeStart = (_session) => {}) {
  const errors = [];
  const hands = {
    speed: 14,
    drive: ({ speed, track }) => ({
      steer: -0.1 * track.offset - 2 * track.headingError,
      accel: speed < hands.speed ? 0.7 : 0,
      brake: 0,
    }),
  };
  const setup = {
    track: buildTrack(RING),
    mode: "drive",
    drivers: ["classic"],
    cars: 2,
    car: "gt",
    laps: 5,
    seed: 1,
    ...changes,
  };
  const session = new LiveSession(setup, {
    view: { followed: 0, setTrack() {}, draw() {} },
    human: hands,
    createRace,
    showError: (error) => errors.push(error.message),
    notify() {},
  });
  beforeStart(session);
  await session.start();
  return { session, hands, errors };
}
