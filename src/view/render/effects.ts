import { between, createRandom } from "../../math/random.ts";
import { smoothStep, wrap } from "../../math/scalar.ts";
import { GRAVITY } from "../../math/units.ts";
import { distance, type Vec3, Vector } from "../../math/vector.ts";
import type { CarFrame, Frame } from "../../race/frame.ts";
import type { Lens } from "../cameras/lens.ts";
import { scaleOf } from "../car-scale.ts";
import type { Pose } from "../pose.ts";
import { tyreWidthOf } from "../shapes/cars/body.ts";
import { mix, shade, WHITE } from "../shapes/paint.ts";
import { amountOf, TYRE_TRACES, type TyreTraces } from "../surface-looks.ts";
import type { Materials } from "./materials.ts";
import { dress } from "./meshes.ts";
import { Edge, Quads } from "./quads.ts";
import { Pen, type Ribbons } from "./ribbons.ts";
import { Skids } from "./skids.ts";

/** Metres from the camera within which cars give off smoke, leave tracks and dust without sliding, and show their streaks. */
const PUFF_RANGE = 160;
const ROLLING_RANGE = 110;
const STREAK_RANGE = 30;
/** Puffs a second from one wheel in a full slide. */
const PUFF_RATE = 22;
/** The share of a car's velocity with which its wake carries a puff along. */
const WAKE = 0.55;
const SLIDE_STARTS = 0.2;
const STREAKS = 9;
const SPARK_PEN = new Pen(2.6, 0.3, 1);

/** Sparks for each J/kg that a touch takes, and the most from one touch. */
const SPARK_RATE = 0.8;
const MOST_SPARKS = 16;

/** Something thrown out by a car. Its place is worked out from its age, so it freezes and slows with the race. */
class Particle {
  readonly origin = new Vector();
  readonly velocity = new Vector();
  born = -Infinity;
  life = 1;
  paint = 0;
  strength = 0;
  /** A factor on its size. */
  scale = 1;
}

/** A fixed number of particles, of which the oldest gives way to the next. */
class Swarm {
  readonly particles: Particle[];
  private next = 0;

  constructor(readonly size: number) {
    this.particles = Array.from({ length: size }, () => new Particle());
  }

  launch(origin: Readonly<Vec3>, born: number, life: number): Particle {
    const particle = this.particles[this.next];
    this.next = (this.next + 1) % this.size;
    particle.origin.copy(origin);
    particle.born = born;
    particle.life = life;
    return particle;
  }

  /** 0 for the particle that gives way next, rising to 1 for the newest. */
  newness(index: number): number {
    return wrap(index - this.next, this.size) / this.size;
  }

  clear(): void {
    for (const particle of this.particles) particle.born = -Infinity;
  }
}

/** Skid marks, smoke, dust, sparks and the streaks of a tow. Times are the race's own, in seconds. */
export class Effects {
  private readonly skids: Skids;
  private readonly quads: Quads;
  private puffs = new Swarm(1);
  private readonly sparks = new Swarm(160);
  private readonly random = createRandom(1);
  private readonly point = new Vector();
  private readonly end = new Vector();
  private readonly streakPen = new Pen(2.4, 0);
  private readonly bottom = new Edge();
  private readonly top = new Edge();
  private sparkedAt = -1;

  constructor(
    materials: Materials,
    private readonly ribbons: Ribbons,
  ) {
    this.skids = new Skids(materials);
    this.quads = new Quads("smoke", materials.scene);
    dress(this.quads.mesh, "puff", materials);
  }

  limitPuffs(most: number): void {
    this.puffs = new Swarm(most);
  }

  /** After a jump in time. Marks stay on the road unless it went backward. */
  interrupt(wipeMarks: boolean): void {
    this.puffs.clear();
    this.sparks.clear();
    if (wipeMarks) this.skids.clear();
    else this.skids.lift();
  }

  /** Gives off what a car's last `seconds` call for. */
  follow(car: CarFrame, pose: Pose, now: number, seconds: number, lens: Lens): void {
    const away = distance(pose.position, lens.position);
    const radius = car.model.wheelRadius;
    for (let i = 0; i < car.wheels.length; i++) {
      const { hub, grounded, surface, skid, angularVelocity } = car.wheels[i];
      const { mark, cloud } = TYRE_TRACES[surface];
      const key = 4 * car.index + i;
      if (skid < SLIDE_STARTS && cloud.rolling === 0 && !this.skids.isMarking(key)) continue;
      const slide = grounded ? smoothStep(SLIDE_STARTS, 0.9, skid) : 0;
      // A rear wheel runs in the front one's tracks, so one of them is enough, and halves what there is to draw.
      const rolling = grounded && hub.z < 0 ? 1 - smoothStep(ROLLING_RANGE / 2, ROLLING_RANGE, away) : 0;
      const tread = Math.max(car.speed, Math.abs(angularVelocity) * radius);
      const contact = pose.toWorld(hub.x, hub.y - radius + 0.03, hub.z, this.point);
      const opacity = amountOf(mark, rolling, slide);
      this.skids.roll(key, contact, pose.up, tyreWidthOf(car.preset, car.model), mark.paint, opacity);
      const amount = amountOf(cloud, rolling * smoothStep(3, 25, tread), slide * slide * smoothStep(0, 4, tread));
      if (away < PUFF_RANGE && amount > 0) this.puff(car, contact, TYRE_TRACES[surface], amount, now, seconds);
    }
    if (car.inTow && away < STREAK_RANGE)
      this.streak(car, pose, now, 1 - smoothStep(STREAK_RANGE / 2, STREAK_RANGE, away));
  }

