import type { RayReading } from "../../car/types.ts";
import { type Vec3, Vector } from "../../math/vector.ts";
import { RAY_COLOURS } from "../ray-colours.ts";
import { paintFromCss } from "../shapes/paint.ts";
import type { Ribbons } from "./ribbons.ts";

const CLEAR = paintFromCss(RAY_COLOURS.clear);
const AIM = paintFromCss(RAY_COLOURS.aim);
const HITS = {
  ground: paintFromCss(RAY_COLOURS.ground),
  wall: paintFromCss(RAY_COLOURS.wall),
  obstacle: paintFromCss(RAY_COLOURS.obstacle),
  car: paintFromCss(RAY_COLOURS.car),
};
/** Metres by which an aim line's end is raised, since aim points lie on the road. */
const AIM_LIFT = 0.3;
const CASING = 0x06140a;
const MARKER_WIDTHS = 4.5;

/** What is drawn of a ray. */
export type DrawnRay = Pick<RayReading, "origin" | "direction" | "distance" | "hit">;

/** Draws rays and aim lines, and counts the rays. */
export class RayPainter {
  count = 0;
  /** Wide, solid, and edged so that green shows on grass; otherwise fine and faint. */
  bold = true;
  /** Added to where each ray starts, since a car is drawn between the ticks on which they are cast. */
  readonly shift = new Vector();
  private readonly from = new Vector();
  private readonly to = new Vector();

  constructor(private readonly ribbons: Ribbons) {}

  private get width(): number {
    return this.bold ? 2.4 : 1.5;
  }

  private get opacity(): number {
    return this.bold ? 1 : 0.65;
  }

  rays(rays: readonly DrawnRay[]): void {
    const { ribbons, from, to, width } = this;
    for (let i = 0; i < rays.length; i++) {
      const { origin, direction, distance, hit } = rays[i];
      const paint = hit ? HITS[hit] : CLEAR;
      from.copy(origin).addScaled(this.shift, 1);
      to.copy(from).addScaled(direction, distance);
      if (this.bold) ribbons.line(from, to, 2 * width, CASING, 0.4);
      ribbons.line(from, to, width, paint, this.opacity);
      if (hit) ribbons.marker(to, MARKER_WIDTHS * width, paint);
    }
    this.count += rays.length;
  }

  aim(origin: Readonly<Vec3>, aim: Readonly<Vec3>): void {
    this.from.copy(origin).addScaled(this.shift, 1);
    this.to.set(aim.x, aim.y + AIM_LIFT, aim.z);
    this.ribbons.line(this.from, this.to, 1.3 * this.width, AIM, this.opacity);
    this.ribbons.marker(this.to, MARKER_WIDTHS * this.width, AIM);
  }
}
