import { expect } from "vitest";

/** Runs in a page before its own scripts, and keeps count of what a part could leave behind. */
export function watchPage() {
  const [listeners, requests, contexts] = [[], new Set(), []];
  const { addEventListener, removeEventListener } = EventTarget.prototype;
  EventTarget.prototype.addEventListener = function (type, listener, options) {
    if ([window, document, undefined].includes(this)) listeners.push({ type, listener, signal: options?.signal });
    addEventListener.call(this ?? window, type, listener, options);
  };
  EventTarget.prototype.removeEventListener = function (type, listener, options) {
    for (const known of listeners)
      if (known.type === type && known.listener === listener) known.signal = { aborted: true };
    removeEventListener.call(this ?? window, type, listener, options);
  };
  const [request, cancel] = [requestAnimationFrame, cancelAnimationFrame];
  window.requestAnimationFrame = (callback) => {
    const id = request((now) => requests.delete(id) && callback(now));
    requests.add(id);
    return id;
  };
  window.cancelAnimationFrame = (id) => requests.delete(id) && cancel(id);
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      contexts.push(this);
    }
  };
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (to) {
    if (to === this.context.destination) this.context.meter = connect.call(this, new AnalyserNode(this.context));
    return connect.call(this, to);
  };
  window.loudness = () => {
    const samples = new Float32Array(2048);
    contexts.at(-1).meter.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
  window.census = () => ({
    listeners: listeners.filter(({ signal }) => !signal?.aborted).map(({ type }) => type),
    requests: requests.size,
    contexts: contexts.filter(({ state }) => state !== "closed").length,
    elements: document.querySelectorAll("*").length,
    observers: scene.onBeforeRenderObservable.observers.length + scene.onDisposeObservable.observers.length,
  });
}

/** Uses the parts that need a browser, in a page that has `scene`, `player`, `whisker` and `advance`, and disposes of them. */
export async function expectPartsToLetGo(page) {
  const before = await page.evaluate(
    () => player.driver.dispose() ?? new Promise((done) => setTimeout(() => done(census()))),
  );
  await page.evaluate(() => {
    const input = whisker.addInput(scene, {
      keys: { left: ["KeyJ"] },
      wheel: { accelerate: { axis: 2, rest: 1, full: -1 } },
    });
    window.parts = [input, whisker.addSound(player), whisker.createRayLines(scene, [player])];
    parts.push(whisker.createFpsCounter(document.querySelector("canvas")));
    player.driver = input;
  });
  const controls = () => page.evaluate(() => advance(0.3) ?? { ...player.controls });

  await page.keyboard.down("KeyJ");
  expect((await controls()).steer).toBeLessThan(-0.1);
  await page.keyboard.up("KeyJ");

  const touch = await page.context().newCDPSession(page);
  await page.touchscreen.tap(160, 20);
  const { x, y } = await page.getByTestId("touch-handbrake").boundingBox();
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 20, y: y + 20 }] });
  await expect.poll(controls).toMatchObject({ handbrake: 1 });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await page.evaluate(() => {
    navigator.getGamepads = () => [
      { id: "wheel", index: 0, mapping: "", connected: true, axes: [0, 0, -0.2], buttons: [] },
    ];
  });
  await expect.poll(async () => (await controls()).accel, { timeout: 30_000 }).toBeCloseTo(0.58, 1);

  const hear = () =>
    page.evaluate(() => {
      advance(0.05);
      scene.onBeforeRenderObservable.notifyObservers(scene);
      return loudness();
    });
  await expect.poll(hear, { timeout: 30_000 }).toBeGreaterThan(0.01);

  await page.evaluate(() => parts.map((part) => part.dispose()));
  await expect.poll(() => page.evaluate(() => census()), { timeout: 30_000 }).toEqual(before);
  expect(await controls()).toMatchObject({ accel: 0 });
}
