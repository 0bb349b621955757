// Cars that wander through the two-way streets of a town, between buildings, with no lights or signs.
import { CarAIDriver } from "../../src/index.ts";
import { createRandom } from "../../src/math/random.ts";
import { createPad } from "./pad.ts";

/** Where the streets lie in metres, the metres from a street's middle to a lane's, and how far east they lean. */
export const PLANS = {
  grid: { east: [0, 96, 192, 288, 384], north: [0, 96, 192, 288, 384], lane: 2, radius: 2.5, speedLimit: 13 },
  crowded: { east: [0, 70, 140, 210], north: [0, 70, 140, 210], lane: 2, radius: 6, speedLimit: 11 },
  uneven: {
    east: [0, 50, 170, 240, 330],
    north: [0, 130, 185, 290],
    lane: 3,
    radius: 4,
    speedLimit: 16,
    cars: ["gt", "hatch", "roadster"],
  },
  slanted: { east: [0, 90, 180, 270], north: [0, 80, 160, 240], lane: 2.2, radius: 6, speedLimit: 13, lean: 0.36 },
  // Drivers that are given nothing but a loop of corners and a speed limit.
  loops: { east: [0, 96, 192, 288], north: [0, 96, 192, 288], lane: 3, radius: 4, speedLimit: 13, isPlain: true },
};

/** Junctions one after another, at random and never straight back. */
function wander({ east, north }, random, first, count) {
  const way = [...first];
  while (way.length < count) {
    const [before, [i, k]] = way.slice(-2);
    const next = [
      [i + 1, k],
      [i - 1, k],
      [i, k + 1],
      [i, k - 1],
    ].filter(([a, b]) => a in east && b in north && (a !== before[0] || b !== before[1]));
    way.push(next[Math.floor(random() * next.length)]);
  }
  return way;
}

/** The corners of a rectangle of blocks, either way round, with one more before and after. */
function circle({ east, north }, random) {
  const [[a, b], [c, d]] = [east, north].map(({ length }) => {
    const first = Math.floor(random() * length);
    return [first, (first + 1 + Math.floor(random() * (length - 1))) % length];
  });
  return [
    [b, c],
    [a, c],
    [a, d],
    [b, d],
    [b, c],
    [a, c],
  ];
}

/** A sphere at each junction, where the right-hand lanes of its two streets meet. */
function inLanes({ east, north, lane, radius, lean = 0 }, way) {
  const points = way.map(([i, k]) => ({ x: east[i] + lean * north[k], z: north[k] }));
  const rightOf = (from, to) => {
    const length = Math.hypot(to.x - from.x, to.z - from.z);
    return { x: (to.z - from.z) / length, z: (from.x - to.x) / length };
  };
  return points.map((point, n) => {
    const [a, b] = [n - 1, n]
      .map((leg) => Math.max(0, Math.min(leg, way.length - 2)))
      .map((leg) => rightOf(points[leg], points[leg + 1]));
    const cosine = a.x * b.x + a.z * b.z;
    const mitre = lane / (1 + cosine);
    const [x, z] = [point.x + mitre * (a.x + b.x), point.z + mitre * (a.z + b.z)];
    return { x, y: 0, z, radius: cosine > 0.99 ? 8 : radius };
  });
}

function addBuildings(pad, { east, north, lane, lean = 0 }) {
  const kerb = lane + 6;
  for (let i = 1; i < east.length; i++) {
    for (let k = 1; k < north.length; k++) {
      const [z, depth] = [(north[k - 1] + north[k]) / 2, north[k] - north[k - 1] - 2 * kerb];
      const width = east[i] - east[i - 1] - 2 * kerb - lean * depth;
      pad.addBox({ x: (east[i - 1] + east[i]) / 2 + lean * z, y: 4, z }, [width, 8, depth]);
    }
  }
}

function chooseRoute(plan, random, seconds) {
  if (plan.isPlain) return { waypoints: inLanes(plan, circle(plan, random)).slice(1, -1) };
  const corner = [plan.east, plan.north].map(({ length }) => Math.floor(random() * length));
  const way = wander(plan, random, [[-9, -9], corner], Math.ceil(4 + seconds / 5)).slice(1);
  const waypoints = inLanes(plan, way).map((waypoint) => ({ ...waypoint, left: 1.8, right: 1.8 }));
  return { waypoints, closed: false, overtaking: false };
}

/** Runs a town. Gives its collisions, the longest that any car stood, and the least and the mean metres driven. */
export function runTown(plan, { seed = 1, cars = 50, seconds = 300, onEnd = undefined, watch = undefined } = {}) {
  const random = createRandom(seed);
  const result = { collisions: [], longestWait: 0 };
  const lastTouch = new Map();
  let time = 0;
  function onTouch(car, { kind, index }) {
    const pair = [car.index, kind === "car" ? index : kind].sort();
    if (!(time - lastTouch.get(`${pair}`) < 1)) result.collisions.push({ time, pair });
    lastTouch.set(`${pair}`, time);
  }
  const pad = createPad({ onEnd, onTouch });
  addBuildings(pad, plan);
  const fleet = [];
  while (fleet.length < cars) {
    const route = chooseRoute(plan, random, seconds);
    const [from, to] = route.waypoints;
    const [length, heading] = [Math.hypot(to.x - from.x, to.z - from.z), Math.atan2(to.x - from.x, to.z - from.z)];
    const along = 16 + (length - 32) * random();
    const [x, z] = [from.x + along * Math.sin(heading), from.z + along * Math.cos(heading)];
    // No car starts in a junction.
    if (
      [plan.east, plan.north].every((streets, i) =>
        streets.some((at) => Math.abs(at - [x - (plan.lean ?? 0) * z, z][i]) < 10),
      )
    )
      continue;
    if (fleet.some(({ senses: { position } }) => Math.hypot(position.x - x, position.z - z) < 8)) continue;
    pad.addCar({ preset: plan.cars?.[fleet.length % plan.cars.length] ?? "gt", x, z, heading }).vehicle.readMotion();
    const driven = pad.stepper.cars.at(-1);
    const speedLimit = plan.speedLimit * (0.85 + 0.15 * random());
    const driver = new CarAIDriver({ ...route, speedLimit, ...plan.options });
    driven.setDriver(driver);
    driven.sensor.sense();
    fleet.push({ driver, senses: driven.sensor.senses, metres: 0, stood: 0 });
  }
  pad.stepper.sense();
  for (let tick = 0; tick < 60 * seconds; tick++) {
    time = tick / 60;
    pad.run(1 / 60);
    for (const car of fleet) {
      car.metres += car.senses.speed / 60;
      car.stood = car.senses.speed < 1 ? car.stood + 1 / 60 : 0;
      result.longestWait = Math.max(result.longestWait, car.stood);
    }
    watch?.(time, fleet, result);
  }
  const metres = fleet.map((car) => car.metres);
  return { ...result, leastMetres: Math.min(...metres), meanMetres: metres.reduce((a, b) => a + b) / cars };
}
