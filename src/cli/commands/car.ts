import type { Command } from "commander";
import { chooseCar } from "../../car/choice.ts";
import { type CarMeasures, measureCar } from "../../car/measures.ts";
import { checkPhysics, type PhysicsCheck } from "../../car/physics-checks.ts";
import type { CarSpec } from "../../car/spec.ts";
import type { EnvelopeRow } from "../../car/types.ts";
import { loadHavok } from "../../host/havok.ts";
import { InputError } from "../../math/errors.ts";
import { GRAVITY, KPH_PER_MPS } from "../../math/units.ts";
import { rounded } from "../../race/result.ts";
import { printable } from "../../track/import/text.ts";
import { ROAD_SURFACES, type RoadSurface, SURFACES } from "../../track/surfaces.ts";
import { CAR_HELP, loadCar } from "../car-source.ts";
import { type Column, formatTable } from "../table.ts";
import { printableJson } from "../track-output.ts";

const inG = (acceleration: number): string => (acceleration / GRAVITY).toFixed(2);

const ENVELOPE_COLUMNS: Column<EnvelopeRow>[] = [
  { title: "m/s", cell: (row) => row.speed },
  { title: "km/h", cell: (row) => Math.round(row.speed * KPH_PER_MPS) },
  { title: "Accel (g)", cell: (row) => inG(row.accel) },
  { title: "Brake (g)", cell: (row) => inG(row.brake) },
  { title: "Lateral (g)", cell: (row) => inG(row.lateral) },
];

const CHECK_COLUMNS: Column<PhysicsCheck>[] = [
  { title: "Against physics", cell: (check) => check.name, left: true },
  { title: "Measured", cell: (check) => check.measured.toFixed(3) },
  { title: "Theory", cell: (check) => check.theory.toFixed(3) },
  { title: "Unit", cell: (check) => check.unit, left: true },
  { title: "Wanted", cell: (check) => check.wanted, left: true },
  { title: "Holds", cell: (check) => (check.holds ? "yes" : "no"), left: true },
];

function readSurface(text: string): RoadSurface {
  const surface = ROAD_SURFACES.find((name) => name === text.trim().toLowerCase());
  if (surface) return surface;
  throw new InputError(`--surface must be one of ${ROAD_SURFACES.join(", ")}, not "${printable(text)}".`);
}

function describeCar(title: string, { mass, power }: CarSpec, measures: CarMeasures, checks: PhysicsCheck[]): string {
  const { zeroTo100, brakingFrom100, topSpeed, envelope } = measures;
  return [
    `${printable(title)}: ${mass} kg, ${rounded(power / 1000)} kW`,
    `0-100 km/h  ${zeroTo100 === null ? "never" : `${zeroTo100.toFixed(2)} s`}`,
    `100-0 km/h  ${brakingFrom100.toFixed(1)} m`,
    `Top speed   ${(topSpeed * KPH_PER_MPS).toFixed(0)} km/h`,
    "",
    formatTable(ENVELOPE_COLUMNS, envelope),
    "",
    formatTable(CHECK_COLUMNS, checks),
  ].join("\n");
}

async function car(
  source: string,
  { json, surface = "asphalt" }: { json?: boolean; surface?: RoadSurface },
): Promise<void> {
  const { spec, choice } = chooseCar(loadCar(source));
  const havok = await loadHavok();
  const measures = measureCar(havok, spec, SURFACES[surface]);
  const checks = checkPhysics(havok, spec);
  const title = `${typeof choice === "string" ? choice : spec.name}${surface === "asphalt" ? "" : ` on ${surface}`}`;
  const round = (_: string, value: unknown): unknown => (typeof value === "number" ? rounded(value) : value);
  const result = { version: 1, preset: spec.extends, name: spec.name, surface, ...measures, checks };
  console.log(json ? printableJson(JSON.stringify(result, round, 2)) : describeCar(title, spec, measures, checks));
}

export function addCarCommand(program: Command): void {
  program
    .command("car")
    .description("measure a car by driving it on a flat proving ground")
    .argument("[car]", CAR_HELP, "gt")
    .option("--surface <name>", `${ROAD_SURFACES.join(", ")} (default: asphalt)`, readSurface)
    .option("--json", "print the result as JSON, in metres and seconds")
    .action(car);
}
