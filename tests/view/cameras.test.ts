import { describe, expect, test } from "vitest";
import { chooseCar } from "../../src/car/choice.ts";
import { between, createRandom } from "../../src/math/random.ts";
import { distance as distanceBetween, dot, Vector } from "../../src/math/vector.ts";
import { follow, surfacePoint, TrackPlace } from "../../src/track/coordinates.ts";
import { indexAt, valueAt } from "../../src/track/road-axis.ts";
import { pickRoad } from "../../src/view/cameras/pick.ts";
import { CameraRig } from "../../src/view/cameras/rig.ts";
import { Pose } from "../../src/view/pose.ts";
import { CAMERAS } from "../../src/view/types.ts";
import { bundledTrack } from "../support/havok.ts";
import { walls } from "./survey.ts";
import { terraces } from "./terraces.ts";

const GT = chooseCar("gt");

/** A car at a place on the road, turned from its direction by some radians. */
function carAt(line, distance, offset, turn = 0, speed = 0, car = GT) {
  const heading = Math.atan2(valueAt(line, line.dirX, distance), valueAt(line, line.dirZ, distance)) + turn;
  const position = surfacePoint(line, distance, offset, new Vector());
  const rotation = { x: 0, y: Math.sin(heading / 2), z: 0, w: Math.cos(heading / 2) };
  const pose = new Pose().blend(position, rotation, position, rotation, 1);
  return [
    {
      preset: car.spec.extends,
      model: car.model,
      speed,
      velocity: new Vector().addScaled(pose.forward, speed),
      place: { distance, offset },
    },
    pose,
  ];
}

/** Where a point is in the picture, from -1 to 1 each way. */
function project(lens, point) {
  const sight = new Vector().copy(point).addScaled(lens.position, -1);
  const tall = dot(sight, lens.forward) * Math.tan(lens.fov / 2);
  return [dot(sight, lens.right) / tall / lens.aspect, dot(sight, lens.up) / tall];
}

/** Whether a point is well above the road and between its barriers, at most 150 m along it from a distance. */
function isOverRoad(line, point, near) {
  const place = new TrackPlace();
  return [0, 30, 60, 90, 120, 150, -40, -80].some((ahead) => {
    place.index = indexAt(line, near + ahead);
    follow(line, point, place);
    const [left, right] = walls(line, place.distance);
    const height = point.y - surfacePoint(line, place.distance, place.offset, {}).y;
    return place.offset > left + 0.4 && place.offset < right - 0.4 && height > 0.5;
  });
}

describe.each([
  ["city", bundledTrack("city").line],
  ["oval", bundledTrack("oval").line],
  ["terraces", terraces("city").line],
])("on %s", (_, line) => {
  test.each(CAMERAS.filter((name) => name !== "bonnet"))(
    "the %s camera stays out of the walls and sees its car",
    (camera) => {
      const random = createRandom(4);
      const rig = new CameraRig(line);
      const faults = [];
      for (let trial = 0; trial < 300; trial++) {
        const distance = random() * line.length;
        const [left, right] = walls(line, distance);
        const offset = [left + 1, right - 1, 0][trial % 3];
        const [car, pose] = carAt(line, distance, offset, random() * 2 * Math.PI);
        rig.turn(random() * 6, between(random, -0.5, 0.5));
        rig.zoom(camera, between(random, 0.7, 1.35));
        rig.update(camera, car, pose, Infinity, trial % 2 ? 16 / 9 : 9 / 19);

        const framed = project(rig.lens, pose.position).every((along) => Math.abs(along) < 1);
        if (!framed || !isOverRoad(line, rig.lens.position, distance)) faults.push({ distance, offset, framed });
      }
      expect(faults).toEqual([]);
    },
  );
});

