import { strFromU8, strToU8 } from "fflate";
import * as z from "zod/mini";
import { carToJson } from "../../car/file/save.ts";
import type { CarFile } from "../../car/spec.ts";
import { InputError } from "../../math/errors.ts";
import type { Kind } from "../documents/types.ts";
import { describeCar } from "./car-words.ts";
import { checkCar, withoutModel } from "./check-car.ts";

/** Whether its values make a car is for the garage to mark, so that one left halfway still opens. */
const unfinishedSchema = z.looseObject({
  version: z.literal(1),
  name: z.optional(z.string()),
  model: z.optional(z.string()),
});

const nameOf = ({ name }: CarFile): string => name?.trim() || "Untitled car";

function readUnfinished(bytes: Uint8Array): CarFile {
  try {
    return unfinishedSchema.parse(JSON.parse(strFromU8(bytes)));
  } catch {
    throw new InputError("The car is damaged, or from a newer Whisker.");
  }
}

export const carKind: Kind<CarFile> = {
  id: "car",
  plural: "Cars",
  extensions: [".json"],
  toFile({ version, name, ...values }) {
    const file = { version, name, ...values };
    return { name: nameOf(file), bytes: strToU8(carToJson(file)) };
  },
  fromFile({ name, bytes }) {
    const file = readUnfinished(bytes);
    return nameOf(file) === name ? file : { ...file, name };
  },
  preview(file) {
    const { car } = checkCar(file);
    return car ? { detail: describeCar(car.spec), car: withoutModel(car.file) } : { detail: "Not ready to drive" };
  },
};
