import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { advance, drawn, openGame, startPaused } from "../support/page.ts";

const TRIAL = "?track=oval&mode=trial&quality=low";
const site = await startSite();
let page = null;
afterAll(() => site.close());

/** A gamepad that the test holds, and a meter on whatever goes to the speakers. */
function addDevices() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  window.pad = { id: "Test pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [window.pad, null];
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target === this.context.destination) window.meter = connect.call(this, new AnalyserNode(this.context));
    return connect.call(this, target);
  };
  window.loudness = () => {
    const samples = new Float32Array(2048);
    window.meter?.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
}

async function open(options) {
  page = await openGame(site, TRIAL, { ...options, painted: false });
}

async function goGreen() {
  await startPaused(page);
  await advance(page, 181);
}

async function controlsAfter(ticks) {
  await advance(page, ticks);
  return page.evaluate(() => ({ ...whisker.session.frame.cars[0].controls }));
}

async function squeeze(button, value) {
  await page.evaluate(
    ([at, value]) => Object.assign(pad.buttons[at], { pressed: value > 0.1, value }),
    [button, value],
  );
  await drawn(page, 2);
}

async function tap(...buttons) {
  for (const button of buttons) for (const value of [1, 0]) await squeeze(button, value);
}

const isPaused = () => page.evaluate(() => whisker.session.paused);

describe("at a desk", () => {
  beforeAll(() => open({ before: (fresh) => fresh.addInitScript(addDevices) }));
  afterAll(async () => {
    expect(page.errors).toEqual([]);
    await page.close();
  });

  test("sound starts with a key, and stops for a pause and for mute", async () => {
    expect(await page.evaluate(() => window.meter)).toBeUndefined();
    const heard = () => page.waitForFunction(() => loudness() > 0.01);
    await page.keyboard.press("KeyW");
    await heard();
    await page.keyboard.press("KeyP");
    await page.waitForFunction(() => loudness() < 1e-4);
    await page.keyboard.press("KeyP");
    await heard();
    await page.keyboard.press("KeyM");
    await page.waitForFunction(() => meter.context.state === "suspended");
  });

  test("keys drive by their place, let go on blur, and don't drive from a field", async () => {
    await goGreen();
    await page.evaluate(() =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW", key: "z", bubbles: true })),
    );
    expect(await controlsAfter(5)).toMatchObject({ accel: 1 });
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    expect(await controlsAfter(1)).toMatchObject({ accel: 0 });
    await page.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
    await page.keyboard.type("wp");
    expect([await controlsAfter(1), await isPaused()]).toMatchObject([{ accel: 0 }, true]);
    await page.locator("textarea").evaluate((field) => field.remove());
  });

  test("a gamepad has analogue triggers and a dead zone, and unplugging it lets go and pauses", async () => {
    await goGreen();
    await page.evaluate(() => pad.axes.fill(0.1));
    await squeeze(7, 0.52);
    expect(await controlsAfter(30)).toMatchObject({ accel: 0.5, steer: 0 });
    await page.evaluate(() => pad.axes.fill(-0.6));
    await drawn(page, 2);
    expect((await controlsAfter(1)).steer).toBeCloseTo(-0.4, 1);
    await tap(9);
    expect(await isPaused()).toBe(false);
    await page.evaluate(() => {
      pad.connected = false;
      dispatchEvent(Object.assign(new Event("gamepaddisconnected"), { gamepad: pad }));
    });
    expect([await isPaused(), await controlsAfter(1)]).toMatchObject([true, { accel: 0 }]);
    await squeeze(7, 0);
    await page.evaluate(() => Object.assign(pad, { connected: true, axes: [0, 0] }));
  });

  test("hiding the tab lets go and pauses", async () => {
    await goGreen();
    await page.keyboard.press("KeyP");
    await page.keyboard.down("ArrowUp");
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      delete document.hidden;
    });
    expect([await isPaused(), await controlsAfter(1)]).toMatchObject([true, { accel: 0 }]);
    await page.keyboard.up("ArrowUp");
  });

  test("a gamepad works the menus", async () => {
    await tap(8, 13);
    expect(await page.evaluate(() => document.activeElement.dataset.testid)).toBe("restart");
    await tap(1);
    expect(await page.getByRole("dialog").count()).toBe(0);
  });

  test("a key and a button are rebound, and kept", async () => {
    await goGreen();
    await page.keyboard.press("Escape");
    await page.getByTestId("open-settings").click();
    await page.getByTestId("bind-accelerate-1").click();
    await page.keyboard.press("KeyP");
    expect(await page.locator(".bindings [role=status]").textContent()).toContain("no longer “Pause”");
    await page.getByTestId("bind-device").selectOption("Gamepad");
    await page.getByTestId("bind-handbrake-0").click();
    await drawn(page, 2);
    await tap(10);
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    await page.keyboard.down("KeyW");
    await squeeze(10, 1);
    expect(await controlsAfter(1)).toMatchObject({ accel: 0, handbrake: 1 });
    await page.keyboard.down("KeyP");
    expect(await controlsAfter(1)).toMatchObject({ accel: 1 });
    const { data } = JSON.parse(await page.evaluate(() => localStorage["whisker.controls"]));
    expect([data.keys.accelerate, data.pads.standard.controls.handbrake]).toEqual([
      ["ArrowUp", "KeyP"],
      [{ button: 10 }],
    ]);
    expect(await page.getByTestId("touch-left").isVisible()).toBe(false);
    for (const key of ["KeyW", "KeyP"]) await page.keyboard.up(key);
    await squeeze(10, 0);
  });

  test("Ctrl can be the handbrake, Esc closes dialogs with Menu on Q, and an unbound key has no hint", async () => {
    await page.keyboard.press("Escape");
    await page.getByTestId("open-settings").click();
    for (const [name, key] of Object.entries({ handbrake: "ControlLeft", menu: "KeyQ", reset: "Delete" })) {
      await page.getByTestId(`bind-${name}-0`).click();
      await page.keyboard.press(key);
    }
    for (const left of [1, 0, 0]) {
      await page.keyboard.press("Escape");
      expect(await page.getByRole("dialog").count()).toBe(left);
    }
    await goGreen();
    expect(await page.locator(".key-hint span").allTextContents()).toEqual([
      "↑↓←→ Drive",
      "B Look behind",
      "T Hand back",
    ]);
    await page.keyboard.down("ControlLeft");
    await page.keyboard.down("ArrowLeft");
    expect(await controlsAfter(30)).toMatchObject({ handbrake: 1, steer: -1 });
    for (const key of ["ArrowLeft", "ControlLeft"]) await page.keyboard.up(key);
    await page.keyboard.press("ControlRight+KeyT");
    expect(await page.evaluate(() => whisker.session.player)).toBe(0);
  });

  test("a wheel and its pedals are calibrated, and drive after a reload", async () => {
    const plugIn = () => page.evaluate(() => Object.assign(pad, { id: "Wheel", mapping: "", axes: [0, 1, -1] }));
    async function move(axis, ...readings) {
      for (const reading of readings) {
        await page.evaluate(([at, value]) => pad.axes.splice(at, 1, value), [axis, reading]);
        await drawn(page, 2);
      }
    }
    await plugIn();
    await page.keyboard.press("KeyQ");
    await page.getByTestId("open-settings").click();
    await page.getByTestId("bind-device").selectOption("Wheel");
    const sweeps = { accelerate: [1, 1, -1, 1], brake: [2, -1, 1, -1], left: [0, 0, -0.5, 0], right: [0, 0, 0.5, 0] };
    for (const [name, [axis, ...readings]] of Object.entries(sweeps)) {
      await page.getByTestId(`bind-${name}-0`).click();
      await move(axis, ...readings);
      await page.getByRole("button", { name: /Done$/ }).click();
    }
    await page.getByLabel("It is a wheel").check();
    await move(1, 0.5);
    const box = page.getByTestId("bind-accelerate-0");
    expect([await box.textContent(), await box.getAttribute("style")]).toEqual(["Axis 2 −", "--travel: 25%;"]);

    await page.reload();
    await page.waitForFunction(() => window.whisker);
    await plugIn();
    await goGreen();
    await drawn(page, 2);
    expect(await controlsAfter(1)).toMatchObject({ steer: 0, accel: 0, brake: 0 });
    await move(0, 0.05);
    await move(1, -0.04);
    expect(await controlsAfter(1)).toMatchObject({ steer: expect.closeTo(0.1, 1), accel: 0.5, brake: 0 });
    await move(2, 1);
    expect(await controlsAfter(1)).toMatchObject({ brake: 1 });
  });
});

