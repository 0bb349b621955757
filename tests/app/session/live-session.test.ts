import { afterEach, describe, expect, test } from "vitest";
import { ringSession } from "../../support/session.ts";

const opened = [];
async function open(changes) {
  opened.push(await ringSession(changes));
  return opened.at(-1);
}
afterEach(() => {
  for (const { session } of opened.splice(0)) session.race.dispose();
});
const settle = () => new Promise((resume) => setImmediate(resume));

describe("the session", () => {
  test("starts the player last, and has one player at most", async () => {
    const { session } = await open({ cars: 3 });
    const drivers = () => session.frame.cars.map((car) => car.driver);
    expect([session.player, session.followed]).toEqual([2, 2]);
    session.command({ type: "takeOver", car: 0 });
    expect(drivers()).toEqual(["human", "classic", "classic"]);
    session.command({ type: "handBack", car: 0 });
    expect(session.player).toBeNull();
  });

  test("stands still in a pause, but for single steps", async () => {
    const { session } = await open();
    session.step();
    session.animate(0.1);
    expect([session.paused, session.frame.tick]).toEqual([true, 1]);
  });

  test("scales time", async () => {
    const { session } = await open();
    session.timeScale = 0.25;
    session.animate(0.21);
    expect(session.frame.tick).toBe(3);
  });

  test("keeps the old race when a new one can't start", async () => {
    const { session, errors } = await open();
    const { race, setup } = session;
    expect(await session.start({ drivers: ["nobody"] })).toBe(false);
    expect(errors).toEqual([expect.stringContaining("nobody")]);
    expect(session.race === race && session.setup === setup).toBe(true);
    await session.advance(5);
    expect(race.frame.tick).toBe(5);
  });

  test("takes the later of two starts", async () => {
    const { session } = await open();
    expect(await Promise.all([session.start({ seed: 2 }), session.start({ seed: 3 })])).toEqual([false, true]);
    expect(session.race.seed).toBe(3);
  });

  test("applies timed commands again on a restart, but not to another field", async () => {
    const commands = [{ tick: 4, command: { type: "tuneCar", tuning: { mass: 900 } } }];
    const { session } = await open({ mode: "spectate", commands });
    for (const [changes, expected] of [
      [{}, commands],
      [{ cars: 3 }, []],
    ]) {
      await session.start(changes);
      await session.advance(10);
      expect(session.commands).toEqual(expected);
    }
  });

  test("holds the live race while another source is shown", async () => {
    const { session } = await open();
    const source = { track: session.track, frame: { cars: [{}] }, seconds: 0, advance: (s) => (source.seconds += s) };
    session.show(source);
    session.animate(0.1);
    expect([session.race.frame.tick, source.seconds, session.followed]).toEqual([0, 0.1, 0]);
    session.show(null);
    expect(session.followed).toBe(session.player);
  });
});

describe("a remote driver", () => {
  async function openRemote() {
    const remote = {
      car: 0,
      disposed: false,
      answer: () => new Promise((resolve, reject) => Object.assign(remote, { resolve, reject })),
      dispose: () => Object.assign(remote, { disposed: true }),
    };
    return { remote, ...(await open({ mode: "spectate", drivers: ["external", "classic"], connect: () => [remote] })) };
  }

  test("holds each tick until it answers, and the wait is not made up", async () => {
    const { session, remote } = await openRemote();
    for (let frame = 0; frame < 20; frame++) session.animate(0.02);
    expect(session.frame.tick).toBe(0);
    for (let answers = 0; answers < 5; answers++) {
      remote.resolve({ steer: 1, accel: 0, brake: 0 });
      await settle();
    }
    expect(session.frame.tick).toBe(2);
  });

  test("retires its car by failing, and the race goes on", async () => {
    const { session, remote } = await openRemote();
    remote.reject(new Error("line 3 is wrong"));
    await session.advance(5);
    expect(session.frame.tick).toBe(5);
    expect(session.race.result().cars.at(-1).error).toBe("line 3 is wrong");
  });

  test("is let go with its race, and its late failure retires nobody", async () => {
    const { session, remote } = await openRemote();
    await session.start({ drivers: ["classic"] });
    remote.reject(new Error("stopped"));
    await settle();
    expect(remote.disposed).toBe(true);
    expect(session.commands).toEqual([]);
  });
});
