import { clamp } from "../../math/scalar.ts";
import type { TrackFile } from "../../track/types.ts";
import { el } from "../dom.ts";
import { toCentimetre } from "./edits.ts";
import type { EditorModel } from "./model.ts";

/** A part of the editor's panel, which shows the model afresh when told to. */
export interface PanelPart {
  readonly element: HTMLElement;
  refresh(): void;
}

/** Marks a field whose every keystroke changes the track, so that Undo in it is the editor's. */
export const EDITS_TRACK = { "data-edits-track": true };

export interface NumberSpec {
  /** Its test id is `editor-` and this. */
  id: string;
  label: string;
  unit: string;
  limits: readonly [number, number];
  /** The part of the limits that a slider covers, if it has one. */
  slider?: readonly [number, number];
  get(): number | undefined;
  /** What applies while the field is empty. Without it, the field cannot be emptied. */
  fallback?(): number;
  set(value: number | undefined, gesture?: string): void;
}

export function numberField(model: EditorModel, spec: NumberSpec): PanelPart {
  const [min, max] = spec.limits;
  const box = el("input", {
    ...EDITS_TRACK,
    type: "number",
    step: "any",
    min,
    max,
    "data-testid": `editor-${spec.id}`,
  });
  const slider =
    spec.slider &&
    el("input", { type: "range", min: spec.slider[0], max: spec.slider[1], step: 0.5, "aria-label": spec.label });
  /** The track that the typing has made. While it stands, the text stays as typed, as "1." must. */
  let typed: TrackFile | undefined;
  let isApplying = false;

  function refresh(): void {
    const [value, fallback] = [spec.get(), spec.fallback?.()];
    if (!isApplying && typed !== model.file) box.value = value === undefined ? "" : String(toCentimetre(value));
    box.placeholder = fallback === undefined ? "" : String(toCentimetre(fallback));
    if (slider) slider.value = String(value ?? fallback);
  }

  // Each keystroke is applied as it comes, since a click on the map changes the selection before this loses focus.
  box.addEventListener("input", () => {
    if (box.validity.badInput || (box.value === "" && !spec.fallback)) return;
    isApplying = true;
    spec.set(box.value === "" ? undefined : clamp(box.valueAsNumber, min, max), spec.id);
    isApplying = false;
    typed = model.file;
  });
  for (const ending of ["change", "blur"]) {
    box.addEventListener(ending, () => {
      typed = undefined;
      model.endGesture();
    });
  }
  slider?.addEventListener("input", () => spec.set(slider.valueAsNumber, spec.id));
  slider?.addEventListener("change", () => model.endGesture());
  const name = el("span", {}, spec.label, " ", el("span", { class: "muted" }, spec.unit));
  return { element: el("div", { class: "editor-number" }, el("label", {}, name, box), slider), refresh };
}

/** Parts that are shown and refreshed together. */
export function group(className: string, parts: (PanelPart | HTMLElement)[], isShown = () => true): PanelPart {
  const element = el("div", { class: className }, ...parts.map((part) => ("refresh" in part ? part.element : part)));
  return {
    element,
    refresh() {
      element.hidden = !isShown();
      if (!element.hidden) for (const part of parts) if ("refresh" in part) part.refresh();
    },
  };
}

/** An element with a function that keeps it up to date. */
export function live<Kind extends HTMLElement>(element: Kind, update: (element: Kind) => void): PanelPart {
  return { element, refresh: () => update(element) };
}
