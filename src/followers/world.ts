import { Body } from "./body.ts";
import { FeedbackFollower } from "./feedback-follower.ts";
import { Player } from "./player.ts";
import { CHAIN_LENGTH, type FollowerSettings, PLAYER_SPEED } from "./settings.ts";

/** Units a second. */
const CHASER_SPEED = 5;
/** An error past this is a runaway: it is more than twice the arena's width. */
const RUNAWAY_ERROR = 60;
/** Seconds for which a runaway is held still, so that fast ones don't flash. */
const RUNAWAY_PAUSE = 1.2;
/** Seconds after which the step pattern lines everyone up and begins again. */
export const TRIAL_SECONDS = 6;

/** The player and its three kinds of follower, on a fixed time step. */
export class FollowerWorld {
  /** May be changed at any time. */
  readonly settings: FollowerSettings;
  readonly player = new Player();
  readonly red = new Body();
  readonly blue = Array.from({ length: CHAIN_LENGTH }, () => new Body());
  readonly green = Array.from({ length: CHAIN_LENGTH }, () => new FeedbackFollower());
  /** Seconds since the last restart. */
  time = 0;
  /** Counts restarts, so that trails and plots know when to clear. */
  run = 0;
  /** True from a runaway until the restart that follows it. */
  ranAway = false;
  /** False rests the green chain, so that while switched off it cannot run away and restart the others. */
  greenRuns = true;
  private heldFor = 0;
  /** Seconds given to `advance` and not yet stepped. */
  private owed = 0;

  constructor(settings: FollowerSettings) {
    this.settings = { ...settings };
    this.restart();
  }

  /** How far the present lies between the last two steps, from 0 to 1. */
  get between(): number {
    return this.ranAway ? 1 : Math.max(0, this.owed / this.settings.timeStep);
  }

  /** Lines everyone up at rest, each kind on its own side so that none hides another. */
  restart(): void {
    const { player, settings } = this;
    player.start(settings);
    this.red.place(player.x - 2.4 * settings.gap, player.y - 1.8 * settings.gap);
    for (let link = 0; link < CHAIN_LENGTH; link++) {
      const behind = (link + 1) * settings.gap;
      this.blue[link].place(player.x - 0.8 * behind, player.y + 0.6 * behind);
      this.green[link].place(player.x - behind, player.y);
    }
    this.time = this.heldFor = 0;
    this.ranAway = false;
    this.run++;
  }

  /** Runs the whole steps that fit in a frame of any length, and restarts after a runaway or a finished trial. */
  advance(seconds: number, afterStep?: () => void): void {
    const { timeStep, pattern } = this.settings;
    // The margin keeps rounding in a sum of frames from costing a step.
    for (this.owed += seconds; this.owed > timeStep - 1e-9; this.owed -= timeStep) {
      if (this.ranAway) this.heldFor += timeStep;
      if (this.ranAway ? this.heldFor >= RUNAWAY_PAUSE : pattern === "step" && this.time >= TRIAL_SECONDS) {
        this.restart();
      }
      if (this.ranAway) continue;
      this.step();
      afterStep?.();
    }
  }

  /** One fixed step. Every law reads the positions before anything moves, so their order cannot matter. */
  step(): void {
    const { player, red, blue, green, settings } = this;
    const dt = settings.timeStep;
    const links = this.greenRuns ? settings.links : 0;
    player.plan(this.time, settings);
    red.headFor(player.x, player.y, CHASER_SPEED, 0, dt);
    for (let link = 0; link < CHAIN_LENGTH; link++) {
      const leader = link === 0 ? player : blue[link - 1];
      blue[link].headFor(leader.x, leader.y, PLAYER_SPEED, settings.gap, dt);
    }
    for (let link = 0; link < links; link++) {
      green[link].sense(link === 0 ? player : green[link - 1], settings);
      if (!(Math.abs(green[link].error) < RUNAWAY_ERROR)) this.ranAway = true;
    }

    player.move(dt);
    red.move(dt);
    for (let link = 0; link < CHAIN_LENGTH; link++) blue[link].move(dt);
    for (let link = 0; link < links; link++) {
      green[link].accelerate(settings);
      green[link].move(dt);
    }
    this.time += dt;
  }
}
