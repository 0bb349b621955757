import type { CarFacts } from "../../../car/types.ts";
import { clamp } from "../../../math/scalar.ts";
import { fair, TENSION } from "../../../track/geometry/fairing.ts";
import { atGates, gatesAcross, LineFit } from "../../../track/geometry/line-fit.ts";
import { spanCount } from "../../../track/road-axis.ts";
import type { CentreLine } from "../../../track/types.ts";
import { roomBeside } from "./edges.ts";
import { SpeedProfile } from "./speed-profile.ts";
import { surfacesAt, terrainOf } from "./terrain.ts";

/** Rounds of improvement, and the share of the way that the first moves the costs. Later ones move them less. */
const ROUNDS = 36;
const REPRICING = 0.2;
/** Seconds of driving over which a cost is spread. Any less, and the line weaves in long fast bends. */
const SPREAD = 0.3;
/** A floor on the cost of bending, for each metre and (m/s)², which keeps the line smooth where grip is to spare. */
const LEAST_BEND_COST = 0.008;
/** Spreading the costs makes hairpins look cheaper the long way round, so each metre's time counts this much extra. */
const LENGTH_BIAS = 0.4;

/**
 * Points on the quickest line found. It starts as the line of least curvature. Each round then asks what every bend and
 * every metre costs in lap time, and fits the line again at those prices.
 */
export function fastestLine(road: CentreLine, car: CarFacts): { x: Float64Array; z: Float64Array } {
  const gates = gatesAcross(road, (side, i) => roomBeside(road, car, side, road, i, i));
  const [height, camber] = [road.y, road.camber].map((column) => atGates(road, column, gates.axis));
  const surface = surfacesAt(
    road,
    Array.from(gates.x, (_, i) => (i * road.length) / spanCount(gates.axis)),
  );
  const fit = new LineFit(gates);
  let best = { lapTime: Infinity, offset: fit.offset };
  for (let round = 0; ; round++) {
    const y = height.map((value, i) => value - fit.offset[i] * camber[i]);
    const shape = { step: fit.step, curvature: fit.curvature, surface, ...terrainOf(gates.axis, y, camber, fit.step) };
    const profile = new SpeedProfile(gates.axis, shape, car);
    if (profile.lapTime < best.lapTime) best = { lapTime: profile.lapTime, offset: fit.offset.slice() };
    if (round === ROUNDS) break;
    reprice(fit, profile, road.closed, REPRICING * (1 - round / (ROUNDS * 1.3)));
    fit.relax(3, 2e-5, 0.6);
  }
  return {
    x: gates.x.map((x, i) => x + gates.rightX[i] * best.offset[i]),
    z: gates.z.map((z, i) => z + gates.rightZ[i] * best.offset[i]),
  };
}

/** Moves the fit's costs part of the way to the lap time's own derivatives, which are too spiky to take whole. */
function reprice(fit: LineFit, profile: SpeedProfile, closed: boolean, share: number): void {
  const { step, curvature, bendCost, stepCost } = fit;
  const { speed } = profile;
  const { toCurvature, toStep } = profile.sensitivity();
  const toBend = toCurvature.map((seconds, i) => Math.max(0, seconds) / (Math.abs(curvature[i]) + 1e-4) / step[i]);
  const spread = speed.map((value, i) => (value * SPREAD) / step[i]);
  const [perBend, perStep] = fair([toBend, toStep], spread, closed, TENSION);
  for (let i = 0; i < perBend.length; i++) {
    const wanted = (perBend[i] + LEAST_BEND_COST * speed[i] * speed[i]) * step[i];
    bendCost[i] *= 1 + share * (clamp(wanted / bendCost[i], 0, 4) - 1);
    stepCost[i] += share * (Math.max(0, perStep[i]) + LENGTH_BIAS / speed[i] - stepCost[i]);
  }
}
