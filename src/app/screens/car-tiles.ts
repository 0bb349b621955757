import { chooseCar } from "../../car/choice.ts";
import { presetSpec } from "../../car/presets.ts";
import { PRESET_NAMES } from "../../car/types.ts";
import { withAssists } from "../cars/assists.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import { carLabel, describeCar } from "../cars/car-words.ts";
import { el, redraw, setText } from "../dom.ts";
import { createAssistChoices, type Help } from "../guide/assist-choices.ts";
import { icon } from "../icons.ts";
import { choiceTile } from "./choices.ts";

/** Of the user's cars, the last changed, which fill one row. The rest are in My things. */
const MOST_OWN = 4;

interface CarChoices extends Help {
  car: string;
}

/** The start menu's car, which unfolds into the presets, the user's own, and the assists. */
export class CarTiles {
  readonly element: HTMLElement;
  private readonly tiles = el("div", { class: "choices car-choices", role: "radiogroup", "aria-label": "Car" });
  private readonly name = el("b");
  private readonly detail = el("small", { class: "muted" });
  private readonly assists = createAssistChoices((help) => this.onChoose(help));
  private readonly switches = {
    brakeLine: this.switchFor("brakeLine"),
    abs: this.switchFor("abs"),
    traction: this.switchFor("traction"),
  };
  /** Once shown, a car stays while the menu is open, so that choosing another moves no tile. */
  private readonly everChosen = new Set<string>();

  constructor(
    private readonly shelf: CarShelf,
    private readonly onChoose: (changes: Partial<CarChoices>) => void,
  ) {
    const switches = el(
      "div",
      { class: "row car-switches" },
      el("label", {}, this.switches.brakeLine, "Brake line"),
      el("label", {}, this.switches.abs, "ABS"),
      el("label", {}, this.switches.traction, "Traction control"),
    );
    const summary = el(
      "summary",
      { "data-testid": "choose-car" },
      el("span", { class: "caption" }, "Car, assists"),
      this.name,
      this.detail,
      icon("right"),
    );
    this.element = el(
      "details",
      { class: "car-picker" },
      summary,
      el("div", { class: "field" }, this.tiles, this.assists.element, switches),
    );
    this.element.addEventListener("toggle", () => this.element.scrollIntoView({ block: "nearest" }));
  }

  /** Where a championship has `fixed` the car, only the assists are left to choose. */
  show(choices: CarChoices, fixed?: string): void {
    const chosen = this.shelf.ready(fixed ?? choices.car);
    this.tiles.hidden = fixed !== undefined;
    this.everChosen.add(chosen);
    const { own } = this.shelf;
    const pinned = own.filter(({ id }) => this.everChosen.has(id));
    const shown = [...new Set([...pinned, ...own])].slice(0, Math.max(MOST_OWN, pinned.length));
    const tile = (id: string, name: string, detail: string): HTMLElement => {
      const made = choiceTile("car", [id, el("b", {}, name)], id === chosen, (car) => this.onChoose({ car }));
      made.title = `${name}: ${detail}`;
      if (own.some((entry) => entry.id === id)) made.dataset.testid = "car-own-choice";
      return made;
    };
    redraw(this.tiles, [
      ...PRESET_NAMES.map((id) => tile(id, presetSpec(id).name, describeCar(presetSpec(id)))),
      ...own.filter((car) => shown.includes(car)).map(({ id, name, preview }) => tile(id, name, preview.detail)),
    ]);
    const { spec } = chooseCar(this.shelf.peek(chosen));
    const fitted = spec.assists;
    setText(this.name, carLabel(withAssists(this.shelf.peek(chosen), choices)));
    setText(this.detail, describeCar(spec));
    this.assists.show(choices);
    this.switches.brakeLine.checked = choices.brakeLine;
    for (const name of ["abs", "traction"] as const) {
      Object.assign(this.switches[name], { checked: fitted[name] && choices[name], disabled: !fitted[name] });
    }
  }

  private switchFor(name: keyof Help): HTMLInputElement {
    const onchange = () => this.onChoose({ [name]: box.checked });
    const box: HTMLInputElement = el("input", { type: "checkbox", "data-testid": `assist-${name}`, onchange });
    return box;
  }
}
