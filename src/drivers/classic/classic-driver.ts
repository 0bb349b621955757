// The classic driver, which is insect-level on purpose. It chases a string of spheres, and all that it knows of walls,
// boxes and other cars comes from seven rays, its feelers:
//
//   front               sweeps the road ahead, like a whisker      sweep.ts
//   front left, right   rest on the car ahead, and find its tow    following.ts
//   two diagonals       flinch from a wall or a car                diagonals.ts
//   two rear diagonals  feel for a car alongside                   lane.ts
//
// Only with no track does it also look: at other cars, to give way to them and to queue (streets/).
//
// `drive` is the whole of it: feel, choose an aim, propose a speed, then limit that speed, rule by rule.
import type { RayReading } from "../../car/types.ts";
import { InputError } from "../../math/errors.ts";
import { createRandom, type Random } from "../../math/random.ts";
import { clamp } from "../../math/scalar.ts";
import { atan2 } from "../../math/trig.ts";
import { dot } from "../../math/vector.ts";
import { VERGE } from "../../track/route.ts";
import type { Driver, DriverControls, DriverTuning, Senses } from "../driver.ts";
import { Footwork } from "../footwork.ts";
import { RayReader } from "../perception/ray-reader.ts";
import { Recovery } from "../recovery.ts";
import { Caution } from "./caution.ts";
import { CornerLimit } from "./corner-limit.ts";
import { Diagonals } from "./diagonals.ts";
import { Following } from "./following.ts";
import { HazardLimit } from "./hazard-limit.ts";
import { ClassicInsight, type SpeedRule } from "./insight.ts";
import { Lane } from "./lane.ts";
import { readFlags } from "./marshals-flags.ts";
import { Navigator } from "./navigator.ts";
import { Pedals, pedalFor } from "./pedals.ts";
import { type ClassicSettings, checkSettings, inWords, tunedSettings } from "./settings.ts";
import { Situation } from "./situation.ts";
import { Aim, oppositeLock, steeringShare } from "./steering.ts";
import { Errand } from "./streets/errand.ts";
import { RightOfWay } from "./streets/right-of-way.ts";
import { Sweep } from "./sweep.ts";
import { type ClassicWaypoint, routeThrough } from "./waypoints.ts";

/** What a `CarAIDriver` is made with. Only `waypoints` is needed. */
export interface CarAIDriverOptions extends Partial<ClassicSettings> {
  /** Two or more spheres in driving order, in world coordinates and metres. They are copied. */
  waypoints: readonly ClassicWaypoint[];
  /** Whether the last leads back to the first, as by default. If not, the car stops at the last. */
  closed?: boolean;
  /** Whether, in a scene with no track, it gives way where its route crosses another car's, as by default. */
  giveWay?: boolean;
  /** Gives numbers from 0 up to 1, for `maxDispersion`. By default a stream with a fixed seed. */
  random?: Random;
}

/** The share of full braking that it dares while it passes. */
const LATE_BRAKING = 0.92;
/** Above this share of its grip it eases the brakes, though never to less than the root of `least`. */
const TRAIL = { from: 0.4, least: 0.25 } as const;
/** Pedal for each m/s under, and over, the speed from which it could stop. */
const HAZARD_GAIN = { accel: 0.8, brake: 2 } as const;
/** The same for the speed that caution allows. */
const CARE_GAIN = { accel: 0.8, brake: 0.25 } as const;
/** Radians of bearing past which it slows in order to turn. */
const SHARP_TURN = 0.5;
/** m/s. A car held to less is waiting, and never stuck. */
const WAITING = 1;

/** The workings of a `CarAIDriver`. */
export class ClassicDriver implements Driver {
  private readonly own: Readonly<ClassicSettings>;
  readonly now: Situation;
  readonly errand: Errand;
  private readonly rayReader: RayReader;
  private readonly sweep = new Sweep();
  private readonly diagonals = new Diagonals();
  private readonly lane = new Lane();
  private readonly aim = new Aim();
  private readonly corner = new CornerLimit();
  private readonly hazards = new HazardLimit();
  private readonly caution = new Caution();
  private readonly following = new Following();
  private readonly rightOfWay = new RightOfWay();
  private readonly recovery = new Recovery();
  private readonly footwork = new Footwork();
  private readonly controls = new Pedals();
  readonly thoughts: ClassicInsight;

