import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { distance, type Vec3, Vector } from "../../math/vector.ts";
import type { CarFrame } from "../../race/frame.ts";
import { cross, normalise, type Pose } from "../pose.ts";
import { tyreWidthOf } from "../shapes/cars/body.ts";
import type { Paint } from "../shapes/paint.ts";
import { amountOf, TYRE_TRACES } from "../surface-looks.ts";
import { Edge, Quads } from "./quads.ts";
import { contactOf, rollOf, SLIDE_STARTS, slideOf } from "./tyre-work.ts";

/** Lengths of mark that are kept; after that, new ones take the place of the oldest. */
const CAPACITY = 2048;
/** Metres. A wheel that has gone farther than the longest was moved, and starts a new mark. */
const SHORTEST = 0.7;
const LONGEST = 14;

/** The opacity of a wheel that is leaving no mark. */
const LIFTED = -1;

/** The marks that tyres leave. */
export class Skids {
  readonly mesh: Mesh;
  private readonly quads: Quads;
  /** Where each wheel's mark ends so far. */
  private readonly trails: (Edge | undefined)[] = [];
  private readonly end = new Edge();
  private readonly along = new Vector();
  private readonly contact = new Vector();
  private vertices = 0;
  private changed = false;

  constructor(scene: Scene) {
    this.quads = new Quads("skid marks", scene);
    this.mesh = this.quads.mesh;
  }

  /** Carries on the marks of a car that is `away` metres from the camera. `id` is a number of its own. */
  follow(id: number, { preset, model, wheels }: CarFrame, pose: Pose, away: number): void {
    for (let i = 0; i < wheels.length; i++) {
      const wheel = wheels[i];
      const { mark } = TYRE_TRACES[wheel.surface];
      const key = 4 * id + i;
      if (wheel.skid < SLIDE_STARTS && mark.rolling === 0 && !this.isMarking(key)) continue;
      const contact = contactOf(wheel, model.wheelRadius, pose, this.contact);
      const opacity = amountOf(mark, rollOf(wheel, away), slideOf(wheel));
      this.roll(key, contact, pose.up, tyreWidthOf(preset, model), mark.paint, opacity);
    }
  }

  /** `wheel` is any small number that is a wheel's own. */
  private isMarking(wheel: number): boolean {
    return (this.trails[wheel]?.opacity ?? LIFTED) !== LIFTED;
  }

  /** Follows one wheel, whose tyre has a width in metres. With no opacity, its mark tails off. */
  private roll(
    wheel: number,
    point: Readonly<Vec3>,
    up: Readonly<Vec3>,
    width: number,
    paint: Paint,
    opacity: number,
  ): void {
    const marking = this.isMarking(wheel);
    this.trails[wheel] ??= new Edge();
    const trail = this.trails[wheel];
    const length = distance(point, trail.middle);
    if (!marking || length > LONGEST) {
      trail.middle.copy(point);
      trail.opacity = opacity > 0 ? 0 : LIFTED;
      return;
    }
    if (length < SHORTEST) return;
    const { quads, end } = this;
    cross(up, this.along.copy(point).addScaled(trail.middle, -1), end.middle);
    end.side.set(0, 0, 0).addScaled(normalise(end.middle), width / 2);
    end.middle.copy(point);
    end.opacity = opacity;
    if (trail.opacity === 0) trail.side.copy(end.side);
    quads.add(trail, end, paint);
    this.vertices = Math.max(this.vertices, quads.cursor);
    quads.cursor %= 4 * CAPACITY;
    trail.middle.copy(point);
    trail.side.copy(end.side);
    trail.opacity = opacity > 0 ? opacity : LIFTED;
    this.changed = true;
  }

  /** Ends every mark where it is, so that none is joined to where its wheel is next seen. */
  lift(): void {
    this.trails.length = 0;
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
