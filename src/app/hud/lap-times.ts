import { SECTORS, type Standing } from "../../race/frame.ts";
import { el, setText } from "../dom.ts";
import { lapTime, signedTime } from "../format.ts";
import type { MedalHunt } from "../medals/medal-hunt.ts";
import type { Session } from "../session/types.ts";
import type { LapTimer } from "../timing/lap-timer.ts";
import { setAttribute, setShown, type Widget } from "./widget.ts";

/** Seconds into a lap for which the last lap's sectors stay up. */
const LINGER = 4;
const NO_TIME = "–";

/** The lap whose sectors are up, from 0. */
function lapShown({ laps, lapTime, status }: Standing): number {
  const lingering = laps.length > 0 && (lapTime < LINGER || status !== "racing");
  return laps.length - (lingering ? 1 : 0);
}

/** The running lap with its live delta, its sectors, the last and best laps, and the next medal. */
export function createLapTimes(session: Session, timer: LapTimer, hunt: MedalHunt): Widget {
  const running = el("b", { "data-testid": "lap-time" });
  const delta = el("span", { "data-testid": "delta" });
  const sectors = Array.from({ length: SECTORS }, () => el("span"));
  const [last, best] = [el("span", { "data-testid": "last-lap" }), el("span", { "data-testid": "best-lap" })];
  const line = (label: string, value: HTMLElement) =>
    el("div", { class: "line" }, el("span", { class: "caption" }, label), value);
  const earlier = el("span", { "data-testid": "earlier-lap" });
  const lastLine = line("Last", last);
  const target = el("span", { "data-testid": "next-medal" });
  const targetLine = line("", target);
  const earlierLine = line("Old rules", earlier);
  return {
    element: el(
      "div",
      { class: "lap-times" },
      el("div", { class: "running" }, delta, running),
      el("div", { class: "sectors", "data-testid": "sectors" }, ...sectors),
      lastLine,
      line("Best", best),
      targetLine,
      earlierLine,
    ),
    update(_, { index, standing }) {
      const racing = standing.status === "racing";
      const reference = session.source ? undefined : timer.reference(index);
      const behind = !session.source && racing ? timer.delta(index) : undefined;
      const lastLap = standing.laps.at(-1);
      setText(running, lapTime(racing ? standing.lapTime : (lastLap ?? 0), 2));
      setText(delta, behind === undefined ? "" : signedTime(behind));
      setAttribute(delta, "class", behind !== undefined && behind < 0 ? "good" : "bad");

      const lap = lapShown(standing);
      const times = standing.sectors.slice(lap * SECTORS, (lap + 1) * SECTORS);
      const rival = session.source ? undefined : timer.toBeat(index, lap);
      sectors.forEach((cell, i) => {
        const toBeat = rival?.sectors[i];
        const verdict = i >= times.length || toBeat === undefined ? "" : times[i] <= toBeat ? "good" : "bad";
        setText(cell, i < times.length ? times[i].toFixed(1) : `S${i + 1}`);
        setAttribute(cell, "class", i < times.length ? verdict : "muted");
      });

      const bestLap = Math.min(reference?.time ?? Infinity, ...(reference ? [] : standing.laps));
      setShown(lastLine, session.track.closed);
      setText(last, lastLap === undefined ? NO_TIME : lapTime(lastLap));
      setText(best, bestLap === Infinity ? NO_TIME : lapTime(bestLap));

      const next = session.source ? undefined : hunt.target;
      setShown(targetLine, next !== undefined);
      setAttribute(targetLine, "class", `line target ${next?.medal ?? ""}`);
      setText(targetLine.firstElementChild as Element, next?.medal ?? "");
      setText(target, next ? lapTime(next.time) : "");

      const earlierLap = session.source ? undefined : timer.earlierRecord(index);
      setShown(earlierLine, earlierLap !== undefined);
      setText(earlier, earlierLap ? lapTime(earlierLap.time) : "");
    },
  };
}
