import { isFailure } from "../../learning/attempt.ts";
import { LearningEnvironment } from "../../learning/environment.ts";
import { ACTIONS, Actor, gaussian, NOISE_SHARES } from "../../learning/trainer/actor.ts";
import { scheduleAt } from "../../learning/trainer/plan.ts";
import type { Environment, EnvironmentSettings } from "../../learning/types.ts";
import { createRandom } from "../../math/random.ts";
import type { Havok } from "../../physics/havok.ts";
import { ShapeStore } from "../../physics/shape-store.ts";
import { TICK } from "../../race/frame.ts";
import type { Track } from "../../track/types.ts";

const CARS = 40;
/** Steps of a ghost's path that are kept, and crashes. */
const TRAIL = 22;
const MOST_CRASHES = 200;
/** Metres by which a ghost must pass the leader to take its place, so that the rays don't flit about. */
const CLEAR_LEAD = 6;

/** A ghost at the end of one step. Metres, and radians clockwise from +Z. */
export interface Mark {
  readonly x: number;
  readonly z: number;
  readonly heading: number;
  readonly speed: number;
  readonly pedal: number;
  /** What each ray read. */
  readonly rays: readonly number[];
}

export interface Ghost {
  readonly environment: Environment;
  /** The newest last. There are always two. */
  trail: Mark[];
  state: "driving" | "crashed" | "finished";
  distance: number;
}

export interface Crash {
  readonly x: number;
  readonly z: number;
  /** By the crowd's clock. */
  readonly time: number;
}

function markOf(environment: Environment, pedal: number): Mark {
  const [x, z, heading, speed] = environment.poses;
  return { x, z, heading, speed, pedal, rays: environment.senses(0).extraRays.map(({ distance }) => distance) };
}

/**
 * Ghosts that set off from the line together, with one generation's network and the noise that it practises with. They
 * show the training at a pace that can be watched, and have no effect on it.
 */
export class Crowd {
  readonly ghosts: readonly Ghost[];
  readonly crashes: Crash[] = [];
  /** Its network holds the leader's last thoughts. */
  readonly actor: Actor;
  readonly stepSeconds: number;
  leader: Ghost;
  network: Float64Array = new Float64Array();
  generation = 0;
  /** Seconds in all, and when they last set off. */
  time = 0;
  setOffAt = 0;
  private readonly shapes: ShapeStore;
  private readonly random = createRandom(1);

  constructor(
    havok: Havok,
    readonly track: Track,
    readonly settings: EnvironmentSettings,
  ) {
    const options = {
      ...settings,
      tracks: [track],
      ending: { ...settings.ending, seconds: null, laps: 1 },
      start: { place: "line", offset: 0.9, heading: 0.15, speed: 18 },
    } as const;
    this.shapes = new ShapeStore(havok);
    this.actor = new Actor(settings, 1);
    this.stepSeconds = settings.action.repeat * TICK;
    this.ghosts = Array.from({ length: CARS }, (_, seed) => ({
      environment: new LearningEnvironment(havok, { ...options, seed }, this.shapes),
      trail: [],
      state: "driving",
      distance: 0,
    }));
    [this.leader] = this.ghosts;
  }

  count(state: Ghost["state"]): number {
    return this.ghosts.filter((ghost) => ghost.state === state).length;
  }

  setOff(network: Float64Array, generation: number): void {
    this.network = network;
    this.generation = generation;
    this.setOffAt = this.time;
    for (const ghost of this.ghosts) {
      ghost.environment.reset();
      const mark = markOf(ghost.environment, 0);
      Object.assign(ghost, { trail: [mark, mark], state: "driving", distance: 0 });
    }
    this.actor.act(network, this.leader.environment.observations);
  }

  step(): void {
    this.time += this.stepSeconds;
    for (const ghost of this.ghosts) {
      if (ghost.state === "driving") this.drive(ghost);
      else if (ghost.trail.length > 2) ghost.trail.shift();
    }
    for (const ghost of this.ghosts) {
      const { leader } = this;
      if (ghost.state === "driving" && (leader.state !== "driving" || ghost.distance > leader.distance + CLEAR_LEAD))
        this.leader = ghost;
    }
    if (this.leader.state === "driving") this.actor.act(this.network, this.leader.environment.observations);
  }

  dispose(): void {
    for (const { environment } of this.ghosts) environment.dispose();
    this.shapes.dispose();
  }

  private drive(ghost: Ghost): void {
    const { environment, trail } = ghost;
    const { noise } = scheduleAt(this.generation);
    const action = this.actor.act(this.network, environment.observations);
    const [, pedal] = action;
    for (let i = 0; i < ACTIONS; i++) action[i] += gaussian(this.random) * noise * NOISE_SHARES[i];
    const { position } = environment.senses(0);
    environment.step(action);
    if (!environment.terminated[0] && !environment.truncated[0]) {
      if (trail.push(markOf(environment, pedal)) > TRAIL) trail.shift();
      ghost.distance = environment.episode(0).distance;
      return;
    }
    ghost.state = isFailure(environment.lastEpisode(0)?.ending ?? null) ? "crashed" : "finished";
    if (ghost.state === "finished") return;
    if (this.crashes.push({ x: position.x, z: position.z, time: this.time }) > MOST_CRASHES) this.crashes.shift();
  }
}
