import type { PresetName } from "../../../car/types.ts";
import type { CarDesign } from "./design.ts";
import { drift } from "./drift.ts";
import { gt } from "./gt.ts";
import { hatch } from "./hatch.ts";
import { kart } from "./kart.ts";
import { rally } from "./rally.ts";
import { roadster } from "./roadster.ts";
import { supercar } from "./supercar.ts";
import { truck } from "./truck.ts";

export const CAR_DESIGNS: Readonly<Record<PresetName, CarDesign>> = {
  gt,
  roadster,
  supercar,
  kart,
  hatch,
  rally,
  drift,
  truck,
};
