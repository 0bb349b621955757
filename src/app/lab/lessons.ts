import { DEFAULT_SETTINGS, type FollowerSettings } from "../../followers/settings.ts";
import type { Shown } from "./colours.ts";

/** One stop on the guided walk. Each sets every setting, so it is a preset too. */
export interface Lesson {
  readonly name: string;
  readonly text: string;
  readonly settings: FollowerSettings;
  readonly shown: Shown;
}

const GREEN_ALONE: Shown = { red: false, blue: false, green: true };

function trial(name: string, changes: Partial<FollowerSettings>, text: string): Lesson {
  return { name, text, settings: { ...DEFAULT_SETTINGS, pattern: "step", links: 1, ...changes }, shown: GREEN_ALONE };
}

export const LESSONS: readonly Lesson[] = [
  {
    name: "Three ways to follow",
    text:
      "Red runs straight at the white player. Blue keeps a gap, but starts and stops dead, like a robot. " +
      "Green has mass, and only a force can move it: P × position error + D × velocity error. " +
      "Steer with the arrow keys or by pressing on the floor, then tune green from scratch.",
    // Soft enough for the easing to be seen.
    settings: { ...DEFAULT_SETTINGS, pattern: "stopAndGo", controlGainP: 100, controlGainD: 20 },
    shown: { red: true, blue: true, green: true },
  },
  trial(
    "Too weak",
    { controlGainP: 3, controlGainD: 0 },
    "The recipe starts with P = 3 and D = 0. The player jumps, and the ring shows where green should be. " +
      "The yellow arrow is the error, and the pink one is the force. If it is slow to get there, multiply P by 10. " +
      "The swinging is dealt with later.",
  ),
  trial(
    "Wrong sign",
    { controlGainP: -3, controlGainD: 0 },
    "Write the error as self minus target, and this happens. Watch the arrows: they point opposite ways. " +
      "If it flies away, flip the sign.",
  ),
  trial(
    "P alone",
    { controlGainP: 30, controlGainD: 0 },
    "P = 30 gets there quickly, but arrives at full speed: the force only turns round once the target is behind it. " +
      "It needs a brake. Start D at 3.",
  ),
  trial(
    "Springy",
    { controlGainP: 30, controlGainD: 3 },
    "D pushes against the velocity error, so each swing is smaller than the last. " +
      "If it swings like a spring, multiply D by 10. If it speeds up for ever, flip D's sign.",
  ),
  trial(
    "Overdamped",
    { controlGainP: 30, controlGainD: 30 },
    "No overshoot now, but look at the settling time. 3 was too little and 30 is too much, " +
      "so the best D lies between. Drag its slider and watch the dashed line.",
  ),
  trial(
    "Critically damped",
    { controlGainP: 30, controlGainD: 11 },
    "D = 2√(P m) is the quickest way in with no overshoot. The force turns round before green arrives, " +
      "as a driver brakes before a stop line. Double the mass: what must D become?",
  ),
  trial(
    "Steady error",
    { controlGainP: 30, controlGainD: 11, wind: 15 },
    "A wind of 15 blows, and green stops short. To hold the wind it needs a force of 15, " +
      "and P only gives that for an error of 15 / 30. More P shrinks the error, but never to nothing.",
  ),
  trial(
    "Cured by I",
    { controlGainP: 30, controlGainD: 11, controlGainI: 23, wind: 15 },
    "The I gain adds up the error over time, and keeps pushing harder until none is left. " +
      "See the error arrow vanish while the force stays at 15. Too much I makes it hunt: try × 10.",
  ),
  trial(
    "Step too coarse",
    { controlGainP: 300, controlGainD: 101 },
    "This looks like a wrong sign, but flipping one won't help. The force is worked out 50 times a second, " +
      "and gains this high over-correct within one step. A wrong sign runs off smoothly; this zigzags.",
  ),
  trial(
    "Which velocity?",
    { pattern: "stopAndGo", damped: "own" },
    "Here D damps green's own velocity, as if it were dragged through water, so it trails whenever the player runs. " +
      "Damp the relative velocity and it copies the player's every move, even sideways, with no lag.",
  ),
  trial(
    "Down the chain",
    { controlGainP: 20, controlGainD: 4, links: 4 },
    "Each link follows the one before, so the swings grow down the line. Traffic jams start this way. " +
      "Cars cure it with a gap that grows with speed: try Convoy in the menu.",
  ),
];
