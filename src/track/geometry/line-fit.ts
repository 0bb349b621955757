import { BandedSystem } from "../../math/banded.ts";
import { hypot } from "../../math/scalar.ts";
import { axisOf, nextSample, type RoadAxis, sampleAt, spanCount, valueAt } from "../road-axis.ts";
import type { CentreLine } from "../types.ts";
import { series, spreadBothWays, widen } from "./series.ts";

/** Points down the road, each with the unit vector to its right and the offsets between which a line must pass. */
interface Gates extends Readonly<Record<"x" | "z" | "rightX" | "rightZ" | "low" | "high", Float64Array>> {
  readonly axis: RoadAxis;
}

/** Metres between gates, and the fewest on any road. */
const GATE_SPACING = 4;
const FEWEST_GATES = 24;
/** The line stays within this share of a bend's radius, since gates cross at its centre. */
const MOST_INSIDE = 0.85;
/** Metres either side of the middle that are left open where the road has no room. */
const SLIT = 0.1;
/** The share by which a step may be cut more at one gate than at the next. */
const EASING = 0.01;
/** The costs for the line of least curvature. They are near a lap's own in seconds, so repricing has less far to go. */
const FIRST_COST = { bend: 300, step: 0.002 } as const;
/** A step goes at most this share of the way to an edge. */
const TO_EDGE = 0.9;
/** Metres. The geometry is only nearly linear, so no step moves a point farther. */
const LONGEST_MOVE = 3;

/** A column of the road, read at each gate. */
export function atGates(road: CentreLine, column: Float64Array, gates: RoadAxis): Float64Array {
  return series(gates.count, (i) => valueAt(road, column, (i * road.length) / spanCount(gates)));
}

/** Gates across a road. `roomAt` gives the metres that a line may lie to one side of a sample: -1 left, 1 right. */
export function gatesAcross(road: CentreLine, roomAt: (side: number, index: number) => number): Gates {
  const axis = axisOf(road.length, Math.max(FEWEST_GATES, Math.round(road.length / GATE_SPACING)), road.closed);
  // An open line begins and ends in the middle of its road, pointing along it.
  const isEnd = (gate: number): boolean => !axis.closed && Math.min(gate, axis.count - 1 - gate) < 2;
  const [left, right] = [-1, 1].map((side) => {
    const inward = road.curvature.map((value) => Math.max(0, side * value));
    const room = widen(inward, 1, road.closed).map((bend, i) => Math.min(roomAt(side, i), MOST_INSIDE / bend));
    return atGates(road, room, axis).map((metres, gate) => (isEnd(gate) ? Math.min(0, metres) : metres));
  });
  const slit = left.map((value, i) => Math.max(0, SLIT - (value + right[i]) / 2));
  return {
    axis,
    x: atGates(road, road.x, axis),
    z: atGates(road, road.z, axis),
    rightX: atGates(road, road.dirZ, axis),
    rightZ: atGates(road, road.dirX, axis).map((value) => -value),
    low: left.map((value, i) => -value - slit[i]),
    high: right.map((value, i) => value + slit[i]),
  };
}

/**
 * The line through a set of gates that costs least: Σ bendCost · curvature² / 2 + Σ stepCost · step.
 * It is found by Gauss-Newton steps, with the edges as a primal-dual barrier, so each step is one banded solve.
 */
export class LineFit {
  /** Metres right of each gate's middle. */
  readonly offset: Float64Array;
  readonly step: Float64Array;
  readonly curvature: Float64Array;
  readonly bendCost: Float64Array;
  readonly stepCost: Float64Array;
  private readonly gates: Gates;
  private readonly count: number;
  /** The unit vector along each step. */
  private readonly alongX: Float64Array;
  private readonly alongZ: Float64Array;
  /** How hard each edge pushes the line. */
  private readonly lowPush: Float64Array;
  private readonly highPush: Float64Array;
  private readonly move: Float64Array;
  private readonly system: BandedSystem;

  /** Starts as the line of least curvature. */
  constructor(gates: Gates) {
    const { count, closed } = gates.axis;
    const column = (): Float64Array => new Float64Array(count);
    this.gates = gates;
    this.count = count;
    this.offset = gates.low.map((low, i) => (low + gates.high[i]) / 2);
    [this.step, this.curvature, this.bendCost, this.stepCost] = [column(), column(), column(), column()];
    [this.alongX, this.alongZ, this.move] = [column(), column(), column()];
    [this.lowPush, this.highPush] = [column(), column()];
    this.system = new BandedSystem(count, 2, closed);
    this.bendCost.fill(FIRST_COST.bend);
    this.stepCost.fill(FIRST_COST.step);
    this.measure();
    this.relax(24, 1e-2, 0.7);
  }

