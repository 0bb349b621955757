import { BINDABLES, type Bindable, boundTo, LABELS, rebind } from "../../input/bindings.ts";
import type { Pads } from "../../input/gamepad.ts";
import { clash, deviceOf, type PadControl, type PadSetup } from "../../input/pad-controls.ts";
import { DEFAULT_PREFERENCES, type Preferences, TOUCH_MODES } from "../../input/preferences.ts";
import { button, el, field, setText } from "../dom.ts";
import { Calibration, type FoundControl } from "./calibration.ts";
import { controlName, deviceName } from "./names.ts";
import { MOST_DEAD_ZONE } from "./stored-preferences.ts";
import "./bindings-panel.css";

export interface BindingsHost {
  readonly preferences: Preferences;
  readonly pads: Pads;
  /** Returns false if the change could not be stored. */
  change(changes: Partial<Preferences>): boolean;
  keyName(code: string): string;
  /** While set, it is called after each poll of the pads. If it returns true, the game gets none of their presses. */
  onPoll: ((now: number) => boolean) | null;
}

interface BindingSlot {
  name: Bindable;
  index: number;
  element: HTMLButtonElement;
}

const HINT = "Choose a device and a box, then press or move what you want. Delete empties the box.";
const TOUCH_LABELS = { auto: "On a touch screen", on: "Always", off: "Never" };

