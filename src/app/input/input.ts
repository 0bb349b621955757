import { type Action, BINDABLES, type Bindable } from "../../input/bindings.ts";
import { Devices } from "../../input/devices.ts";
import type { PadPress } from "../../input/gamepad.ts";
import type { GearLever } from "../../input/gear-lever.ts";
import type { HumanDriver } from "../../input/human-driver.ts";
import { STANDARD_PAD, whileDriving } from "../../input/pad-controls.ts";
import { DEFAULT_PREFERENCES, type Preferences } from "../../input/preferences.ts";
import { storedRecord } from "../storage/record.ts";
import { type BindingsHost, openBindingsPanel } from "./bindings-panel.ts";
import { controlName, keyName, type Layout, readLayout } from "./names.ts";
import { navigateMenu } from "./pad-menus.ts";
import { PREFERENCES_FORMAT } from "./stored-preferences.ts";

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
  readonly driver: HumanDriver;
  readonly gears: GearLever;
  readonly preferences: Preferences;
  /** True while the player has a car and nothing covers the race. */
  setDriving(driving: boolean): void;
  /** False while another screen has the keys. */
  setEnabled(enabled: boolean): void;
  /** What is printed on the key with a code. */
  keyName(code: string): string;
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
    hasRearView: true,
    act: onAction,
    escape: onEscape,
    lost: onLost,
    sift,
  };
  const devices = new Devices(root, state);
  const { driver, gears, pads } = devices;
  const listeners: (() => void)[] = [];
  let layout: Layout | undefined;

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
    devices.update();
    for (const listener of listeners) listener();
  }

  /** The bindings panel and the menus take what presses they want. */
  function sift(presses: PadPress[], now: number): PadPress[] {
    if (host.onPoll?.(now)) return [];
    return presses.filter(
      ({ button }) => button === undefined || !navigateMenu(button, () => state.enabled && onEscape()),
    );
  }

  record.watch(usePreferences);
  void readLayout().then((found) => {
    layout = found;
    for (const listener of listeners) listener();
  });

  return {
    driver,
    gears,
    get preferences() {
      return state.bindings;
    },
    keyName: host.keyName,
    setDriving(driving) {
      state.driving = driving;
      devices.update();
    },
    setEnabled(enabled) {
      state.enabled = enabled;
      devices.update();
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
