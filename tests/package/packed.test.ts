// The package as a user gets it: packed, and installed outside this checkout.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build, createServer } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchBrowser, serve } from "../support/browser.ts";

const app = realpathSync(mkdtempSync(join(tmpdir(), "whisker-packed-")));
const run = (command, args, cwd = app) =>
  execFileSync(command, args, { cwd, encoding: "utf8", shell: process.platform === "win32" });
const runModule = (code) => {
  writeFileSync(join(app, "try.mjs"), code);
  return run("node", ["try.mjs"]).trim();
};

beforeAll(() => {
  // A copy with no scripts, since packing would otherwise build again under the other tests' feet.
  const staged = join(app, "staged");
  for (const part of ["package.json", ...JSON.parse(run("npm", ["pkg", "get", "files"], "."))]) {
    if (existsSync(part)) cpSync(part, join(staged, part), { recursive: true });
  }
  run("npm", ["pkg", "delete", "scripts"], staged);
  const file = run("npm", ["pack", "--silent", "--pack-destination", app], staged).trim();
  rmSync(staged, { recursive: true });
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  run("npm", ["install", `./${file}`, "--prefer-offline", "--no-audit", "--no-fund"]);
});
afterAll(() => rmSync(app, { recursive: true, force: true }));

describe("without Babylon.js", () => {
  test("the command and the library run the same race", () => {
    expect(existsSync(join(app, "node_modules/@babylonjs/core"))).toBe(false);
    const { hash, cars } = JSON.parse(
      run("npx", ["--no", "whisker", "race", "oval", "--cars", "2", "--laps", "1", "--json"]),
    );
    expect(cars.map((car) => car.finished)).toEqual([true, true]);
    const fromLibrary = runModule(`
      import { readFileSync } from "node:fs";
      import { createRace, parseTrack } from "whisker-racing";
      const track = parseTrack(readFileSync(new URL(import.meta.resolve("whisker-racing/tracks/oval.json"))));
      console.log((await createRace({ track, cars: 2, laps: 1 })).run().hash);`);
    expect(fromLibrary).toBe(hash);
  });

  test("whisker play serves the game", async () => {
    const server = spawn("node", ["node_modules/whisker-racing/dist/lib/cli/main.js", "play", "--port", "0"], {
      cwd: app,
    });
    onTestFinished(() => server.kill());
    const [address] = /http:\S+/.exec(await once(server.stdout, "data"));
    const script = /src="(.+?\.js)"/.exec(await (await fetch(address)).text())[1];
    expect((await fetch(new URL(script, address))).headers.get("content-type")).toContain("javascript");
  });
});

describe("with Babylon.js", () => {
  let browser;
  beforeAll(async () => {
    for (const name of ["core", "loaders"])
      symlinkSync(resolve("node_modules/@babylonjs", name), join(app, "node_modules/@babylonjs", name), "junction");
    for (const part of ["index.html", "vite.config.js", "src", "public"])
      cpSync(join("examples/host-scene", part), join(app, part), { recursive: true });
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  test("the exports are those promised", () => {
    const names = runModule(
      `for (const name of ["", "/babylon"]) console.log(Object.keys(await import("whisker-racing" + name)).join());`,
    );
    const pinned = readFileSync("tests/package/public-face/types.txt", "utf8").split("\n\n", 2);
    expect(names.split("\n")).toEqual(pinned.map((list) => list.match(/(?<=^ {2})\w+$/gm).join()));
  });

  test("the example passes a strict type check against the shipped types", () => {
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      allowImportingTsExtensions: true,
      module: "nodenext",
      target: "es2022",
    };
    writeFileSync(join(app, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["src"] }));
    expect(run("npx", ["--no", "--", "tsc", "-p", app], ".")).toBe("");
  });

  async function expectExampleToDrive(address) {
    const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
    onTestFinished(() => page.close());
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(address, { timeout: 120_000 });
    await page.waitForFunction(() => window.rivals, null, { timeout: 120_000 });
    await page.keyboard.down("ArrowUp");
    await page.waitForFunction(() => [player, ...rivals].every((car) => car.CurrentSpeed > 30), null, {
      timeout: 120_000,
    });
    const spins = await page.evaluate(() =>
      scene.transformNodes.filter(({ name }) => name.endsWith("pivot")).map((pivot) => pivot.rotation.x),
    );
    expect(new Set(spins).size).toBeGreaterThan(8);
    expect(await page.getByTestId("fps").textContent()).toMatch(/^FPS: \d+$/);
    expect(errors).toEqual([]);
  }

  test("the example runs under Vite's development server", async () => {
    const server = await createServer({ root: app, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    await server.listen();
    await expectExampleToDrive(server.resolvedUrls.local[0]);
  });

  test("the example runs built, under a sub-path", async () => {
    await build({ root: app, logLevel: "error" });
    const server = await serve(join(app, "dist"));
    onTestFinished(() => server.close());
    await expectExampleToDrive(server.url);
  });
});
