import type { RayReading } from "../../car/types.ts";
import { type Vec3, Vector } from "../../math/vector.ts";
import { RAY_COLOURS } from "../ray-colours.ts";
import { paintFromCss } from "../shapes/paint.ts";
import { Pen, type Ribbons } from "./ribbons.ts";

const CLEAR = paintFromCss(RAY_COLOURS.clear);
const AIM = paintFromCss(RAY_COLOURS.aim);
const HITS = {
  ground: paintFromCss(RAY_COLOURS.ground),
  wall: paintFromCss(RAY_COLOURS.wall),
  obstacle: paintFromCss(RAY_COLOURS.obstacle),
  car: paintFromCss(RAY_COLOURS.car),
  edge: paintFromCss(RAY_COLOURS.edge),
};
/** Metres by which an aim line's end is raised, since aim points lie on the road. */
const AIM_LIFT = 0.3;
const CASING = 0x06140a;
const CASING_PEN = new Pen(5.6, 0.35);
const BOLD = { ray: new Pen(3), aim: new Pen(3.6), marker: new Pen(6) };
const FAINT = { ray: new Pen(1.6, 0.7), aim: new Pen(2, 0.7), marker: new Pen(4, 0.85) };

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

  rays(rays: readonly DrawnRay[]): void {
    const { ribbons, from, to, shift } = this;
    const pens = this.bold ? BOLD : FAINT;
    for (let i = 0; i < rays.length; i++) {
      const { origin, direction, distance, hit } = rays[i];
      const paint = hit ? HITS[hit] : CLEAR;
      from.set(origin.x + shift.x, origin.y + shift.y, origin.z + shift.z);
      to.set(from.x + direction.x * distance, from.y + direction.y * distance, from.z + direction.z * distance);
      if (this.bold) ribbons.line(from, to, CASING, CASING_PEN);
      ribbons.line(from, to, paint, pens.ray);
      if (hit) ribbons.marker(to, paint, pens.marker);
    }
    this.count += rays.length;
  }

  aim(origin: Readonly<Vec3>, aim: Readonly<Vec3>): void {
    this.from.copy(origin).addScaled(this.shift, 1);
    this.to.set(aim.x, aim.y + AIM_LIFT, aim.z);
    const pens = this.bold ? BOLD : FAINT;
    this.ribbons.line(this.from, this.to, AIM, pens.aim);
    this.ribbons.marker(this.to, AIM, pens.marker);
  }
}
