import type { BindingApi, FolderApi } from "@tweakpane/core";
import { Pane } from "tweakpane";
import { el } from "../dom.ts";
import "./instruments.css";

/** One live setting. The pane keeps no copy: it reads `get` on every `refresh`. */
export interface Setting<Value> {
  label: string;
  /** A sentence shown on hover and read out with the field. */
  hint?: string;
  get(): Value;
  set(value: Value): void;
}

export interface NumberSetting extends Setting<number> {
  min: number;
  max: number;
  /** False gives a field with no slider. */
  slider?: boolean;
}

/** Much of the world types 0,8. Three digits after the comma could be thousands, so that form is still refused. */
function acceptDecimalComma({ target }: Event): void {
  if (!(target instanceof HTMLInputElement) || target.type !== "text" || /[1-9]\d*,\d{3}$/.test(target.value)) return;
  target.value = target.value.replace(",", ".");
}

/** Labelled sliders, switches and lists in the page's colours. Keys pressed in it go no farther. */
export class SettingsPane {
  readonly element = el("div", { class: "settings-pane" });
  private readonly pane = new Pane({ container: this.element });
  private group: FolderApi = this.pane;
  private refreshing = false;
  private byPointer = false;

  constructor() {
    const { element } = this;
    element.addEventListener("keydown", (event) => event.key === "Escape" || event.stopPropagation());
    element.addEventListener("pointerdown", () => (this.byPointer = true));
    element.addEventListener("keydown", () => (this.byPointer = false));
    element.addEventListener("change", acceptDecimalComma, { capture: true });
    // A control used by pointer gives the keys back, so that the arrows steer again.
    element.addEventListener("click", () => {
      const focused = document.activeElement;
      const takesText = focused?.matches("input[type=text], select");
      if (this.byPointer && !takesText && focused instanceof HTMLElement && element.contains(focused)) focused.blur();
    });
  }

  /** Starts a folder, which holds the settings added after it. */
  folder(title: string, expanded = true): FolderApi {
    this.group = this.pane.addFolder({ title, expanded });
    return this.group;
  }

  number(setting: NumberSetting): BindingApi {
    const { min, max, slider = true } = setting;
    // A dragged slider gives many digits; three are plenty to read, save and share. Typed numbers stand as typed.
    const set = (value: number): void => {
      const typed = document.activeElement?.matches("input[type=text]");
      const rounded = typed ? value : Number(value.toPrecision(3));
      if (Number.isFinite(value)) setting.set(Math.min(max, Math.max(min, rounded)));
    };
    const format = (value: number): string => String(Number(value.toFixed(3)) || Number(value.toPrecision(1)));
    return this.bind({ ...setting, set }, slider ? { min, max, format, keyScale: (max - min) / 100 } : { format });
  }

  toggle(setting: Setting<boolean>): BindingApi {
    return this.bind(setting, {});
  }

  /** `options` maps each choice's label to its value. */
  list<Value extends string | number>(setting: Setting<Value>, options: Record<string, Value>): BindingApi {
    return this.bind(setting, { options });
  }

  refresh(): void {
    this.refreshing = true;
    this.pane.refresh();
    this.refreshing = false;
  }

  dispose(): void {
    this.pane.dispose();
  }

  private bind<Value>(setting: Setting<Value>, params: object): BindingApi {
    const write = (value: Value): void => {
      if (this.refreshing || value === setting.get()) return;
      setting.set(value);
      // Shows what was really set, once Tweakpane has finished with this change.
      queueMicrotask(() => this.refresh());
    };
    const target = Object.defineProperty({} as { value: Value }, "value", { get: setting.get, set: write });
    const binding = this.group.addBinding(target, "value", { label: setting.label, ...params });
    binding.element.title = setting.hint ?? "";
    binding.element.querySelector("input, select")?.setAttribute("aria-label", setting.label);
    return binding as BindingApi;
  }
}
