import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnose } from "../../src/followers/diagnosis.ts";
import { DEFAULT_SETTINGS, SETTING_RANGES } from "../../src/followers/settings.ts";
import { measureStepResponse } from "../../src/followers/step-response.ts";

function examine(changes) {
  const settings = { ...DEFAULT_SETTINGS, ...changes };
  const response = measureStepResponse(settings);
  return { settings, response, ...diagnose(settings, response) };
}

/** Takes the lab's advice until it is content, and lists what it saw on the way. */
function takeAdvice(changes) {
  const seen = [examine(changes)];
  while (seen.at(-1).verdict !== "tuned" && seen.length < 20) {
    seen.push(examine({ ...seen.at(-1).settings, ...seen.at(-1).next.change }));
  }
  return seen;
}

test("its advice from P = 3, D = 0 is the recipe", () => {
  const steps = takeAdvice({ controlGainP: 3, controlGainD: 0 });
  expect(steps.map(({ settings, name }) => [settings.controlGainP, settings.controlGainD, name])).toEqual([
    [3, 0, "Too weak"],
    [30, 0, "Springy"],
    [30, 3, "Springy"],
    [30, 30, "Overdamped"],
    [30, 11, "Critically damped"],
  ]);
});

test.each([
  [{ controlGainP: -30, controlGainD: 3 }, "Wrong sign on P"],
  [{ controlGainP: 30, controlGainD: -3 }, "Wrong sign on D"],
  [{ controlGainP: 300, controlGainD: 300 }, "Step too coarse for these gains"],
  [{ controlGainP: 1000, controlGainD: 50, mass: 0.5 }, "Step too coarse for these gains"],
])("tells one runaway from another: %o", (gains, name) => {
  const seen = examine(gains);
  expect(seen.response.ranAway).toBe(true);
  expect(seen.name).toBe(name);
  expect(examine({ ...gains, ...seen.next.change }).response.ranAway).toBe(false);
});

test("quotes the steady error and the lag", () => {
  expect(examine({ controlGainP: 30, controlGainD: 11, wind: 15 }).reason).toContain("rests 0.5 short");
  expect(examine({ damped: "own" }).reason).toContain("D v / P = 0.5");
});

test("sees an I gain that makes the follower hunt", () => {
  const seen = examine({ controlGainP: 30, controlGainD: 11, controlGainI: 400 });
  expect([seen.verdict, seen.response.settlingTime]).toEqual(["tooMuchI", null]);
});

test("from any settings, its advice stays in range and ends with a follower that settles on target", () => {
  const gain = (most) => fc.constantFrom(0, 1e-4, 1e-3, 0.003, 0.01, 0.03, 0.1, 0.3, 1, -0.01, -1).map((f) => f * most);
  const anySettings = fc.record({
    controlGainP: gain(SETTING_RANGES.controlGainP.max),
    controlGainI: gain(SETTING_RANGES.controlGainI.max),
    controlGainD: gain(SETTING_RANGES.controlGainD.max),
    mass: fc.constantFrom(0.1, 1, 3, 10),
    wind: fc.constantFrom(0, 5, 50),
    timeStep: fc.constantFrom(0.01, 0.02, 0.05),
    damped: fc.constantFrom("own", "relative"),
  });
  const property = fc.property(anySettings, (start) => {
    const steps = takeAdvice(start);
    for (const { settings, reason } of steps) {
      expect(reason).not.toMatch(/NaN|Infinity|null/);
      for (const [name, { max }] of Object.entries(SETTING_RANGES)) expect(settings[name]).toBeLessThanOrEqual(max);
    }
    const { verdict, response } = steps.at(-1);
    expect(verdict).toBe("tuned");
    expect(Math.abs(response.steadyError ?? Number.NaN)).toBeLessThan(0.02);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

const CURED = { controlGainP: 30, controlGainD: 11, controlGainI: 23, wind: 15 };

test.each([
  [{ wind: 0, controlGainI: 60 }, "Too much I", "overshoots by 35%"],
  [{ controlGainP: 3 }, "Too much I", "overshoots by 126%"],
  [{ controlGainD: 0 }, "Too much I", "It runs away. The integral feeds each swing"],
  [{ wind: 0 }, "Well damped", "overshoots by 18%"],
  [{ wind: 0, controlGainP: 3, controlGainD: 0, controlGainI: 0 }, "Too weak", "100%, and is still swinging"],
  [{ controlGainP: 300, controlGainD: 96.9, controlGainI: 0 }, "Step almost too coarse", "is 3.99, and must stay"],
])("from the cured follower, %o reads as what is measured", (changes, name, words) => {
  expect(examine({ ...CURED, ...changes })).toMatchObject({ name, reason: expect.stringContaining(words) });
});

test("whatever the gains, no verdict is kinder than the response", () => {
  const anySettings = fc.record({
    controlGainP: fc.constantFrom(3, 10, 30, 100, 1000),
    controlGainI: fc.constantFrom(0, 0, 1, 10, 23, 60, 300, 3000),
    controlGainD: fc.constantFrom(0, 3, 6.3, 11, 20, 30, 63),
    wind: fc.constantFrom(0, 15),
  });
  const property = fc.property(anySettings, (changes) => {
    const { verdict, name, reason, response } = examine(changes);
    if (verdict === "tooCoarse") return;
    if (response.ranAway) expect(verdict).toBe("tooMuchI");
    else if (verdict !== "steadyError" && response.overshoot >= 0.02)
      expect(reason).toContain(`overshoots by ${Math.round(100 * response.overshoot)}%`);
    if (verdict === "tuned") expect([response.overshoot < 0.3, response.settlingTime > 0]).toEqual([true, true]);
    if (name === "Critically damped") expect(response.overshoot).toBeLessThan(0.02);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
