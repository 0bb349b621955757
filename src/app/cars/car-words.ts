import { chooseCar } from "../../car/choice.ts";
import type { CarChoice, CarSpec } from "../../car/spec.ts";

export function carLabel(car: CarChoice): string {
  return chooseCar(car).spec.name;
}

/** `1350 kg · 150 kW · FWD`. */
export function describeCar({ mass, power, frontDrive }: CarSpec): string {
  const drive = frontDrive === 0 ? "RWD" : frontDrive === 1 ? "FWD" : "4WD";
  return `${Math.round(mass)} kg · ${Math.round(power / 1000)} kW · ${drive}`;
}
