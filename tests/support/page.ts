import { PNG } from "pngjs";

/** Runs in the page, on every load: the game goes on as usual, but its 3D picture is not painted, and it has fewer frames. */
function skipPainting() {
  const nextFrame = requestAnimationFrame;
  const wanted = new Set();
  window.requestAnimationFrame = (callback) => {
    const id = setTimeout(() => nextFrame((time) => wanted.delete(id) && callback(time)), 40);
    wanted.add(id);
    return id;
  };
  window.cancelAnimationFrame = (id) => wanted.delete(id);
  Object.defineProperty(window, "whisker", {
    configurable: true,
    set(value) {
      Object.defineProperty(window, "whisker", { value });
      value.session.view.draw = () => {};
    },
  });
}

/** Opens the game, and waits for its first race. Painting in software costs far more than all the rest. */
export async function openGame(site, query, { painted = true, before = undefined, ...context } = {}) {
  async function prepare(page) {
    if (!painted) await page.addInitScript(skipPainting);
    await before?.(page);
  }
  const page = await site.open(query, { ...context, before: prepare });
  await page.waitForFunction(() => window.whisker, null, { polling: 50 });
  return page;
}

/** Paints an unpainted game for the length of a task, from when its shaders are ready. */
export async function whilePainted(page, task) {
  await page.evaluate(() => delete whisker.session.view.draw);
  await drawn(page, 2);
  await page.waitForFunction(() => !whisker.session.view.stats().compiling);
  await task();
  await page.evaluate(() => {
    whisker.session.view.draw = () => {};
  });
}

/** A file for `setInputFiles`. */
export function fileOf(name, content) {
  return { name, mimeType: "", buffer: Buffer.from(content) };
}

/** Runs ticks at once, without drawing. */
export function advance(page, ticks) {
  return page.evaluate((count) => whisker.advance(count), ticks);
}

/** Waits until more frames have been drawn. */
export function drawn(page, frames = 1) {
  return page.evaluate(
    (count) =>
      new Promise((done) => {
        let left = count;
        const stop = whisker.session.on("draw", () => --left === 0 && done(stop()));
      }),
    frames,
  );
}

/** Starts the page's race again with changes, paused on the grid, so that only `advance` moves it. */
export function startPaused(page, changes = {}) {
  return page.evaluate(async (setup) => {
    await whisker.session.start(setup);
    whisker.session.paused = true;
  }, changes);
}

/** How many pixels of the 3D picture pass a test of their red, green and blue. */
export async function countPixels(page, passes) {
  const address = await page.evaluate(() => {
    // Read in the task that draws, before the browser clears the buffer.
    whisker.session.animate(0);
    return document.querySelector(".stage > canvas").toDataURL();
  });
  const { data } = PNG.sync.read(Buffer.from(address.split(",")[1], "base64"));
  let count = 0;
  for (let i = 0; i < data.length; i += 4) if (passes(data[i], data[i + 1], data[i + 2])) count++;
  return count;
}

/** Drives round the centre line with key events, until the player's car is handed back at the flag. */
export function driveToTheFlag(page) {
  return page.evaluate(async () => {
    const { session } = whisker;
    const key = (code, down) => window.dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", { code }));
    while (session.player !== null && session.frame.time < 120) {
      const { speed, track } = session.race.senses(session.player);
      const turn = -0.05 * track.offset - track.headingError;
      key("ArrowUp", speed < 12);
      key("ArrowLeft", turn < -0.02);
      key("ArrowRight", turn > 0.02);
      await session.advance(1);
    }
    for (const code of ["ArrowUp", "ArrowLeft", "ArrowRight"]) key(code, false);
  });
}

/** From the start menu, opens one of the workshop's tools. */
export async function openWorkshop(page, tool) {
  await page.getByTestId("open-workshop").click();
  await page.getByTestId(`open-${tool}`).click();
}
