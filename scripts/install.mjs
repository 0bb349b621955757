// Installs what a fresh clone lacks: the packages and, with --browser, a Chromium for the tests.
import "./require-node.mjs";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { findBrowser } from "./find-browser.mjs";

const succeeds = (command) => spawnSync(command, { shell: true, stdio: "inherit" }).status === 0;
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Whether an optional package is a tool's native code for this computer. Under an unfit Node, npm drops it unsaid. */
function isNativeHere({ os, cpu, libc }) {
  if (!os?.includes(process.platform) || !cpu?.includes(process.arch)) return false;
  return !libc || libc.includes(process.report.getReport().header.glibcVersionRuntime ? "glibc" : "musl");
}

function packagesMatchLock() {
  return Object.entries(readJson("package-lock.json").packages)
    .filter(([folder, entry]) => folder && (!entry.optional || isNativeHere(entry)))
    .every(([folder, { version }]) => existsSync(folder) && readJson(`${folder}/package.json`).version === version);
}

if (!packagesMatchLock()) {
  console.error("Installing packages with npm ci.");
  if (!succeeds("npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund"))
    fail("npm ci failed; see above.");
}

if (process.argv.includes("--browser") && !(await findBrowser())) {
  console.error("No Chromium on PATH or in WHISKER_BROWSER, so installing one for the browser tests.");
  const isDebianRoot = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  if (isDebianRoot)
    succeeds("apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell");
  if (!(await findBrowser())) succeeds("npx playwright-core install chromium");
  if (!(await findBrowser()))
    fail("Could not install Chromium. Install it, or set WHISKER_BROWSER to a Chrome's path.");
}
