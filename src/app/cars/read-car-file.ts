import { GROUP_NAMES, SHEET_FIELDS } from "../../car/file/fields.ts";
import { readCar } from "../../car/file/parse.ts";
import { LONGEST_MODEL } from "../../car/file/schema.ts";
import type { CheckedCar } from "../../car/file/validate.ts";
import { isGeoJson } from "../../track/import/geojson.ts";
import { readJson } from "../../track/import/json.ts";
import { readText } from "../../track/import/text.ts";
import { isRecord } from "../../track/keys.ts";
import { isPlainlyCar } from "../../track/schema.ts";
import { unpackModel } from "../../view/models/packing.ts";

/** Bytes: the longest model in UTF-16, with room for the rest. */
const LARGEST = 2.5 * LONGEST_MODEL;
const BODY_LOST = "Its model is not a body that the garage packed, so it has its preset's. Drop a glTF on the garage.";
const lowered = (keys: readonly string[]): string[] => keys.map((key) => key.toLowerCase());
/** Tracks have a width too. */
const NUMBER_KEYS = lowered(Object.keys(SHEET_FIELDS).filter((key) => key !== "width"));
const OTHER_KEYS = lowered(["extends", "model", ...GROUP_NAMES]);

function holdsCar(value: unknown): boolean {
  if (isPlainlyCar(value) && !isGeoJson(value)) return true;
  if (!isRecord(value) || "points" in value || "type" in value || Object.values(value).some(Array.isArray))
    return false;
  const isCars = ([key, given]: [string, unknown]): boolean =>
    OTHER_KEYS.includes(key.toLowerCase()) || (NUMBER_KEYS.includes(key.toLowerCase()) && !isRecord(given));
  return Object.entries(value).some(isCars);
}

/** Whether a file is meant as a car, though it may have faults: a JSON object with a car's keys, and no road. */
export async function isCarFile(file: File): Promise<boolean> {
  if (file.size > LARGEST) return false;
  try {
    const source = readText(new Uint8Array(await file.arrayBuffer()));
    return holdsCar(readJson(source).value);
  } catch {
    // The track's reader says what is wrong with it.
    return false;
  }
}

/** A car with no name takes its file's. Throws an `InputError` that lists every fault. */
export async function readCarFile(file: File): Promise<Pick<CheckedCar, "file" | "warnings">> {
  const { file: car, warnings } = readCar(new Uint8Array(await file.arrayBuffer()));
  const name = car.name?.trim() || file.name.replace(/(?<=.)\.\w+$/, "").slice(0, 100);
  const isBodyLost = car.model !== undefined && !unpackModel(car.model);
  return { file: { ...car, name }, warnings: isBodyLost ? [...warnings, BODY_LOST] : warnings };
}
