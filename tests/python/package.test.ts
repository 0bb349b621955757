// Runs the checks of python/, with the Python that WHISKER_PYTHON names, or else with one on PATH if it has what they need.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "../../scripts/find-browser.mjs";

const chosen = process.env.WHISKER_PYTHON;
const python = chosen?.match(/[\\/]/) ? resolve(chosen) : chosen || findProgram(["python3", "python", "python.exe"]);
const LIST_MISSING = "import importlib.util as u, sys; print(*(n for n in sys.argv[1:] if not u.find_spec(n)))";

function missingOf(modules) {
  const run = python && spawnSync(python, ["-c", LIST_MISSING, ...modules], { encoding: "utf8" });
  return run?.status === 0 ? run.stdout.split(/\s+/).filter(Boolean) : ["Python"];
}

test.concurrent.for([
  ["pytest -q", ["gymnasium", "numpy"]],
  ["mypy --strict", ["gymnasium", "numpy"]],
  ["ruff check", []],
  ["ruff format --diff", []],
])("%s passes on the Python package", { timeout: 400_000 }, async ([line, needs], { skip }) => {
  const words = line.split(" ");
  const missing = missingOf([words[0], ...needs]).join(", ");
  if (missing) {
    if (chosen) throw new Error(`WHISKER_PYTHON names ${chosen}, which lacks ${missing}.`);
    console.warn(`Skipping \`${line}\` on the Python package, for lack of ${missing}.`);
    skip();
  }
  const child = spawn(python, ["-m", ...words], { cwd: "python" });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  const [status] = await once(child, "close");
  expect(status, printed).toBe(0);
});
