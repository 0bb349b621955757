import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startSite } from "../support/browser.ts";
import { advance, openGame } from "../support/page.ts";

let site = null;
beforeAll(async () => {
  site = await startSite("dist/page", ["--disable-gpu-compositing", "--disable-accelerated-2d-canvas"]);
});
afterAll(() => site.close());

test(
  "a crowd crashes and trains, and one click races the result, which is kept as a bot",
  { tags: "long" },
  async () => {
    const page = await openGame(site, "?mode=train&track=kart&seed=7", { painted: false });
    const generations = async () => Number(await page.getByTestId("trainer").getAttribute("data-generations"));
    await page.locator(".train-caption", { hasText: "crashed" }).waitFor();
    await page.getByTestId("train-rays").fill("5");
    await page.getByTestId("train-flatOut").click();
    await page.locator("[data-testid=train-race]:enabled").waitFor();
    await page.getByTestId("train-paused").click();

    const [download] = await Promise.all([page.waitForEvent("download"), page.getByTestId("train-save").click()]);
    const source = readFileSync(await download.path(), "utf8");
    expect(source).toMatch(/with seed 7\b/);
    expect(source.match(/edge: true/g)).toHaveLength(5);
    const before = await generations();

    await page.getByTestId("train-race").click();
    await page.getByTestId("back-to-train").waitFor();
    await advance(page, 240);
    const [bot, player] = await page.evaluate(() =>
      whisker.session.frame.cars.map(({ driver, speed }) => ({ driver, speed })),
    );
    expect([bot.driver, player.driver]).toEqual(["trained.js", "human"]);
    expect(bot.speed).toBeGreaterThan(0.5);
    const kept = await page.evaluate(() => whisker.library.list({ id: "bot" }));
    expect(kept).toMatchObject([{ name: "trained.js" }]);

    await page.getByTestId("back-to-train").click();
    await expect.poll(generations, { timeout: 60_000 }).toBeGreaterThanOrEqual(before);
    expect(await page.getByTestId("train-rays").inputValue()).toBe("5");

    await page.getByTestId("train-track").selectOption("hill");
    await page.reload();
    expect(await page.getByTestId("train-track").inputValue()).toBe("hill");
    expect(await page.getByTestId("train-rays").inputValue()).toBe("5");
    expect(page.errors).toEqual([]);
    await page.close();
  },
  240_000,
);
