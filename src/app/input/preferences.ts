import { fieldsOf, type RecordFormat } from "../storage/record.ts";
import { BINDABLES, type Bindings, type Clash, DEFAULT_BINDINGS, type Table, tableOf } from "./bindings.ts";
import { clash, type PadControl, type PadSetup, STANDARD_BUTTONS, STANDARD_PAD, setupOf } from "./pad-controls.ts";

export const TOUCH_MODES = ["auto", "on", "off"] as const;
export const MOST_DEAD_ZONE = 0.4;

/** How the player has set up the controls. */
export interface Preferences extends Bindings {
  /** By `deviceOf`. The standard pad is always there, and any other device once it has been set up. */
  readonly pads: Readonly<Record<string, PadSetup>>;
  /** The share of the stick's travel that does nothing. */
  readonly deadZone: number;
  readonly touch: (typeof TOUCH_MODES)[number];
}

const DEFAULT_PAD = setupOf(STANDARD_BUTTONS);

export const DEFAULT_PREFERENCES: Preferences = {
  ...DEFAULT_BINDINGS,
  pads: { [STANDARD_PAD]: DEFAULT_PAD },
  deadZone: 0.12,
  touch: "auto",
};

export const PREFERENCES_FORMAT: RecordFormat<Preferences> = {
  version: 2,
  read(data, version) {
    const { keys, buttons, pads, deadZone, touch } = fieldsOf(data);
    const isDeadZone = typeof deadZone === "number" && deadZone >= 0 && deadZone <= MOST_DEAD_ZONE;
    return {
      keys: readTable(keys, DEFAULT_BINDINGS.keys, (code) => typeof code === "string" && /^\w{1,32}$/.test(code)),
      // Version 1 had one table of buttons for every pad, and steered with the first axis.
      pads: version === 1 ? { [STANDARD_PAD]: setupOf(readTable(buttons, STANDARD_BUTTONS, isIndex)) } : readPads(pads),
      deadZone: isDeadZone ? deadZone : DEFAULT_PREFERENCES.deadZone,
      touch: TOUCH_MODES.find((mode) => mode === touch) ?? DEFAULT_PREFERENCES.touch,
    };
  },
};

const isIndex = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;

function isPadControl(data: unknown): boolean {
  const { button, axis, rest, full } = fieldsOf(data);
  if (button !== undefined) return isIndex(button);
  return isIndex(axis) && Number.isFinite(rest) && Number.isFinite(full) && rest !== full;
}

function readPads(data: unknown): Preferences["pads"] {
  const setups = Object.entries({ [STANDARD_PAD]: {}, ...fieldsOf(data) }).map(([device, setup]) => {
    const { controls, isWheel } = fieldsOf(setup);
    const defaults = device === STANDARD_PAD ? DEFAULT_PAD.controls : tableOf<PadControl>(() => []);
    return [device, { controls: readTable(controls, defaults, isPadControl, clash), isWheel: isWheel === true }];
  });
  return Object.fromEntries(setups);
}

/** Keeps each sound entry. The others get those of their defaults that are still free. */
function readTable<Source>(
  data: unknown,
  defaults: Table<Source>,
  isSound: (source: unknown) => boolean,
  clashes: Clash<Source> = Object.is,
): Table<Source> {
  const stored = fieldsOf(data);
  const table = { ...defaults };
  const taken: Source[] = [];
  const kept = BINDABLES.filter((name) => Array.isArray(stored[name]) && stored[name].every(isSound));
  for (const name of new Set([...kept, ...BINDABLES])) {
    const sources = kept.includes(name) ? (stored[name] as Source[]) : defaults[name];
    table[name] = sources.filter((source) => !taken.some((other) => clashes(other, source)) && taken.push(source));
  }
  return table;
}
