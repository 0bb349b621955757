// What a fresh clone does before it has any package.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const here = { version: "1.0.0", optional: true, os: [process.platform], cpu: [process.arch] };

/** Runs the install script in a clone with this lock and these packages. It has no npm, so it can only announce one. */
function install({ node = process.versions.node, locked = {}, installed = [] }) {
  const cwd = mkdtempSync(join(tmpdir(), "whisker-install-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const name of ["scripts", "package.json"]) cpSync(name, join(cwd, name), { recursive: true });
  writeFileSync(join(cwd, "package-lock.json"), JSON.stringify({ packages: locked }));
  for (const folder of installed) {
    mkdirSync(join(cwd, folder));
    writeFileSync(join(cwd, folder, "package.json"), '{ "version": "1.0.0" }');
  }
  writeFileSync(join(cwd, "pose.cjs"), `Object.defineProperty(process.versions, "node", { value: "${node}" });`);
  const args = ["--require", "./pose.cjs", "scripts/install.mjs"];
  return spawnSync(process.execPath, args, { cwd, env: { ...process.env, PATH: "" }, encoding: "utf8" });
}

test("Whisker asks for the Node that Vite does", () => {
  expect(JSON.parse(readFileSync("package.json", "utf8")).engines).toEqual(packages["node_modules/vite"].engines);
});

test.each(["18.20.4", "20.18.3", "21.7.3", "22.11.0"])("Node %s is refused by name", (node) => {
  expect(install({ node })).toMatchObject({ status: 1, stderr: expect.stringContaining(`and this is ${node}.`) });
});

test.each(["20.19.0", "22.12.0", "24.0.0"])("Node %s will do", (node) => {
  expect(install({ node })).toMatchObject({ status: 0, stderr: "" });
});

test("native code is installed if this computer's is missing, and not for another's", () => {
  const locked = {
    here,
    mainframe: { ...here, cpu: ["other"] },
    otherLibc: { ...here, libc: ["other"] },
    extra: { version: "1.0.0", optional: true },
  };
  expect(install({ locked }).stderr).toContain("Installing packages");
  expect(install({ locked, installed: ["here"] })).toMatchObject({ status: 0, stderr: "" });
});

test("Git for Windows checks text out with LF", () => {
  const cwd = mkdtempSync(join(tmpdir(), "whisker-checkout-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const git = (...args) => execFileSync("git", ["-c", "core.autocrlf=true", ...args], { cwd, stdio: "pipe" });
  for (const name of [".gitattributes", "vite.config.ts"]) cpSync(name, join(cwd, name));
  git("init");
  git("add", ".");
  git("checkout-index", "--all", "--prefix=out/");
  expect(readFileSync(join(cwd, "out/vite.config.ts"), "utf8")).not.toContain("\r");
});