  /** Throws sparks from the frame's contacts, once for each tick. */
  strike({ tick, events, cars }: Frame, now: number): void {
    if (tick === this.sparkedAt) return;
    this.sparkedAt = tick;
    for (const event of events) {
      if (event.type !== "contact") continue;
      const { position, velocity, speed } = cars[event.car];
      // Sparks come from the sills, wherever on the body the touch was.
      const from = this.point.set(event.point.x, Math.min(event.point.y, position.y + 0.35), event.point.z);
      // As many as the work done on the car: a graze throws a few, and a hard lean a shower.
      for (let due = Math.min(MOST_SPARKS, SPARK_RATE * event.strength * speed); due > this.random(); due--) {
        const spark = this.sparks.launch(from, now, between(this.random, 0.25, 0.6));
        this.scatter(spark.velocity, 3.5, 4.5).addScaled(velocity, between(this.random, 0.55, 0.95));
      }
    }
  }

  draw(now: number, lens: Lens): void {
    for (let i = 0; i < this.puffs.size; i++) {
      const puff = this.puffs.particles[i];
      const age = (now - puff.born) / puff.life;
      // A field on gravel uses up the swarm, so a puff fades before it gives way.
      if (age >= 0 && age < 1) this.drawPuff(puff, age, Math.min(1 - age, 3 * this.puffs.newness(i)), lens);
    }
    for (const spark of this.sparks.particles) {
      const seconds = now - spark.born;
      if (seconds < 0 || seconds > spark.life) continue;
      this.fly(spark, Math.max(0, seconds - 0.02), this.point);
      this.fly(spark, seconds, this.end);
      this.ribbons.line(this.point, this.end, mix(0xfff4b0, 0xff6a10, seconds / spark.life), SPARK_PEN);
    }
    this.quads.flush();
    this.skids.flush();
  }

  private scatter(velocity: Vector, sideways: number, upward: number): Vector {
    const { random } = this;
    return velocity.set(
      between(random, -sideways, sideways),
      between(random, 0.3, 1) * upward,
      between(random, -sideways, sideways),
    );
  }

  private puff(
    { velocity, model }: CarFrame,
    from: Vector,
    { cloud, hang }: TyreTraces,
    amount: number,
    now: number,
    seconds: number,
  ): void {
    for (let due = PUFF_RATE * amount * seconds; due > this.random(); due--) {
      // Spread over the time since the last picture, so that a low frame rate leaves no gaps.
      const ago = this.random() * seconds;
      const puff = this.puffs.launch(from, now - ago, hang * between(this.random, 0.7, 1.3));
      puff.scale = Math.sqrt(scaleOf(model));
      puff.origin.addScaled(velocity, -ago).y += 0.2 * puff.scale;
      this.scatter(puff.velocity, 1, 1.5).addScaled(velocity, WAKE);
      puff.paint = shade(cloud.paint, between(this.random, 0.88, 1));
      puff.strength = 0.2 + 0.3 * amount;
    }
  }

  private drawPuff(
    { origin, velocity, life, paint, strength, scale }: Particle,
    age: number,
    fade: number,
    lens: Lens,
  ): void {
    const middle = this.point.copy(origin).addScaled(velocity, life * age * (1 - age / 2));
    // Thin near the camera, where it would hide the road and cost the most to draw.
    const opacity = strength * fade * smoothStep(2.5, 7, distance(middle, lens.position));
    if (opacity < 0.01) return;
    const { bottom, top } = this;
    const size = scale * (0.36 + 1.2 * age);
    bottom.middle.copy(middle).addScaled(lens.up, -size);
    top.middle.copy(middle).addScaled(lens.up, size);
    top.side.copy(bottom.side.set(0, 0, 0).addScaled(lens.right, size));
    bottom.opacity = opacity;
    top.opacity = opacity;
    this.quads.add(bottom, top, paint);
  }

  private fly({ origin, velocity }: Particle, seconds: number, out: Vector): void {
    out.copy(origin).addScaled(velocity, seconds).y -= (GRAVITY / 2) * seconds * seconds;
  }

  /** Wisps of air that run back over a car in a tow. */
  private streak({ index, model }: CarFrame, pose: Pose, now: number, strength: number): void {
    for (let i = 0; i < STREAKS; i++) {
      const cycle = now * 2.6 + i * 0.618 + index;
      const phase = cycle - Math.floor(cycle);
      const angle = ((i + ((Math.floor(cycle) * 0.38) % 1)) / STREAKS) * Math.PI;
      const x = (model.width / 2 + 0.4) * Math.cos(angle);
      const y = 0.35 + model.height * Math.sin(angle);
      const z = 5 + model.length / 2 - (5.5 + model.length) * phase;
      pose.toWorld(x, y, z, this.point);
      pose.toWorld(x, y, z + 2.6, this.end);
      this.streakPen.opacity = 0.7 * strength * Math.sin(phase * Math.PI);
      this.ribbons.line(this.point, this.end, WHITE, this.streakPen);
    }
  }
}
