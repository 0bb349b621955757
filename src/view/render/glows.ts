import { smoothStep } from "../../math/scalar.ts";
import { distance, type Vec3, Vector } from "../../math/vector.ts";
import type { Lens } from "../cameras/lens.ts";
import type { Paint } from "../shapes/paint.ts";
import type { Materials } from "./materials.ts";
import { dress } from "./meshes.ts";
import { Edge, Quads } from "./quads.ts";

/** Metres from the eye within which a wet road mirrors a light, and by which its image lies above the road. */
const MIRROR_RANGE = 130;
const LIFT = 0.08;

/** One light as the camera sees it. It is filled in afresh for each. */
export class Glow {
  readonly position = new Vector();
  paint: Paint = 0;
  /** Metres. */
  radius = 0;
  strength = 0;
}

/** Haloes round lights, and their images in a wet road, all in one draw call. */
export class Glows {
  private readonly quads: Quads;
  private readonly near = new Edge();
  private readonly far = new Edge();
  private readonly sight = new Vector();

  constructor(materials: Materials) {
    this.quads = new Quads("glows", materials.scene);
    dress(this.quads.mesh, "glow", materials);
  }

  addHalo({ position, paint, radius, strength }: Glow, lens: Lens): void {
    const { near, far, sight } = this;
    const away = distance(position, lens.position);
    // A far light keeps some pixels, and a near one doesn't fill the picture.
    const size = Math.max(radius, 0.006 * away * lens.fov);
    near.opacity = strength * smoothStep(radius, 4 * radius, away);
    far.opacity = near.opacity;
    // It is brought toward the eye, clear of whatever it is mounted on.
    sight.copy(lens.position).addScaled(position, -1);
    far.middle.copy(near.middle.copy(position).addScaled(sight, Math.min(0.5, size / away)));
    near.middle.addScaled(lens.up, -size);
    far.middle.addScaled(lens.up, size);
    far.side.copy(near.side.set(0, 0, 0).addScaled(lens.right, size));
    this.quads.add(near, far, paint);
  }

  /** A streak on the road, which is at one height under the light and another under the eye. */
  addImage(
    { position, paint, radius, strength }: Glow,
    underLight: number,
    underEye: number,
    eye: Readonly<Vec3>,
  ): void {
    const { near, far, sight } = this;
    sight.set(position.x - eye.x, underLight - underEye, position.z - eye.z);
    const away = Math.sqrt(sight.x * sight.x + sight.z * sight.z);
    if (away > MIRROR_RANGE || away < 1 || eye.y <= underEye) return;
    // The share of the way to the light at which a mirror would show it. Ripples smear it both ways from there.
    const share = (eye.y - underEye) / (eye.y - underEye + Math.max(0, position.y - underLight));
    this.layEdge(near, eye, underEye, 0.45 * share, (0.9 * radius * share) / away);
    this.layEdge(far, eye, underEye, Math.min(1.05, 1.6 * share), (0.9 * radius * share) / away);
    near.opacity = 0.8 * strength * (1 - smoothStep(MIRROR_RANGE / 2, MIRROR_RANGE, away));
    far.opacity = near.opacity;
    this.quads.add(near, far, paint);
  }

  flush(): void {
    this.quads.flush();
  }

  private layEdge({ middle, side }: Edge, eye: Readonly<Vec3>, underEye: number, share: number, width: number): void {
    middle.set(eye.x, underEye + LIFT, eye.z).addScaled(this.sight, share);
    side.set(this.sight.z * width, 0, -this.sight.x * width);
  }
}
