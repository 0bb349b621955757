import { linesOf, readJson } from "../../track/import/json.ts";
import { readText } from "../../track/import/text.ts";
import { pathText } from "../../track/track-error.ts";
import { CarError } from "./schema.ts";
import { type CheckedCar, validateCar } from "./validate.ts";

/** Reads a car file however it was saved. Throws an `InputError` that lists every fault with its line. */
export function readCar(source: string | Uint8Array): CheckedCar {
  const { value, text = "", warnings } = readJson(readText(source));
  try {
    const car = validateCar(value);
    return { ...car, warnings: [...warnings, ...car.warnings] };
  } catch (error) {
    if (!(error instanceof CarError)) throw error;
    const paths = error.faults.map(({ path }) => path);
    const places = linesOf(text, paths).map((line, i) =>
      [`Line ${line}`, pathText(paths[i])].filter(Boolean).join(", "),
    );
    throw new CarError(error.faults, places);
  }
}
