import type { RayMount } from "../car/ray-layout.ts";
import { type EdgeFinder, Raycaster } from "../car/raycaster.ts";
import type { CarFacts, RayReading } from "../car/types.ts";
import type { Vehicle } from "../car/vehicle.ts";
import type { Driver, Rival, Senses, TrackSense } from "../drivers/driver.ts";
import { dot, Vector } from "../math/vector.ts";
import { castAtEdge } from "../track/edge-ray.ts";
import type { CentreLine, Obstacle } from "../track/types.ts";
import type { TrackPosition } from "./position.ts";
import { lookAhead } from "./road-ahead.ts";
import { TICK } from "./tick.ts";

const MOST_EXTRA_RAYS = 64;
const EXTRA_RAY_LENGTH = 100;
const LONGEST_EXTRA_RAY = 500;
/** The share of the car's load under which a wheel's slip is not felt: it spins or locks at a touch, and costs no grip. */
const UNLOADED = 0.06;
/** The least grip that is felt, since drivers divide by it and a host's surface may have none. */
const LEAST_GRIP = 0.01;

export class LiveTrackSense implements TrackSense {
  distance = 0;
  offset = 0;
  headingError = 0;
  progress = 0;
  left = 0;
  right = 0;
}

/** What others see of a car. Drivers get copies, so nothing they write can reach the physics. */
export class RivalView implements Rival {
  readonly index: number;
  readonly position = new Vector();
  readonly velocity = new Vector();
  readonly forward = new Vector();
  speed = 0;
  length = 0;
  width = 0;
  readonly track: TrackSense | null;

  constructor(index: number, track: TrackSense | null) {
    this.index = index;
    this.track = track;
  }
}

export class OwnSenses implements Senses {
  readonly index: number;
  readonly position: Vector;
  readonly velocity: Vector;
  readonly forward: Vector;
  speed = 0;
  length = 0;
  width = 0;
  readonly track: TrackSense | null;
  readonly dt = TICK;
  time = 0;
  readonly right = new Vector();
  readonly up = new Vector();
  yawRate = 0;
  grounded = false;
  grip = 1;
  wheelspin = 0;
  lockUp = 0;
  loadTransfer = 0;
  gear = 1;
  revs = 0;
  fullThrottle = 0;
  inTow = false;
  car: CarFacts;
  rays: readonly RayReading[] = [];
  extraRays: readonly RayReading[] = [];
  rivals: readonly Rival[] = [];
  obstacles: readonly Obstacle[] = [];
  declare readonly roadAhead: Senses["roadAhead"];

  constructor(view: RivalView, car: CarFacts, line: CentreLine | undefined) {
    this.index = view.index;
    this.position = view.position;
    this.velocity = view.velocity;
    this.forward = view.forward;
    this.track = view.track;
    this.car = car;
    // Bound, so that it can be destructured; not enumerable, so that senses can be cloned and posted.
    Object.defineProperty(this, "roadAhead", {
      value: (distance: number, offset = 0) => lookAhead(line, view, distance, offset),
    });
  }
}

export function mountExtraRays(rays: NonNullable<Driver["extraRays"]>): RayMount[] {
  if (!Array.isArray(rays) || rays.length > MOST_EXTRA_RAYS) {
    throw new RangeError(`extraRays must be a list of at most ${MOST_EXTRA_RAYS} rays, each { angle, length?, edge? }`);
  }
  return rays.map((ray: { angle: number; length?: number; edge?: boolean }, i) => {
    const length = ray?.length ?? EXTRA_RAY_LENGTH;
    if (!Number.isFinite(ray?.angle)) throw new RangeError(`extraRays[${i}].angle must be a number of radians`);
    if (!(length > 0 && length <= LONGEST_EXTRA_RAY)) {
      throw new RangeError(`extraRays[${i}].length must be above 0 and at most ${LONGEST_EXTRA_RAY} metres`);
    }
    if (typeof (ray.edge ?? false) !== "boolean") throw new RangeError(`extraRays[${i}].edge must be true or false`);
    return { name: "extra", x: 0, z: 0, angle: ray.angle, length, edge: ray.edge };
  });
}

