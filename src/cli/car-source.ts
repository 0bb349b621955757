import { existsSync } from "node:fs";
import { readCar } from "../car/file/parse.ts";
import type { CarChoice } from "../car/spec.ts";
import { PRESET_NAMES } from "../car/types.ts";
import { InputError } from "../math/errors.ts";
import { printable } from "../track/import/text.ts";
import { readInput } from "./input-file.ts";

export const CAR_HELP = `${PRESET_NAMES.join(", ")} or a car file`;

/** The file that a CAR argument means, if any. A preset's name wins, so that it means the same in every folder. */
export function carPath(nameOrPath: string): string | undefined {
  return PRESET_NAMES.some((name) => name === nameOrPath) ? undefined : nameOrPath;
}

/** A preset's name or a car file, whose warnings go to standard error. */
export function loadCar(nameOrPath: string): CarChoice {
  const path = carPath(nameOrPath);
  if (path === undefined) return nameOrPath as CarChoice;
  if (!existsSync(path)) {
    const cars = `The cars are ${PRESET_NAMES.join(", ")}, and any car file.`;
    throw new InputError(`There is no car called "${printable(path)}", and no such file. ${cars}`);
  }
  const { file, warnings } = readInput(path, path, "car", readCar);
  for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);
  return file;
}
