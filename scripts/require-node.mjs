// Stops on a Node that Vite doesn't run on, whose own complaint there is "Cannot find native binding".
import { readFileSync } from "node:fs";

const wanted = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).engines.node;
const [major, minor] = process.versions.node.split(".").map(Number);

/** Of a range such as ^20.19.0 or >=22.12.0. It runs before any package is installed, so it can't use semver. */
function isWithin(range) {
  const [leastMajor, leastMinor] = range.match(/\d+/g).map(Number);
  return major === leastMajor ? minor >= leastMinor : major > leastMajor && range.startsWith(">=");
}

if (!wanted.split(" || ").some(isWithin)) {
  console.error(
    `Whisker needs Node ${wanted}, and this is ${process.versions.node}. Install a current one from nodejs.org, and try again.`,
  );
  process.exit(1);
}
