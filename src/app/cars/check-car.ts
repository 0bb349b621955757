import { CarError, type CarFault } from "../../car/file/schema.ts";
import { type CheckedCar, validateCar } from "../../car/file/validate.ts";
import type { CarFile } from "../../car/spec.ts";
import { InputError } from "../../math/errors.ts";

export interface CarCheck {
  /** Absent if there is a fault. */
  readonly car?: CheckedCar;
  readonly faults: readonly CarFault[];
}

export function checkCar(file: CarFile): CarCheck {
  try {
    return { car: validateCar(file), faults: [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { faults: error instanceof CarError ? error.faults : [{ path: [], message: error.message }] };
  }
}

/** All that decides how it drives. A model may be a thousand times the rest. */
export function withoutModel({ model: _, ...file }: CarFile): CarFile {
  return file;
}
