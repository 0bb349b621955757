import { square } from "../math/scalar.ts";
import {
  coarseness,
  criticalGainD,
  type FollowerSettings,
  PLAYER_SPEED,
  SETTING_RANGES,
  STABILITY_BOUND,
} from "./settings.ts";
import { measureStepResponse, SETTLING_BAND, type StepResponse, WATCHED_SECONDS } from "./step-response.ts";

export type Verdict =
  "wrongSign" | "tooCoarse" | "tooWeak" | "springy" | "sluggish" | "tooMuchI" | "steadyError" | "lagging" | "tuned";

/** What the lab sees, why, and what to try next. */
export interface Diagnosis {
  readonly verdict: Verdict;
  readonly name: string;
  readonly reason: string;
  readonly next?: { readonly label: string; readonly change: Partial<FollowerSettings> };
}

type Check = (settings: FollowerSettings, response: StepResponse) => Diagnosis | undefined;

/** P for each unit of mass. Under this, a quarter swing takes over half a second. */
const WEAKEST_STIFFNESS = 10;
/** Damping ratios that count as well damped. */
const DAMPING = { least: 0.6, most: 1.5 };
/** The overshoot, as a fraction of the jump, that I may add to what P and D give by themselves. */
const MOST_OVERSHOOT_FROM_I = 0.2;
const FINER_STEPS = [0.02, 0.01, 0.005, 0.002, 0.001];

/** Two significant figures: a number that a learner can read and type. */
const tidy = (value: number): number => Number(value.toPrecision(2));
const dampingRatio = (settings: FollowerSettings): number => settings.controlGainD / criticalGainD(settings);
/** The loop is unstable once I passes P D / m. */
const integralLimit = (s: FollowerSettings): number => (s.controlGainP * s.controlGainD) / s.mass;
/** Near the largest I that adds no ringing. Past critical damping it must be less, or it swings against D. */
const goodGainI = (s: FollowerSettings): number =>
  tidy(
    Math.min((0.07 * integralLimit(s)) / Math.max(1, square(dampingRatio(s) || 0)), SETTING_RANGES.controlGainI.max),
  );
const overshoots = ({ overshoot }: StepResponse): boolean => overshoot === null || overshoot >= SETTLING_BAND;

/** What was measured, and nothing else. */
function observed(response: StepResponse): string {
  const { overshoot, settlingTime } = response;
  if (overshoot === null) return "It runs away.";
  const swings = overshoots(response);
  const start = swings ? `It overshoots by ${Math.round(overshoot * 100)}%` : "It does not overshoot";
  if (settlingTime !== null) return `${start}, and settles in ${tidy(settlingTime)} s.`;
  return `${start}, and is still ${swings ? "swinging" : "moving"} after ${WATCHED_SECONDS} s.`;
}

function setGain(letter: "P" | "I" | "D", value: number, how = `Set ${letter} to`): Diagnosis["next"] {
  return { label: `${how} ${value}`, change: { [`controlGain${letter}`]: value } };
}

const WRONG_SIGNS = [
  ["P", "The force points away from the target, so the error feeds itself and the follower flies off."],
  ["D", "D pushes along the motion instead of against it, so the follower speeds up for ever."],
  ["I", "The integral adds to whatever error is left, and pushes the follower off its target."],
] as const;

const wrongSign: Check = (settings) => {
  const found = WRONG_SIGNS.find(([letter]) => settings[`controlGain${letter}`] < 0);
  if (!found) return undefined;
  const [letter, reason] = found;
  const next = setGain(letter, -settings[`controlGain${letter}`], `Flip ${letter} to`);
  return { verdict: "wrongSign", name: `Wrong sign on ${letter}`, reason, next };
};

const tooCoarse: Check = (settings) => {
  const figure = coarseness(settings);
  if (figure < 0.9 * STABILITY_BOUND) return undefined;
  const timeStep = FINER_STEPS.find((step) => coarseness({ ...settings, timeStep: step }) < 0.75 * STABILITY_BOUND);
  const unstable = figure >= STABILITY_BOUND;
  // Rounded down, so that a figure under the bound never reads as the bound.
  const shown = figure < 10 ? Math.floor(figure * 100 + (unstable ? 1e-6 : 0)) / 100 : Number(figure.toPrecision(3));
  const sum = `(P dt² + 2 D dt) / m is ${shown}, and must stay under ${STABILITY_BOUND}.`;
  return {
    verdict: "tooCoarse",
    name: unstable ? "Step too coarse for these gains" : "Step almost too coarse",
    reason: unstable
      ? `The signs are right, but each step over-corrects the last, so the follower zigzags out of control. ${sum}`
      : `Each step nearly undoes the last, so the force chatters. ${sum}`,
    next: timeStep
      ? { label: `Shorten the step to ${timeStep} s`, change: { timeStep } }
      : setGain("D", tidy(settings.controlGainD / 10), "Cut D to"),
  };
};

