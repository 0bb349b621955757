import { lerp, smoothStep } from "../math/scalar.ts";
import { DEGREE } from "../math/units.ts";
import { dot, type Vec3, Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import { STEP } from "../physics/world.ts";

/** N·s of drag along a barrier for each N·s against it: on its face, and once the car has dug in. */
const DRAG = { face: 0.2, dugIn: 1.2 } as const;
/** Radians through which a barrier turns a car before it has dug in. A brush ends well short of that. */
const DIG_IN = 30 * DEGREE;
/** Seconds out of touch after which a scrape is over. A car that rides a wall bounces along it. */
const SCRAPE_ENDS = 1;
/** m/s of sliding below which the drag fades, so that a car can always drive away from a wall. */
const FULL_SPEED = 5;

/**
 * A barrier gives and tears, and so takes speed in proportion to how hard a car hits it or leans on it. The drag acts
 * at the centre of mass: as friction at the hull's corner, it would spin the car into the wall, or roll it up and over.
 */
export class Scrape {
  /** m/s along the barrier that the last touch takes. */
  loss = 0;
  /** Radians through which barriers have turned the car in this scrape. */
  private turned = 0;
  private endsIn = 0;
  /** The change of velocity that the next step owes. */
  private readonly owed = new Vector();
  private readonly sliding = new Vector();

  /** Notes a touch that changed the car's speed by `push` m/s along `normal`. */
  touch(body: Body, normal: Readonly<Vec3>, push: number): void {
    const { owed, sliding } = this;
    sliding.copy(body.velocity).addScaled(owed, 1);
    sliding.addScaled(normal, -dot(sliding, normal));
    const speed = Math.sqrt(dot(sliding, sliding));
    const turn = push / Math.max(speed, FULL_SPEED);
    const drag = lerp(DRAG.face, DRAG.dugIn, smoothStep(0, DIG_IN, this.turned + turn / 2));
    // It may stop the car, but never sends it back.
    const share = Math.min(1, drag * turn);
    owed.addScaled(sliding, -share);
    this.loss = share * speed;
    this.turned += turn;
    this.endsIn = SCRAPE_ENDS;
  }

  push(body: Body, mass: number): void {
    if (this.endsIn <= 0) return;
    body.force.addScaled(this.owed, mass / STEP);
    this.owed.set(0, 0, 0);
    this.endsIn -= STEP;
    if (this.endsIn <= 0) this.turned = 0;
  }
}
