import { el, redraw } from "../dom.ts";
import { choiceTile } from "../screens/choices.ts";
import type { SettingValues } from "../storage/settings.ts";

export type Help = Pick<SettingValues, "brakeLine" | "abs" | "traction">;

const CHOICES: Record<string, { label: string; help: Help }> = {
  most: { label: "Most help", help: { brakeLine: true, abs: true, traction: true } },
  some: { label: "Some help", help: { brakeLine: false, abs: true, traction: true } },
  none: { label: "No help", help: { brakeLine: false, abs: false, traction: false } },
};

/** Three tiles, each of which sets all the assists. With any other mixture of them, none is chosen. */
export function createAssistChoices(onChoose: (help: Help) => void): { element: HTMLElement; show(now: Help): void } {
  const element = el("div", { class: "choices assist-choices", role: "radiogroup", "aria-label": "Assists" });
  return {
    element,
    show(now) {
      const tiles = Object.entries(CHOICES).map(([id, { label, help }]) => {
        const isChosen = (Object.keys(help) as (keyof Help)[]).every((name) => help[name] === now[name]);
        return choiceTile("assists", [id, label], isChosen, () => onChoose(help));
      });
      redraw(element, tiles);
      // An equal tile is kept, whatever a click has since done to it.
      for (const input of element.querySelectorAll("input")) input.checked = input.defaultChecked;
    },
  };
}