  constructor(options: CarAIDriverOptions) {
    if (typeof options !== "object" || options === null || Array.isArray(options)) {
      throw new InputError("CarAIDriver takes one object of options: new CarAIDriver({ waypoints }).");
    }
    const { waypoints, closed = true, giveWay = true, random = createRandom(1), ...given } = options;
    if (typeof random !== "function") {
      throw new InputError(`CarAIDriver's random must be a function, not ${inWords(random)}.`);
    }
    if (typeof giveWay !== "boolean") {
      throw new InputError(`CarAIDriver's giveWay must be true or false, not ${inWords(giveWay)}.`);
    }
    const settings = checkSettings(given);
    const navigator = new Navigator(routeThrough(waypoints, closed), random);
    this.own = settings;
    this.errand = new Errand(navigator.route);
    this.now = new Situation(settings, navigator);
    this.now.givesWay = giveWay;
    const { surroundings, isCrossTraffic } = this.now;
    this.rayReader = new RayReader(surroundings, { seesCar: isCrossTraffic });
    const { aim, corner, diagonals, lane, following, recovery, rightOfWay } = this;
    const parts = { navigator, surroundings, aim, corner, diagonals, lane, following, recovery, rightOfWay };
    this.thoughts = new ClassicInsight(parts, { ...settings });
  }

  tune(tuning: DriverTuning): void {
    this.now.settings = tunedSettings(this.own, tuning);
  }

  drive(senses: Senses): DriverControls {
    const { now, diagonals, lane, aim, corner, hazards, following, errand, rightOfWay } = this;
    this.feel(senses);
    diagonals.update(senses, now.settings, now.navigator.target);
    lane.update(now, corner, diagonals.shift, following.leader);
    aim.update(now, lane);
    corner.update(now, aim, diagonals.away === 0 ? 0 : now.settings.avoidBrakingReach);
    hazards.update(now, lane, aim.bearing);
    following.update(now, lane);
    this.caution.update(now, corner, lane.blocker, this.sweep.sight);
    lane.overtaker.wait(now, following.isClose);
    errand.update(now);
    if (now.givesWay && !senses.track)
      rightOfWay.update(now, lane.offset, Math.min(errand.toStop, now.navigator.toEnd));

    this.proposeSpeed(now);
    this.limitForCorner(now);
    this.limitForAvoidance(now);
    this.setControls(now);
    this.takeCare(now);
    this.easeBrakes(now);
    this.brakeFor(Math.min(hazards.speed, following.safeSpeed), now);
    this.keepGap(now);
    this.stopFor(errand.speed, errand.rule, now);
    this.stopFor(rightOfWay.speed, "way", now);

    if (this.isRecovering(now)) return this.footwork.ease(this.recovery.controls, senses);
    this.sweep.update(now, lane, following.leader, this.rayReader.lift);
    this.controls.swivel = this.sweep.swivel;
    this.controls.press();
    if (rightOfWay.backOff.isActive) rightOfWay.backOff.press(this.controls, senses);
    return this.footwork.ease(this.controls, senses);
  }

  private feel(senses: Senses): void {
    const { now, lane } = this;
    const { settings, surroundings } = now;
    now.senses = senses;
    now.isWary = this.caution.isWary;
    now.locate(this.errand.nextRoute(senses), this.errand.trail, this.aim.shift);
    now.feelGrip();
    now.braking = now.fullBraking * Math.max(settings.brakingShare, lane.overtaker.side === 0 ? 0 : LATE_BRAKING);
    surroundings.advance(senses);
    // A track's barriers lie outside its edges. Elsewhere a wall may be anywhere.
    this.rayReader.read(senses.rays, senses, lane.needsVerge ? VERGE + 2 : senses.track ? undefined : VERGE);
    if (settings.heedFlags) readFlags(now);
  }

  private proposeSpeed({ senses: { car, inTow, rays }, settings }: Situation): void {
    const { thoughts } = this;
    thoughts.isInTow = inTow && (isTowedBy(rays[1], settings) || isTowedBy(rays[2], settings));
    thoughts.desiredSpeed = car.topSpeed + (thoughts.isInTow ? settings.slipstreamBoost : 0);
    thoughts.rule = thoughts.isInTow ? "tow" : "top";
  }

  private limit(speed: number, rule: SpeedRule): void {
    if (speed >= this.thoughts.desiredSpeed) return;
    this.thoughts.desiredSpeed = speed;
    this.thoughts.rule = rule;
  }

  private limitForCorner({ lateral, settings }: Situation): void {
    const { corner, aim } = this;
    this.limit(corner.speed, "corner");
    const bearing = Math.abs(aim.bearing);
    if (bearing < SHARP_TURN || !settings.cornerBraking) return;
    // Any faster, and its tightest circle would pass outside the aim.
    this.limit(Math.sqrt((lateral * aim.distance) / (2 * Math.min(1, bearing))), "turn");
  }

