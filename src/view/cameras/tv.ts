import { Vector } from "../../math/vector.ts";
import { surfacePoint } from "../../track/coordinates.ts";
import { gapAlong, onRoad, valueAt } from "../../track/road-axis.ts";
import { wallAlong } from "../world/cross-section.ts";
import type { CameraBounds } from "./bounds.ts";

/** Metres: how far ahead of the car a camera may stand, and how far past it the car goes before the cut. */
const FARTHEST_AHEAD = 140;
const NEAREST_AHEAD = 20;
const FARTHEST_PAST = 70;
const STEP = 10;
const HEIGHT = 5.5;
/** Metres beyond a barrier that are free of tall scenery. */
const OPEN_VERGE = 2;

/** A camera on a crane over the barrier. It moves on to a new stand, with a clear view, when the car has gone by. */
export class TvCrane {
  readonly position = new Vector();
  /** Metres along the road. */
  private stand = 0;
  /** The stretch that it covers, in metres from its stand. */
  private from = 0;
  private to = -1;
  private readonly subject = new Vector();
  private readonly probe = new Vector();

  constructor(private readonly bounds: CameraBounds) {}

  /** Makes sure that the stand covers a car at a distance along the road. */
  cover(distance: number): void {
    const { length } = this.bounds.line;
    const past = gapAlong(this.bounds.line, this.stand, distance);
    if (past >= this.from && past <= this.to) return;
    let ahead = Math.min(FARTHEST_AHEAD, length / 3);
    this.moveTo(distance + ahead);
    while (ahead > NEAREST_AHEAD && this.sight(-1, ahead) < ahead) {
      ahead -= STEP;
      this.moveTo(distance + ahead);
    }
    // The slack behind stops a spinning or reversing car from causing cut after cut.
    this.from = -ahead - 2 * STEP;
    this.to = Math.max(STEP, this.sight(1, Math.min(FARTHEST_PAST, length / 6)));
  }

  private moveTo(distance: number): void {
    const { line } = this.bounds;
    const stand = onRoad(line, distance);
    const side = valueAt(line, line.curvature, stand) > 0 ? -1 : 1;
    this.stand = stand;
    surfacePoint(line, stand, side * (wallAlong(line, stand, side) - 1), this.position).y += HEIGHT;
    this.bounds.confine(this.position, stand);
  }

  /** Metres of road that can be seen without a break, forward (+1) or back (-1), up to a limit. */
  private sight(direction: number, limit: number): number {
    for (let metres = STEP; metres < limit + STEP; metres += STEP) {
      surfacePoint(this.bounds.line, this.stand + direction * metres, 0, this.subject).y += 0.8;
      for (let fraction = 0.125; fraction < 1; fraction += 0.125) {
        this.probe.copy(this.position).addScaled(this.position, -fraction).addScaled(this.subject, fraction);
        if (!this.bounds.isOpen(this.probe, this.stand + direction * metres * fraction, OPEN_VERGE))
          return metres - STEP;
      }
    }
    return limit;
  }
}
