import { expect, test, vi } from "vitest";
import { createScene, STRAIGHT, spheres } from "./scene.ts";

const loop = (side, radius) => spheres([0, side, radius], [side, side, radius], [side, 0, radius], [0, 0, radius]);

/** Runs a scene, and lists the waypoints that each driver chased in turn. */
function visitsIn(scene, seats, seconds) {
  const visits = seats.map(() => []);
  scene.run(seconds, () =>
    seats.forEach(({ insight }, i) => {
      if (visits[i].at(-1) !== insight.waypoint) visits[i].push(insight.waypoint);
    }),
  );
  return visits;
}

test.each([
  ["four spheres far apart", loop(200, 10), {}],
  ["spheres too small to hit", loop(30, 0.3), {}],
  ["spheres that overlap", loop(100, 60), {}],
  ["two spheres", spheres([0, 120, 6], [0, 0, 6]), {}],
  ["a loop that crosses itself", spheres([0, 100, 6], [100, 0, 6], [100, 100, 6], [0, 0, 6]), {}],
  ["spheres high above the ground", loop(100, 6).map((waypoint) => ({ ...waypoint, y: 20 })), {}],
  ["a loop that it starts away from, facing away", loop(100, 6), { x: -40, z: 30, heading: 3 }],
])("with no track it laps %s", (_, waypoints, start) => {
  const scene = createScene();
  const [visits] = visitsIn(scene, [scene.addDriver({ waypoints }, start)], 45);
  expect(visits.length).toBeGreaterThan(waypoints.length + 1);
  expect(visits).toEqual(visits.map((_, i) => (visits[0] + i) % waypoints.length));
});

test("a repeated waypoint, or a closing one, is passed over", () => {
  const [a, b, c, d] = loop(60, 5);
  const scene = createScene();
  const [visits] = visitsIn(scene, [scene.addDriver({ waypoints: [a, b, b, c, d, a] }, { z: 20 })], 25);
  expect(visits.slice(0, 5)).toEqual([5, 1, 3, 4, 5]);
});

test.each([
  [10, 15, 1],
  [5, 7.5, 3],
])("spheres of %d m between walls %d m away are lapped by %d cars without a touch", (radius, room, cars) => {
  const scene = createScene();
  const span = 120 + 2 * room;
  for (const edge of [-room, 120 + room]) {
    scene.addWall(edge, 60, 1, span);
    scene.addWall(60, edge, span, 1);
  }
  scene.addWall(60, 60, 120 - 2 * room, 120 - 2 * room);
  const seats = Array.from({ length: cars }, (_, i) =>
    scene.addDriver({ waypoints: loop(120, radius) }, { z: 12 * i }),
  );
  for (const visits of visitsIn(scene, seats, 40)) expect(visits.length).toBeGreaterThan(5);
  expect(scene.touches).toBe(0);
});

test("a car that has cut a corner into a dead end finds the route again", () => {
  const scene = createScene();
  scene.addWall(60, 60, 107, 107);
  scene.addWall(-6.5, 60, 1, 133);
  const waypoints = spheres([0, 120, 4], [120, 120, 4], [120, 0, 4], [0, 0, 4]);
  const { car } = scene.addDriver({ waypoints, earlySteer: 25 }, { z: 80 });
  let farthest = 0;
  scene.run(30, () => {
    farthest = Math.max(farthest, car.position.x);
  });
  expect(farthest).toBeGreaterThan(60);
});

test("it still brakes for the corner after a wide detour", () => {
  const scene = createScene();
  const { car } = scene.addDriver({ waypoints: loop(150, 6) });
  scene.addWall(0, 80, 30, 1);
  let farthest = 0;
  scene.run(15, () => {
    farthest = Math.max(farthest, car.position.z);
  });
  expect(farthest).toBeGreaterThan(144);
  expect(farthest).toBeLessThan(168);
  expect(scene.touches).toBe(0);
});

test.each([{ overtaking: false }, { avoidance: false }])(
  "with %o it queues behind a waiting car, and moves off when that does",
  (options) => {
    const scene = createScene();
    const waypoints = STRAIGHT.map((waypoint) => ({ ...waypoint, left: 1.8, right: 1.8 }));
    const ahead = scene.addDriver({ waypoints, speedLimit: 0 }, { z: 60 });
    const { car } = scene.addDriver({ waypoints, speedLimit: 13, ...options });
    scene.run(25, () => {
      expect(Math.abs(car.position.x)).toBeLessThan(0.9);
      expect(car.controls.accel).toBeGreaterThanOrEqual(0);
    });
    expect(car.position.z).toBeGreaterThan(45);
    ahead.driver.tune({ speedLimit: 10 });
    scene.run(8);
    expect(car.position.z).toBeGreaterThan(90);
    expect(scene.touches).toBe(0);
  },
);

test.each([1, -1])("it turns the corners of a block in 16 m streets, without reversing (way %d)", (way) => {
  const scene = createScene();
  for (const x of [-48, 48, 144]) for (const z of [-48, 48, 144]) scene.addWall(way * x, z, 80, 80);
  const waypoints = loop(96, 2.5).map((waypoint) => ({ ...waypoint, x: way * waypoint.x }));
  const seat = scene.addDriver({ waypoints, speedLimit: 13 }, { z: 20 });
  const reversing = vi.fn();
  scene.run(0.1);
  const visits = new Set();
  scene.run(45, () => {
    visits.add(seat.insight.waypoint);
    if (seat.car.controls.accel < 0) reversing(seat.car.position.x, seat.car.position.z);
  });
  expect(reversing.mock.calls.slice(0, 1)).toEqual([]);
  expect(visits.size).toBe(4);
  expect(scene.touches).toBe(0);
});
