import * as z from "zod/mini";
import { InputError } from "../../math/errors.ts";
import { isRecord, KeyReader, must, quote } from "../../track/keys.ts";
import { listFaults, type TrackFault } from "../../track/track-error.ts";
import type { CarFile } from "../spec.ts";
import { PRESET_NAMES } from "../types.ts";
import { type Field, GROUP_FIELDS, GROUP_NAMES, LIST_LIMITS, SHEET_FIELDS } from "./fields.ts";

const NAME_LENGTH = 200;
/** Characters. */
export const LONGEST_MODEL = 2_000_000;

export type CarFault = Pick<TrackFault, "path" | "message">;

/** A car that cannot be built, with every fault found. */
export class CarError extends InputError {
  override name = "CarError";
  readonly faults: readonly CarFault[];

  constructor(faults: readonly CarFault[], places?: readonly string[]) {
    super(listFaults(faults, "car", places));
    this.faults = faults;
  }
}

function numberIn([min, max]: readonly [number, number], unit: string) {
  const inRange = must(`from ${min} to ${max} ${unit}`.trim());
  return z.number(must("a number")).check(z.gte(min, inRange), z.lte(max, inRange));
}

function listOf(item: z.ZodMiniType, least: number, most: number, what: string) {
  const wanted = must(`a list of ${least} to ${most} ${what}`);
  return z.array(item, wanted).check(z.minLength(least, wanted), z.maxLength(most, wanted));
}

function schemaOf(field: Field): z.ZodMiniType {
  if (field.kind === "number") return numberIn([field.min, field.max], field.unit);
  if (field.kind === "choice") return z.enum(field.choices, must(`one of ${field.choices.join(", ")}`));
  if (field.kind === "switch") return z.boolean(must("true or false"));
  if (field.kind === "ratios") return listOf(numberIn(LIST_LIMITS.ratio, ""), 1, LIST_LIMITS.gears, "numbers");
  const point = z.tuple([numberIn(LIST_LIMITS.rpm, "rpm"), numberIn(LIST_LIMITS.torque, "N·m")], must("[rpm, N·m]"));
  return listOf(point, 2, LIST_LIMITS.curvePoints, "pairs of rpm and N·m");
}

function shapeOf(fields: Readonly<Record<string, Field>>): Record<string, z.ZodMiniType> {
  const described = (field: Field) => (field.kind === "number" && field.unit ? `${field.unit}. ` : "") + field.about;
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [
      key,
      z.optional(schemaOf(field).check(z.describe(described(field)))),
    ]),
  );
}

const text = (most: number, about: string) =>
  z.optional(z.string(must("text")).check(z.maxLength(most, `must be at most ${most} characters`), z.describe(about)));

/** The source of cars/car.schema.json. */
export const carSchema = z.object(
  {
    version: z.literal(1, must("1")),
    name: text(NAME_LENGTH, "As menus and results show it."),
    extends: z.optional(
      z
        .enum(PRESET_NAMES, must(`one of ${PRESET_NAMES.join(", ")}`))
        .check(z.describe("The preset that gives its look, its sound and whatever is left out; gt by default.")),
    ),
    ...shapeOf(SHEET_FIELDS),
    ...Object.fromEntries(
      GROUP_NAMES.map((name) => [name, z.optional(z.object(shapeOf(GROUP_FIELDS[name]), must("an object in { }")))]),
    ),
    model: text(LONGEST_MODEL, "A body of its own, as the garage packs it."),
  },
  must('a car: an object such as { "version": 1, "mass": 1100 }'),
);

function lowerChoices(record: Record<string, unknown>, keys: readonly string[]): void {
  for (const key of keys) if (typeof record[key] === "string") record[key] = record[key].trim().toLowerCase();
}

/** Where a key belongs that was put in the wrong group, or in none. */
function homeOf(key: string): string | undefined {
  const has = (fields: object) => Object.keys(fields).some((name) => name.toLowerCase() === key.trim().toLowerCase());
  if (has(carSchema.shape)) return "outside the groups";
  const groups = GROUP_NAMES.filter((name) => has(GROUP_FIELDS[name]));
  return groups.length > 0 ? `in ${groups.map(quote).join(" or ")}` : undefined;
}

/** Evens out the case of keys and choices, and refuses at once what is no car of ours. */
function tidy(value: unknown, keys: KeyReader): unknown {
  if (isRecord(value) && "points" in value) throw new InputError("This is a track, not a car.");
  const file = keys.read(value, Object.keys(carSchema.shape), []);
  if (!isRecord(file)) return file;
  if (typeof file.version === "number" && Number.isInteger(file.version) && file.version > 1) {
    const message = `this car is version ${file.version}, from a newer Whisker; this one reads version 1`;
    throw new CarError([{ path: ["version"], message }]);
  }
  lowerChoices(file, ["extends"]);
  for (const name of GROUP_NAMES.filter((group) => group in file)) {
    const group = keys.read(file[name], Object.keys(GROUP_FIELDS[name]), [name]);
    file[name] = group;
    if (!isRecord(group)) continue;
    lowerChoices(group, ["front", "rear", "centre"]);
    // Zod would list a fault for every entry of a list that is far too long.
    for (const [key, list] of Object.entries(group)) {
      if (!Array.isArray(list) || list.length <= LIST_LIMITS.curvePoints) continue;
      throw new CarError([{ path: [name, key], message: `has ${list.length} entries, which is far too many` }]);
    }
  }
  return file;
}

/** Checks each value of parsed JSON by itself. Throws a `CarError` that lists every fault. */
export function checkValues(value: unknown): { file: CarFile; warnings: string[] } {
  const keys = new KeyReader(homeOf);
  const result = carSchema.safeParse(tidy(value, keys));
  const issues = (result.error?.issues ?? []).map(({ path, message }) => ({ path: path as CarFault["path"], message }));
  const faults = [...keys.faults, ...issues];
  if (faults.length > 0) throw new CarError(faults);
  return { file: result.data as CarFile, warnings: keys.warnings().map(({ message }) => message) };
}
