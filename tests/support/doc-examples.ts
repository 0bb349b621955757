import { readFileSync } from "node:fs";

const AsyncFunction = (async () => {}).constructor;
const ENTRIES = { "whisker-racing": "../../src/index.ts", "whisker-racing/babylon": "../../src/babylon/index.ts" };

/** The fenced blocks of one language on a page of the docs. */
export function codeBlocks(page, language = "js") {
  return [...readFileSync(page, "utf8").matchAll(/^```(.*)\n([\s\S]*?)^```$/gm)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
}

/** Runs a block as it stands, with the values in `given` in scope, and returns the variables named in `wanted`. */
export function runExample(code, given = {}, wanted = []) {
  const body = code.replace(/^import (\{[^}]*\}) from ("[^"]+");/gm, "const $1 = await load($2);");
  const load = (name) => import(/* @vite-ignore */ ENTRIES[name] ?? name);
  return new AsyncFunction("load", ...Object.keys(given), `${body}\nreturn { ${wanted} };`)(
    load,
    ...Object.values(given),
  );
}
