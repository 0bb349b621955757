import { fieldsOf, type RecordFormat } from "../storage/record.ts";
import { BINDABLES, type Bindable, type Bindings, DEFAULT_BINDINGS } from "./bindings.ts";

export const TOUCH_MODES = ["auto", "on", "off"] as const;
export const MOST_DEAD_ZONE = 0.4;

/** How the player has set up the controls. */
export interface Preferences extends Bindings {
  /** The share of the stick's travel that does nothing. */
  readonly deadZone: number;
  readonly touch: (typeof TOUCH_MODES)[number];
}

export const DEFAULT_PREFERENCES: Preferences = { ...DEFAULT_BINDINGS, deadZone: 0.12, touch: "auto" };

export const PREFERENCES_FORMAT: RecordFormat<Preferences> = {
  version: 1,
  read(data) {
    const { keys, buttons, deadZone, touch } = fieldsOf(data);
    const isDeadZone = typeof deadZone === "number" && deadZone >= 0 && deadZone <= MOST_DEAD_ZONE;
    return {
      keys: readTable(keys, DEFAULT_BINDINGS.keys, (code) => typeof code === "string" && /^\w{1,32}$/.test(code)),
      buttons: readTable(buttons, DEFAULT_BINDINGS.buttons, (button) => Number.isInteger(button) && button >= 0),
      deadZone: isDeadZone ? deadZone : DEFAULT_PREFERENCES.deadZone,
      touch: TOUCH_MODES.find((mode) => mode === touch) ?? DEFAULT_PREFERENCES.touch,
    };
  },
};

/** Keeps each sound entry. The others get those of their defaults that are still free. */
function readTable<Source>(
  data: unknown,
  defaults: Readonly<Record<Bindable, readonly Source[]>>,
  isSound: (source: Source) => boolean,
): Record<Bindable, readonly Source[]> {
  const stored = fieldsOf(data);
  const table = { ...defaults };
  const taken = new Set<Source>();
  const kept = BINDABLES.filter((name) => Array.isArray(stored[name]) && stored[name].every(isSound));
  for (const name of new Set([...kept, ...BINDABLES])) {
    const sources = kept.includes(name) ? (stored[name] as Source[]) : defaults[name];
    table[name] = sources.filter((source) => !taken.has(source) && taken.add(source));
  }
  return table;
}
