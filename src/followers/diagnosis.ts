import {
  coarseness,
  criticalGainD,
  type FollowerSettings,
  PLAYER_SPEED,
  SETTING_RANGES,
  STABILITY_BOUND,
} from "./settings.ts";
import type { StepResponse } from "./step-response.ts";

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
const FINER_STEPS = [0.02, 0.01, 0.005, 0.002, 0.001];

/** Two significant figures: a number that a learner can read and type. */
const tidy = (value: number): number => Number(value.toPrecision(2));
const dampingRatio = (settings: FollowerSettings): number => settings.controlGainD / criticalGainD(settings);
/** The loop is unstable once I passes P D / m. */
const integralLimit = (s: FollowerSettings): number => (s.controlGainP * s.controlGainD) / s.mass;
/** Near the largest I that adds no ringing to a critically damped follower. */
const goodGainI = (s: FollowerSettings): number =>
  tidy(Math.min(0.07 * integralLimit(s), SETTING_RANGES.controlGainI.max));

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
  const sum = `(P dt² + 2 D dt) / m is ${Number(figure.toPrecision(3))}, and must stay under ${STABILITY_BOUND}.`;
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

const tooWeak: Check = ({ controlGainP, mass }) => {
  if (controlGainP / mass >= WEAKEST_STIFFNESS) return undefined;
  return {
    verdict: "tooWeak",
    name: "Too weak",
    reason:
      controlGainP === 0
        ? "With no P, nothing pulls the follower toward its target."
        : `An error of 1 gives a force of only ${tidy(controlGainP)} on a mass of ${tidy(mass)}, so it is slow to follow.`,
    next: controlGainP < 0.3 ? setGain("P", 3) : setGain("P", tidy(controlGainP * 10), "P × 10 ="),
  };
};

const springy: Check = (settings, { overshoot }) => {
  const ratio = dampingRatio(settings);
  if (ratio >= DAMPING.least) return undefined;
  const { controlGainD } = settings;
  const swing = overshoot === null ? "It swings ever wider" : `It overshoots by ${Math.round(overshoot * 100)}%`;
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
        ? `${swing} and never stops: P alone is a spring, and nothing takes its energy away.`
        : `${swing}: D is too small to brake it in time. The damping ratio is ${ratio.toFixed(2)}, and 1 is ideal.`,
    next,
  };
};

const sluggish: Check = (settings) => {
  const ratio = dampingRatio(settings);
  if (ratio <= DAMPING.most) return undefined;
  return {
    verdict: "sluggish",
    name: "Overdamped",
    reason: `D brakes so hard that it creeps in, as if through honey. The damping ratio is ${ratio.toFixed(1)}, and 1 is ideal.`,
    next: setGain("D", tidy(criticalGainD(settings)), "Set D to 2√(P m) ="),
  };
};

const tooMuchI: Check = (settings) => {
  if (settings.controlGainI <= 0.2 * integralLimit(settings)) return undefined;
  return {
    verdict: "tooMuchI",
    name: "Too much I",
    reason: "The integral still pushes after the error has gone, so the follower hunts to and fro.",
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

function tuned(settings: FollowerSettings, { settlingTime }: StepResponse): Diagnosis {
  const settles = settlingTime === null ? "It comes to rest slowly" : `It settles in ${tidy(settlingTime)} s`;
  if (settings.wind > 0) {
    const reason = `${settles} with no error left: the integral has grown until it cancels the wind.`;
    return { verdict: "tuned", name: "Steady error cured", reason };
  }
  const ratio = dampingRatio(settings);
  const wind = Math.min(tidy(settings.controlGainP / 2), SETTING_RANGES.wind.max);
  return {
    verdict: "tuned",
    name: Math.abs(ratio - 1) < 0.1 ? "Critically damped" : "Well damped",
    reason: `${settles}, and eases to a stop. The damping ratio is ${ratio.toFixed(2)}.`,
    next: { label: `Add a wind of ${wind}`, change: { wind } },
  };
}

/** In the order in which faults must be mended: each hides those after it. */
const CHECKS = [wrongSign, tooCoarse, tooWeak, springy, sluggish, tooMuchI, steadyError, lagging];

export function diagnose(settings: FollowerSettings, response: StepResponse): Diagnosis {
  for (const check of CHECKS) {
    const diagnosis = check(settings, response);
    if (diagnosis) return diagnosis;
  }
  return tuned(settings, response);
}