  private limitForAvoidance({ settings }: Situation): void {
    const { thoughts } = this;
    if (this.diagonals.away !== 0) thoughts.desiredSpeed -= settings.avoidSlowing;
    thoughts.desiredSpeed = Math.max(settings.crawlSpeed, thoughts.desiredSpeed);
    this.limit(settings.speedLimit, "limit");
  }

  private setControls(now: Situation): void {
    const { senses, settings } = now;
    const { controls, thoughts } = this;
    const error = thoughts.desiredSpeed - senses.speed;
    controls.pedal = thoughts.desiredSpeed === 0 ? -1 : error * (error > 0 ? settings.accelGain : settings.brakeGain);
    const steer = this.aim.bearing * settings.steerGain + this.diagonals.away * settings.avoidSteer;
    controls.steer = clamp(steer * steeringShare(senses.car) + oppositeLock(now), -1, 1);
  }

  private takeCare({ senses }: Situation): void {
    const { speed, isWary } = this.caution;
    const error = speed - senses.speed;
    this.limitPedal(error * (error > 0 ? CARE_GAIN.accel : CARE_GAIN.brake), speed, isWary ? "wary" : "blind");
  }

  /** Full brakes in mid-corner would take the grip that is turning the car. */
  private easeBrakes({ senses: { car }, gripUsed, fullBraking }: Situation): void {
    if (gripUsed < TRAIL.from || this.diagonals.hit === "car") return;
    const spare = Math.sqrt(Math.max(TRAIL.least, 1 - gripUsed * gripUsed));
    this.controls.pedal = Math.max(this.controls.pedal, (-spare * fullBraking) / car.fullBrake);
  }

  private brakeFor(safe: number, now: Situation): void {
    this.thoughts.hazard = safe === this.hazards.speed ? this.hazards.kind : this.following.kind;
    this.stopFor(safe, "hazard", now);
  }

  /** Some rules limit the pedal, not the desired speed: the gentle accelerator would lift long before there was any need. */
  private limitPedal(pedal: number, speed: number, rule: SpeedRule): void {
    const { controls, thoughts } = this;
    if (pedal >= Math.min(1, controls.pedal)) return;
    controls.pedal = pedal;
    thoughts.desiredSpeed = Math.min(thoughts.desiredSpeed, speed);
    thoughts.rule = rule;
  }

  private keepGap({ senses }: Situation): void {
    const { leader, accel } = this.following;
    if (leader) this.limitPedal(pedalFor(accel, senses), Math.max(0, leader.speed), "gap");
  }

  private stopFor(speed: number, rule: SpeedRule, { senses }: Situation): void {
    const error = speed - senses.speed;
    this.limitPedal(speed === 0 ? -1 : error * (error > 0 ? HAZARD_GAIN.accel : HAZARD_GAIN.brake), speed, rule);
    this.thoughts.isBraking = this.controls.pedal < 0;
  }

  private isRecovering({ senses, settings, queue, navigator, surroundings, keepsLane, me }: Situation): boolean {
    const { recovery, lane, following, hazards, errand, rightOfWay } = this;
    const isWaiting = lane.blocker ? !lane.hasGap : following.leader !== undefined && following.leader.speed < WAITING;
    const isHeld =
      errand.hasArrived ||
      rightOfWay.backOff.isActive ||
      (keepsLane && hazards.kind === "car" && hazards.speed < WAITING);
    const wasActive = recovery.isActive;
    const wantsToMove =
      Math.min(settings.speedLimit, rightOfWay.speed) >= WAITING && !queue?.isWaiting && !isWaiting && !isHeld;
    // In a lane the aim only sets the steering, and full lock round a corner is no sign of trouble.
    const bearing = this.now.isOnLine ? atan2(-me.askew, me.facing) : this.aim.bearing;
    const isActive = recovery.update(senses, bearing, wantsToMove);
    // It may have ended up well behind the waypoint that it was chasing.
    if (senses.track && wasActive && !isActive) navigator.lose();
    // With no track, a reset leaves it where it is, so it has to try another way.
    if (!senses.track && recovery.controls.reset) {
      navigator.retrace();
      surroundings.clear();
    }
    return isActive;
  }
}

function isTowedBy({ hit, velocity, direction }: RayReading, settings: ClassicSettings): boolean {
  return hit === "car" && dot(velocity, direction) >= settings.slipstreamSpeed;
}
