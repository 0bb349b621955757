import type { CarTuning } from "../car/types.ts";
import type { DriverTuning } from "../drivers/driver.ts";
import { InputError } from "../math/errors.ts";
import type { Command } from "./types.ts";

/** Changes to a driver and to its car. Whatever is left out keeps its default. */
export interface Tuning {
  readonly driver: DriverTuning;
  readonly car: CarTuning;
}
export type Part = keyof Tuning;
export const PARTS = ["driver", "car"] as const;

/** Tuning for every car, and for single cars on top of that. */
export interface RaceSettings extends Tuning {
  /** By slot on the grid, from 0. */
  readonly cars: ReadonlyMap<number, Tuning>;
}

const UNTUNED: Tuning = { driver: {}, car: {} };
export const NO_SETTINGS: RaceSettings = { ...UNTUNED, cars: new Map() };

const isEmpty = (values: object): boolean => Object.keys(values).length === 0;

/** What applies to one car; with no `slot`, what is set for all. */
export function tuningOf(settings: RaceSettings, part: Part, slot?: number): DriverTuning {
  return { ...settings[part], ...(slot === undefined ? {} : settings.cars.get(slot)?.[part]) };
}

/** The commands that give a grid of `cars` these settings, whatever it had before. */
export function settingsCommands(settings: RaceSettings, cars: number, parts: readonly Part[] = PARTS): Command[] {
  const last = Math.max(...settings.cars.keys());
  if (last >= cars) throw new InputError(`The settings change car ${last + 1}, but this race has only ${cars}.`);
  return parts.flatMap((part) => {
    const type = part === "car" ? "tuneCar" : "tuneDriver";
    const singles = [...settings.cars].filter(([, own]) => !isEmpty(own[part]));
    return [
      { type, tuning: tuningOf(settings, part) },
      ...singles.map(([car]): Command => ({ type, car, tuning: tuningOf(settings, part, car) })),
    ];
  });
}

function without(values: object, drop: (name: string, value: unknown) => boolean): DriverTuning {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => !drop(name, value)));
}

/** The settings with some cars' own values replaced. A car left with none is no longer listed. */
function withOwn(
  settings: RaceSettings,
  part: Part,
  slots: Iterable<number>,
  replace: (own: object) => DriverTuning,
): RaceSettings {
  const cars = new Map(settings.cars);
  for (const slot of slots) {
    const before = cars.get(slot) ?? UNTUNED;
    const own = { ...before, [part]: replace(before[part]) };
    if (isEmpty(own.driver) && isEmpty(own.car)) cars.delete(slot);
    else cars.set(slot, own);
  }
  return { ...settings, cars };
}

/** Sets one value for one car, or with no `slot` for all. `undefined` takes the value out. */
export function withValue(
  settings: RaceSettings,
  part: Part,
  name: string,
  value: number | boolean | undefined,
  slot?: number,
): RaceSettings {
  const cleared = (values: object): DriverTuning => without(values, (other) => other === name);
  const set = (values: object): DriverTuning => (value === undefined ? cleared(values) : { ...values, [name]: value });
  if (slot !== undefined) return withOwn(settings, part, [slot], set);
  return { ...withOwn(settings, part, settings.cars.keys(), cleared), [part]: set(settings[part]) };
}

/** The settings that stand after one more command. */
export function afterCommand(settings: RaceSettings, command: Command): RaceSettings {
  if (command.type !== "tuneCar" && command.type !== "tuneDriver") return settings;
  const part = command.type === "tuneCar" ? "car" : "driver";
  if (command.car === undefined) {
    return { ...withOwn(settings, part, settings.cars.keys(), () => ({})), [part]: command.tuning };
  }
  const shared = tuningOf(settings, part);
  return withOwn(settings, part, [command.car], () => without(command.tuning, (name, value) => shared[name] === value));
}
