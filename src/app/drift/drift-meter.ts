import { el, setText } from "../dom.ts";
import { setAttribute, setShown, type Widget } from "../hud/widget.ts";
import type { Session } from "../session/types.ts";
import { type DriftJudge, pointsText } from "./drift-judge.ts";
import { GRACE } from "./drift-score.ts";
import "./drift-meter.css";

/** Seconds after its last point for which the end of a chain stays up. */
const NEWS_TIME = GRACE + 2;

/** The score, and the open chain with its multiplier, the car's angle and the time left to link another slide. */
export function createDriftMeter(session: Session, judge: DriftJudge): Widget {
  const total = el("b", { "data-testid": "drift-score" });
  const [points, note, bar] = [el("b", { "data-testid": "drift-chain" }), el("span"), el("i")];
  const chain = el("div", {}, points, note);
  const element = el(
    "div",
    { class: "drift-meter" },
    el("div", {}, el("span", { class: "caption" }, "Score"), total),
    bar,
    chain,
  );
  return {
    element,
    update() {
      const { score } = judge;
      setShown(element, score !== undefined && !session.source);
      if (!score) return;
      const isOpen = score.chain > 0;
      const news = !isOpen && score.idle < NEWS_TIME ? score.last : undefined;
      const left = isOpen ? Math.max(0, 1 - score.idle / GRACE) : 0;
      setText(total, pointsText(score.banked));
      setText(points, isOpen || news ? pointsText(news?.points ?? score.chain) : "–");
      setText(note, news?.end ?? (isOpen ? `${Math.round(score.angle)}° ×${score.multiplier}` : ""));
      setAttribute(chain, "class", `chain ${news ? (news.end === "Banked" ? "good" : "bad") : "open"}`);
      setAttribute(bar, "style", `scale:${left.toFixed(2)} 1`);
    },
  };
}
