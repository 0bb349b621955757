import { describe, expect, test } from "vitest";
import { ARENA } from "../../src/followers/player.ts";
import { coarseness, DEFAULT_SETTINGS } from "../../src/followers/settings.ts";
import { measureStepResponse } from "../../src/followers/step-response.ts";
import { FollowerWorld } from "../../src/followers/world.ts";
import { createRandom } from "../../src/math/random.ts";

const settings = (changes) => ({ ...DEFAULT_SETTINGS, ...changes });
const respond = (changes) => measureStepResponse(settings(changes));
const speed = (body) => Math.hypot(body.velocityX, body.velocityY);
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function steered(x, y, changes = {}) {
  const world = new FollowerWorld(settings({ pattern: "steered", ...changes }));
  Object.assign(world.player.heading, { x, y });
  return world;
}

describe("the player", () => {
  test("moves at 10 units a second in any direction, and stops dead", () => {
    const world = steered(1, 1);
    world.advance(0.5);
    expect(Math.hypot(world.player.x, world.player.y)).toBeCloseTo(5, 9);
    Object.assign(world.player.heading, { x: 0, y: 0 });
    world.step();
    expect(speed(world.player)).toBe(0);
  });

  test("goes to a pointer's goal, but no farther than the arena's edge", () => {
    const world = steered(0, 0);
    world.player.goal = { x: 100, y: 3 };
    world.advance(3);
    expect([world.player.x, world.player.y]).toEqual([expect.closeTo(ARENA.x), expect.closeTo(3)]);
  });

  test.each(["circle", "stopAndGo"])("keeps to its speed in the %s pattern", (pattern) => {
    const world = new FollowerWorld(settings({ pattern }));
    const speeds = new Set();
    world.advance(10, () => speeds.add(Math.round(speed(world.player) * 10) / 10));
    expect([...speeds].sort()).toEqual(pattern === "circle" ? [10] : [0, 10]);
  });
});

test("red heads straight for the player at 5, and ends on it", () => {
  const world = steered(0, 0);
  const start = apart(world.red, world.player);
  world.advance(0.4);
  expect(apart(world.red, world.player)).toBeCloseTo(start - 2, 9);
  world.advance(2);
  expect(apart(world.red, world.player)).toBeCloseTo(0, 9);
});

test("blue runs at the player's speed, and stops dead one gap behind", () => {
  const world = steered(1, 0);
  world.advance(1.2);
  expect(speed(world.blue[0])).toBeCloseTo(10, 1);
  world.advance(0.4);
  world.blue.forEach((link, index) => {
    expect(speed(link)).toBeCloseTo(0, 9);
    expect(apart(link, world.blue[index - 1] ?? world.player)).toBeCloseTo(1.5, 9);
  });
});

describe("green, against closed forms", () => {
  test.each([0.1, 0.3, 0.5, 0.7, 1, 2])("overshoot for a damping ratio of %f", (ratio) => {
    const [controlGainP, mass] = [50, 2];
    const controlGainD = 2 * ratio * Math.sqrt(controlGainP * mass);
    const expected = ratio < 1 ? Math.exp((-Math.PI * ratio) / Math.sqrt(1 - ratio ** 2)) : 0;
    expect(respond({ controlGainP, controlGainD, mass, timeStep: 0.001 }).overshoot).toBeCloseTo(expected, 2);
  });

  test("critical damping settles to 2% in 5.83 / ω", () => {
    const { settlingTime } = respond({ controlGainP: 25, controlGainD: 10, timeStep: 0.001 });
    expect(settlingTime).toBeCloseTo(5.834 / 5, 1);
  });

  test("with no D it never settles", () => {
    const response = respond({ controlGainP: 30, controlGainD: 0 });
    expect(response).toMatchObject({ overshoot: expect.closeTo(1, 1), settlingTime: null, steadyError: null });
  });

  test("a follower that is still creeping in has not overshot", () => {
    expect(respond({ controlGainP: 1, controlGainD: 50 })).toMatchObject({ overshoot: 0, settlingTime: null });
  });

  test.each([
    [15, 30, 1],
    [50, 200, 3],
  ])("a load of %d on P = %d leaves load / P, and an I gain leaves none", (wind, controlGainP, mass) => {
    const gains = { wind, controlGainP, controlGainD: 20, mass };
    expect(respond(gains).steadyError).toBeCloseTo(wind / controlGainP, 6);
    expect(respond({ ...gains, controlGainI: controlGainP }).steadyError).toBeCloseTo(0, 6);
  });

  test.each([
    ["own", (50 * 10) / 1000],
    ["relative", 0],
  ])("damping the %s velocity lags by %f on every link", (damped, lag) => {
    const world = steered(1, 0, { damped });
    world.advance(1.2);
    for (const link of world.green) expect(link.error).toBeCloseTo(lag, 3);
  });

  test.each([
    { controlGainP: 300, controlGainD: 97, mass: 1 },
    { controlGainP: 9000, controlGainD: 10, mass: 1 },
    { controlGainP: 2000, controlGainD: 180, mass: 2 },
  ])("is stable just inside (P dt² + 2 D dt) / m = 4 and shakes ever harder just outside: %o", (gains) => {
    expect(coarseness(settings(gains))).toBeCloseTo(4, 9);
    expect(respond({ ...gains, timeStep: 0.0198 }).steadyError).toBeCloseTo(0, 4);
    const outside = respond({ ...gains, timeStep: 0.0202 });
    expect(outside.settlingTime).toBeNull();
    expect(Math.max(...outside.errors.slice(-100).map(Math.abs))).toBeGreaterThan(1);
  });
});

test("no link feels a jump until the one before it has moved", () => {
  const world = new FollowerWorld(settings({ pattern: "step" }));
  while (!world.player.jumped) world.step();
  expect(world.green.map((link) => speed(link) > 0)).toEqual([true, false, false, false]);
});

test("a follower on top of its leader is pushed clear", () => {
  const world = steered(0, 0);
  world.green[0].place(0, 0);
  world.advance(3);
  expect(apart(world.green[0], world.player)).toBeCloseTo(1.5, 6);
});

test("the result is the same at any frame rate", () => {
  const random = createRandom(1);
  const frameLengths = [() => 1 / 24, () => 1 / 60, () => 1 / 144, () => random() / 10];
  const [first, ...others] = frameLengths.map((frameLength) => {
    const world = new FollowerWorld(settings({ controlGainP: 60, controlGainD: 9, controlGainI: 20, wind: 5 }));
    for (let left = 5; left > 0; ) {
      const frame = Math.min(left, frameLength());
      world.advance(frame);
      left -= frame;
    }
    return [world.time, world.player, world.red, world.blue, world.green];
  });
  for (const other of others) expect(other).toEqual(first);
});

test("a runaway is held, and then restarts exactly as a fresh world would", () => {
  const wrong = settings({ controlGainP: -10_000, controlGainI: 500, mass: 0.1 });
  const world = new FollowerWorld(wrong);
  while (!world.ranAway) world.advance(0.02);
  const { run, time } = world;
  world.advance(1);
  expect(world).toMatchObject({ run, time });
  while (world.run === run) world.advance(0.02);
  const fresh = new FollowerWorld(wrong);
  fresh.step();
  expect(world.green).toEqual(fresh.green);
});
