import { clamp, hypot } from "../math/scalar.ts";
import { cos, sin } from "../math/trig.ts";
import { Body } from "./body.ts";
import { type FollowerSettings, PLAYER_SPEED } from "./settings.ts";

/** The player stays within this of the origin, each way. */
export const ARENA = { x: 13, y: 8 } as const;
/** Seconds at rest before the step pattern's jump. */
export const STEP_DELAY = 0.6;

const CIRCLE_RADIUS = 5;
/** Stop-and-go runs between -x and +x of this, and rests at each end. */
const SHUTTLE_END = 7;
const SHUTTLE_REST = 1.5;
const SHUTTLE_LEG = SHUTTLE_REST + (2 * SHUTTLE_END) / PLAYER_SPEED;

/** Under one gap, so that even an undamped follower swings back before it passes through the player. */
export function stepSize({ gap }: FollowerSettings): number {
  return 0.8 * gap;
}

/** The white player. It has no inertia: it moves at its one speed, or rests. */
export class Player extends Body {
  /** When steered: the way to go, of any length. Zero leaves it to `goal`. */
  readonly heading = { x: 0, y: 0 };
  /** When steered: a point to go to. */
  goal: { x: number; y: number } | null = null;
  /** Whether the step pattern has made its jump. */
  jumped = false;

  /** Goes to where its pattern begins. */
  start({ pattern }: FollowerSettings): void {
    this.jumped = false;
    if (pattern === "circle") this.place(0, -CIRCLE_RADIUS);
    else this.place(pattern === "stopAndGo" ? -SHUTTLE_END : 0, 0);
  }

  /** Sets the velocity for the step that begins at `time`. */
  plan(time: number, settings: FollowerSettings): void {
    const { pattern, timeStep: dt } = settings;
    if (pattern === "steered") {
      this.steer(dt);
    } else if (pattern === "circle") {
      const angle = ((time + dt) * PLAYER_SPEED) / CIRCLE_RADIUS;
      this.headFor(CIRCLE_RADIUS * sin(angle), -CIRCLE_RADIUS * cos(angle), PLAYER_SPEED, 0, dt);
    } else if (pattern === "stopAndGo") {
      const legsBegun = Math.floor((time + SHUTTLE_LEG - STEP_DELAY) / SHUTTLE_LEG);
      this.headFor(legsBegun % 2 === 1 ? SHUTTLE_END : -SHUTTLE_END, 0, PLAYER_SPEED, 0, dt);
    } else if (!this.jumped && time + dt / 2 >= STEP_DELAY) {
      this.place(stepSize(settings), 0);
      this.jumped = true;
    }
  }

  private steer(dt: number): void {
    const { heading, goal } = this;
    const length = hypot(heading.x, heading.y);
    const reach = length > 0 ? (PLAYER_SPEED * dt) / length : 0;
    const x = length === 0 && goal ? goal.x : this.x + heading.x * reach;
    const y = length === 0 && goal ? goal.y : this.y + heading.y * reach;
    this.headFor(clamp(x, -ARENA.x, ARENA.x), clamp(y, -ARENA.y, ARENA.y), PLAYER_SPEED, 0, dt);
  }
}
