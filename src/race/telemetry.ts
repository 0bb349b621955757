import Papa from "papaparse";
import { RAY_NAMES } from "../car/types.ts";
import type { Vec3 } from "../math/vector.ts";
import type { Entry } from "./entry.ts";
import type { CarFrame, Frame } from "./frame.ts";
import { rounded } from "./result.ts";

/** A row every third tick is 20 Hz. */
const TICKS_A_ROW = 3;
/** Of a driver's own values, whose size is not known. */
const DIGITS = 6;
/** Programs that read only numbers take this, and not an empty cell. */
const NONE = Number.NaN;

/** `entry` is the car in a running race. A recording that is shown from its poses has none. */
type Cell = (car: CarFrame, frame: Frame, entry: Entry | undefined) => number;
type Column = readonly [name: string, cell: Cell];

const capitalised = (name: string): string => name[0].toUpperCase() + name.slice(1);

/** In SI units, with positions in the track file's coordinates. New columns go at the end. */
function fixedColumns(origin: Readonly<Vec3>): Column[] {
  return [
    ["time", (_, frame) => frame.time],
    ["car", (car) => car.index + 1],
    ["lap", (car) => car.standing.lap],
    ["x", (car) => car.position.x + origin.x],
    ["y", (car) => car.position.y + origin.y],
    ["z", (car) => car.position.z + origin.z],
    ["speed", (car) => car.speed],
    ["steer", (car) => car.controls.steer],
    ["accel", (car) => car.controls.accel],
    ["brake", (car) => car.controls.brake],
    ["handbrake", (car) => car.controls.handbrake],
    ["gear", (car) => car.gear],
    ["distance", (car) => car.place.distance],
    ["offset", (car) => car.place.offset],
    ["position", (car) => car.standing.position],
    ["lateralAccel", (car) => car.acceleration.x],
    ["forwardAccel", (car) => car.acceleration.z],
    ["tow", (car) => Number(car.inTow)],
    ["yawRate", (_, __, entry) => entry?.car.sensor.senses.yawRate ?? NONE],
    ["headingError", (_, __, entry) => entry?.trackPosition.headingError ?? NONE],
    ["wallContacts", (_, __, entry) => entry?.tally.wallContacts ?? NONE],
    ["carContacts", (_, __, entry) => entry?.tally.carContacts ?? NONE],
    ["resets", (_, __, entry) => entry?.tally.resets ?? NONE],
    ...RAY_NAMES.map((name, i): Column => [`ray${capitalised(name)}`, (car) => car.rays[i]?.distance ?? NONE]),
  ];
}

function extraRayColumns(entries: readonly Entry[]): Column[] {
  const length = Math.max(0, ...entries.map(({ car }) => car.sensor.senses.extraRays.length));
  return Array.from({ length }, (_, i) => [`extraRay${i}`, (car) => car.extraRays[i]?.distance ?? NONE]);
}

function ownValue(entry: Entry | undefined, name: string): number {
  return Number(Number(entry?.car.driver?.telemetry?.[name] ?? NONE).toPrecision(DIGITS));
}

/** A race as CSV. Its columns are settled on the grid, from what the drivers have asked for by then. */
export class Telemetry {
  readonly header: string;
  private readonly columns: readonly Column[];
  private readonly ownNames: readonly string[];

  constructor(
    origin: Readonly<Vec3>,
    private readonly entries: readonly Entry[] = [],
  ) {
    this.columns = [...fixedColumns(origin), ...extraRayColumns(entries)];
    this.ownNames = [...new Set(entries.flatMap(({ car }) => Object.keys(car.driver?.telemetry ?? {})))];
    // With the prefix, no name is taken for another column's, or by a spreadsheet for a formula.
    const names = [...this.columns.map(([name]) => name), ...this.ownNames.map((name) => `bot.${name}`)];
    this.header = `${Papa.unparse([names])}\n`;
  }

  /** The rows that a frame adds: one for each car still racing, or none between samples. */
  rows(frame: Frame): string {
    if (frame.time < 0 || frame.tick % TICKS_A_ROW !== 0) return "";
    return frame.cars
      .filter((car) => car.standing.status === "racing")
      .map((car) => this.row(car, frame, this.entries[car.index]))
      .join("");
  }

  private row(car: CarFrame, frame: Frame, entry: Entry | undefined): string {
    const cells = this.columns.map(([, cell]) => rounded(cell(car, frame, entry)));
    return `${[...cells, ...this.ownNames.map((name) => ownValue(entry, name))].join(",")}\n`;
  }
}
