import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";
import { RING } from "./session.ts";

/** Optimising compilers would double the cost of races this short. */
const SHORT_RUN = ["--no-opt", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering"];

/** A folder that holds ring.json and lasts as long as the test file, and the built command run in it. */
export function commandFolder() {
  const path = mkdtempSync(join(tmpdir(), "whisker-command-"));
  afterAll(() => rmSync(path, { recursive: true }));
  const folder = {
    read: (name) => readFileSync(join(path, name), "utf8"),
    write(name, content) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), content);
    },
    /** Takes the arguments as one line, split at spaces. */
    whisker: (line) =>
      new Promise((done) => {
        const args = [...SHORT_RUN, resolve("dist/lib/cli/main.js"), ...line.split(" ")];
        execFile(process.execPath, args, { cwd: path }, (error, stdout, stderr) =>
          done({ status: error ? error.code : 0, stdout, stderr }),
        );
      }),
  };
  folder.write("ring.json", JSON.stringify(RING));
  return folder;
}
