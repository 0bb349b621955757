import { Pid } from "../math/pid.ts";
import { clamp } from "../math/scalar.ts";
import { type SpeedType, speedInWords } from "../math/units.ts";
import type { Vec3 } from "../math/vector.ts";
import type { Waypoint } from "../track/types.ts";
import { ClassicDriver } from "./classic/classic-driver.ts";
import type { ClassicInsight } from "./classic/insight.ts";
import { Pedals, pedalFor } from "./classic/pedals.ts";
import { CLASSIC_DEFAULTS } from "./classic/settings.ts";
import { PLAIN_GRIP } from "./classic/situation.ts";
import type { Driver, DriverControls, DriverSetup, DriverTuning, Insight, Rival, Senses } from "./driver.ts";
import { Footwork, typicalGrip, usableBrake } from "./footwork.ts";

/** A longer, softer gap than a racing car keeps, and all its power when it has fallen behind. */
const CONVOY = { controlGainP: 10, controlGainD: 4, timeGap: 0.5, standstillGap: 3, accelGain: 1 } as const;
/** The least share of the distance along the road that is taken to lie between two cars, across a hairpin. */
const TIGHTEST = 0.75;
/** Closing faster than `speed` m/s, it keeps room to stop on a share of its brakes, with `gain` m/s² for each m/s over. */
const CATCHING = { speed: 3, brakingShare: 0.6, gain: 8 } as const;
/** m/s below which a car is standing. */
const STANDING = 0.3;
/** Metres short of its place behind a standing car at which it stays put. */
const NEAR_ENOUGH = 1;
/** m/s² from the gap law below which it is waiting its turn. */
const WAITING = 1;
/** m/s² with which it stops to wait for a leader that is behind it. */
const PULLING_UP = 5;

/** The gap to the car ahead, and what the law makes of it. It is also the convoy's insight. */
class Link implements Insight {
  /** The index of the car ahead, or -1. */
  leader = -1;
  leaderSpeed = 0;
  /** Metres between bumpers, along the road. */
  gap = 0;
  wantedGap = 0;
  /** m/s². */
  accel = Infinity;
  isWaiting = false;
  /** Whether the law, and not a corner or the engine, sets the pedals. */
  isLimiting = false;
  private readonly lone: ClassicInsight;

  constructor(lone: ClassicInsight) {
    this.lone = lone;
  }

  get defaults(): DriverTuning {
    return this.lone.defaults;
  }

  get aim(): Readonly<Vec3> {
    return this.lone.aim;
  }

  get waypoints(): readonly Waypoint[] | undefined {
    return this.lone.waypoints;
  }

  get waypoint(): number | undefined {
    return this.lone.waypoint;
  }

  get desiredSpeed(): number {
    return this.isLimiting ? Math.max(0, this.leaderSpeed) : this.lone.desiredSpeed;
  }

  /** With nobody to follow, it pulls up gently. */
  wait(): void {
    this.leaderSpeed = 0;
    this.accel = -PULLING_UP;
    this.isWaiting = true;
  }

  describe(speedType: SpeedType): string {
    if (!this.isLimiting) return this.lone.describe(speedType);
    if (this.leader < 0) return "waiting for the leader to come by";
    const gaps = `${this.gap.toFixed(1)} m behind, wanting ${this.wantedGap.toFixed(1)} m`;
    return `following car ${this.leader + 1} at ${speedInWords(this.desiredSpeed, speedType)}: ${gaps}`;
  }
}

/** The next car up the road that is also ahead in the race, so that the head of a line never follows its tail. */
function findLeader({ rivals, track }: Senses): Rival | undefined {
  let leader: Rival | undefined;
  for (let i = 0; track && i < rivals.length; i++) {
    const other = rivals[i].track;
    if (other && other.progress > track.progress && (!leader?.track || other.progress < leader.track.progress)) {
      leader = rivals[i];
    }
  }
  return leader;
}

function isInView(car: number, { rivals }: Senses): boolean {
  for (let i = 0; i < rivals.length; i++) if (rivals[i].index === car) return true;
  return false;
}

