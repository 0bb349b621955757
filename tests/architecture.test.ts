import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize, sep } from "node:path";
import { expect, test } from "vitest";

const CORE = ["math", "physics", "track", "car", "drivers", "race", "followers"];
/** What each folder of src/ may import besides itself: a whole folder, or one file of it. */
const ALLOWED = {
  math: [],
  physics: ["math"],
  track: ["math"],
  car: ["math", "physics"],
  drivers: ["math", "track", "car/types.ts"],
  race: ["math", "physics", "track", "car", "drivers"],
  followers: ["math"],
  host: CORE,
  bots: [...CORE, "host"],
  view: ["math", "track", "car/types.ts", "car/shapes.ts", "drivers/driver.ts", "race/frame.ts"],
  babylon: [...CORE, "view"],
  app: [...CORE, "host", "bots", "view"],
  cli: [...CORE, "host", "bots"],
};

const sources = readdirSync("src", { recursive: true })
  .map((path) => path.split(sep).join("/"))
  .filter((path) => path.endsWith(".ts") && path.includes("/"))
  .map((path) => {
    const code = readFileSync(join("src", path), "utf8").replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*$/gm, "");
    const imports = [...code.matchAll(/^(?:import|export) (?:[^;]*? from )?"([^"]+)";|\bimport\("([^"]+)"\)/gm)].map(
      (match) => match[1] ?? match[2],
    );
    return { path, folder: path.split("/")[0], code, imports };
  });
const findAll = (files, pattern) =>
  files.flatMap(({ path, code }) => (code.match(pattern) ?? []).map((found) => `${path}: ${found}`));
const core = sources.filter(({ folder }) => CORE.includes(folder));

test("each folder imports only from those below it", () => {
  const breaches = sources.flatMap(({ path, folder, imports }) =>
    imports
      .filter((name) => name.startsWith("."))
      .map((name) =>
        normalize(join(dirname(path), name))
          .split(sep)
          .join("/"),
      )
      .filter(
        (target) =>
          !target.startsWith("../") &&
          ![folder, ...ALLOWED[folder]].some((allowed) => target === allowed || target.startsWith(`${allowed}/`)),
      )
      .map((target) => `${path} imports ${target}`),
  );
  expect(sources.flatMap(({ imports }) => imports).length).toBeGreaterThan(500);
  expect(breaches).toEqual([]);
});

test("the simulation knows nothing of Babylon, the DOM, Node or clocks", () => {
  expect(
    findAll(
      core,
      /"@babylonjs\/core|"node:|(?<![.\w])(?:document|window|process|performance|globalThis|localStorage|Date)\.\w|new Date|setTimeout/g,
    ),
  ).toEqual([]);
});

test("the simulation uses no maths that differs between engines", () => {
  expect(findAll(core, /Math\.(?:random|a?(?:sin|cos|tan)h?2?|exp\w*|pow|log\w*|hypot|cbrt)\b| \*\* /g)).toEqual([]);
});

test("only physics/ calls Havok, and nothing imports Babylon's barrel", () => {
  expect(
    findAll(
      sources.filter(({ folder }) => folder !== "physics"),
      /\b_?HP_\w+\(/g,
    ),
  ).toEqual([]);
  expect(findAll(sources, /"@babylonjs\/core"/g)).toEqual([]);
});