const tooWeak: Check = ({ controlGainP, mass }, response) => {
  if (controlGainP / mass >= WEAKEST_STIFFNESS) return undefined;
  const cause = `An error of 1 gives a force of only ${tidy(controlGainP)} on a mass of ${tidy(mass)}`;
  const slow =
    response.riseTime && overshoots(response) ? `takes ${tidy(response.riseTime)} s to get there` : "is slow";
  return {
    verdict: "tooWeak",
    name: "Too weak",
    reason:
      controlGainP === 0
        ? "With no P, nothing pulls the follower toward its target."
        : `${cause}, so it ${slow}. ${observed(response)}`,
    next: controlGainP < 0.3 ? setGain("P", 3) : setGain("P", tidy(controlGainP * 10), "P × 10 ="),
  };
};

const springy: Check = (settings, response) => {
  const ratio = dampingRatio(settings);
  if (ratio >= DAMPING.least) return undefined;
  const { controlGainD } = settings;
  const critical = tidy(criticalGainD(settings));
  // The recipe's tenfold steps, until the next would be far past the mark.
  let next = setGain("D", critical);
  if (controlGainD < 0.3 && critical > 3) next = setGain("D", 3);
  else if (controlGainD >= 0.3 && ratio < 0.3) next = setGain("D", tidy(controlGainD * 10), "D × 10 =");
  return {
    verdict: "springy",
    name: "Springy",
    reason:
      controlGainD === 0
        ? `${observed(response)} P alone is a spring, and nothing takes its energy away.`
        : `${observed(response)} D is too small to brake it in time. The damping ratio is ${ratio.toFixed(2)}, and 1 is ideal.`,
    next,
  };
};

const sluggish: Check = (settings, response) => {
  const ratio = dampingRatio(settings);
  if (ratio <= DAMPING.most) return undefined;
  return {
    verdict: "sluggish",
    name: "Overdamped",
    reason: `${observed(response)} D brakes so hard that it creeps, as if through honey. The damping ratio is ${ratio.toFixed(1)}, and 1 is ideal.`,
    next: setGain("D", tidy(criticalGainD(settings)), "Set D to 2√(P m) ="),
  };
};

/** I is to blame for whatever the follower does with it and not without. */
const tooMuchI: Check = (settings, response) => {
  const { controlGainI } = settings;
  if (controlGainI <= goodGainI(settings)) return undefined;
  const without = measureStepResponse({ ...settings, controlGainI: 0 });
  const added = (response.overshoot ?? Infinity) - (without.overshoot ?? Infinity);
  if (!(added > MOST_OVERSHOOT_FROM_I) && controlGainI <= 0.2 * integralLimit(settings)) return undefined;
  const cause =
    controlGainI >= integralLimit(settings)
      ? `The integral feeds each swing: I must stay under P D / m, which is ${tidy(integralLimit(settings))}.`
      : "The integral still pushes after the error has gone, and carries the follower past.";
  return {
    verdict: "tooMuchI",
    name: "Too much I",
    reason: `${observed(response)} ${cause}`,
    next: setGain("I", goodGainI(settings)),
  };
};

const steadyError: Check = (settings, response) => {
  const { wind, controlGainP, controlGainI } = settings;
  const errorLeft = wind > 0 || (controlGainI > 0 && response.steadyError === null);
  if (!errorLeft || controlGainI >= goodGainI(settings) / 4) return undefined;
  const left = tidy(response.steadyError ?? wind / controlGainP);
  return {
    verdict: "steadyError",
    name: "Steady error",
    reason:
      controlGainI === 0
        ? `It rests ${left} short of its target. P needs an error to push with, and holds the wind at wind / P.`
        : "I is working off the error that is left, but slowly.",
    next: setGain("I", goodGainI(settings)),
  };
};

const lagging: Check = ({ damped, pattern, controlGainP, controlGainD }) => {
  if (damped === "relative" || pattern === "step") return undefined;
  const lag = tidy((controlGainD * PLAYER_SPEED) / controlGainP);
  return {
    verdict: "lagging",
    name: "Lags on the move",
    reason: `D brakes the follower's own velocity, even when that is right. At full speed it trails by D v / P = ${lag}.`,
    next: { label: "Damp the relative velocity", change: { damped: "relative" } },
  };
};

function tuned(settings: FollowerSettings, response: StepResponse): Diagnosis {
  if (settings.wind > 0) {
    const reason = `${observed(response)} No error is left: the integral has grown until it cancels the wind.`;
    return { verdict: "tuned", name: "Steady error cured", reason };
  }
  const ratio = dampingRatio(settings);
  const wind = Math.min(tidy(settings.controlGainP / 2), SETTING_RANGES.wind.max);
  const idleI =
    settings.controlGainI > 0 && overshoots(response) ? " With no wind to hold, I only adds overshoot." : "";
  return {
    verdict: "tuned",
    name: Math.abs(ratio - 1) < 0.1 && !overshoots(response) ? "Critically damped" : "Well damped",
    reason: `${observed(response)} The damping ratio is ${ratio.toFixed(2)}.${idleI}`,
    next: { label: `Add a wind of ${wind}`, change: { wind } },
  };
}

/** In the order in which faults must be mended: each hides those after it. */
const CHECKS = [wrongSign, tooCoarse, tooMuchI, tooWeak, springy, sluggish, steadyError, lagging];

export function diagnose(settings: FollowerSettings, response: StepResponse): Diagnosis {
  for (const check of CHECKS) {
    const diagnosis = check(settings, response);
    if (diagnosis) return diagnosis;
  }
  return tuned(settings, response);
}
