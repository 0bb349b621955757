import { chooseCar } from "../../car/choice.ts";
import { presetSpec } from "../../car/presets.ts";
import type { Assists } from "../../car/spec.ts";
import { PRESET_NAMES } from "../../car/types.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import { describeCar } from "../cars/car-words.ts";
import { el, redraw } from "../dom.ts";
import { choiceTile } from "./choices.ts";

/** Of the user's cars, the last changed, which fill one row. The rest are in My things. */
const MOST_OWN = 4;

interface CarChoices extends Assists {
  car: string;
}

/** The start menu's cars: the presets, then the user's, under switches for the assists. */
export class CarTiles {
  readonly element: HTMLElement;
  private readonly tiles = el("div", { class: "choices car-choices", role: "radiogroup", "aria-label": "Car" });
  private readonly switches = { abs: this.switchFor("abs"), traction: this.switchFor("traction") };
  /** Once shown, a car stays while the menu is open, so that choosing another moves no tile. */
  private readonly everChosen = new Set<string>();

  constructor(
    private readonly shelf: CarShelf,
    private readonly onChoose: (changes: Partial<CarChoices>) => void,
    /** Comes after the switches. */
    link: HTMLElement,
  ) {
    const heading = el(
      "div",
      { class: "links car-heading" },
      el("span", { class: "caption" }, "Car"),
      el("label", {}, this.switches.abs, "ABS"),
      el("label", { title: "Traction control" }, this.switches.traction, "Traction"),
      link,
    );
    this.element = el("div", { class: "field" }, heading, this.tiles);
  }

  show(choices: CarChoices): void {
    const chosen = this.shelf.ready(choices.car);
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
    const fitted = chooseCar(this.shelf.peek(chosen)).spec.assists;
    for (const name of ["abs", "traction"] as const) {
      Object.assign(this.switches[name], { checked: fitted[name] && choices[name], disabled: !fitted[name] });
    }
  }

  private switchFor(name: keyof Assists): HTMLInputElement {
    const onchange = () => this.onChoose({ [name]: box.checked });
    const box: HTMLInputElement = el("input", { type: "checkbox", "data-testid": `assist-${name}`, onchange });
    return box;
  }
}
