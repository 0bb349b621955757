import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "vitest";
import { addCar } from "../../../src/babylon/index.ts";
import { RacerDriver } from "../../../src/index.ts";
import { codeBlocks, runExample } from "../../support/doc-examples.ts";
import { createHostScene } from "../../support/host-scene.ts";
import { shortTrack, startRace } from "./support.ts";

const square = (east = 0) =>
  [
    [0, -60],
    [0, 20],
    [0, 100],
    [90, 100],
    [90, -60],
  ].map(([x, z]) => ({ x: x + east, z, width: 12 }));

/** Counts the turns that a car makes round the middle of the square, and what it touches. */
function watch(car, east = 0) {
  const angle = () => Math.atan2(car.position.x - east - 45, car.position.z - 20);
  const seen = { laps: 0, touched: new Set(), last: angle() };
  car.body.setCollisionCallbackEnabled(true);
  car.body.getCollisionObservable().add((event) => seen.touched.add(event.collidedAgainst.transformNode.name));
  seen.update = () => {
    const turn = (angle() - seen.last) / (2 * Math.PI);
    seen.laps += turn - Math.round(turn);
    seen.last = angle();
  };
  return seen;
}

test("in a host's scene it laps a few points, passes a rival and misses boxes that only its rays know of", () => {
  const host = createHostScene();
  const centreLine = square();
  const [slow, quick] = ["easy", "full"].map((level, i) =>
    addCar(host.scene, { position: { x: 0, y: 0, z: 20 - 12 * i }, driver: new RacerDriver({ centreLine, level }) }),
  );
  host.run(0.1);
  const { line } = quick.driver.insight;
  expect(line).toBe(slow.driver.insight.line);
  for (const share of [0.45, 0.7]) {
    const i = Math.round(share * line.x.length);
    host.addBox([line.x[i], 1, line.z[i]], [2, 2, 2]);
  }
  const cars = [watch(slow), watch(quick)];
  host.run(70, { afterFrame: () => cars.map((car) => car.update()) });
  expect(cars[0].laps).toBeGreaterThan(2);
  expect(cars[1].laps).toBeGreaterThan(cars[0].laps + 0.1);
  expect([...cars[0].touched, ...cars[1].touched]).toEqual([]);
});

test.each([
  ["far from the origin", 4000, { x: 4000, y: 0, z: 20 }, 0],
  ["facing the wrong way", 0, { x: 0, y: 0, z: 20 }, Math.PI],
  ["from well off the road", 0, { x: -70, y: 0, z: 0 }, -1],
  ["from the infield", 0, { x: 45, y: 0, z: 20 }, 2],
])("it finds its line %s", (_, east, position, heading) => {
  const host = createHostScene();
  host.addBox([4000, -1, 0], [600, 2, 600]);
  const centreLine = square(east).map(({ x, z }) => new Vector3(x, 0, z));
  const car = addCar(host.scene, { position, heading, driver: new RacerDriver({ centreLine }) });
  const seen = watch(car, east);
  host.run(40, { afterFrame: seen.update });
  expect(seen.laps).toBeGreaterThan(1.2);
  expect(car.driver.insight.describe("KPH")).toMatch(/^on the racing line/);
});

test("the example in its page laps", async () => {
  const host = createHostScene({ fixedStep: false });
  const { rival } = await runExample(codeBlocks("docs/racer-driver.md")[0], { scene: host.scene }, ["rival"]);
  const seen = watch(rival);
  host.run(25, { fps: 10, afterFrame: seen.update });
  expect(seen.laps).toBeGreaterThan(1);
});

test("given a track, it is the built-in racer", async () => {
  const track = shortTrack();
  const own = (setup) => new RacerDriver({ ...setup, level: "medium" });
  const races = [await startRace({ track, drivers: [own] }), await startRace({ track, drivers: ["racer:medium"] })];
  expect(races[0].run().hash).toBe(races[1].run().hash);
});

test.each([
  [undefined, /needs options/],
  [square(), /needs options/],
  [{}, /either a centreLine or a track/],
  [{ centreLine: square(), track: shortTrack() }, /either a centreLine or a track/],
  [{ centerLine: square() }, /no option "centerLine".*centreLine/],
  [{ centreLine: "oval" }, /centreLine must be a list/],
  [{ centreLine: square().slice(0, 2) }, /centreLine: must be a list of at least 3/],
  [{ centreLine: square().slice(0, 3) }, /centreLine: .*one straight line/],
  [{ centreLine: [...square(), { x: Number.NaN, z: 0 }] }, /centreLine\[5\]\.x: must be a number/],
  [{ centreLine: [...square(), null] }, /centreLine\[5\]: must be a point/],
  [{ centreLine: [...square(), { x: 40, z: -80, width: 1 }] }, /centreLine\[5\]\.width: must be from 3/],
  [{ track: { points: square() } }, /made by parseTrack/],
  [{ centreLine: square(), level: "expert" }, /level must be one of easy, medium, hard, full, not "expert"/],
  [{ centreLine: square(), random: 4 }, /random must be a function/],
  [{ centreLine: square(), random: () => 7 }, /random must give numbers from 0 up to 1, not 7/],
])("bad options are refused with the reason (%#)", (options, message) => {
  expect(() => new RacerDriver(options)).toThrow(message);
});
