import { validateCar } from "../../src/car/file/validate.ts";
import { PRESET_NAMES } from "../../src/car/types.ts";

/** A valid car file, from a kart to a lorry, whose numbers go together about as a real car's do. */
export function randomCar(random) {
  const between = (low, high) => Number((low + (high - low) * random()).toPrecision(3));
  const pick = (list) => list[Math.floor(random() * list.length)];
  const differential = () => pick(["open", "limited-slip", "limited-slip", "locked"]);
  const size = random();
  const length = Number((1.8 + 7 * size).toFixed(2));
  const mass = Math.round(110 * 100 ** (size ** 0.65));
  const width = Math.min(2.6, 1.2 + 1.4 * size + between(0, 0.2));
  return validateCar({
    version: 1,
    extends: pick(PRESET_NAMES),
    ...{ mass, length, width, height: between(0.6, 0.9 + 0.7 * size) * width },
    power: Math.min(1.5e6, Math.round(mass * between(30, 400))),
    frontDrive: pick([0, 0, 1, between(0.2, 0.6)]),
    frontWeight: between(0.38, 0.64),
    assists: { abs: random() < 0.6, traction: random() < 0.6 },
    suspension: { frequency: between(1.3, 3), damping: between(0.35, 0.8) },
    tyres: { grip: between(0.7, 1.5) },
    differentials: { front: pick(["open", "limited-slip"]), rear: differential(), centre: differential() },
  }).file;
}
