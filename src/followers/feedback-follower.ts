import { Pid } from "../math/pid.ts";
import { hypot } from "../math/scalar.ts";
import { Body } from "./body.ts";
import { type FollowerSettings, SETTING_RANGES } from "./settings.ts";

/** Enough to cancel the strongest wind, and little more. */
const WIND_UP_LIMIT = 1.2 * SETTING_RANGES.wind.max;

/** A green follower: a mass pushed toward the nearest point that lies one gap from its leader. */
export class FeedbackFollower extends Body {
  /** Distance to the leader less the gap: positive when too far away. */
  error = 0;
  /** Target minus self. */
  errorX = 0;
  errorY = 0;
  /** The controller's force, without the wind. */
  forceX = 0;
  forceY = 0;
  /** That force's part toward the leader, and the shares of it that P and D give. */
  pull = 0;
  pullOfP = 0;
  pullOfD = 0;
  private readonly alongX = new Pid(0, 0, 0, WIND_UP_LIMIT);
  private readonly alongY = new Pid(0, 0, 0, WIND_UP_LIMIT);

  override place(x: number, y: number): void {
    super.place(x, y);
    this.error = this.errorX = this.errorY = this.forceX = this.forceY = 0;
    this.pull = this.pullOfP = this.pullOfD = 0;
    this.alongX.reset();
    this.alongY.reset();
  }

  /** Works out the force from where things stand, and moves nothing. */
  sense(leader: Body, settings: FollowerSettings): void {
    const distance = hypot(leader.x - this.x, leader.y - this.y);
    this.error = distance - settings.gap;
    // On top of the leader every direction is as near as any other.
    const towardX = distance > 0 ? (leader.x - this.x) / distance : 1;
    const towardY = distance > 0 ? (leader.y - this.y) / distance : 0;
    this.errorX = this.error * towardX;
    this.errorY = this.error * towardY;

    const relative = settings.damped === "relative";
    const velocityErrorX = (relative ? leader.velocityX : 0) - this.velocityX;
    const velocityErrorY = (relative ? leader.velocityY : 0) - this.velocityY;
    this.forceX = withGains(this.alongX, settings).update(this.errorX, velocityErrorX, settings.timeStep);
    this.forceY = withGains(this.alongY, settings).update(this.errorY, velocityErrorY, settings.timeStep);

    this.pull = this.forceX * towardX + this.forceY * towardY;
    this.pullOfP = settings.controlGainP * this.error;
    this.pullOfD = settings.controlGainD * (velocityErrorX * towardX + velocityErrorY * towardY);
  }

  /** The first half of semi-implicit Euler; `move` is the second. */
  accelerate({ wind, mass, timeStep }: FollowerSettings): void {
    this.velocityX += ((this.forceX - wind) / mass) * timeStep;
    this.velocityY += (this.forceY / mass) * timeStep;
  }
}

function withGains(pid: Pid, settings: FollowerSettings): Pid {
  pid.gainP = settings.controlGainP;
  pid.gainI = settings.controlGainI;
  pid.gainD = settings.controlGainD;
  return pid;
}
