import type { Act } from "../../input/bindings.ts";
import { type CarFrame, COUNTDOWN, type Frame, TICK } from "../../race/frame.ts";
import { el } from "../dom.ts";
import { ordinal } from "../format.ts";
import { iconButton } from "../icons.ts";
import type { Screens } from "../screens/screens.ts";
import type { FinishWatcher } from "../session/finish.ts";
import type { Session } from "../session/types.ts";
import { setShown, type Widget } from "./widget.ts";
import "./banner.css";

/** Seconds for which "Go" and "Final lap" stay up. */
const GO_TIME = 1;
const FINAL_LAP_TIME = 2.5;

function headline(
  { time: raceTime, laps, cars }: Frame,
  { standing }: CarFrame,
  finishing: boolean,
): [text: string, style: string] {
  const time = raceTime - standing.startTime;
  if (standing.status === "retired") return ["Retired", "call"];
  if (time < -COUNTDOWN - TICK) return ["Waiting to start", "call"];
  if (time < -TICK / 2) return [String(Math.min(COUNTDOWN, Math.ceil(-time))), "count"];
  if (time < GO_TIME) return ["Go", "count go"];
  if (standing.status === "finished") {
    return [finishing ? (cars.length > 1 ? ordinal(standing.position) : "Finish") : "", "count"];
  }
  if (standing.wrongWay) return ["Wrong way", "call wrong-way"];
  return laps > 1 && standing.lap === laps && standing.lapTime < FINAL_LAP_TIME ? ["Final lap", "call"] : ["", ""];
}

/** The countdown, warnings and the pause sign, in the middle of the picture. */
export function createBanner(
  session: Session,
  screens: Screens,
  finish: Pick<FinishWatcher, "finishing">,
  act: Act,
): Widget {
  const words = el("div", { "data-testid": "banner", role: "status" });
  const paused = iconButton("play", "Paused", () => act("pause"), {
    class: "paused",
    title: "Resume",
    "data-testid": "paused",
    hidden: true,
  });
  return {
    element: el("div", { class: "banner" }, paused, words),
    update(frame, car) {
      setShown(paused, session.paused && !screens.current && !session.source);
      const [text, style] = screens.current ? ["", ""] : headline(frame, car, finish.finishing);
      // A new element each time, so that its animation starts again.
      if (words.textContent !== text) words.replaceChildren(text && el("div", { class: style }, text));
    },
  };
}
