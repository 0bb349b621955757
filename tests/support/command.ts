import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";
import { RING } from "./session.ts";

/** Optimising compilers would double the cost of races this short. */
export const SHORT_RUN = ["--no-opt", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering"];

/** Standard error without its progress bars, which come only when the machine is slow. */
export const withoutProgress = (stderr) => stderr.replace(/^[\w ]+ \[[#-]+\] \d+%\n/gm, "");

/** `ended` gives a process's exit status or signal, and what it printed. `printed` waits for some of that. */
function watch(child) {
  const texts = { stdout: "", stderr: "" };
  const checks = [];
  for (const name of Object.keys(texts)) {
    child[name].setEncoding("utf8").on("data", (text) => {
      texts[name] += text;
      for (const check of checks) check();
    });
  }
  const ended = new Promise((done) =>
    child.on("close", (code, signal) =>
      done({ status: code ?? signal, ...texts, stderr: withoutProgress(texts.stderr) }),
    ),
  );
  const printed = (words) =>
    new Promise((done, fail) => {
      const check = () => (texts.stdout + texts.stderr).includes(words) && done(texts);
      checks.push(check);
      check();
      ended.then(() => fail(new Error(`It ended without printing "${words}": ${texts.stderr}`)));
    });
  return { child, ended, printed };
}

/** A folder that holds ring.json and lasts as long as the test file, and the built command run in it. */
export function commandFolder({ optimised = false } = {}) {
  const command = [...(optimised ? [] : SHORT_RUN), resolve("dist/lib/cli/main.js")];
  const path = mkdtempSync(join(tmpdir(), "whisker-command-"));
  afterAll(() => rmSync(path, { recursive: true }));
  const folder = {
    path: (name) => join(path, name),
    read: (name) => readFileSync(join(path, name), "utf8"),
    write(name, content) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), content);
    },
    /** Takes the arguments as one line, split at spaces. */
    start: (line, options = {}) =>
      watch(spawn(process.execPath, [...command, ...line.split(" ")], { cwd: path, ...options })),
    whisker: (line) => folder.start(line).ended,
    /** Runs a line of bash, in which `whisker` is the command. */
    shell: (line) =>
      watch(
        spawn(
          "bash",
          ["-c", `command=("$@"); whisker() { "\${command[@]}" "$@"; }; ${line}`, "bash", process.execPath, ...command],
          { cwd: path },
        ),
      ).ended,
  };
  folder.write("ring.json", JSON.stringify(RING));
  return folder;
}
