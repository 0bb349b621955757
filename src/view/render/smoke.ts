import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { between, createRandom } from "../../math/random.ts";
import { smoothStep } from "../../math/scalar.ts";
import { distance, Vector } from "../../math/vector.ts";
import type { CarFrame } from "../../race/frame.ts";
import { scaleOf } from "../car-scale.ts";
import type { Pose } from "../pose.ts";
import { shade } from "../shapes/paint.ts";
import { amountOf, TYRE_TRACES, type TyreTraces } from "../surface-looks.ts";
import { Edge, Quads } from "./quads.ts";
import { type Particle, Swarm, scatter } from "./swarm.ts";
import { contactOf, rollOf, SLIDE_STARTS, slideOf } from "./tyre-work.ts";

/** Metres from the camera within which cars give off smoke. */
const PUFF_RANGE = 160;
/** Puffs a second from one wheel in a full slide. */
const PUFF_RATE = 22;
/** The share of a car's velocity with which its wake carries a puff along. */
const WAKE = 0.55;

/** The smoke, dust and spray of tyres. Times are the race's own, in seconds. */
export class Smoke {
  readonly mesh: Mesh;
  /** Rain lays the dust, so every surface throws up spray. */
  isRaining = false;
  private readonly quads: Quads;
  private puffs = new Swarm(1);
  private readonly random = createRandom(1);
  private readonly point = new Vector();
  private readonly bottom = new Edge();
  private readonly top = new Edge();

  constructor(scene: Scene) {
    this.quads = new Quads("smoke", scene);
    this.mesh = this.quads.mesh;
  }

  limit(puffs: number): void {
    this.puffs = new Swarm(puffs);
  }

  clear(): void {
    this.puffs.clear();
  }

  /** Gives off what a car's last `seconds` call for. It is `away` metres from the camera. */
  follow(car: CarFrame, pose: Pose, away: number, now: number, seconds: number): void {
    const radius = car.model.wheelRadius;
    for (let i = 0; away < PUFF_RANGE && i < car.wheels.length; i++) {
      const wheel = car.wheels[i];
      const traces = TYRE_TRACES[this.isRaining ? "wet" : wheel.surface];
      if (wheel.skid < SLIDE_STARTS && traces.cloud.rolling === 0) continue;
      const tread = Math.max(car.speed, Math.abs(wheel.angularVelocity) * radius);
      const slide = slideOf(wheel);
      const pace = rollOf(wheel, away) * smoothStep(3, 25, tread);
      const amount = amountOf(traces.cloud, pace, slide * slide * smoothStep(0, 4, tread));
      if (amount > 0) this.puff(car, contactOf(wheel, radius, pose, this.point), traces, amount, now, seconds);
    }
  }

  draw(now: number, lens: Pose): void {
    for (let i = 0; i < this.puffs.size; i++) {
      const puff = this.puffs.particles[i];
      const age = (now - puff.born) / puff.life;
      // A field on gravel uses up the swarm, so a puff fades before it gives way.
      if (age >= 0 && age < 1) this.drawPuff(puff, age, Math.min(1 - age, 3 * this.puffs.newness(i)), lens);
    }
    this.quads.flush();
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
      scatter(this.random, puff.velocity, 1, 1.5).addScaled(velocity, WAKE);
      puff.paint = shade(cloud.paint, between(this.random, 0.88, 1));
      puff.strength = 0.2 + 0.3 * amount;
    }
  }

  private drawPuff(
    { origin, velocity, life, paint, strength, scale }: Particle,
    age: number,
    fade: number,
    lens: Pose,
  ): void {
    const middle = this.point.copy(origin).addScaled(velocity, life * age * (1 - age / 2));
    // Thin near the camera, where it would hide the road and cost the most to draw.
    const opacity = strength * fade * smoothStep(2.5, 7, distance(middle, lens.position));
    if (opacity < 0.01) return;
    const { bottom, top } = this;
    const size = scale * (0.36 + 1.2 * age);
    // It grows upward, or the road would cut a hard edge across it.
    bottom.middle.copy(middle).addScaled(lens.up, -0.55 * size);
    top.middle.copy(middle).addScaled(lens.up, 1.25 * size);
    top.side.copy(bottom.side.set(0, 0, 0).addScaled(lens.right, size));
    bottom.opacity = opacity;
    top.opacity = opacity;
    this.quads.add(bottom, top, paint);
  }
}
