import type { CarFrame, Frame } from "../../race/frame.ts";
import type { Cast } from "../cast/cast.ts";

/** One instrument. */
export interface Widget {
  readonly element: HTMLElement;
  /** `car` is the followed one. */
  update(frame: Frame, car: CarFrame): void;
}

/** Shows a car's plate in `holder`, unless it is there already. */
export function setPlate(holder: HTMLElement, cast: Cast, index: number): void {
  const look = `${index} ${cast.liveryOf(index).body}`;
  if (holder.dataset.look === look) return;
  holder.dataset.look = look;
  holder.replaceChildren(cast.plate(index));
}

/** Writes only a changed value, as `setText` does. */
export function setAttribute(element: Element, name: string, value: string | boolean): void {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

export function setShown(element: Element, shown: boolean): void {
  element.toggleAttribute("hidden", !shown);
}
