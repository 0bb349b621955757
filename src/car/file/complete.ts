// What a file leaves out is its preset's, scaled to suit what it gives. With nothing given, every scale is exactly 1.
import { clamp, lerp, square } from "../../math/scalar.ts";
import { greatest } from "../../math/search.ts";
import { GRAVITY } from "../../math/units.ts";
import { HALF_AIR_DENSITY } from "../aerodynamics.ts";
import type { CarFile, CarSpec, EngineSpec, GearboxSpec } from "../spec.ts";
import { peakPowerOf } from "../torque-curve.ts";
import { SHEET_FIELDS, type SheetKey } from "./fields.ts";

/** m/s, beyond any car. */
const FASTEST = 400;
/** The most of a body's length and width that its wheels take, and of its height that lies under its centre of mass. */
const MOST_SHARE = { wheelbase: 0.85, track: 0.95, centre: 0.6, clearance: 0.4, wheelRadius: 0.4 } as const;

type Sheet = Pick<CarSpec, Exclude<SheetKey, "power">>;

function completeSheet(file: CarFile, base: CarSpec): Sheet {
  const pick = (key: SheetKey, scale = 1, most = Infinity): number =>
    file[key] ?? clamp(Math.min(base[key] * scale, most), SHEET_FIELDS[key].min, SHEET_FIELDS[key].max);
  const length = pick("length", pick("wheelbase") / base.wheelbase);
  const width = pick("width", pick("track") / base.track);
  const height = pick("height", Math.max(1, pick("centreHeight") / (MOST_SHARE.centre * base.height)));
  const wheelbase = pick("wheelbase", length / base.length, MOST_SHARE.wheelbase * length);
  const wheelRadius = pick("wheelRadius", Math.sqrt(length / base.length), MOST_SHARE.wheelRadius * wheelbase);
  return {
    mass: pick("mass"),
    frontDrive: pick("frontDrive"),
    frontWeight: pick("frontWeight"),
    centreHeight: pick("centreHeight", height / base.height),
    dragArea: pick("dragArea", (width * height) / (base.width * base.height)),
    ...{ length, width, height, wheelbase, wheelRadius },
    track: pick("track", width / base.width, MOST_SHARE.track * width),
    clearance: pick("clearance", wheelRadius / base.wheelRadius, MOST_SHARE.clearance * height),
    steerLock: pick("steerLock"),
  };
}

function completeEngine(file: CarFile, base: CarSpec): { power: number; engine: EngineSpec } {
  const given = file.engine ?? {};
  const revLimit = given.revLimit ?? Math.max(given.torque?.at(-1)?.[0] ?? base.engine.revLimit, 2 * (given.idle ?? 0));
  const revs = revLimit / base.engine.revLimit;
  const torque = given.torque ?? base.engine.torque.map(([rpm, newtonMetres]) => [rpm * revs, newtonMetres] as const);
  const power = file.power ?? (given.torque ? peakPowerOf(torque, revLimit) : base.power);
  // A bigger engine turns more slowly, and is heavier than its torque alone would say.
  const inertia = (base.engine.inertia * Math.sqrt(power / base.power)) / revs;
  return { power, engine: { ...base.engine, idle: base.engine.idle * revs, inertia, ...given, revLimit, torque } };
}

/** m/s at which drag and the tyres take all of the power. */
function speedOnPower({ power, mass, dragArea, tyres, gearbox }: CarSpec): number {
  const needs = (speed: number) =>
    speed * (HALF_AIR_DENSITY * dragArea * speed * speed + tyres.rolling * mass * GRAVITY);
  return greatest(FASTEST, (speed) => needs(speed) < power * gearbox.efficiency);
}

/** Top gear follows the top speed, and first gear the power for each kg. The rest keep their places between. */
function completeGears(given: CarFile["gearbox"], car: CarSpec, base: CarSpec): GearboxSpec {
  const { ratios: own, finalDrive } = base.gearbox;
  const last = own.length - 1;
  const topScale = speedOnPower(car) / speedOnPower(base);
  const firstScale = Math.min(Math.sqrt(car.power / car.mass / (base.power / base.mass)), 1.5 * topScale);
  // As speeds, in top gears.
  const [wasFirst, first] = [1, firstScale / topScale].map((scale) => Math.min(0.8, (scale * own[last]) / own[0]));
  const respaced = (ratio: number) => own[last] / lerp(first, 1, (own[last] / ratio - wasFirst) / (1 - wasFirst));
  const ratios = given?.ratios ?? (first === wasFirst || last === 0 ? own : own.map(respaced));
  const turning = (car.engine.revLimit / base.engine.revLimit) * (car.wheelRadius / base.wheelRadius);
  const derived = (finalDrive * turning * (own[last] / ratios[ratios.length - 1])) / topScale;
  return { ...car.gearbox, ratios, finalDrive: given?.finalDrive ?? derived };
}

/** The front axle's share of the weight under the hardest braking. */
function brakingWeight({ frontWeight, centreHeight, wheelbase }: Sheet, grip: number): number {
  return frontWeight + (grip * centreHeight) / wheelbase;
}

/** A checked file, with every number that it leaves out. */
export function completeCar(file: CarFile, base: CarSpec): CarSpec {
  const sheet = completeSheet(file, base);
  const mass = sheet.mass / base.mass;
  const wheel = sheet.wheelRadius / base.wheelRadius;
  const tyres = { ...base.tyres, inertia: base.tyres.inertia * mass * square(wheel), ...file.tyres };
  const forward = brakingWeight(sheet, tyres.grip) - brakingWeight(base, base.tyres.grip);
  const car: CarSpec = {
    name: file.name?.trim() || "Untitled car",
    extends: base.extends,
    ...sheet,
    ...completeEngine(file, base),
    assists: { ...base.assists, ...file.assists },
    suspension: {
      ...base.suspension,
      bump: base.suspension.bump * wheel,
      droop: base.suspension.droop * wheel,
      ...file.suspension,
    },
    tyres,
    brakes: {
      force: base.brakes.force * mass * (tyres.grip / base.tyres.grip),
      frontShare: clamp(base.brakes.frontShare + forward, 0.3, 0.9),
      ...file.brakes,
    },
    gearbox: { ...base.gearbox, ...file.gearbox },
    differentials: { ...base.differentials, ...file.differentials },
    air: {
      ...base.air,
      downforceArea: base.air.downforceArea * Math.min(1, mass),
      frontDownforce: base.air.frontDownforce + (sheet.frontWeight - base.frontWeight),
      ...file.air,
    },
    rays: { ...base.rays, ...file.rays },
  };
  return { ...car, gearbox: completeGears(file.gearbox, car, base) };
}
