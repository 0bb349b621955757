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
  const { car } = await runExample(code, { scene: host.scene }, ["car"]);
  host.run(0.2);
  expect(car.wheels.map(({ surface }) => surface)).toEqual(["ice", "dirt", "ice", "dirt"]);
});