describe("at a crossing", () => {
  const { line } = bundledTrack("figure-eight");
  const over = (line.bridge.indexOf(1) + line.bridge.lastIndexOf(1)) >> 1;
  const apart = (i) =>
    line.y[i] < line.y[over] - 4 ? Math.hypot(line.x[i] - line.x[over], line.z[i] - line.z[over]) : Infinity;
  const under = [...line.x.keys()].reduce((best, i) => (apart(i) < apart(best) ? i : best));

  test("a high orbit ducks under the bridge", () => {
    const rig = new CameraRig(line);
    rig.turn(0, 2);
    rig.zoom("orbit", 10);
    rig.update("orbit", ...carAt(line, under * line.spacing, 0), Infinity, 1.6);
    expect(rig.lens.position.y).toBeLessThan(line.y[over] - 1.5);
  });

  test("a click from above finds the upper road, and one at the sky finds nothing", () => {
    const rig = new CameraRig(line);
    const [car, pose] = carAt(line, over * line.spacing, 1);
    rig.update("overhead", car, pose, Infinity, 1.6);
    expect(distanceBetween(pickRoad(line, rig.lens, ...project(rig.lens, pose.position)), pose.position)).toBeLessThan(
      0.05,
    );
    rig.update("chase", car, pose, Infinity, 1.6);
    expect(pickRoad(line, rig.lens, 0, 0.95)).toBeNull();
  });
});

describe.each([
  ["a kart", "kart"],
  ["a GT", "gt"],
  ["a truck", "truck"],
  ["a 12 m truck", { version: 1, extends: "truck", length: 12, wheelbase: 7, height: 4.2 }],
])("with %s", (_, choice) => {
  const { line } = bundledTrack("grand-prix");
  const [car, pose] = carAt(line, 200, 0, 0, 0, chooseCar(choice));
  const { length, width, height } = car.model;
  const lensOf = (camera) => {
    const rig = new CameraRig(line);
    rig.update(camera, car, pose, Infinity, 1.6);
    return rig.lens;
  };

  test.each(["chase", "orbit", "tv"])("the %s camera shows all of it, at a good size", (camera) => {
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
      project(
        lensOf(camera),
        pose.toWorld(((i & 1) - 0.5) * width, ((i >> 1) & 1) * height, ((i >> 2) - 0.5) * length, new Vector()),
      ),
    );
    const heights = corners.map(([, y]) => y);
    expect(Math.max(...corners.flat().map(Math.abs))).toBeLessThan(1);
    expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(camera === "tv" ? 0.15 : 0.4);
  });

  test("the chase camera sees over it, and the bonnet camera is near its top", () => {
    expect(lensOf("chase").position.y - pose.position.y).toBeGreaterThan(1.3 * height);
    expect(Math.abs((lensOf("bonnet").position.y - pose.position.y) / height - 0.9)).toBeLessThan(0.2);
  });
});

test("the bonnet camera stays above the road when its car lies on its roof", () => {
  const { line } = bundledTrack("city");
  const [car, pose] = carAt(line, 100, 0);
  pose.position.y += 1.2;
  pose.up.y = -1;
  const rig = new CameraRig(line);
  rig.update("bonnet", car, pose, Infinity, 1.6);
  expect(isOverRoad(line, rig.lens.position, 100)).toBe(true);
});

test("a click finds the point of a banking that is drawn there", () => {
  const { line } = bundledTrack("oval");
  const banked = line.camber.findIndex((camber) => Math.abs(camber) > 0.15) * line.spacing;
  const rig = new CameraRig(line);
  rig.update("chase", ...carAt(line, banked, 0), Infinity, 1.6);
  const point = surfacePoint(line, banked + 25, 4, {});
  expect(distanceBetween(pickRoad(line, rig.lens, ...project(rig.lens, point)), point)).toBeLessThan(0.2);
});

test("the chase camera takes the same path at 20 and at 144 frames a second", () => {
  const { line } = bundledTrack("hill");
  const [slow, quick] = [20, 144].map((rate) => {
    const rig = new CameraRig(line);
    const seconds = [];
    for (let frame = 0; frame <= 40 * rate; frame++) {
      rig.update("chase", ...carAt(line, (25 * frame) / rate, 0, 0, 25), frame === 0 ? Infinity : 1 / rate, 1.6);
      if (frame % rate === 0) seconds.push({ ...rig.lens.position });
    }
    return seconds;
  });
  expect(Math.max(...slow.map((eye, second) => distanceBetween(eye, quick[second])))).toBeLessThan(0.25);
});

test("the TV camera holds each stand for a stretch of road", () => {
  const { line } = bundledTrack("grand-prix");
  const rig = new CameraRig(line);
  const stands = new Set();
  for (let distance = 0; distance < line.length; distance += 2) {
    rig.update("tv", ...carAt(line, distance, 0), 0.05, 1.6);
    stands.add(rig.lens.position.x);
  }
  expect(line.length / stands.size).toBeGreaterThan(100);
  expect(line.length / stands.size).toBeLessThan(220);
});
