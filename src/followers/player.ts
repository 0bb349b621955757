import { clamp, hypot } from "../math/scalar.ts";
import { cos, sin } from "../math/trig.ts";
import { Body } from "./body.ts";
import { type FollowerSettings, PLAYER_SPEED } from "./settings.ts";

/** The player stays within this of the origin, each way. */
export const ARENA = { x: 13, y: 8 } as const;
/** Seconds at rest before the step pattern's jump, and stop-and-go's first run. */
const STEP_DELAY = 0.6;

const CIRCLE_RADIUS = 5;
/** Stop-and-go runs round these, and rests at each for what is left of `LEG_SECONDS`. */
const CORNERS = [
  { x: -6, y: -4 },
  { x: 7, y: -4 },
  { x: 7, y: 4 },
  { x: -6, y: 4 },
];
const LEG_SECONDS = 2.2;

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
    else if (pattern === "stopAndGo") this.place(CORNERS[0].x, CORNERS[0].y);
    else this.place(0, 0);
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
      const corner = CORNERS[Math.floor((time + LEG_SECONDS - STEP_DELAY) / LEG_SECONDS) % CORNERS.length];
      this.headFor(corner.x, corner.y, PLAYER_SPEED, 0, dt);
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
