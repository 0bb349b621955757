import type { Driver } from "../../drivers/driver.ts";
import { storedRecord } from "../storage/record.ts";
import { type Action, BINDABLES, type Bindable, isAction } from "./bindings.ts";
import { type BindingsHost, openBindingsPanel } from "./bindings-panel.ts";
import { connectedPads, Pads } from "./gamepad.ts";
import { GearLever } from "./gear-lever.ts";
import { HumanDriver } from "./human-driver.ts";
import { Keys, listenToKeyboard } from "./keyboard.ts";
import { controlName, keyName, type Layout, readLayout } from "./names.ts";
import { STANDARD_PAD, whileDriving } from "./pad-controls.ts";
import { navigateMenu } from "./pad-menus.ts";
import { DEFAULT_PREFERENCES, PREFERENCES_FORMAT, type Preferences } from "./preferences.ts";
import { TouchControls } from "./touch.ts";

interface InputOptions {
  /** Where the touch controls go. */
  root: HTMLElement;
  onAction(action: Action): void;
  /** Closes whatever lies over the race, and says whether there was anything. */
  onEscape(): boolean;
  /** A gamepad was unplugged or the tab was hidden while the player drove. The controls are already released. */
  onLost(): void;
}

/** The keyboard, gamepads and touch screen, as one. */
export interface Input {
  /** Ask it once for each tick. */
  readonly driver: Driver;
  readonly gears: GearLever;
  /** True while the player has a car and nothing covers the race. */
  setDriving(driving: boolean): void;
  /** False while another screen has the keys. */
  setEnabled(enabled: boolean): void;
  /** What is printed on the keys now bound. */
  keysFor(name: Bindable): string[];
  /** The same for a standard gamepad. */
  buttonsFor(name: Bindable): string[];
  /** Calls back whenever `keysFor` or `buttonsFor` may have changed. */
  onChange(listener: () => void): void;
  openBindings(root: HTMLElement): { dispose(): void };
}

export function createInput({ root, onAction, onEscape, onLost }: InputOptions): Input {
  const record = storedRecord("controls", PREFERENCES_FORMAT);
  const state = {
    bindings: record.load() ?? DEFAULT_PREFERENCES,
    enabled: true,
    driving: false,
    act: onAction,
    escape: onEscape,
  };
  const keys = new Keys();
  const gears = new GearLever();
  const pads = new Pads(() => state.bindings);
  const touch = new TouchControls(root, () => onAction("reset"));
  const listeners: (() => void)[] = [];
  let layout: Layout | undefined;
  let touched = matchMedia("(pointer: coarse)").matches;

  const host: BindingsHost = {
    get preferences() {
      return state.bindings;
    },
    pads,
    change(changes) {
      const isStored = record.merge(state.bindings, { ...state.bindings, ...changes });
      usePreferences(record.load() ?? state.bindings);
      return isStored;
    },
    keyName: (code) => keyName(code, layout),
    onPoll: null,
  };

  function usePreferences(preferences: Preferences): void {
    state.bindings = preferences;
    showTouch();
    for (const listener of listeners) listener();
  }

  function showTouch(): void {
    const mode = state.bindings.touch;
    touch.show(state.enabled && state.driving && (mode === "on" || (mode === "auto" && touched)));
  }

  function release(): void {
    keys.release();
    pads.release();
    touch.release();
  }

  function onDeviceLost(): void {
    release();
    if (state.enabled && state.driving) onLost();
  }

  function pollPads(now: number): void {
    const presses = pads.poll(connectedPads(), state.driving);
    if (host.onPoll?.(now)) return;
    for (const { button, name } of presses) {
      if (button !== undefined && navigateMenu(button, () => state.enabled && onEscape())) continue;
      if (state.enabled && name && isAction(name)) onAction(name);
    }
  }

  function onFrame(now: number): void {
    requestAnimationFrame(onFrame);
    pollPads(now);
  }

  function onPointerDown({ pointerType }: PointerEvent): void {
    if (pointerType !== "touch" || touched) return;
    touched = true;
    showTouch();
  }

  record.watch(usePreferences);
  listenToKeyboard(keys, state);
  window.addEventListener("pointerdown", onPointerDown);
  window.addEventListener("gamepaddisconnected", onDeviceLost);
  window.addEventListener("blur", () => touch.release());
  document.addEventListener("visibilitychange", () => document.hidden && onDeviceLost());
  requestAnimationFrame(onFrame);
  void readLayout().then((found) => {
    layout = found;
    for (const listener of listeners) listener();
  });

  return {
    driver: new HumanDriver((input) => {
      // Keys held to move about a menu are not meant for the car behind it.
      if (!state.enabled || !state.driving) return;
      keys.addTo(input, state.bindings);
      pads.addTo(input);
      touch.addTo(input);
    }, gears),
    gears,
    setDriving(driving) {
      state.driving = driving;
      showTouch();
    },
    setEnabled(enabled) {
      state.enabled = enabled;
      if (!enabled) release();
      showTouch();
    },
    keysFor: (name) => state.bindings.keys[name].map(host.keyName),
    buttonsFor(name) {
      const setup = pads.setupOf(STANDARD_PAD);
      const names = BINDABLES.filter((bound) => bound === name || whileDriving(bound, setup) === name);
      return names.flatMap((bound) => setup.controls[bound]).map((control) => controlName(control, STANDARD_PAD));
    },
    onChange: (listener) => void listeners.push(listener),
    openBindings: (panelRoot) => openBindingsPanel(panelRoot, host),
  };
}
