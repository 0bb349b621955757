import { smoothStep } from "../../math/scalar.ts";
import { sampleAt } from "../../track/road-axis.ts";
import type { CentreLine } from "../../track/types.ts";
import { mix, type Paint } from "../shapes/paint.ts";
import type { Guide } from "../types.ts";
import type { Materials } from "./materials.ts";
import { dress } from "./meshes.ts";
import { Edge, Quads } from "./quads.ts";

const [GO, EASE, BRAKE] = [0x35e0c0, 0xffd21e, 0xff1e14];
/** Metres. Where it is red it is twice as wide, which shows from afar, and to those who can't tell red from green. */
const HALF_WIDTH = 0.3;
const LIFT = 0.06;

function paintOf(urgency: number): Paint {
  return urgency >= 1 ? BRAKE : mix(GO, EASE, Math.min(1, 2 * urgency));
}

/** The line to follow, laid on the road. */
export class GuideLine {
  private readonly quads: Quads;
  private readonly near = new Edge();
  private readonly far = new Edge();

  constructor(materials: Materials) {
    this.quads = new Quads("guide", materials.scene);
    dress(this.quads.mesh, "skid", materials);
  }

  draw(guide: Guide | null): void {
    if (guide) this.lay(guide);
    if (guide || this.quads.mesh.isVisible) this.quads.flush();
  }

  private lay({ line, from, urgency }: Guide): void {
    const { near, far } = this;
    const last = urgency.length;
    const fade = (step: number): number => smoothStep(0, 3, step) * (1 - smoothStep(0.7 * last, last, step));
    for (let step = 0; step < last; step++) {
      const isRed = urgency[step] >= 1;
      // Bars that stand still on the road give a sense of speed.
      const opacity = (isRed ? 0.95 : 0.6) * (sampleAt(line, from + step) % 2 === 0 ? 1 : 0.7);
      this.place(near, line, from + step, isRed ? 2 * HALF_WIDTH : HALF_WIDTH);
      this.place(far, line, from + step + 1, isRed ? 2 * HALF_WIDTH : HALF_WIDTH);
      near.opacity = opacity * fade(step);
      far.opacity = opacity * fade(step + 1);
      this.quads.add(near, far, paintOf(urgency[step]));
    }
  }

  private place({ middle, side }: Edge, line: CentreLine, index: number, halfWidth: number): void {
    const i = sampleAt(line, index);
    middle.set(line.x[i], line.y[i] + LIFT, line.z[i]);
    side.set(line.dirZ[i] * halfWidth, -line.camber[i] * halfWidth, -line.dirX[i] * halfWidth);
  }
}
