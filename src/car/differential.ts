import { clamp } from "../math/scalar.ts";
import type { Rotor } from "./rotor.ts";
import type { DifferentialKind } from "./spec.ts";

/** Friction between two wheels, or two axles, that works against any difference in their speeds. */
export class Differential {
  /** N·s at the treads that it is passing on in this step. */
  input = 0;
  /** The handbrake frees a centre differential, or it would lock the front wheels too. */
  isFreed = false;
  private readonly first: readonly Rotor[];
  private readonly second: readonly Rotor[];
  private readonly isLocked: boolean;
  private readonly lock: number;
  /** N·s moved from each wheel of the first side to one of the second. */
  private impulse = 0;

  constructor(kind: Exclude<DifferentialKind, "open">, lock: number, first: Rotor[], second: Rotor[]) {
    this.first = first;
    this.second = second;
    this.isLocked = kind === "locked";
    this.lock = lock / (2 * first.length);
  }

  /** Begins a step with what it did in the last. */
  begin(): void {
    const { first, second, impulse } = this;
    for (let i = 0; i < first.length; i++) {
      first[i].speed -= impulse * first[i].give;
      second[i].speed += impulse * second[i].give;
    }
  }

  solve(): void {
    const { first, second } = this;
    let ahead = 0;
    let give = 0;
    for (let i = 0; i < first.length; i++) {
      ahead += first[i].speed - second[i].speed;
      give += first[i].give + second[i].give;
    }
    const most = this.isFreed ? 0 : this.isLocked ? Infinity : this.lock * Math.abs(this.input);
    const change = clamp(this.impulse + ahead / give, -most, most) - this.impulse;
    this.impulse += change;
    for (let i = 0; i < first.length; i++) {
      first[i].speed -= change * first[i].give;
      second[i].speed += change * second[i].give;
    }
  }
}
