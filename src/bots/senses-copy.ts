import type { CarFacts, RayReading } from "../car/types.ts";
import type { Rival, Senses, TrackSense } from "../drivers/driver.ts";
import { Vector } from "../math/vector.ts";
import { LiveTrackSense, OwnSenses, RivalView } from "../stepper/senses.ts";
import type { CentreLine } from "../track/types.ts";

// A bot may write anything over what it is shown. So each copy keeps hold of its own parts, and puts them back on every tick.

type Writable<Value> = { -readonly [Key in keyof Value]: Value[Key] };
/** Senses as they are after being posted to a worker. */
export type SensesData = Omit<Senses, "roadAhead">;

interface Copy<Value> {
  of(original: Value): Value;
}

class RayCopy implements Copy<RayReading> {
  private readonly origin = new Vector();
  private readonly direction = new Vector();
  private readonly normal = new Vector();
  private readonly velocity = new Vector();
  private readonly shown: Writable<RayReading> = {
    name: "extra",
    angle: 0,
    length: 0,
    hit: null,
    distance: 0,
    car: -1,
    carLength: 0,
    carWidth: 0,
    origin: this.origin,
    direction: this.direction,
    normal: this.normal,
    velocity: this.velocity,
  };

  of(ray: RayReading): RayReading {
    const { shown } = this;
    shown.name = ray.name;
    shown.angle = ray.angle;
    shown.length = ray.length;
    shown.hit = ray.hit;
    shown.distance = ray.distance;
    shown.car = ray.car;
    shown.carLength = ray.carLength;
    shown.carWidth = ray.carWidth;
    shown.origin = this.origin.copy(ray.origin);
    shown.direction = this.direction.copy(ray.direction);
    shown.normal = this.normal.copy(ray.normal);
    shown.velocity = this.velocity.copy(ray.velocity);
    return shown;
  }
}

class CarCopy implements Copy<Rival> {
  private readonly track = new LiveTrackSense();
  readonly parts = new RivalView(0, this.track);
  private readonly shown = new RivalView(0, null);

  of(car: Rival): Rival {
    this.write(car, this.shown);
    return this.shown;
  }

  write(car: Rival, shown: Writable<Rival>): void {
    const { parts, track } = this;
    const place = car.track as TrackSense;
    track.distance = place.distance;
    track.offset = place.offset;
    track.headingError = place.headingError;
    track.progress = place.progress;
    track.left = place.left;
    track.right = place.right;
    shown.index = car.index;
    shown.position = parts.position.copy(car.position);
    shown.velocity = parts.velocity.copy(car.velocity);
    shown.forward = parts.forward.copy(car.forward);
    shown.speed = car.speed;
    shown.length = car.length;
    shown.width = car.width;
    shown.track = track;
  }
}

class ListCopy<Value> implements Copy<readonly Value[]> {
  private readonly copies: Copy<Value>[] = [];
  private readonly shown: Value[] = [];

  constructor(private readonly ItemCopy: new () => Copy<Value>) {}

  of(list: readonly Value[]): Value[] {
    const { copies, shown } = this;
    while (copies.length < list.length) copies.push(new this.ItemCopy());
    for (let i = 0; i < list.length; i++) shown[i] = copies[i].of(list[i]);
    if (shown.length !== list.length) shown.length = list.length;
    return shown;
  }
}

/** For what is replaced whenever it changes. */
class RareCopy<Value> implements Copy<Value> {
  private original: Value | undefined;
  private shown!: Value;

  of(original: Value): Value {
    if (original !== this.original) this.shown = structuredClone(original);
    this.original = original;
    return this.shown;
  }
}

/** One bot's own copy of its senses, so that nothing it writes reaches the race or another driver. */
export class SensesCopy {
  readonly facts = new RareCopy<CarFacts>();
  private readonly obstacles = new RareCopy<Senses["obstacles"]>();
  private readonly own = new CarCopy();
  private readonly right = new Vector();
  private readonly up = new Vector();
  private readonly rays = new ListCopy(RayCopy);
  private readonly extraRays = new ListCopy(RayCopy);
  private readonly rivals = new ListCopy<Rival>(CarCopy);
  private readonly shown: Writable<Senses>;

  constructor(line: CentreLine, car: CarFacts) {
    this.shown = new OwnSenses(this.own.parts, this.facts.of(car), line);
  }

  of(senses: SensesData): Senses {
    const { shown } = this;
    this.own.write(senses, shown);
    shown.dt = senses.dt;
    shown.time = senses.time;
    shown.right = this.right.copy(senses.right);
    shown.up = this.up.copy(senses.up);
    shown.yawRate = senses.yawRate;
    shown.grounded = senses.grounded;
    shown.grip = senses.grip;
    shown.wheelspin = senses.wheelspin;
    shown.lockUp = senses.lockUp;
    shown.loadTransfer = senses.loadTransfer;
    shown.gear = senses.gear;
    shown.revs = senses.revs;
    shown.fullThrottle = senses.fullThrottle;
    shown.inTow = senses.inTow;
    shown.car = this.facts.of(senses.car);
    shown.rays = this.rays.of(senses.rays);
    shown.extraRays = this.extraRays.of(senses.extraRays);
    shown.rivals = this.rivals.of(senses.rivals);
    shown.obstacles = this.obstacles.of(senses.obstacles);
    return shown;
  }
}
