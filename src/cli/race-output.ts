import { KPH_PER_MPS } from "../math/units.ts";
import type { CarResult, RaceResult } from "../race/types.ts";
import { counted, printable } from "../track/import/text.ts";
import { type Column, formatTable, formatTime } from "./table.ts";
import { printableJson } from "./track-output.ts";

export const TELEMETRY_HELP = "write each car's motion, controls and senses as CSV, at 20 Hz";
export const PLOT_HELP = "draw each car's line, speed and contacts as SVG";

function columns(winner: CarResult): Column<CarResult>[] {
  const time = (car: CarResult): string => {
    if (car.time === null || winner.time === null) return car.error === null ? "running" : "retired";
    return car === winner ? formatTime(car.time) : `+${(car.time - winner.time).toFixed(3)}`;
  };
  return [
    { title: "Pos", cell: (car) => car.position },
    { title: "Car", cell: (car) => car.name, left: true },
    { title: "Driver", cell: (car) => car.driver, left: true },
    { title: "Time", cell: time },
    { title: "Best lap", cell: (car) => (car.laps.length > 0 ? formatTime(Math.min(...car.laps)) : "-") },
    { title: "Top km/h", cell: (car) => Math.round(car.topSpeed * KPH_PER_MPS) },
    { title: "Passes", cell: (car) => car.overtakes },
    { title: "Contacts", cell: (car) => car.wallContacts + car.carContacts },
    { title: "Resets", cell: (car) => car.resets },
  ];
}

/** What follows the number of laps in a heading. */
export function describeTimeLimit(seconds: number | undefined): string {
  return seconds === undefined ? "" : ` or ${seconds} s`;
}

export function describeSetUp({ track, laps, timeLimit, seed, hash }: RaceResult): string {
  return `${printable(track.name)}, ${Math.round(track.length)} m: ${counted(laps, "lap")}${describeTimeLimit(timeLimit)}, seed ${seed}, hash ${hash}`;
}

function describeRace(result: RaceResult): string {
  const { cars } = result;
  const retirements = cars
    .filter((car) => car.error !== null)
    .map((car) => printable(`${car.name} (${car.driver}) retired: ${car.error}`));
  return [describeSetUp(result), "", formatTable(columns(cars[0]), cars), ...retirements].join("\n");
}

export function printRace(result: RaceResult & { verified?: false }, asJson: boolean | undefined): void {
  console.log(asJson ? printableJson(JSON.stringify(result, null, 2)) : describeRace(result));
}