/** Steers like the classic driver, never passes, and holds a gap of d + h v behind the car ahead with the followers' law. */
class ConvoyDriver implements Driver {
  readonly insight: Link;
  private readonly lone: ClassicDriver;
  private readonly law = new Pid(0, 0, 0);
  private readonly controls = new Pedals();
  private readonly footwork = new Footwork();
  private readonly lapLength: number;
  private lastLeader = -1;
  /** Whether the car that it followed has been put back, or has rolled back, leaving nobody ahead. */
  private hasLeftLeaderBehind = false;

  constructor({ track, car, random }: DriverSetup) {
    // More grip lets it keep up with a quick leader.
    const cornerSpeed = CLASSIC_DEFAULTS.cornerSpeed * Math.sqrt(clamp(typicalGrip(car).lateral / PLAIN_GRIP, 1, 2));
    this.lone = new ClassicDriver({ waypoints: track.waypoints, closed: track.closed, random, cornerSpeed, ...CONVOY });
    this.insight = new Link(this.lone.thoughts);
    // It now passes no car, and leaves the gap to the queue's leader to us.
    this.lone.now.queue = this.insight;
    this.lapLength = track.length;
  }

  tune(tuning: DriverTuning): void {
    this.lone.tune(tuning);
  }

  drive(senses: Senses): DriverControls {
    const { controls, insight: link } = this;
    this.measureGap(senses);
    const alone = this.lone.drive(senses);
    link.isLimiting = false;
    if (alone.accel < 0 || alone.reset) return alone;
    controls.steer = alone.steer;
    controls.swivel = alone.swivel;
    const held = pedalFor(link.accel, senses);
    link.isLimiting = held < alone.accel - alone.brake;
    controls.pedal = Math.min(held, alone.accel - alone.brake);
    // It parks: a car that creeps for ever looks stuck to the marshals.
    const hasArrived = link.leader >= 0 && link.leaderSpeed < STANDING && link.gap < link.wantedGap + NEAR_ENOUGH;
    if (senses.speed < STANDING && (hasArrived || link.accel < 0)) controls.pedal = -1;
    return this.footwork.ease(controls.press(), senses);
  }

  private measureGap(senses: Senses): void {
    const { law, insight: link } = this;
    const { controlGainP, controlGainD, timeGap, standstillGap } = this.lone.now.settings;
    const leader = findLeader(senses);
    link.leader = -1;
    link.accel = Infinity;
    link.isWaiting = false;
    if (leader) this.lastLeader = leader.index;
    this.hasLeftLeaderBehind = !leader && (this.hasLeftLeaderBehind || isInView(this.lastLeader, senses));
    if (this.hasLeftLeaderBehind) link.wait();
    if (!leader?.track || !senses.track) return;
    const apart = leader.track.progress - senses.track.progress;
    if (apart > this.lapLength) return;
    link.leader = leader.index;
    link.leaderSpeed = leader.speed;
    // On the inside of a bend two cars are nearer than the centre line says.
    const x = leader.position.x - senses.position.x;
    const z = leader.position.z - senses.position.z;
    const across = leader.track.offset - senses.track.offset;
    const between = Math.max(Math.sqrt(Math.max(0, x * x + z * z - across * across)), apart * TIGHTEST);
    link.gap = between - (senses.length + leader.length) / 2;
    link.wantedGap = standstillGap + timeGap * senses.speed;
    law.gainP = controlGainP;
    law.gainD = controlGainD;
    link.accel = law.update(link.gap - link.wantedGap, leader.speed - senses.speed, senses.dt);
    // The law is linear, and would brake too late for a car that it catches at speed.
    const braking = typicalGrip(senses.car).brake * usableBrake(senses.car) * senses.grip * CATCHING.brakingShare;
    const safe = Math.sqrt(leader.speed * leader.speed + 2 * braking * Math.max(0, link.gap - standstillGap));
    link.accel = Math.min(link.accel, CATCHING.gain * (Math.max(safe, leader.speed + CATCHING.speed) - senses.speed));
    link.isWaiting = link.accel < WAITING || link.gap < 2 * link.wantedGap;
  }
}

export function createConvoy(setup: DriverSetup): Driver {
  return new ConvoyDriver(setup);
}
