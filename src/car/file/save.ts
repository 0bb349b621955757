import type { CarFile } from "../spec.ts";

/** The text of a car file, with each list on one line. */
export function carToJson(file: CarFile): string {
  const flat = (list: string) => list.replace(/\s+/g, "").replaceAll(",", ", ");
  return `${JSON.stringify(file, null, 2).replace(/\[\n[\s\d.,e+[\]-]*\]/g, flat)}\n`;
}