/** The table in which a player changes the keys, and the buttons and axes of any device. */
export function openBindingsPanel(root: HTMLElement, host: BindingsHost): { dispose(): void } {
  const { pads } = host;
  const slots: BindingSlot[] = [];
  /** The device whose controls are listed, or null for the keyboard. */
  let device: string | null = null;
  let listed: (string | null)[] = [];
  let waiting: BindingSlot | null = null;
  let calibration = new Calibration();

  const status = el("p", { class: "muted", role: "status" }, HINT);
  const devices = el("select", { "data-testid": "bind-device" });
  devices.addEventListener("change", () => {
    device = listed[devices.selectedIndex];
    waitFor(null);
  });
  const wheel = el("input", { type: "checkbox" });
  wheel.addEventListener("change", () => device !== null && changePad(device, { isWheel: wheel.checked }, HINT));
  const wheelRow = el("label", { class: "row" }, wheel, "It is a wheel: steer evenly, with no dead zone");
  const deadZone = el("input", { type: "range", min: 0, max: MOST_DEAD_ZONE, step: 0.02 });
  deadZone.addEventListener("change", () => change({ deadZone: deadZone.valueAsNumber }, HINT));
  const touch = el("select", {}, ...TOUCH_MODES.map((mode) => el("option", {}, TOUCH_LABELS[mode])));
  touch.addEventListener("change", () => change({ touch: TOUCH_MODES[touch.selectedIndex] }, HINT));

  function namesFor(name: Bindable, shown: string | null): string[] {
    if (shown === null) return host.preferences.keys[name].map(host.keyName);
    return pads.setupOf(shown).controls[name].map((control) => controlName(control, shown));
  }

  /** What a device can change by itself: the list of devices, the boxes' words, and how far each control is pressed. */
  function showDevices(): void {
    const known = new Set([null, ...Object.keys(host.preferences.pads), ...pads.connected.map(deviceOf), device]);
    if (known.size !== listed.length || listed.some((name) => !known.has(name))) {
      listed = [...known];
      devices.replaceChildren(...listed.map((name) => el("option", {}, name === null ? "Keyboard" : deviceName(name))));
    }
    if (listed[devices.selectedIndex] !== device) devices.selectedIndex = listed.indexOf(device);
    for (const slot of slots) {
      const { name, index, element } = slot;
      const bound = namesFor(name, device)[index];
      const control = device === null ? undefined : pads.setupOf(device).controls[name][index];
      const travel = device !== null && control ? pads.travel(device, control) : 0;
      const text = slot !== waiting ? (bound ?? "–") : calibration.axis ? "Done" : "Press…";
      if (element.textContent !== text)
        element.ariaLabel = `${LABELS[name]}, ${index + 1}: ${text.replace(/^–$/, "none")}`;
      setText(element, text);
      element.style.setProperty("--travel", `${Math.round(100 * travel)}%`);
    }
  }

  function show(): void {
    showDevices();
    for (const slot of slots) slot.element.ariaPressed = String(slot === waiting);
    wheelRow.hidden = device === null;
    wheel.checked = device !== null && pads.setupOf(device).isWheel;
    deadZone.valueAsNumber = host.preferences.deadZone;
    touch.selectedIndex = TOUCH_MODES.indexOf(host.preferences.touch);
  }

  function prompt({ name }: BindingSlot): string {
    if (device === null) return `Press a key for “${LABELS[name]}”. Esc cancels.`;
    if (pads.connected.length === 0) return "No device is seen. Plug it in, and press one of its buttons. Esc cancels.";
    if (calibration.axis) return "When it is back at rest, choose Done, or press Enter or any of its buttons.";
    if (calibration.hasAxis) return "Go as far as you want its full travel to be, then let it back.";
    return `For “${LABELS[name]}”, press a button, or move a stick, wheel or pedal all the way and back. Esc cancels.`;
  }

  function waitFor(slot: BindingSlot | null): void {
    waiting = slot;
    calibration = new Calibration();
    status.textContent = slot ? prompt(slot) : HINT;
    show();
  }

  function change(changes: Partial<Preferences>, message: string): void {
    const stored = host.change(changes);
    waitFor(null);
    status.textContent = stored ? message : "This browser is not storing changes; they last until the page closes.";
  }

  function changePad(name: string, changes: Partial<PadSetup>, message: string): void {
    change({ pads: { ...host.preferences.pads, [name]: { ...pads.setupOf(name), ...changes } } }, message);
  }

  function bindKey({ name, index }: BindingSlot, code: string | null): void {
    const { keys } = host.preferences;
    const message = code === null ? HINT : moved(host.keyName(code), boundTo(keys, code), name) + caveatFor(code);
    change({ keys: rebind(keys, name, index, code) }, message);
  }

  /** It goes to the device that was moved, whichever was listed. */
  function bindControl({ name, index }: BindingSlot, to: string, control: PadControl | null): void {
    const { controls } = pads.setupOf(to);
    const message = control ? moved(controlName(control, to), boundTo(controls, control, clash), name) : HINT;
    device = to;
    changePad(to, { controls: rebind(controls, name, index, control, clash) }, message);
  }

  function accept(found: FoundControl | undefined): void {
    if (waiting && found && device !== null) bindControl(waiting, found.device, found.control);
    else waitFor(null);
  }

  function onPoll(now: number): boolean {
    const wasWaiting = waiting !== null;
    const found = waiting && calibration.watch(pads.connected, now);
    if (found) accept(found);
    else if (waiting) setText(status, prompt(waiting));
    showDevices();
    return wasWaiting;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { code } = event;
    if (!waiting || code === "Tab" || code === "") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // The system keeps Command and the Windows key, and hides what is pressed with them.
    if (event.repeat || code.startsWith("Meta")) return;
    if (code === "Escape") waitFor(null);
    else if (device === null) bindKey(waiting, code === "Delete" ? null : code);
    else if (code === "Delete") bindControl(waiting, device, null);
    else if (event.key === "Enter" && calibration.axis) accept(calibration.axis);
  }

  function cell(name: Bindable, index: number): HTMLElement {
    const element = button("", () => (waiting === slot ? accept(calibration.axis) : waitFor(slot)), {
      "data-testid": `bind-${name}-${index}`,
      onblur: () => waiting === slot && waitFor(null),
    });
    const slot = { name, index, element };
    slots.push(slot);
    return el("td", {}, element);
  }

  const rows = BINDABLES.map((name) =>
    el("tr", {}, el("th", { scope: "row" }, LABELS[name]), cell(name, 0), cell(name, 1)),
  );
  const restore = button("Restore defaults", () => change(DEFAULT_PREFERENCES, "The default controls are back."));
  const panel = el(
    "div",
    { class: "bindings stack" },
    field("Device", devices),
    wheelRow,
    status,
    el("table", {}, el("tbody", {}, ...rows)),
    el("div", { class: "row spread" }, field("Stick dead zone", deadZone), field("Touch controls", touch), restore),
  );
  show();
  root.append(panel);
  host.onPoll = onPoll;
  window.addEventListener("keydown", onKeyDown, true);
  return {
    dispose() {
      window.removeEventListener("keydown", onKeyDown, true);
      host.onPoll = null;
      waiting = null;
      panel.remove();
    },
  };
}

function moved(source: string, from: Bindable | undefined, to: Bindable): string {
  return `${source} is now “${LABELS[to]}”${from && from !== to ? `, and no longer “${LABELS[from]}”` : ""}.`;
}

function caveatFor(code: string): string {
  return code.startsWith("Control") ? " Beware: Ctrl with W closes the tab, and no page can stop that." : "";
}
