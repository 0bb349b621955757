import type { Command } from "commander";
import { presetSpec, requirePreset } from "../../car/presets.ts";
import { type CarMeasures, measureCar } from "../../car/proving-ground.ts";
import type { EnvelopeRow, PresetName } from "../../car/types.ts";
import { loadHavok } from "../../host/havok.ts";
import { GRAVITY, KPH_PER_MPS } from "../../math/units.ts";
import { rounded } from "../../race/result.ts";
import { type Column, formatTable } from "../table.ts";

const inG = (acceleration: number): string => (acceleration / GRAVITY).toFixed(2);

const ENVELOPE_COLUMNS: Column<EnvelopeRow>[] = [
  { title: "m/s", cell: (row) => row.speed },
  { title: "km/h", cell: (row) => Math.round(row.speed * KPH_PER_MPS) },
  { title: "Accel (g)", cell: (row) => inG(row.accel) },
  { title: "Brake (g)", cell: (row) => inG(row.brake) },
  { title: "Lateral (g)", cell: (row) => inG(row.lateral) },
];

function describeCar(preset: PresetName, { zeroTo100, brakingFrom100, topSpeed, envelope }: CarMeasures): string {
  const { mass, drivetrain } = presetSpec(preset);
  return [
    `${preset}: ${mass} kg, ${drivetrain.power / 1000} kW`,
    `0-100 km/h  ${zeroTo100.toFixed(2)} s`,
    `100-0 km/h  ${brakingFrom100.toFixed(1)} m`,
    `Top speed   ${(topSpeed * KPH_PER_MPS).toFixed(0)} km/h`,
    "",
    formatTable(ENVELOPE_COLUMNS, envelope),
  ].join("\n");
}

export function addCarCommand(program: Command): void {
  program
    .command("car")
    .description("measure a car by driving it on a flat proving ground")
    .argument("[preset]", "gt, roadster or supercar", "gt")
    .option("--json", "print the result as JSON, in metres and seconds")
    .action(async (name: string, { json }: { json?: boolean }) => {
      const preset = requirePreset(name);
      const measures = measureCar(await loadHavok(), presetSpec(preset));
      const round = (_: string, value: unknown): unknown => (typeof value === "number" ? rounded(value) : value);
      console.log(json ? JSON.stringify({ version: 1, preset, ...measures }, round, 2) : describeCar(preset, measures));
    });
}
