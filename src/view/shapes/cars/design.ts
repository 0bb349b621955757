import type { Point, Shape } from "../shape.ts";

/** Square metres: a distant body leaves out the smaller faces of its fittings. */
export const SMALLEST_FROM_AFAR = 0.03;

/** Where a race number goes: its middle, and from there to its right edge and to its foot, as it is read. */
export type Roundel = readonly [middle: Point, right: Point, down: Point];

export interface WheelDesign {
  /** Metres. */
  readonly width: number;
  /** The rim's radius over the tyre's. */
  readonly rim: number;
  readonly spokes: number;
  /** The share of the rim's circle that its spokes fill. */
  readonly solidity: number;
}

/** A preset's look, in metres at the preset's own size. */
export interface CarDesign {
  readonly wheel: WheelDesign;
  /** Where the bonnet camera is. */
  readonly eye: Point;
  readonly roundels: readonly Roundel[];
  /** Adds all but the wheels. A `distant` body is simpler. */
  build(shape: Shape, distant: boolean): void;
}
