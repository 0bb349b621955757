// What every side of the comparison shares: the track, the car's size, its rays, and a plain driver for the peers.

import { hullCorners } from "../../../src/car/hull.ts";
import { presetSpec } from "../../../src/car/presets.ts";
import { layOutRays } from "../../../src/car/ray-layout.ts";
import { loadTrack } from "../../../src/cli/track-source.ts";
import { Vector } from "../../../src/math/vector.ts";
import { poseIn } from "../../../src/stepper/position.ts";
import { buildColliders } from "../../../src/track/colliders.ts";
import { follow, locate, surfacePoint } from "../../../src/track/coordinates.ts";
import { gridSlots } from "../../../src/track/grid.ts";
import { flags } from "../flags.ts";

export const STEP = 1 / 120;
export const track = loadTrack(flags.track);
export const colliders = buildColliders(track);
export const spec = presetSpec("gt");
export const hull = hullCorners(spec);
export const WHEELS = [
  [-1, 1],
  [1, 1],
  [-1, -1],
  [1, -1],
].map(([side, end]) => ({ x: (side * spec.track) / 2, z: (end * spec.wheelbase) / 2 }));
export const RAYS = layOutRays(spec).map(({ x, z, angle, length }) => ({
  origin: new Vector(x, spec.rays.height, z),
  direction: new Vector(Math.sin(angle), 0, Math.cos(angle)),
  length,
}));

const { line } = track;
/** m/s² in corners and under braking: about what the classic driver uses. */
const GRIP = 6;
const speeds = line.curvature.map((bend) => Math.min(55, Math.sqrt(GRIP / Math.abs(bend))));
for (let i = 2 * line.count; i > 0; i--) {
  const before = (i - 1) % line.count;
  speeds[before] = Math.min(speeds[before], Math.sqrt(speeds[i % line.count] ** 2 + 2 * GRIP * line.spacing));
}

export function rotate({ x, y, z, w }, v, out) {
  const tx = 2 * (y * v.z - z * v.y);
  const ty = 2 * (z * v.x - x * v.z);
  const tz = 2 * (x * v.y - y * v.x);
  out.x = v.x + w * tx + y * tz - z * ty;
  out.y = v.y + w * ty + z * tx - x * tz;
  out.z = v.z + w * tz + x * ty - y * tx;
  return out;
}

const NOSE = new Vector(0, 0, 1);

/** Keeps to its grid lane, and slows for corners and for the car ahead. It does far less than Whisker's drivers. */
class Pilot {
  constructor(slot) {
    this.pose = poseIn(line, slot);
    this.lane = slot.offset;
    this.place = locate(line, this.pose.position);
    this.aim = new Vector();
    this.nose = new Vector();
    /** Radians toward +X, and -1 (full brake) to 1. */
    this.steer = 0.5;
    this.pedal = 0.5;
  }

  drive(position, rotation, speed, clearAhead) {
    follow(line, position, this.place);
    const reach = 6 + 0.4 * speed;
    const { aim, nose } = this;
    surfacePoint(line, this.place.distance + reach, this.lane, aim);
    rotate(rotation, NOSE, nose);
    const aside = (aim.x - position.x) * nose.z - (aim.z - position.z) * nose.x;
    this.steer = Math.max(-0.4, Math.min(0.4, (2.6 * aside * spec.wheelbase) / (reach * reach)));
    this.pedal = Math.max(-1, Math.min(1, (Math.min(speeds[this.place.index], 2 * (clearAhead - 3)) - speed) / 2));
  }
}

export const createPilots = (cars) => gridSlots(line, [], cars).map((slot) => new Pilot(slot));
