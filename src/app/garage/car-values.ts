// A car file's values by their places in it. No file is changed in place.
import { type Field, GROUP_FIELDS, type GroupName, SHEET_FIELDS, type SheetKey } from "../../car/file/fields.ts";
import type { CarFile, CarSpec } from "../../car/spec.ts";
import { isRecord } from "../../track/keys.ts";

export type ValuePath = readonly [SheetKey | "name" | "extends" | "model"] | readonly [GroupName, string];

/** Significant digits of a value that is worked out, and the most that are kept of a typed one. */
export const DIGITS = { shown: 3, kept: 12 } as const;

export function fieldAt([first, second]: ValuePath): Field {
  if (second === undefined) return SHEET_FIELDS[first as SheetKey];
  return (GROUP_FIELDS[first as GroupName] as Record<string, Field>)[second];
}

export function valueAt(car: CarFile | CarSpec, path: ValuePath): unknown {
  return (path as readonly string[]).reduce<unknown>((part, key) => (isRecord(part) ? part[key] : undefined), car);
}

function withKey(record: unknown, key: string, value: unknown): Record<string, unknown> {
  const changed: Record<string, unknown> = { ...(isRecord(record) && record), [key]: value };
  if (value === undefined) delete changed[key];
  return changed;
}

/** `undefined` takes a value out, and its group with it if that was the last. The result may have faults. */
export function withValue(file: CarFile, [first, second]: ValuePath, value: unknown): CarFile {
  if (second === undefined) return withKey(file, first, value) as CarFile;
  const group = withKey(file[first], second, value);
  return withKey(file, first, Object.keys(group).length > 0 ? group : undefined) as CarFile;
}

/** A number keeps all of its whole part, so that 1285 kg is not shown as 1290. */
export function rounded(value: number, digits: number): number {
  return Math.abs(value) >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
}

/** What is not a number is kept as it was typed, for the check to mark. */
function readNumber(text: string, scale: number): number | string {
  const value = Number(text) * scale;
  return Number.isFinite(value) ? rounded(value, DIGITS.kept) : text;
}

/** A phone's number pad may have a comma and no point. "1,350" could as well be thousands, and is left to be marked. */
function withPoint(text: string): string {
  return /^[1-9]\d{0,2},\d{3}$/.test(text) ? text : text.replace(",", ".");
}

/** The value for a field's text. `scale` is the stored amount for each unit shown. */
export function readTyped(text: string, kind: Field["kind"], scale = 1): unknown {
  if (text.trim() === "") return undefined;
  if (kind === "number") {
    const value = readNumber(withPoint(text.trim()), scale);
    return typeof value === "number" ? value : text.trim();
  }
  const numbers = (text.match(/[^\s,;[\]]+/g) ?? []).map((word) => readNumber(word, 1));
  if (kind === "ratios") return numbers;
  return Array.from({ length: Math.ceil(numbers.length / 2) }, (_, pair) => numbers.slice(2 * pair, 2 * pair + 2));
}

/** A value as it would be typed: `3.05, 2.04` for ratios, and `1000 260, 2100 494` for a curve. */
export function textOf(value: unknown, digits: number, scale = 1, separator = ", "): string {
  if (Array.isArray(value)) return value.map((item) => textOf(item, digits, 1, " ")).join(separator);
  return typeof value === "number" ? String(rounded(value / scale, digits)) : String(value ?? "");
}
