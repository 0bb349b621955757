import { distance, type Vec3, Vector } from "../../math/vector.ts";
import { cross, normalise } from "../pose.ts";
import type { Paint } from "../shapes/paint.ts";
import type { Materials } from "./materials.ts";
import { dress } from "./meshes.ts";
import { Quads } from "./quads.ts";

/** Lengths of mark that are kept; after that, new ones take the place of the oldest. */
const CAPACITY = 2048;
/** Metres. A wheel that has gone farther than the longest was moved, and starts a new mark. */
const SHORTEST = 0.7;
const LONGEST = 14;
const HALF_WIDTH = 0.15;

/** Where a wheel's mark ends so far. */
class Trail {
  readonly point = new Vector();
  readonly side = new Vector();
  /** Negative while the wheel is leaving no mark. */
  opacity = -1;
}

/** The marks that tyres leave. */
export class Skids {
  private readonly quads: Quads;
  private readonly trails: Trail[] = [];
  private readonly side = new Vector();
  private readonly along = new Vector();
  private vertices = 0;
  private changed = false;

  constructor(materials: Materials) {
    this.quads = new Quads("skid marks", materials.scene);
    dress(this.quads.mesh, "skid", materials);
  }

  /** Follows one wheel, by any number that is its own. With no opacity, its mark tails off. */
  roll(wheel: number, point: Readonly<Vec3>, up: Readonly<Vec3>, paint: Paint, opacity: number): void {
    while (this.trails.length <= wheel) this.trails.push(new Trail());
    const trail = this.trails[wheel];
    if (trail.opacity < 0 && opacity === 0) return;
    const length = distance(point, trail.point);
    if (trail.opacity < 0 || length > LONGEST) {
      trail.point.copy(point);
      trail.opacity = opacity > 0 ? 0 : -1;
      return;
    }
    if (length < SHORTEST) return;
    const { quads, side } = this;
    normalise(cross(up, this.along.copy(point).addScaled(trail.point, -1), side));
    if (trail.opacity === 0) trail.side.copy(side);
    quads.corner(trail.point, trail.side, -HALF_WIDTH, paint, trail.opacity);
    quads.corner(point, side, -HALF_WIDTH, paint, opacity);
    quads.corner(point, side, HALF_WIDTH, paint, opacity);
    quads.corner(trail.point, trail.side, HALF_WIDTH, paint, trail.opacity);
    this.vertices = Math.max(this.vertices, quads.cursor);
    quads.cursor %= 4 * CAPACITY;
    trail.point.copy(point);
    trail.side.copy(side);
    trail.opacity = opacity > 0 ? opacity : -1;
    this.changed = true;
  }

  /** Ends every mark where it is, so that none is joined to where its wheel is next seen. */
  lift(): void {
    for (const trail of this.trails) trail.opacity = -1;
  }

  clear(): void {
    this.lift();
    this.quads.cursor = 0;
    this.vertices = 0;
    this.changed = true;
  }

  flush(): void {
    if (this.changed) this.quads.show(this.vertices);
    this.changed = false;
  }
}
