import { el, redraw, setText, svg } from "../dom.ts";
import { capitalised, lapTime, signedTime } from "../format.ts";
import { choiceTile } from "../screens/choices.ts";
import type { SettingValues } from "../storage/settings.ts";
import { earns, MEDALS, type Medal, type MedalTimes } from "./medal.ts";
import type { Medals } from "./medals.ts";
import "./medals.css";

const PIPS: Record<Medal, string> = {
  bronze: "M8.8 12v6M12 12v6M15.2 12v6",
  silver: "M10.2 12v6M13.8 12v6",
  gold: "M12 12v6",
};

/** Its numeral, I for gold, tells it without colour. One that is not won is an outline. */
export function medalIcon(medal: Medal, isWon = true): SVGSVGElement {
  return svg(
    "svg",
    {
      class: `medal ${medal}${isWon ? " won" : ""}`,
      viewBox: "3 0 18 24",
      role: "img",
      "aria-label": `${capitalised(medal)} medal${isWon ? "" : ", not won"}`,
    },
    svg("path", { class: "ribbon", d: "M5 0h5l2 4 2-4h5l-5 9h-4z" }),
    svg("circle", { cx: 12, cy: 15, r: 7.6 }),
    svg("path", { class: "pips", d: PIPS[medal] }),
  );
}

/** For the results: each medal's time, and how far the player's record is from it. */
export function medalRow(times: MedalTimes, record?: number): HTMLElement[] {
  return MEDALS.map((medal) => {
    const isWon = earns(times, medal, record);
    const gap = record === undefined ? "" : isWon ? "Won" : signedTime(record - times[medal]);
    const words = el("span", {}, el("b", {}, lapTime(times[medal])), el("small", { class: "muted" }, gap));
    return el("li", { "data-testid": `medal-${medal}` }, medalIcon(medal, isWon), words);
  });
}

/** For the start menu: the medals' times, as the choice of ghost. */
export function createGhostTiles(medals: Medals, onChoose: (ghost: SettingValues["ghost"]) => void) {
  const tiles = el("div", { class: "choices ghost-choices", role: "radiogroup", "aria-label": "Ghost" });
  const fault = el("p", { class: "muted about" });
  return {
    element: el(
      "div",
      { class: "field" },
      el("span", { class: "caption" }, "Medals, and the ghost to race"),
      tiles,
      fault,
    ),
    show(key: string, chosen: SettingValues["ghost"], best: number | undefined): void {
      const times = medals.times(key);
      const missing = medals.fault(key) ? "–" : "…";
      const tile = (ghost: SettingValues["ghost"], time: string, ...label: (string | SVGElement)[]) =>
        choiceTile("ghost", [ghost, el("b", {}, ...label), el("small", {}, time)], ghost === chosen, onChoose);
      redraw(tiles, [
        tile("best", best === undefined ? "–" : lapTime(best), "My best"),
        ...MEDALS.map((medal) =>
          tile(
            medal,
            times ? lapTime(times[medal]) : missing,
            medalIcon(medal, earns(times, medal, best)),
            capitalised(medal),
          ),
        ),
      ]);
      setText(fault, medals.fault(key) ?? "");
    },
  };
}
