import { smoothStep } from "../../math/scalar.ts";
import { dot, type Vec3, Vector } from "../../math/vector.ts";
import type { CarFrame } from "../../race/frame.ts";
import type { Lens } from "../cameras/lens.ts";
import { scaleOf } from "../car-scale.ts";
import { normalise, type Pose } from "../pose.ts";
import type { QualitySettings } from "../quality.ts";
import type { CarLamps } from "../shapes/cars/lamps.ts";
import type { Paint } from "../shapes/paint.ts";
import type { Point } from "../shapes/shape.ts";
import { hasSheen } from "../surface-looks.ts";
import { SIDES } from "../world/cross-section.ts";
import { isLampLit } from "../world/daylight.ts";
import type { Lamp } from "../world/lamps.ts";
import type { Palette } from "../world/palette.ts";
import { brakingOf } from "./cars.ts";
import { Glow, Glows } from "./glows.ts";
import { LampMap } from "./lamp-map.ts";
import type { Materials } from "./materials.ts";

const HEADLIGHT = 0xfff2d0;
const TAIL_LIGHT = 0xff2410;
/** Metres. */
const BEAM_LENGTH = 85;
/** How bright each is on the ground at night. At dusk the eye sees far less of it. */
const STRENGTH = { beam: 3.4, lamp: 1.3, tail: 0.22, brake: 0.9 } as const;

/** Whether the surface under a car mirrors lights. */
function isOnSheen({ wheels }: CarFrame): boolean {
  return wheels.some(({ surface }) => hasSheen(surface));
}

/** Lamps, headlights and brake lights: the light that they throw, their haloes and their images. Call `begin`, add, then `end`. */
export class Lights {
  /** Whether there is anything to draw, in this light and at this quality. */
  isOn = false;
  private map: LampMap | undefined;
  private readonly glows: Glows;
  private readonly glow = new Glow();
  private readonly point = new Vector();
  private darkness = 0;
  /** The height of the road under the eye, if the followed car is on a wet one. */
  private mirror: number | undefined;

  constructor(private readonly materials: Materials) {
    this.glows = new Glows(materials);
  }

  get areLampsLit(): boolean {
    return this.map !== undefined;
  }

  configure(palette: Palette, { lampMap, isGlossy }: QualitySettings): void {
    this.map?.dispose();
    this.map = isLampLit(palette) ? new LampMap(this.materials, lampMap) : undefined;
    this.darkness = palette.darkness;
    this.isOn = isGlossy || palette.darkness > 0;
  }

  begin(subject: CarFrame, { position, up }: Pose, lens: Lens): void {
    this.map?.focus(position, lens.forward);
    // The road is taken to go on as it lies under the followed car.
    const rise = -(up.x * (lens.position.x - position.x) + up.z * (lens.position.z - position.z)) / up.y;
    this.mirror = isOnSheen(subject) && up.y > 0.8 ? position.y + rise : undefined;
  }

  addCar(car: CarFrame, pose: Pose, { head, tail }: CarLamps, lens: Lens, range: number): void {
    const { map, point, darkness } = this;
    const braking = brakingOf(car);
    if (map?.covers(pose.position)) {
      map.addBeam(
        pose.toWorld(0, 0, head[2], point),
        pose.forward,
        BEAM_LENGTH,
        HEADLIGHT,
        darkness * darkness * STRENGTH.beam,
      );
      const red = darkness * (STRENGTH.tail + STRENGTH.brake * braking);
      map.addPool(pose.toWorld(0, 0, tail[2] - 1.5, point), 2.6, TAIL_LIGHT, red);
    }
    if (!lens.sees(pose.position, car.model.length, 0.7 * range)) return;
    const facing = dot(normalise(point.copy(lens.position).addScaled(pose.position, -1)), pose.forward);
    const size = Math.sqrt(scaleOf(car.model));
    const front = smoothStep(0.1, 0.8, facing) * Math.sqrt(darkness);
    const rear = smoothStep(0.1, 0.6, -facing) * (0.55 * Math.sqrt(darkness) + 0.6 * braking);
    this.addPair(car, pose, head, HEADLIGHT, 0.95 * size, 1.3 * front, lens);
    this.addPair(car, pose, tail, TAIL_LIGHT, (0.5 + 0.25 * braking) * size, rear, lens);
  }

  addLamps(lamps: readonly Lamp[], lens: Lens, range: number): void {
    const { map, glow, glows, darkness, mirror } = this;
    if (!map) return;
    for (const { head, haloRadius, pool, poolRadius, paint } of lamps) {
      if (map.covers(pool)) map.addPool(pool, poolRadius, paint, darkness * darkness * STRENGTH.lamp);
      if (!lens.sees(head, head.y - pool.y, 0.72 * range)) continue;
      this.addHalo(head, paint, haloRadius, 0.5 + 0.5 * darkness, lens);
      // A lamp far to one side is over another part of the track.
      const aside = Math.abs(dot(this.point.copy(pool).addScaled(lens.position, -1), lens.right));
      glow.strength *= 0.7 * (1 - smoothStep(12, 24, aside));
      if (mirror !== undefined) glows.addImage(glow, pool.y, mirror, lens.position);
    }
  }

  addHalo(position: Readonly<Vec3>, paint: Paint, radius: number, strength: number, lens: Lens): void {
    const { glow } = this;
    glow.position.copy(position);
    glow.paint = paint;
    glow.radius = radius;
    glow.strength = strength;
    this.glows.addHalo(glow, lens);
  }

  end(): void {
    this.glows.flush();
    this.map?.draw();
  }

  private addPair(
    car: CarFrame,
    pose: Pose,
    [x, y, z]: Point,
    paint: Paint,
    radius: number,
    strength: number,
    lens: Lens,
  ): void {
    if (strength < 0.02) return;
    for (const side of SIDES) {
      this.addHalo(pose.toWorld(side * x, y, z, this.point), paint, radius, strength, lens);
      if (this.mirror === undefined || !isOnSheen(car)) continue;
      this.glows.addImage(this.glow, pose.toWorld(side * x, 0, z, this.point).y, this.mirror, lens.position);
    }
  }
}
