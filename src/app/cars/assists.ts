import { chooseCar } from "../../car/choice.ts";
import type { Assists, CarChoice, CarFile } from "../../car/spec.ts";
import { LONGEST_NAME } from "../documents/naming.ts";

/** Whether a file is a preset with other assists, and so not worth keeping as a car of its own. */
export function isOnlyAssists(file: CarFile): boolean {
  return Object.keys(file).every((key) => ["version", "name", "extends", "assists"].includes(key));
}

/** The car less the assists that are not allowed, under a name that says so. One that loses none is given back. */
export function withAssists(car: CarChoice, allowed: Assists): CarChoice {
  const { name, assists: own } = chooseCar(car).spec;
  const assists = { abs: own.abs && allowed.abs, traction: own.traction && allowed.traction };
  const lost = [own.abs !== assists.abs && "ABS", own.traction !== assists.traction && "traction control"];
  if (!lost.some(Boolean)) return car;
  const ending = ` without ${lost.filter(Boolean).join(" or ")}`;
  const file = typeof car === "string" ? ({ version: 1, extends: car } as const) : car;
  return { ...file, name: name.slice(0, LONGEST_NAME - ending.length) + ending, assists };
}
