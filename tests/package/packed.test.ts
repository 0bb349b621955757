// The package as a user gets it: packed, and installed outside this checkout.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, createServer } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchBrowser, serve } from "../support/browser.ts";
import { codeBlocks } from "../support/doc-examples.ts";
import { expectPartsToLetGo, watchPage } from "../support/host-page.ts";
import { installPacked, makeFolder, runIn } from "../support/packed-app.ts";

const app = makeFolder();
const run = (command, args, cwd = app) => runIn(cwd, command, args);
const runModule = (code) => {
  writeFileSync(join(app, "try.mjs"), code);
  return run("node", ["try.mjs"]).trim();
};

// The host has a Havok of its own, and not the one that Whisker was made with.
beforeAll(() => installPacked(app, ["@babylonjs/havok@1.3.12"]));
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
    symlinkSync(resolve("node_modules/@babylonjs/core"), join(app, "node_modules/@babylonjs/core"), "junction");
    for (const name of ["kart-race", "rally", "town"]) {
      cpSync(join("examples", name), join(app, name), {
        recursive: true,
        filter: (path) => !/node_modules|dist$/.test(path),
      });
    }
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

  test("the examples, and those in the docs, compile under the settings of tsc --init", () => {
    mkdirSync(join(app, "docs"));
    const blocks = ["README.md", "docs/babylon.md", "docs/babylon-parts.md", "docs/streets.md"].flatMap((page) =>
      codeBlocks(page),
    );
    const given = `declare const scene: import("@babylonjs/core/scene.js").Scene, file: Uint8Array;
      declare const ground: import("@babylonjs/core/Physics/v2/physicsBody.js").PhysicsBody;`;
    for (const [i, code] of blocks.entries()) writeFileSync(join(app, `docs/${i}.ts`), given + code);
    const types = "CentreLine, DriverTuning, HitKind, Obstacle, Quat, Random, Standing, TrackPoint";
    writeFileSync(join(app, "docs/types.ts"), `export type { ${types} } from "whisker-racing";`);
    const tsc = resolve("node_modules/typescript/bin/tsc");
    run("node", [tsc, "--init"]);
    expect(readFileSync(join(app, "tsconfig.json"), "utf8")).toContain('"exactOptionalPropertyTypes": true');
    expect(spawnSync("node", [tsc, "--noEmit"], { cwd: app, encoding: "utf8" })).toMatchObject({
      stdout: "",
      status: 0,
    });
  });

  /** Opens an example, and takes over its clock, since a picture in software is slow. */
  async function open(address) {
    const page = await browser.newPage({ viewport: { width: 320, height: 200 }, hasTouch: true });
    onTestFinished(() => page.close());
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.message));
    page.on(
      "console",
      (message) =>
        message.type() === "error" && !message.location().url.includes("favicon") && page.errors.push(message.text()),
    );
    await page.addInitScript(watchPage);
    await page.goto(address, { timeout: 120_000 });
    await page.waitForFunction(() => window.scene, null, { timeout: 120_000, polling: 50 });
    await page.evaluate(async () => {
      const engine = scene.getEngine();
      const [loop] = engine.activeRenderLoops;
      engine.stopRenderLoop();
      window.draw = async () => {
        await scene.whenReadyAsync();
        loop();
      };
      window.advance = (seconds, each) => {
        for (let tick = 0; tick < 60 * seconds; tick++) {
          scene._advancePhysicsEngineStep(1000 / 60);
          each?.();
        }
      };
      window.race?.restart();
    });
    return page;
  }

  test("the manual leads from an empty folder to the kart race, whose parts all let go of the page", async () => {
    const root = join(app, "manual");
    mkdirSync(root);
    for (const [, name, text] of readFileSync("docs/babylon.md", "utf8").matchAll(
      /^```\w+ title=(.+)\n([\s\S]*?)^```$/gm,
    )) {
      writeFileSync(join(root, name), name === "main.ts" ? `${text}Object.assign(window, { whisker });` : text);
    }
    const server = await createServer({
      root,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0, fs: { strict: false } },
    });
    onTestFinished(() => server.close());
    await server.listen();
    const page = await open(server.resolvedUrls.local[0]);
    await page.keyboard.down("ArrowUp");
    await page.evaluate(() => draw(advance(5)));
    expect(await page.evaluate(() => race.cars.map((car) => car.CurrentSpeed > 15))).toEqual(Array(8).fill(true));
    expect(await page.locator("output").textContent()).toMatch(/^P\d · Lap 1\/3$/);
    await page.keyboard.up("ArrowUp");
    await page.keyboard.press("KeyR");
    expect(
      await page.evaluate(() => advance(0.1) ?? race.result().cars.find(({ driver }) => driver === "human").resets),
    ).toBe(1);
    await expectPartsToLetGo(page);
    expect(page.errors).toEqual([]);
  });

  test("the kart race, built for release, gets under way", async () => {
    await build({ root: join(app, "kart-race"), logLevel: "error" });
    const server = await serve(join(app, "kart-race/dist"));
    onTestFinished(() => server.close());
    const page = await open(server.url);
    await page.evaluate(() => draw(advance(5)));
    expect(await page.evaluate(() => race.cars.filter((car) => car.CurrentSpeed > 15).length)).toBe(7);
    expect(page.errors).toEqual([]);
  });

  test("the rally, built with the host's one Havok, is finished over mud and ice", async () => {
    await build({ root: join(app, "rally"), logLevel: "error" });
    expect(readdirSync(join(app, "rally/dist/assets")).filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
    const server = await serve(join(app, "rally/dist"));
    onTestFinished(() => server.close());
    const page = await open(server.url);
    const { surfaces, cars } = await page.evaluate(async () => {
      const seen = new Set();
      advance(60, () => seen.add(race.cars[0].wheels[0].surface));
      await draw();
      return { surfaces: [...seen], cars: race.result().cars };
    });
    expect(surfaces).toEqual(expect.arrayContaining(["gravel", "dirt", "ice"]));
    expect(cars.map(({ finished }) => finished)).toEqual([true, true, true, false]);
    expect(page.errors).toEqual([]);
  });

  test("in the town the traffic stops at red lights, and the police keep up with a car that the player takes over", async () => {
    await build({ root: join(app, "town"), logLevel: "error" });
    const server = await serve(join(app, "town/dist"));
    onTestFinished(() => server.close());
    const page = await open(server.url);
    const { waited, gap, driven } = await page.evaluate(() => {
      const stopped = new Set();
      const start = robber.car.node.position.clone();
      let driven = 0;
      advance(16, () => {
        driven = Math.max(driven, Math.hypot(robber.car.position.x - start.x, robber.car.position.z - start.z));
        for (const { driver } of traffic)
          if (driver.insight.describe("KPH").includes("told to stop")) stopped.add(driver);
      });
      const [from, to] = [police[0].car.position, robber.car.position];
      return { waited: stopped.size, gap: Math.hypot(to.x - from.x, to.z - from.z), driven };
    });
    expect(waited).toBeGreaterThan(5);
    expect(driven).toBeGreaterThan(50);
    expect(gap).toBeLessThan(40);
    await page.keyboard.down("ArrowUp");
    await page.evaluate(() => draw(advance(0.3)));
    expect(await page.evaluate(() => [robber.car.driver === robber.driver, camera.car === robber.car])).toEqual([
      false,
      true,
    ]);
    expect(await page.locator("output").textContent()).toMatch(/^Wanted|^Busted/);
    expect(page.errors).toEqual([]);
  });
});