/** Keeps one car's senses up to date, in a race or in a host's scene. */
export class Sensor {
  readonly view: RivalView;
  readonly senses: OwnSenses;
  /** All zeros off a course, where drivers are shown null instead. */
  readonly place = new LiveTrackSense();
  /** Rays that nobody will read need not be cast. The seven also find the tow, so only a lone car can do without them. */
  casts: "all" | "seven" | "none" = "all";
  private readonly vehicle: Vehicle;
  private readonly trackPosition: TrackPosition | undefined;
  private extra: Raycaster | undefined = undefined;
  /** One list for each number of rivals, since resizing one list would allocate on most ticks. */
  private readonly rivalLists: Rival[][] = [];

  constructor(vehicle: Vehicle, index: number, trackPosition: TrackPosition | undefined) {
    this.vehicle = vehicle;
    this.trackPosition = trackPosition;
    this.view = new RivalView(index, trackPosition ? this.place : null);
    this.senses = new OwnSenses(this.view, vehicle.facts, trackPosition?.line);
  }

  setExtraRays(rays: Driver["extraRays"]): void {
    const mounts = rays ? mountExtraRays(rays).filter((_, i) => rays[i].onTrack !== false || !this.view.track) : [];
    const { trackPosition: position, vehicle } = this;
    const findEdge: EdgeFinder | undefined =
      position && ((ray) => castAtEdge(position.line, position.place.index, ray));
    this.extra = mounts.length > 0 ? new Raycaster(mounts, vehicle.spec, vehicle.masks, findEdge) : undefined;
    this.senses.extraRays = this.extra?.readings ?? [];
  }

  /** Makes the list of rivals `count` long, for the caller to fill. */
  resizeRivals(count: number): Rival[] {
    this.rivalLists[count] ??= new Array<Rival>(count).fill(this.view);
    this.senses.rivals = this.rivalLists[count];
    return this.rivalLists[count];
  }

  /** Casts the rays, and copies the car's motion. */
  sense(): void {
    const { vehicle, senses, view } = this;
    const { body } = vehicle;
    if (this.casts !== "none") vehicle.feel();
    if (this.casts === "all") this.extra?.cast(body, vehicle.level);
    view.position.copy(body.position);
    view.velocity.copy(body.velocity);
    view.forward.copy(body.forward);
    view.speed = senses.speed = vehicle.forwardSpeed;
    view.length = senses.length = vehicle.facts.length;
    view.width = senses.width = vehicle.facts.width;
    senses.right.copy(body.right);
    senses.up.copy(body.up);
    senses.yawRate = dot(body.angularVelocity, body.up);
    senses.grounded = vehicle.grounded;
    senses.inTow = vehicle.inTow;
    senses.car = vehicle.facts;
    senses.rays = vehicle.raycaster.readings;
    this.feelWheels();
    if (this.trackPosition) this.copyPlace(this.trackPosition);
  }

  private feelWheels(): void {
    const { senses } = this;
    const { wheels, drivetrain, spec, forwardSpeed } = this.vehicle;
    const way = forwardSpeed < 0 ? -1 : 1;
    senses.grip = senses.wheelspin = senses.lockUp = 0;
    const left = wheels[0].load + wheels[2].load;
    const total = left + wheels[1].load + wheels[3].load;
    senses.loadTransfer = total > 0 ? (2 * left) / total - 1 : 0;
    for (let i = 0; i < 4; i++) {
      const { tyre } = wheels[i];
      senses.grip += Math.max(LEAST_GRIP, tyre.surfaceGrip) / 4;
      if (tyre.load < UNLOADED * total) continue;
      senses.wheelspin = Math.max(senses.wheelspin, way * tyre.forwardSlip);
      senses.lockUp = Math.max(senses.lockUp, -way * tyre.forwardSlip);
    }
    senses.gear = drivetrain.gearbox.gear;
    senses.revs = drivetrain.revs;
    senses.fullThrottle = drivetrain.fullForce / spec.mass;
  }

  private copyPlace({ line, place, headingError, progress }: TrackPosition): void {
    const sense = this.place;
    sense.distance = place.distance;
    sense.offset = place.offset;
    sense.headingError = headingError;
    sense.progress = progress;
    sense.left = line.left[place.index];
    sense.right = line.right[place.index];
  }
}