  /** Takes `steps` steps, while the barrier's strength falls from `barrier` by the factor `fade` at each. */
  relax(steps: number, barrier: number, fade: number): void {
    const { gates, offset, lowPush, highPush } = this;
    for (let i = 0; i < this.count; i++) {
      lowPush[i] = Math.max(lowPush[i], barrier / (offset[i] - gates.low[i] + 0.1));
      highPush[i] = Math.max(highPush[i], barrier / (gates.high[i] - offset[i] + 0.1));
    }
    for (let taken = 0, strength = barrier; taken < steps; taken++, strength *= fade) {
      this.addEdges(strength);
      for (let i = gates.axis.closed ? 0 : 1; i < spanCount(gates.axis); i++) this.addCosts(i);
      this.system.factorise();
      this.system.solve(this.move);
      this.advance(strength);
      this.measure();
    }
  }

  private measure(): void {
    const { offset, step, alongX, alongZ, count } = this;
    const { x, z, rightX, rightZ } = this.gates;
    for (let i = 0; i < count; i++) {
      // The last gate of an open road repeats the step that leads to it.
      const from = Math.min(i, spanCount(this.gates.axis) - 1);
      const next = nextSample(this.gates.axis, from);
      const dx = x[next] + rightX[next] * offset[next] - x[from] - rightX[from] * offset[from];
      const dz = z[next] + rightZ[next] * offset[next] - z[from] - rightZ[from] * offset[from];
      step[i] = hypot(dx, dz);
      alongX[i] = dx / step[i];
      alongZ[i] = dz / step[i];
    }
    for (let i = 0; i < count; i++) {
      const last = sampleAt(this.gates.axis, i - 1);
      const side = Math.sign(alongX[i] * alongZ[last] - alongZ[i] * alongX[last]);
      const turn = side * hypot(alongX[i] - alongX[last], alongZ[i] - alongZ[last]);
      this.curvature[i] = (2 * turn) / (step[i] + step[last]);
    }
  }

  private addEdges(strength: number): void {
    const { gates, offset, system } = this;
    system.clear();
    for (let i = 0; i < this.count; i++) {
      const below = offset[i] - gates.low[i];
      const above = gates.high[i] - offset[i];
      system.add(i, i, this.lowPush[i] / below + this.highPush[i] / above);
      this.move[i] = strength / below - strength / above;
    }
  }

  private addCosts(i: number): void {
    const { step, move, system } = this;
    const last = sampleAt(this.gates.axis, i - 1);
    const next = nextSample(this.gates.axis, i);
    const span = (step[last] + step[i]) / 2;
    const bend = this.curvature[i];
    // How the curvature here changes as each of three points moves right.
    const byLast = (this.turning(last, last) + (bend * this.stretching(last, last)) / 2) / span;
    const byNext = (this.turning(i, next) - (bend * this.stretching(i, next)) / 2) / span;
    const stretch = this.stretching(last, i) - this.stretching(i, i);
    const byOwn = (-this.turning(i, i) - this.turning(last, i) - (bend * stretch) / 2) / span;
    const cost = this.bendCost[i];
    const tension = Math.abs(this.stepCost[i]) / step[i];
    move[last] -= cost * bend * byLast;
    move[i] -= cost * bend * byOwn - this.stepCost[i] * this.stretching(i, i);
    move[next] -= cost * bend * byNext + this.stepCost[i] * this.stretching(i, next);
    system.add(last, last, cost * byLast * byLast);
    system.add(i, i, cost * byOwn * byOwn + tension);
    system.add(next, next, cost * byNext * byNext + tension);
    system.add(last, i, cost * byLast * byOwn);
    system.add(i, next, cost * byOwn * byNext - tension);
    system.add(last, next, cost * byLast * byNext);
  }

  /** Radians by which a step turns, and metres by which it grows, as its end moves a metre along a gate. */
  private turning(step: number, gate: number): number {
    const { rightX, rightZ } = this.gates;
    return (rightX[gate] * this.alongZ[step] - rightZ[gate] * this.alongX[step]) / this.step[step];
  }

  private stretching(step: number, gate: number): number {
    return this.gates.rightX[gate] * this.alongX[step] + this.gates.rightZ[gate] * this.alongZ[step];
  }

  private advance(strength: number): void {
    const { gates, offset, move, lowPush, highPush, count } = this;
    const share = move.map((wanted, i) => {
      const room = wanted < 0 ? offset[i] - gates.low[i] : gates.high[i] - offset[i];
      return Math.min(1, Math.min(LONGEST_MOVE, TO_EDGE * room) / Math.abs(wanted));
    });
    // An edge holds back only the stretch round it, so that a long lap needs no more steps than a short one.
    spreadBothWays(gates.axis, (to, from) => {
      share[to] = Math.min(share[to], share[from] + EASING);
    });
    for (let i = 0; i < count; i++) {
      const below = offset[i] - gates.low[i];
      const above = gates.high[i] - offset[i];
      lowPush[i] = Math.max((1 - TO_EDGE) * lowPush[i], (strength - lowPush[i] * move[i] * share[i]) / below);
      highPush[i] = Math.max((1 - TO_EDGE) * highPush[i], (strength + highPush[i] * move[i] * share[i]) / above);
      offset[i] += move[i] * share[i];
    }
  }
}
