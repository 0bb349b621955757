import { el } from "../dom.ts";
import { setShown, type Widget } from "../hud/widget.ts";
import type { Session } from "../session/types.ts";
import type { DriftJudge } from "./drift-judge.ts";

export const HOW_TO_SLIDE = "To slide, hold the accelerator in a slow corner";
/** Seconds after the green light. On a phone it covers some of the car. */
const HINT_TIME = 10;

/** Says how to score, at the start of a run, to a player who has yet to do so here. */
export function createDriftHint(session: Session, judge: DriftJudge): Widget {
  const element = el("div", { class: "driving-tip drift-hint", "data-testid": "drift-hint" }, HOW_TO_SLIDE);
  return {
    element,
    update({ time }) {
      const { score, toBeat } = judge;
      const isLearning = score !== undefined && !toBeat && score.chain + score.banked === 0;
      setShown(element, isLearning && time < HINT_TIME && session.player !== null && !session.source);
    },
  };
}
