import type { FeedbackFollower } from "../../followers/feedback-follower.ts";
import { el, setText } from "../dom.ts";
import { fixed } from "../instruments/numbers.ts";

/** Seconds for the bars' scale to shrink back after a large force. */
const SCALE_MEMORY = 4;

/** The control law, live: how much of a follower's force each gain gives, as bars to either side of zero. */
export function createForceParts(follower: FeedbackFollower): { element: HTMLElement; draw(seconds: number): void } {
  const part = (name: string, read: () => number) => ({ name, read, bar: el("i"), value: el("span") });
  const parts = [
    part("P × error", () => follower.pullOfP),
    part("D × velocity error", () => follower.pullOfD),
    part("I × summed error", () => follower.pull - follower.pullOfP - follower.pullOfD),
    part("Force", () => follower.pull),
  ];
  let fullScale = 1;
  return {
    element: el(
      "section",
      { class: "lab-parts" },
      el("h3", {}, "The pull toward the player"),
      ...parts.map(({ name, bar, value }) => el("div", {}, el("span", {}, name), value, el("b", {}, bar))),
    ),
    draw(seconds) {
      fullScale = Math.max(
        1,
        fullScale * Math.exp(-seconds / SCALE_MEMORY),
        ...parts.map(({ read }) => Math.abs(read())),
      );
      for (const { read, bar, value } of parts) {
        bar.style.scale = `${(read() / fullScale).toFixed(3)} 1`;
        setText(value, fixed(read(), 1));
      }
    },
  };
}
