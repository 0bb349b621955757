import { BINDABLES, type Clash, DEFAULT_BINDINGS, type Table, tableOf } from "../../input/bindings.ts";
import {
  clash,
  isIndex,
  isPadControl,
  type PadControl,
  STANDARD_BUTTONS,
  STANDARD_PAD,
  setupOf,
} from "../../input/pad-controls.ts";
import { DEFAULT_PAD, DEFAULT_PREFERENCES, type Preferences, TOUCH_MODES } from "../../input/preferences.ts";
import { fieldsOf, type RecordFormat } from "../storage/record.ts";

export const MOST_DEAD_ZONE = 0.4;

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
