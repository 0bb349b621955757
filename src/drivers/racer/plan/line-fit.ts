import { hypot } from "../../../math/scalar.ts";
import { Bands } from "../bands.ts";

/** Points down the road, each with the unit vector to its right and the offsets between which a line must pass. */
export type Gates = Readonly<Record<"x" | "z" | "rightX" | "rightZ" | "low" | "high", Float64Array>>;

/** A step goes at most this share of the way to an edge. */
const TO_EDGE = 0.9;
/** Metres. The geometry is only nearly linear, so no step moves a point farther. */
const LONGEST_MOVE = 3;

/**
 * The closed line through a set of gates that costs least: Σ bendCost · curvature² / 2 + Σ stepCost · step.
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
  private readonly bands: Bands;

  constructor(gates: Gates) {
    const count = gates.x.length;
    const column = (): Float64Array => new Float64Array(count);
    this.gates = gates;
    this.count = count;
    this.offset = gates.low.map((low, i) => (low + gates.high[i]) / 2);
    [this.step, this.curvature, this.bendCost, this.stepCost] = [column(), column(), column(), column()];
    [this.alongX, this.alongZ, this.move] = [column(), column(), column()];
    [this.lowPush, this.highPush] = [column(), column()];
    this.bands = new Bands(count);
    this.measure();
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
      for (let i = 0; i < this.count; i++) this.addCosts(i);
      this.bands.solveLoop(this.move);
      this.advance(strength);
      this.measure();
    }
  }

  private measure(): void {
    const { offset, step, alongX, alongZ, count } = this;
    const { x, z, rightX, rightZ } = this.gates;
    for (let i = 0; i < count; i++) {
      const next = (i + 1) % count;
      const dx = x[next] + rightX[next] * offset[next] - x[i] - rightX[i] * offset[i];
      const dz = z[next] + rightZ[next] * offset[next] - z[i] - rightZ[i] * offset[i];
      step[i] = hypot(dx, dz);
      alongX[i] = dx / step[i];
      alongZ[i] = dz / step[i];
    }
    for (let i = 0; i < count; i++) {
      const last = (i + count - 1) % count;
      const side = Math.sign(alongX[i] * alongZ[last] - alongZ[i] * alongX[last]);
      const turn = side * hypot(alongX[i] - alongX[last], alongZ[i] - alongZ[last]);
      this.curvature[i] = (2 * turn) / (step[i] + step[last]);
    }
  }

  private addEdges(strength: number): void {
    const { gates, offset, bands } = this;
    bands.near.fill(0);
    bands.far.fill(0);
    for (let i = 0; i < this.count; i++) {
      const below = offset[i] - gates.low[i];
      const above = gates.high[i] - offset[i];
      bands.main[i] = this.lowPush[i] / below + this.highPush[i] / above;
      this.move[i] = strength / below - strength / above;
    }
  }

  private addCosts(i: number): void {
    const { step, move, count } = this;
    const { main, near, far } = this.bands;
    const last = (i + count - 1) % count;
    const next = (i + 1) % count;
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
    main[last] += cost * byLast * byLast;
    main[i] += cost * byOwn * byOwn + tension;
    main[next] += cost * byNext * byNext + tension;
    near[last] += cost * byLast * byOwn;
    near[i] += cost * byOwn * byNext - tension;
    far[last] += cost * byLast * byNext;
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
    const easing = 0.01;
    for (let k = 1; k < 2 * count; k++) share[k % count] = Math.min(share[k % count], share[(k - 1) % count] + easing);
    for (let k = 2 * count; k > 0; k--)
      share[(k - 1) % count] = Math.min(share[(k - 1) % count], share[k % count] + easing);
    for (let i = 0; i < count; i++) {
      const below = offset[i] - gates.low[i];
      const above = gates.high[i] - offset[i];
      lowPush[i] = Math.max((1 - TO_EDGE) * lowPush[i], (strength - lowPush[i] * move[i] * share[i]) / below);
      highPush[i] = Math.max((1 - TO_EDGE) * highPush[i], (strength + highPush[i] * move[i] * share[i]) / above);
      offset[i] += move[i] * share[i];
    }
  }
}
