import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { expect, test } from "vitest";

const CORE = ["math", "physics", "track", "car", "drivers", "stepper", "race", "learning", "followers"];
/** Car files are read as track files are. */
const JSON_READER = ["track/keys.ts", "track/track-error.ts", "track/import/json.ts", "track/import/text.ts"];
/** What each folder of src/ may import besides itself: a whole folder, or one file of it. */
const ALLOWED = {
  math: [],
  physics: ["math"],
  track: ["math"],
  car: ["math", "physics", "track/surfaces.ts", ...JSON_READER],
  drivers: ["math", "track", "car/types.ts"],
  stepper: ["math", "physics", "track", "car", "drivers/driver.ts"],
  race: ["math", "physics", "track", "car", "drivers", "stepper"],
  learning: ["math", "physics", "track", "car", "drivers", "stepper", "race"],
  followers: ["math"],
  host: CORE,
  bots: [...CORE, "host"],
  view: ["math", "track", "car/types.ts", "car/presets.ts", "drivers/driver.ts", "race/frame.ts"],
  dom: [],
  input: ["math", "car/types.ts", "drivers/driver.ts", "dom"],
  sound: ["math", "track/surfaces.ts", "car/types.ts", "race/frame.ts"],
  babylon: [...CORE, "view", "input", "sound"],
  app: [...CORE, "host", "bots", "view", "dom", "input", "sound"],
  cli: [...CORE, "host", "bots"],
};

/** A file of src/, with the paths of the others that it imports: as values, as types, or on demand. */
function parse(path, text) {
  const code = text.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*$/gm, "");
  const imports = [...code.matchAll(/^(?:import|export) (?:[^;]*? from )?"([^"]+)";|\bimport\(\s*"([^"]+)"/gm)]
    .map((match) => match[1] ?? match[2])
    .filter((name) => name.startsWith("."))
    .map((name) => posix.join(posix.dirname(path), name))
    .filter((target) => !target.startsWith("../"));
  return { path, folder: path.split("/")[0], code, imports };
}

/** A circle for each import that closes one, as "a -> b -> a". */
function circlesIn(files) {
  const unvisited = new Map(files.map(({ path, imports }) => [path, new Set(imports)]));
  function visit(path, trail) {
    if (trail.includes(path)) return [[...trail.slice(trail.indexOf(path)), path].join(" -> ")];
    const imports = unvisited.get(path) ?? [];
    unvisited.delete(path);
    return [...imports].flatMap((target) => visit(target, [...trail, path]));
  }
  return files.flatMap(({ path }) => visit(path, []));
}

const everyFile = readdirSync("src", { recursive: true })
  .map((path) => path.split(sep).join("/"))
  .filter((path) => path.endsWith(".ts"))
  .map((path) => parse(path, readFileSync(join("src", path), "utf8")));
const sources = everyFile.filter(({ path }) => path.includes("/"));
const findAll = (files, pattern) =>
  files.flatMap(({ path, code }) => (code.match(pattern) ?? []).map((found) => `${path}: ${found}`));
const core = sources.filter(({ folder }) => CORE.includes(folder));

test("each folder imports only from those below it", () => {
  const breaches = sources.flatMap(({ path, folder, imports }) =>
    imports
      .filter(
        (target) =>
          ![folder, ...ALLOWED[folder]].some((allowed) => target === allowed || target.startsWith(`${allowed}/`)),
      )
      .map((target) => `${path} imports ${target}`),
  );
  expect(sources.flatMap(({ imports }) => imports).length).toBeGreaterThan(500);
  expect(breaches).toEqual([]);
});

test("no files import each other in a circle", () => {
  expect(circlesIn(everyFile)).toEqual([]);
});

test.each([
  'import { a } from "../a.ts";',
  'import type {\n  A,\n  B,\n} from "../a.ts";',
  'import "../a.ts";',
  'export * from "../a.ts";',
  'const load = () =>\n  import(\n    "../a.ts"\n  );',
  'type A = import("../a.ts").A;',
])("a circle closed by %j is found", (closing) => {
  const open = [parse("a.ts", 'import "./x/b.ts";\nimport "./x/c.ts";'), parse("x/b.ts", 'import "./c.ts";')];
  expect(circlesIn([...open, parse("x/c.ts", "")])).toEqual([]);
  expect(circlesIn([...open, parse("x/c.ts", closing)])).toEqual(["a.ts -> x/b.ts -> x/c.ts -> a.ts"]);
});

test("only the entry point imports the page", () => {
  const importers = everyFile.filter(({ imports }) => imports.includes("app/page.ts"));
  expect(importers.map(({ path }) => path)).toEqual(["app/main.ts"]);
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

test("the page and the view leave it to the road's axis to say whether the road is a loop", () => {
  const shown = sources.filter(({ folder }) => folder === "app" || folder === "view");
  const byHand = /% (?:(?:line|track)\.(?:count|length)|count)\b|wrap(?:Signed)?\(.*\blength\)/g;
  expect(findAll(shown, byHand)).toEqual([]);
});
