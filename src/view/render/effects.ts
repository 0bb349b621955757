import { between, createRandom } from "../../math/random.ts";
import { smoothStep } from "../../math/scalar.ts";
import { GRAVITY } from "../../math/units.ts";
import { distance, Vector } from "../../math/vector.ts";
import type { CarFrame, Frame } from "../../race/frame.ts";
import type { Lens } from "../cameras/lens.ts";
import type { Pose } from "../pose.ts";
import { mix, WHITE } from "../shapes/paint.ts";
import type { Materials } from "./materials.ts";
import { dress } from "./meshes.ts";
import { Pen, type Ribbons } from "./ribbons.ts";
import { Skids } from "./skids.ts";
import { Smoke } from "./smoke.ts";
import { type Particle, Swarm, scatter } from "./swarm.ts";

/** Metres from the camera within which cars show their streaks. */
const STREAK_RANGE = 30;
const STREAKS = 9;
const SPARK_PEN = new Pen(2.6, 0.3, 1);

/** Sparks for each J/kg that a touch takes, and the most from one touch. */
const SPARK_RATE = 0.8;
const MOST_SPARKS = 16;

/** Skid marks, smoke, dust, sparks and the streaks of a tow. Times are the race's own, in seconds. */
export class Effects {
  private readonly skids: Skids;
  private readonly smoke: Smoke;
  private readonly sparks = new Swarm(160);
  private readonly random = createRandom(1);
  private readonly point = new Vector();
  private readonly end = new Vector();
  private readonly streakPen = new Pen(2.4, 0);
  private sparkedAt = -1;

  constructor(
    materials: Materials,
    private readonly ribbons: Ribbons,
  ) {
    this.skids = new Skids(materials.scene);
    this.smoke = new Smoke(materials.scene);
    dress(this.skids.mesh, "skid", materials);
    dress(this.smoke.mesh, "puff", materials);
  }

  configure(mostPuffs: number, isRaining: boolean): void {
    this.smoke.limit(mostPuffs);
    this.smoke.isRaining = isRaining;
  }

  /** After a jump in time. Marks stay on the road unless it went backward. */
  interrupt(wipeMarks: boolean): void {
    this.smoke.clear();
    this.sparks.clear();
    if (wipeMarks) this.skids.clear();
    else this.skids.lift();
  }

  /** Gives off what a car's last `seconds` call for. */
  follow(car: CarFrame, pose: Pose, now: number, seconds: number, lens: Lens): void {
    const away = distance(pose.position, lens.position);
    this.skids.follow(car.index, car, pose, away);
    this.smoke.follow(car, pose, away, now, seconds);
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
        scatter(this.random, spark.velocity, 3.5, 4.5).addScaled(velocity, between(this.random, 0.55, 0.95));
      }
    }
  }

  draw(now: number, lens: Lens): void {
    this.smoke.draw(now, lens);
    for (const spark of this.sparks.particles) {
      const seconds = now - spark.born;
      if (seconds < 0 || seconds > spark.life) continue;
      this.fly(spark, Math.max(0, seconds - 0.02), this.point);
      this.fly(spark, seconds, this.end);
      this.ribbons.line(this.point, this.end, mix(0xfff4b0, 0xff6a10, seconds / spark.life), SPARK_PEN);
    }
    this.skids.flush();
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
