import { button, el, field } from "../dom.ts";
import { BINDABLES, type Bindable, boundTo, LABELS, rebind } from "./bindings.ts";
import { buttonName } from "./names.ts";
import { DEFAULT_PREFERENCES, MOST_DEAD_ZONE, type Preferences, TOUCH_MODES } from "./preferences.ts";
import "./bindings-panel.css";

export interface BindingsHost {
  readonly preferences: Preferences;
  /** Returns false if the change could not be stored. */
  change(changes: Partial<Preferences>): boolean;
  keyName(code: string): string;
  /** While set, it gets every gamepad press, and the game gets none. */
  onButton: ((button: number) => void) | null;
}

interface BindingSlot {
  name: Bindable;
  device: "keys" | "buttons";
  index: number;
  element: HTMLButtonElement;
}

const HINT = "Choose a box, then press a key or a button. Delete empties the box.";
const TOUCH_LABELS = { auto: "On a touch screen", on: "Always", off: "Never" };

/** The table in which a player changes the keys and buttons. */
export function openBindingsPanel(root: HTMLElement, host: BindingsHost): { dispose(): void } {
  const slots: BindingSlot[] = [];
  let waiting: BindingSlot | null = null;
  const status = el("p", { class: "muted", role: "status" }, HINT);
  const deadZone = el("input", { type: "range", min: 0, max: MOST_DEAD_ZONE, step: 0.02 });
  deadZone.addEventListener("change", () => change({ deadZone: deadZone.valueAsNumber }, HINT));
  const touch = el("select", {}, ...TOUCH_MODES.map((mode) => el("option", {}, TOUCH_LABELS[mode])));
  touch.addEventListener("change", () => change({ touch: TOUCH_MODES[touch.selectedIndex] }, HINT));

  function show(): void {
    const { keys, buttons } = host.preferences;
    for (const slot of slots) {
      const names = slot.device === "keys" ? keys[slot.name].map(host.keyName) : buttons[slot.name].map(buttonName);
      const device = slot.device === "keys" ? `key ${slot.index + 1}` : "gamepad";
      slot.element.textContent = slot === waiting ? "Press…" : (names[slot.index] ?? "–");
      slot.element.ariaLabel = `${LABELS[slot.name]}, ${device}: ${names[slot.index] ?? "none"}`;
      slot.element.ariaPressed = String(slot === waiting);
    }
    deadZone.valueAsNumber = host.preferences.deadZone;
    touch.selectedIndex = TOUCH_MODES.indexOf(host.preferences.touch);
  }

  function waitFor(slot: BindingSlot | null): void {
    waiting = slot;
    host.onButton = slot && ((pressed) => (slot.device === "buttons" ? bindButton(slot, pressed) : waitFor(null)));
    const wanted = slot?.device === "keys" ? "key" : "gamepad button";
    status.textContent = slot ? `Press a ${wanted} for “${LABELS[slot.name]}”. Esc cancels.` : HINT;
    show();
  }

  function change(changes: Partial<Preferences>, message: string): void {
    const stored = host.change(changes);
    waitFor(null);
    status.textContent = stored ? message : "This browser is not storing changes; they last until the page closes.";
  }

  function bindKey({ name, index }: BindingSlot, code: string | null): void {
    const { keys } = host.preferences;
    const message = code === null ? HINT : moved(host.keyName(code), boundTo(keys, code), name);
    change({ keys: rebind(keys, name, index, code) }, message);
  }

  function bindButton({ name, index }: BindingSlot, pressed: number | null): void {
    const { buttons } = host.preferences;
    const message = pressed === null ? HINT : moved(buttonName(pressed), boundTo(buttons, pressed), name);
    change({ buttons: rebind(buttons, name, index, pressed) }, message);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!waiting || event.code === "Tab" || event.code === "") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.repeat) return;
    if (event.code === "Escape") waitFor(null);
    else if (waiting.device === "keys") bindKey(waiting, event.code === "Delete" ? null : event.code);
    else if (event.code === "Delete") bindButton(waiting, null);
  }

  function cell(name: Bindable, device: BindingSlot["device"], index: number): HTMLElement {
    const element = button("", () => waitFor(waiting === slot ? null : slot), {
      "data-testid": `bind-${name}-${device}-${index}`,
      onblur: () => waiting === slot && waitFor(null),
    });
    const slot = { name, device, index, element };
    slots.push(slot);
    return el("td", {}, element);
  }

  const heads = ["Control", "Key", "Or", "Gamepad"].map((head) => el("th", { scope: "col" }, head));
  const rows = BINDABLES.map((name) => {
    const cells = [cell(name, "keys", 0), cell(name, "keys", 1), cell(name, "buttons", 0)];
    return el("tr", {}, el("th", { scope: "row" }, LABELS[name]), ...cells);
  });
  const restore = button("Restore defaults", () => change(DEFAULT_PREFERENCES, "The default controls are back."));
  const panel = el(
    "div",
    { class: "bindings stack" },
    status,
    el("table", {}, el("thead", {}, el("tr", {}, ...heads)), el("tbody", {}, ...rows)),
    el("div", { class: "row spread" }, field("Stick dead zone", deadZone), field("Touch controls", touch), restore),
  );
  show();
  root.append(panel);
  window.addEventListener("keydown", onKeyDown, true);
  return {
    dispose() {
      window.removeEventListener("keydown", onKeyDown, true);
      waitFor(null);
      panel.remove();
    },
  };
}

function moved(source: string, from: Bindable | undefined, to: Bindable): string {
  return `${source} is now “${LABELS[to]}”${from && from !== to ? `, and no longer “${LABELS[from]}”` : ""}.`;
}
