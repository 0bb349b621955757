import { expect, test } from "vitest";
import { FpsWindow } from "../../src/view/fps-counter.ts";
import { AutoQuality, isSoftwareRenderer } from "../../src/view/quality.ts";

const rates = (counter, times) => times.map((time) => counter.count(time)).filter((rate) => rate !== undefined);

test("the counter publishes frames over time, every half second", () => {
  const times = Array.from({ length: 76 }, (_, frame) => 1000 + 20 * frame);
  expect(rates(new FpsWindow(), times)).toEqual([50, 50, 50]);
});

test("a long frame counts for all of its time", () => {
  expect(rates(new FpsWindow(), [0, 10, 20, 30, 2000])).toEqual([2]);
});

test("time before a restart is left out", () => {
  const counter = new FpsWindow();
  rates(counter, [0, 100]);
  counter.restart();
  expect(rates(counter, [60_000, 60_250, 60_500])).toEqual([4]);
});

/** The levels that a machine goes through in a minute, given its frame rate at each. */
function levelsOn(software, rateAt) {
  const auto = new AutoQuality(software);
  const levels = [auto.level];
  for (let time = 0; time < 60; time += 1 / rateAt[auto.level]) {
    auto.count(1 / rateAt[auto.level]);
    if (auto.level !== levels.at(-1)) levels.push(auto.level);
  }
  return levels;
}

test("automatic quality settles on the best level that is smooth", () => {
  expect(levelsOn(false, { low: 60, medium: 60, high: 60 })).toEqual(["medium", "high"]);
  expect(levelsOn(false, { low: 60, medium: 60, high: 30 })).toEqual(["medium", "high", "medium"]);
  expect(levelsOn(false, { low: 60, medium: 20, high: 10 })).toEqual(["medium", "low"]);
  expect(levelsOn(true, { low: 60, medium: 60, high: 60 })).toEqual(["low"]);
});

test("one stall doesn't lower the quality", () => {
  const auto = new AutoQuality(false);
  for (let frame = 0; frame < 200; frame++) auto.count(frame === 20 ? 5 : 1 / 60);
  expect(auto.level).not.toBe("low");
});

test("software renderers are known by name", () => {
  expect(isSoftwareRenderer("ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver)")).toBe(
    true,
  );
  expect(isSoftwareRenderer("llvmpipe (LLVM 15.0.7, 256 bits)")).toBe(true);
  expect(isSoftwareRenderer("ANGLE (Intel, Intel(R) UHD Graphics 620 Direct3D11)")).toBe(false);
});
