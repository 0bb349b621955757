import { validateCar } from "./file/validate.ts";
import { presetSpec, requirePreset } from "./presets.ts";
import type { CarChoice, CarSpec } from "./spec.ts";
import type { CarModel } from "./types.ts";

/** A car that is ready to build. */
export interface ChosenCar {
  /** What recordings and links carry: a preset's name, or a checked file. */
  readonly choice: CarChoice;
  readonly spec: CarSpec;
  readonly model: CarModel;
  readonly warnings: readonly string[];
}

/** Cars of one choice get one spec, so that their drivers can share one plan. */
const known = new Map<string, ChosenCar>();
const MOST_KNOWN = 64;

function modelOf(spec: CarSpec, body?: string): CarModel {
  const { name, length, width, height, wheelbase, track, wheelRadius, engine } = spec;
  const model = { name, length, width, height, wheelbase, track, wheelRadius, revLimit: engine.revLimit };
  return Object.freeze(body === undefined ? model : { ...model, body });
}

/** Checks a preset's name or a car file. Throws an `InputError` that says what is wrong with it. */
export function chooseCar(given: CarChoice | string): ChosenCar {
  const checked = typeof given === "object" ? validateCar(given) : undefined;
  const choice = checked?.file ?? requirePreset(given as string);
  const key = JSON.stringify(choice);
  const spec = checked?.spec ?? presetSpec(requirePreset(given as string));
  const car = known.get(key) ?? { choice, spec, model: modelOf(spec, checked?.file.model), warnings: [] };
  known.delete(key);
  known.set(key, car);
  if (known.size > MOST_KNOWN) known.delete(known.keys().next().value as string);
  return { ...car, warnings: checked?.warnings ?? [] };
}
