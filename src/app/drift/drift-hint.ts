import { el } from "../dom.ts";
import { setShown, type Widget } from "../hud/widget.ts";
import type { Session } from "../session/types.ts";
import type { DriftJudge } from "./drift-judge.ts";
import "./drift-meter.css";

export const HOW_TO_SLIDE = "To slide, slow for a corner, then hold the accelerator as you steer";

/** Says how to score, until a player with no record here first does. */
export function createDriftHint(session: Session, judge: DriftJudge): Widget {
  const element = el("div", { class: "drift-hint", "data-testid": "drift-hint" }, HOW_TO_SLIDE);
  return {
    element,
    update() {
      const { score, toBeat } = judge;
      const isLearning = score !== undefined && !toBeat && score.chain + score.banked === 0;
      setShown(element, isLearning && session.player !== null && !session.source);
    },
  };
}
