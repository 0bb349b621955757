import { type Bindable, type Table, tableOf } from "../../input/bindings.ts";

function keysOf(codes: Partial<Record<Bindable, string>>): Table<string> {
  return tableOf((name) => (codes[name] ? [codes[name]] : []));
}

/** One side of the keyboard for each. Shift is left out, since five taps on it bring up Sticky Keys. */
export const PLAYER_KEYS = [
  keysOf({
    ...{ accelerate: "KeyW", brake: "KeyS", left: "KeyA", right: "KeyD", handbrake: "Space" },
    ...{ reset: "KeyR", lookBehind: "KeyB", shiftUp: "KeyE", shiftDown: "KeyQ", automatic: "KeyG" },
  }),
  keysOf({
    ...{ accelerate: "ArrowUp", brake: "ArrowDown", left: "ArrowLeft", right: "ArrowRight", handbrake: "Slash" },
    ...{ reset: "Enter", lookBehind: "Period", shiftUp: "Quote", shiftDown: "Semicolon", automatic: "KeyL" },
  }),
];
