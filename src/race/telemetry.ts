import type { Vec3 } from "../math/vector.ts";
import type { CarFrame, Frame } from "./frame.ts";
import { rounded } from "./result.ts";

/** A row every third tick is 20 Hz. */
const TICKS_A_ROW = 3;

type Column = (car: CarFrame, frame: Frame, origin: Readonly<Vec3>) => number;

/** Numbers only, in SI units, with positions in the track file's coordinates. New columns go at the end. */
const COLUMNS: Readonly<Record<string, Column>> = {
  time: (_, frame) => frame.time,
  car: (car) => car.index + 1,
  lap: (car) => car.standing.lap,
  x: (car, _, origin) => car.position.x + origin.x,
  y: (car, _, origin) => car.position.y + origin.y,
  z: (car, _, origin) => car.position.z + origin.z,
  speed: (car) => car.speed,
  steer: (car) => car.controls.steer,
  accel: (car) => car.controls.accel,
  brake: (car) => car.controls.brake,
  handbrake: (car) => car.controls.handbrake,
  gear: (car) => car.gear,
  distance: (car) => car.place.distance,
  offset: (car) => car.place.offset,
  position: (car) => car.standing.position,
  lateralAccel: (car) => car.acceleration.x,
  forwardAccel: (car) => car.acceleration.z,
  tow: (car) => Number(car.inTow),
};

export const TELEMETRY_HEADER = `${Object.keys(COLUMNS).join(",")}\n`;

/** The CSV rows that a frame adds: one for each car still racing, or none between samples. */
export function telemetryRows(frame: Frame, origin: Readonly<Vec3>): string {
  if (frame.time < 0 || frame.tick % TICKS_A_ROW !== 0) return "";
  const columns = Object.values(COLUMNS);
  return frame.cars
    .filter((car) => car.standing.status === "racing")
    .map((car) => `${columns.map((column) => rounded(column(car, frame, origin))).join(",")}\n`)
    .join("");
}
