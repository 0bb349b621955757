import drift from "#cars/drift.json" with { type: "json" };
import gt from "#cars/gt.json" with { type: "json" };
import hatch from "#cars/hatch.json" with { type: "json" };
import kart from "#cars/kart.json" with { type: "json" };
import rally from "#cars/rally.json" with { type: "json" };
import roadster from "#cars/roadster.json" with { type: "json" };
import supercar from "#cars/supercar.json" with { type: "json" };
import truck from "#cars/truck.json" with { type: "json" };
import { InputError } from "../math/errors.ts";
import type { CarSpec } from "./spec.ts";
import { PRESET_NAMES, type PresetName } from "./types.ts";

/** Each file gives every number, which a test checks. */
const FILES: Readonly<Record<PresetName, unknown>> = { gt, roadster, supercar, kart, hatch, rally, drift, truck };

export function requirePreset(name: string): PresetName {
  const preset = PRESET_NAMES.find((known) => known === name);
  if (!preset)
    throw new InputError(`There is no car called ${JSON.stringify(name)}. The cars are ${PRESET_NAMES.join(", ")}.`);
  return preset;
}

export function presetSpec(name: PresetName): CarSpec {
  return FILES[requirePreset(name)] as CarSpec;
}
