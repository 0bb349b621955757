import type { CarFrame, Frame } from "../../race/frame.ts";
import { liveryOf } from "../../view/livery.ts";
import { el } from "../dom.ts";

/** One instrument. */
export interface Widget {
  readonly element: HTMLElement;
  /** `car` is the followed one. */
  update(frame: Frame, car: CarFrame): void;
}

/** A car's race number on its paint. */
export function numberPlate(index: number): HTMLElement {
  const { body, ink } = liveryOf(index);
  return el("span", { class: "plate", style: `background:${body};color:${ink}` }, index + 1);
}

export function carName({ index, driver, name }: CarFrame, playersCar: number | null): string {
  return driver === "human" || index === playersCar ? "You" : name;
}

/** Writes only a changed value, as `setText` does. */
export function setAttribute(element: Element, name: string, value: string | boolean): void {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

export function setShown(element: Element, shown: boolean): void {
  element.toggleAttribute("hidden", !shown);
}
