// Firefox and WebKit as Debian builds them. Playwright drives only builds of its own, so these just open an address.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { findProgram } from "../../scripts/find-browser.mjs";

/** Small, since it is painted in software. */
const DISPLAY = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 640x480x24"];
/** Ctrl-C doesn't reach another process group, so a browser left behind must end by itself. */
const MOST_SECONDS = "200";

/** Starts a program with a display and a home of its own, for the length of the test. `failure` rejects if it ends. */
function start(commandFor) {
  const home = mkdtempSync(join(tmpdir(), "whisker-engine-"));
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, NO_AT_BRIDGE: "1", LIBGL_ALWAYS_SOFTWARE: "1" };
  const child = spawn("timeout", [MOST_SECONDS, ...DISPLAY, ...commandFor(home)], { env, detached: true });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  const closed = once(child, "close");
  onTestFinished(async () => {
    // The whole group: the display, the browser and its helpers.
    if (child.exitCode === null) process.kill(-child.pid);
    await closed;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  return { failure: closed.then(() => Promise.reject(new Error(`The browser ended early.\n${printed}`))) };
}

function openInFirefox(program, address) {
  const preferences = {
    // What Firefox asks of Mozilla's servers goes to the test's, which refuses it.
    "network.proxy.type": 1,
    "network.proxy.http": address.hostname,
    "network.proxy.http_port": Number(address.port),
    "network.proxy.ssl": address.hostname,
    "network.proxy.ssl_port": Number(address.port),
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.dns.disabled": true,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    // Nothing may cover the page on a first run.
    "browser.aboutwelcome.enabled": false,
    "browser.preonboarding.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "webgl.force-enabled": true,
  };
  return start((home) => {
    const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
    writeFileSync(join(home, "user.js"), lines.join(""));
    return [program, "--no-remote", "--profile", home, address.href];
  }).failure;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function openInWebKit(program, address) {
  const port = await freePort();
  const { failure } = start(() => [program, "--host=127.0.0.1", `--port=${port}`]);
  const driver = `http://127.0.0.1:${port}`;
  async function post(path, body) {
    const { value } = await (await fetch(driver + path, { method: "POST", body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`WebKit's driver says ${value.error}: ${value.message}`);
    return value;
  }
  async function open() {
    await vi.waitFor(() => fetch(`${driver}/status`), { timeout: 120_000 });
    const { sessionId } = await post("/session", { capabilities: { alwaysMatch: { pageLoadStrategy: "none" } } });
    await post(`/session/${sessionId}/url`, { url: address.href });
  }
  await Promise.all([open(), failure]);
}

function engine(name, programs, debianPackage, open) {
  const program = findProgram(programs);
  const missing = [...(program ? [] : [debianPackage]), ...(findProgram(["xvfb-run"]) ? [] : ["xvfb"])];
  return { name, missing, open: (address) => open(program, address) };
}

/** `missing` lists the Debian packages that one lacks. What `open` returns never resolves, and rejects on a fault. */
export const ENGINES = [
  engine("Firefox", ["firefox-esr"], "firefox-esr", openInFirefox),
  engine("WebKit", ["WebKitWebDriver"], "webkit2gtk-driver", openInWebKit),
];
