import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { advance, openGame } from "../support/page.ts";

let site: Awaited<ReturnType<typeof startSite>>;
beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

function withoutWebGl() {
  HTMLCanvasElement.prototype.getContext = () => null;
}

test.each([
  ["WebGL is missing", (page) => page.addInitScript(withoutWebGl), /WebGL/],
  ["WebAssembly has no SIMD", (page) => page.addInitScript("WebAssembly.validate = () => false"), /SIMD.*16\.4/],
  [
    "the wasm is missing",
    (page) => page.route("**/*.wasm", (route) => route.fulfill({ status: 404 })),
    /physics engine.*downloaded/,
  ],
  [
    "the wasm is damaged",
    (page) => page.route("**/*.wasm", (route) => route.fulfill({ body: "<html>" })),
    /physics engine.*could not start/,
  ],
])("the page says so when %s", async (_, before, words) => {
  const page = await site.open("", { before });
  onTestFinished(() => page.close());
  await page.getByText("The game can't start").waitFor();
  expect(await page.getByTestId("error").textContent()).toMatch(words);
});

test("bad parameters are named, and with storage blocked too the race still runs", async () => {
  const blockStorage = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  const before = (page) => page.addInitScript(blockStorage);
  const page = await openGame(site, "?track=monza&cars=lots&laps=5&unit=mph&rays=1&quality=low", {
    before,
    painted: false,
  });
  onTestFinished(() => page.close());
  expect(await page.getByTestId("error").textContent()).toMatch(/track=monza.*oval.*cars=lots/s);
  expect(await page.getByTestId("rays-toggle").getAttribute("aria-pressed")).toBe("true");
  await advance(page, 400);
  expect(await page.getByTestId("lap").textContent()).toBe("1/5");
  expect(await page.getByTestId("speed").textContent()).toMatch(/^[1-9]\d* MPH$/);
  await page.keyboard.press("KeyU");
  expect(await page.getByTestId("speed").textContent()).toContain("KPH");
  expect(page.errors).toEqual([]);
});