test("on a phone, two thumbs drive and shift, one slides from left to right, and Menu hears a second finger", async () => {
  await open({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await goGreen();
  const screen = await page.context().newCDPSession(page);
  async function touch(type, ...names) {
    const boxes = await Promise.all(names.map((name) => page.getByTestId(name).boundingBox()));
    const touchPoints = boxes.map(({ x, y, width, height }, id) => ({ x: x + width / 2, y: y + height / 2, id }));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await drawn(page, 2);
    return touchPoints;
  }
  await touch("touchStart", "touch-accelerate", "touch-left");
  expect(await controlsAfter(20)).toMatchObject({ accel: 1, steer: -1 });
  await touch("touchMove", "touch-accelerate", "touch-right");
  expect((await controlsAfter(30)).steer).toBeGreaterThan(0.5);
  await touch("touchEnd");
  await touch("touchStart", "touch-lookBehind");
  expect(await controlsAfter(1)).toMatchObject({ accel: 0 });
  await drawn(page);
  expect(await page.evaluate(() => whisker.session.view.looksBehind)).toBe(true);
  await touch("touchEnd");

  async function gearAfter(name) {
    await touch("touchStart", name);
    await touch("touchEnd");
    await controlsAfter(10);
    return page.locator(".dial .gear").textContent();
  }
  // At rest, and running, since a shift in a pause is ignored.
  await goGreen();
  await page.evaluate(() => {
    whisker.session.paused = false;
  });
  expect(await page.getByTestId("touch-shiftUp").isVisible()).toBe(false);
  const gears = [];
  for (const name of ["manual", "shiftUp", "shiftDown", "manual"]) gears.push(await gearAfter(`touch-${name}`));
  expect(gears).toEqual(["M1", "M2", "M1", "1"]);

  await touch("touchStart", "touch-accelerate");
  const [, second] = await touch("touchStart", "touch-accelerate", "menu-button");
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [second] });
  await drawn(page, 2);
  expect(await page.getByTestId("pause").isVisible()).toBe(true);
  await touch("touchEnd");
  await page.getByTestId("open-help").tap();
  expect(await page.getByTestId("touch-help").textContent()).toMatch(/Steer left.*Accelerate.*Hand brake.*Reset/);
  expect(page.errors).toEqual([]);
  await page.close();
});
