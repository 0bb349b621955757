// What a host's bundler takes from the last build, for each name that it imports.
import { execFileSync } from "node:child_process";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import * as source from "../../src/index.ts";
import { createScene, spheres } from "../drivers/classic/scene.ts";

function bundle(names, entry, options = {}) {
  const { outputFiles, metafile } = buildSync({
    stdin: { contents: `import { ${names} } from "${entry}"; console.log(typeof [${names}][0]);`, resolveDir: "." },
    ...{ bundle: true, minify: true, format: "esm", write: false, metafile: true, external: ["@babylonjs/*"] },
    ...options,
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  return {
    code: outputFiles[0].text,
    files: inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([file]) => file),
  };
}

const PARSERS = /xmldom|papaparse|jsonc-parser|fflate/;

test("the classic driver alone is under 60 kB, with no parser and no Havok", () => {
  const { code, files } = bundle("CarAIDriver", "whisker-racing");
  expect(code.length).toBeLessThan(60_000);
  expect(files.filter((file) => /node_modules|import\//.test(file))).toEqual([]);
  expect(code).not.toContain("havok");
});

test("the built drivers, whose names are shortened, race and drive in a street exactly as their source does", async () => {
  const built = await import("../../dist/lib/index.js");
  const drive = async ({ bundledTrack, CarAIDriver, createRace }) => {
    const drivers = ["classic", "racer:easy", "classic"];
    const race = await createRace({ track: bundledTrack("kart"), drivers, car: "kart", timeLimit: 10 });
    const said = [race.run().hash];
    race.dispose();
    const scene = createScene(CarAIDriver);
    const north = scene.addDriver({ waypoints: spheres([0, -40, 5], [0, 60, 5]), overtaking: false }, { z: -30 });
    const east = scene.addDriver({ waypoints: spheres([-40, 0, 5], [60, 0, 5]) }, { x: -30, heading: Math.PI / 2 });
    const cars = [north, east, scene.addDriver({}, { z: -60 })];
    north.driver.stopAt({ x: 0, y: 0, z: 30 });
    east.driver.setRoute(spheres([-40, 0, 5], [20, 0, 5], [20, -20, 5]), { closed: false });
    cars[2].driver.chase(north.senses);
    scene.run(10, () => said.push(...cars.map(({ senses, insight }) => senses.speed + insight.describe("KPH"))));
    return said;
  };
  expect(await drive(built)).toEqual(await drive(source));
});

test("the parsers run in a bundle for Node", () => {
  const { code, files } = bundle("parseTrack", "whisker-racing", { platform: "node" });
  expect(files.some((file) => PARSERS.test(file))).toBe(true);
  expect(execFileSync("node", ["--input-type=module"], { input: code, encoding: "utf8" })).toBe("function\n");
});

/** A file that holds the bulk of each part. */
const BULK = {
  addTrack: "track/colliders.js",
  addScenery: "view/shapes/props.js",
  addRace: "race/heat.js",
  addReplay: "babylon/add-replay.js",
  addInput: "input/devices.js",
  addCarBody: "babylon/car-body.js",
  addChaseCamera: "view/cameras/trail.js",
  addSkidMarks: "view/render/skids.js",
  addSmoke: "view/render/smoke.js",
  addSound: "sound/soundscape.js",
};

test.each(Object.keys(BULK))("a car with %s brings no other part", (name) => {
  const { files } = bundle(`addCar, ${name}`, "whisker-racing/babylon");
  expect(Object.keys(BULK).filter((part) => files.includes(`dist/lib/${BULK[part]}`))).toEqual([name]);
  expect(files.filter((file) => /xmldom|papaparse|fflate/.test(file))).toEqual([]);
});
