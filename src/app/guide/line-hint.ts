import { el } from "../dom.ts";
import { setShown, type Widget } from "../hud/widget.ts";
import type { Session } from "../session/types.ts";
import type { LapTimer } from "../timing/lap-timer.ts";
import "./line-hint.css";

/** Seconds after the green light. */
const HINT_TIME = 5;

/** Says what the brake line means, at the start of a race on a road where the player has yet to set a time. */
export function createLineHint(session: Session, timer: LapTimer): Widget {
  const element = el("div", { class: "driving-tip line-hint", "data-testid": "line-hint" }, el("i"), "Brake on red");
  return {
    element,
    update(frame, { standing }) {
      setShown(element, session.view.guide !== null && !timer.record && frame.time < standing.startTime + HINT_TIME);
    },
  };
}
