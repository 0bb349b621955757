import { el, redraw, setText } from "../dom.ts";
import type { MenuMode } from "../session/types.ts";
import { choiceTile } from "./choices.ts";

/** In the order in which they are shown. */
export const MODE_WORDS: Record<MenuMode, { label: string; start: string; about: string }> = {
  drive: { label: "Race", start: "Start race", about: "Start last, and fight your way to the front." },
  trial: {
    label: "Time trial",
    start: "Start time trial",
    about: "Alone against a ghost, for bronze, silver and gold.",
  },
  championship: {
    label: "Championship",
    start: "Start season",
    about: "The same rivals over several tracks, for points.",
  },
  drift: { label: "Drift", start: "Start drifting", about: "Score by angle and speed, and chain your slides." },
  versus: { label: "Two players", start: "Start race", about: "One screen: WASD against the arrows, or a pad each." },
  spectate: { label: "Spectate", start: "Watch race", about: "Watch the AI, and take over any car you like." },
  convoy: { label: "Convoy", start: "Lead convoy", about: "You lead, and the others keep their gaps behind." },
};

/** The start menu's modes, and a line about the chosen one. A convoy joins them once the workshop has chosen it. */
export function createModeTiles(onChoose: (mode: MenuMode) => void): {
  element: HTMLElement;
  show(chosen: MenuMode): void;
} {
  const tiles = el("div", { class: "choices mode-choices", role: "radiogroup", "aria-label": "Mode" });
  const about = el("p", { class: "muted about" });
  let hasConvoy = false;
  return {
    element: el("div", { class: "field" }, tiles, about),
    show(chosen) {
      hasConvoy ||= chosen === "convoy";
      const modes = (Object.keys(MODE_WORDS) as MenuMode[]).filter((mode) => mode !== "convoy" || hasConvoy);
      redraw(
        tiles,
        modes.map((mode) => choiceTile("mode", [mode, MODE_WORDS[mode].label], mode === chosen, onChoose)),
      );
      setText(about, MODE_WORDS[chosen].about);
    },
  };
}
