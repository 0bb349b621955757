import type { CarFacts } from "../../car/types.ts";
import { clamp } from "../../math/scalar.ts";
import { dot, Vector } from "../../math/vector.ts";
import type { Driver, DriverControls, Senses } from "../driver.ts";
import { Footwork, typicalGrip, usableBrake, usableLateral } from "../footwork.ts";
import createNetwork from "./bot.js";
import { freeShare, LOOKOUT_RAYS, Lookout, steeringPastApex } from "./lookout.ts";

/** m/s² that the car it trained in can corner and brake at, at a middling speed. */
const TRAINED = { lateral: 11.7, brake: 13.3 } as const;
/** Training takes risks that a race can't afford. So it is told of this share of the grip, and of edges these metres nearer. */
const MARGIN = { grip: 0.94, edge: 0.4 } as const;
/** Seconds over which it comes to believe that the grip has fallen, and that it has risen. */
const GRIP_LAG = { down: 0.3, up: 1.5 } as const;
/** Seconds of standing with nothing to wait for, and in all, after which it asks to be put back. */
const STUCK = { alone: 2.5, waiting: 7, speed: 1 } as const;
/** m/s of rolling backwards that show a spin. Its rays can't tell which way round it then faces. */
const SPUN = 2;

function gripOf(car: CarFacts): number {
  const { lateral, brake } = typicalGrip(car);
  return Math.min(1, (usableLateral(car) * lateral) / TRAINED.lateral, (usableBrake(car) * brake) / TRAINED.brake);
}

/**
 * The network in bot.js, which `whisker train` wrote, and which knows only an empty, dry road in the gt. The rest is put
 * to it in those terms: less grip as more speed, and a car alongside as the edge of the road.
 */
class LearnedDriver implements Driver {
  private readonly network = createNetwork();
  readonly extraRays = [...this.network.extraRays, ...LOOKOUT_RAYS];
  private readonly lookout = new Lookout();
  private readonly footwork = new Footwork();
  private readonly edges = this.network.extraRays.map(({ length }) => ({ distance: 0, length }));
  private readonly velocity = new Vector();
  private readonly controls = { steer: 0, accel: 0, brake: 0, reset: false };
  private surfaceGrip: number | undefined = undefined;
  private stoodFor = 0;
  private hasSpun = false;

  drive(senses: Senses): DriverControls {
    const { controls, lookout, edges } = this;
    const { speed, extraRays, car } = senses;
    const grip = this.feelGrip(senses) * gripOf(car);
    const roadLeft = extraRays[0].distance;
    const roadRight = extraRays[edges.length - 1].distance;
    lookout.update(senses, extraRays, roadLeft, roadRight, grip);
    const left = freeShare(lookout.left, roadLeft, roadRight);
    const right = freeShare(lookout.right, roadRight, roadLeft);
    for (let i = 0; i < edges.length; i++) {
      const { angle, distance } = extraRays[i];
      const share = angle < 0 ? left : angle > 0 ? right : 1;
      edges[i].distance = Math.max(0, distance * share - MARGIN.edge);
    }
    // A car with a quarter of the grip takes the same path at half the speed.
    const pace = 1 / Math.sqrt(MARGIN.grip * grip);
    const velocity = this.velocity.set(0, 0, 0).addScaled(senses.velocity, pace);
    const seen = {
      extraRays: edges,
      speed: speed * pace,
      velocity,
      right: senses.right,
      yawRate: senses.yawRate * pace,
      car,
    };
    const { steer, accel, brake } = this.network.drive(seen);
    const tooFast = speed - lookout.speedLimit;
    controls.steer = steer * steeringPastApex(senses, steer);
    controls.accel = Math.min(accel, clamp(-tooFast / 2, 0, 1));
    controls.brake = Math.max(brake, clamp(tooFast / 2, 0, 1));
    controls.reset = this.needsReset(senses);
    return this.footwork.ease(controls, senses);
  }

  private feelGrip({ grip, dt }: Senses): number {
    const felt = this.surfaceGrip ?? grip;
    this.surfaceGrip = felt + ((grip - felt) * dt) / (grip < felt ? GRIP_LAG.down : GRIP_LAG.up);
    return this.surfaceGrip;
  }

  private needsReset({ speed, velocity, dt }: Senses): boolean {
    const isStanding = dot(velocity, velocity) < STUCK.speed * STUCK.speed;
    this.hasSpun ||= speed < -SPUN;
    this.stoodFor = isStanding ? this.stoodFor + dt : 0;
    const patience = this.hasSpun ? 0 : this.lookout.speedLimit < STUCK.speed ? STUCK.waiting : STUCK.alone;
    if (this.stoodFor <= patience && !(this.hasSpun && speed > 0)) return false;
    this.stoodFor = 0;
    this.hasSpun = false;
    return true;
  }
}

export function createLearned(): Driver {
  return new LearnedDriver();
}
