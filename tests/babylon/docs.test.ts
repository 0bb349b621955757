import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { codeBlocks, runExample } from "../support/doc-examples.ts";
import { createHostScene } from "../support/host-scene.ts";

const examples = ["README.md", "docs/babylon.md"]
  .flatMap((page) => codeBlocks(page))
  .filter((code) => code.includes("rival = addCar"));

test("the docs have examples to run", () => {
  expect(examples.length).toBeGreaterThanOrEqual(3);
});

test.each(examples.map((code, i) => [i + 1, code]))(
  "the rival of example %i laps its course in a bare scene",
  async (_, code) => {
    const host = createHostScene({ fixedStep: false });
    const { rival } = await runExample(code, { scene: host.scene }, ["rival"]);
    const quarters = [];
    const afterFrame = () => {
      const { x, z } = rival.node.position;
      const quarter = `${z > 20 ? "N" : "S"}${x > 40 ? "E" : "W"}`;
      if (quarter !== quarters.at(-1)) quarters.push(quarter);
    };
    host.run(40, { fps: 10, afterFrame });
    expect(quarters.slice(0, 6)).toEqual(["SW", "NW", "NE", "SE", "SW", "NW"]);
  },
);

test("the example of surfaces puts its car on them", async () => {
  const host = createHostScene({ fixedStep: false });
  const code = codeBlocks("docs/babylon.md").find((each) => each.includes("setSurface"));
  const { car } = await runExample(code, { scene: host.scene, ground: host.floor.body }, ["car"]);
  host.run(0.2);
  expect(car.wheels.map(({ surface }) => surface)).toEqual(["ice", "dirt", "ice", "dirt"]);
});

const blockWith = (page, words) => codeBlocks(page).find((code) => code.includes(words));

test("the kart race in the manual is the example, in under fifty lines", () => {
  const example = readFileSync("examples/kart-race/main.ts", "utf8");
  expect(readFileSync("docs/babylon.md", "utf8")).toContain(example);
  expect(example.split("\n").length).toBeLessThan(50);
});

test("the boost speeds a car up and leaves it level", async () => {
  const host = createHostScene({ fixedStep: false });
  const { car, boost } = await runExample(blockWith("docs/babylon.md", "boost"), { scene: host.scene }, [
    "car",
    "boost",
  ]);
  host.run(0.3);
  boost();
  host.run(0.5, { afterFrame: () => expect(Math.abs(car.node.forward.y)).toBeLessThan(0.02) });
  expect(car.velocity.z).toBeGreaterThan(8.5);
});

test("the example of a race starts one", async () => {
  const host = createHostScene({ fixedStep: false, floor: false });
  const { race } = await runExample(blockWith("docs/babylon-parts.md", "addRace"), { scene: host.scene }, ["race"]);
  host.stepUntil(() => race.frame.time > 3);
  expect(race.frame.cars.map(({ standing }) => standing.progress > 0)).toEqual([true, true]);
});

test("the example of recording makes a file that the example of a replay plays", async () => {
  const { file } = await runExample(blockWith("docs/replays.md", "recordRace"), {}, ["file"]);
  const host = createHostScene({ floor: false });
  const given = { scene: host.scene, file };
  const { playing } = await runExample(blockWith("docs/babylon-parts.md", "openReplay"), given, ["playing"]);
  host.run(0.1);
  expect(playing.tick).toBeCloseTo(3);
});

test("the examples of streets stop a taxi at its light, with the police behind it, and head for a goal", async () => {
  const host = createHostScene();
  const given = { scene: host.scene };
  const { taxi, police } = await runExample(blockWith("docs/streets.md", "stopAt"), given, ["taxi", "police"]);
  host.run(12, { fps: 10 });
  expect(taxi.position.z).toBeCloseTo(65.5, 0);
  expect(police.insight.describe("KPH")).toMatch(/ 0 km\/h/);
  const { car } = await runExample(blockWith("docs/streets.md", "Recovery"), given, ["car"]);
  host.run(4, { fps: 10 });
  expect(car.position.x).toBeGreaterThan(5);
});
