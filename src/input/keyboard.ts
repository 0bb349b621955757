import { isTyping } from "../dom/elements.ts";
import { type Action, type Bindings, boundTo, HELD_CONTROLS, isAction } from "./bindings.ts";
import type { PlayerInput } from "./human-driver.ts";

/** Which keys are down. A tap shorter than a tick still counts for one. */
export class Keys {
  private readonly down = new Set<string>();
  private readonly tapped = new Set<string>();

  press(code: string): void {
    this.down.add(code);
    this.tapped.add(code);
  }

  lift(code: string): void {
    this.down.delete(code);
  }

  isDown(code: string): boolean {
    return this.down.has(code);
  }

  forgetTaps(): void {
    if (this.tapped.size > 0) this.tapped.clear();
  }

  release(): void {
    this.down.clear();
    this.forgetTaps();
  }

  addTo(input: PlayerInput, bindings: Bindings): void {
    for (const control of HELD_CONTROLS) {
      for (const code of bindings.keys[control]) {
        if (this.down.has(code) || this.tapped.has(code)) input[control] = 1;
      }
    }
    this.forgetTaps();
  }
}

export interface KeyboardHost {
  readonly bindings: Bindings;
  readonly enabled: boolean;
  readonly driving: boolean;
  act(action: Action): void;
  /** Says whether there was anything to close. */
  escape(): boolean;
}

/** These keep the focus after a click, and must not then swallow keys that they have no use for. */
const SWITCHES = "select, [type=range], [type=checkbox], [type=radio]";

/** Whether a key is meant for whatever has the focus. */
function isForField({ target, code }: KeyboardEvent, driving: boolean): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (code === "Escape") return target.isContentEditable;
  const navigates = !driving && /^(Arrow|Space|Enter)/.test(code);
  if (target.matches(SWITCHES)) return navigates;
  return isTyping(target) || (navigates && target.closest("[role=dialog]") !== null);
}

/** Whether a key is part of a browser's shortcut. A modifier that is held to drive, say as the handbrake, makes none. */
function isShortcut({ code, ctrlKey, altKey, metaKey }: KeyboardEvent, keys: Keys): boolean {
  return Object.entries({ Control: ctrlKey, Alt: altKey, Meta: metaKey }).some(
    ([modifier, isHeld]) =>
      isHeld && !code.startsWith(modifier) && !keys.isDown(`${modifier}Left`) && !keys.isDown(`${modifier}Right`),
  );
}

/** Feeds the window's key events to `keys` and to the host, until `signal` aborts. A key that a `first` listener uses reaches no other. */
export function listenToKeyboard(keys: Keys, host: KeyboardHost, signal: AbortSignal, { first = false } = {}): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    // macOS sends no keyup for keys lifted while Command is down.
    if (event.metaKey) keys.release();
    if (!host.enabled || event.defaultPrevented || isForField(event, host.driving)) return;
    // Esc closes a dialog, whatever it is or is not bound to.
    if (event.code === "Escape" && (event.repeat || host.escape())) return;
    const name = boundTo(host.bindings.keys, event.code);
    if (!name || isShortcut(event, keys)) return;
    if (isAction(name)) {
      event.preventDefault();
      if (!event.repeat) host.act(name);
      return;
    }
    keys.press(event.code);
    if (host.driving) event.preventDefault();
    else keys.forgetTaps();
  };
  const onKeyUp = (event: KeyboardEvent): void => {
    keys.lift(event.code);
    // Firefox presses a focused button as Space comes up.
    const isBound = boundTo(host.bindings.keys, event.code) !== undefined;
    if (host.enabled && host.driving && isBound && !isForField(event, true)) event.preventDefault();
  };
  window.addEventListener("keydown", onKeyDown, { capture: first, signal });
  window.addEventListener("keyup", onKeyUp, { capture: true, signal });
  window.addEventListener("blur", () => keys.release(), { signal });
  window.addEventListener("contextmenu", () => keys.release(), { signal });
  window.addEventListener("focusin", (event) => isTyping(event.target) && keys.release(), { signal });
}
