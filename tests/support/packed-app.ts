import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const makeFolder = () => realpathSync(mkdtempSync(join(tmpdir(), "whisker-packed-")));

export const runIn = (cwd, command, args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", shell: process.platform === "win32" });

/** Packs the last build, and installs it in a folder outside this checkout, beside any other packages. */
export function installPacked(app, others = []) {
  // A copy with no scripts, since packing would otherwise build again under the other tests' feet.
  const staged = join(app, "staged");
  for (const part of ["package.json", ...JSON.parse(runIn(".", "npm", ["pkg", "get", "files"]))]) {
    if (existsSync(part)) cpSync(part, join(staged, part), { recursive: true });
  }
  runIn(staged, "npm", ["pkg", "delete", "scripts"]);
  const file = runIn(staged, "npm", ["pack", "--silent", "--pack-destination", app]).trim();
  rmSync(staged, { recursive: true });
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  runIn(app, "npm", ["install", `./${file}`, ...others, "--prefer-offline", "--no-audit", "--no-fund"]);
}
