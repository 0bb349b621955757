// What a host's bundler takes from the last build, for each name that it imports.
import { execFileSync } from "node:child_process";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";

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
