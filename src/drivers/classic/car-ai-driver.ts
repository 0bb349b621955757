import { InputError } from "../../math/errors.ts";
import { createRandom, type Random } from "../../math/random.ts";
import type { Driver, DriverControls, DriverTuning, Insight, Senses } from "../driver.ts";
import { Recovery } from "../recovery.ts";
import { Aim } from "./aim.ts";
import { Approach, type Queue } from "./approach.ts";
import { Avoidance } from "./avoidance.ts";
import { CornerLimit } from "./corner-limit.ts";
import { Following } from "./following.ts";
import { ClassicInsight } from "./insight.ts";
import { Navigator } from "./navigator.ts";
import { Passing } from "./passing.ts";
import { Pedals, typicalGrip } from "./pedals.ts";
import { type ClassicWaypoint, Route } from "./route.ts";
import { type ClassicSettings, checkSettings, inWords, tunedSettings } from "./settings.ts";
import { Surroundings } from "./surroundings.ts";

/** What a `CarAIDriver` is made with. Only `waypoints` is needed. */
export interface CarAIDriverOptions extends Partial<ClassicSettings> {
  /** A closed loop of two or more spheres in driving order, in world coordinates and metres. They are copied. */
  waypoints: readonly ClassicWaypoint[];
  /** Gives numbers from 0 up to 1, for `maxDispersion`. By default a stream with a fixed seed. */
  random?: Random;
}

/** Above this share of its grip it eases the brakes, though never to less than the root of `least`. */
const TRAIL = { from: 0.4, least: 0.25 } as const;
/** Pedal for each m/s under, and over, the speed from which it could stop. */
const HAZARD_GAIN = { accel: 0.8, brake: 2 } as const;
/** Radians of bearing past which it slows in order to turn. */
const SHARP_TURN = 0.5;

/** m/s. A car with a lower speed limit is parked, and never stuck. */
const LEAST_LIMIT = 1;

/**
 * The classic driver: it chases a loop of waypoint spheres, and feels its way with the car's seven rays.
 * It needs no track, so it drives in any scene. Give each car a driver of its own.
 */
export class CarAIDriver implements Driver {
  private readonly own: Readonly<ClassicSettings>;
  private current: ClassicSettings;
  private readonly navigator: Navigator;
  private readonly surroundings: Surroundings;
  private readonly avoidance = new Avoidance();
  private readonly corner: CornerLimit;
  private readonly passing: Passing;
  private readonly following: Following;
  private readonly aim: Aim;
  private readonly recovery = new Recovery();
  private readonly approach = new Approach();
  private readonly controls = new Pedals();
  private readonly thoughts: ClassicInsight;

  /** Throws if an option is unknown or out of range, naming it. */
  constructor(options: CarAIDriverOptions) {
    if (typeof options !== "object" || options === null || Array.isArray(options)) {
      throw new InputError("CarAIDriver takes one object of options: new CarAIDriver({ waypoints }).");
    }
    const { waypoints, random = createRandom(1), ...settings } = options;
    if (typeof random !== "function") {
      throw new InputError(`CarAIDriver's random must be a function, not ${inWords(random)}.`);
    }
    this.own = this.current = checkSettings(settings);
    const navigator = new Navigator(new Route(waypoints), random);
    this.navigator = navigator;
    this.surroundings = new Surroundings(navigator);
    this.corner = new CornerLimit(navigator);
    this.passing = new Passing(navigator, this.surroundings, this.corner);
    this.following = new Following(navigator, this.surroundings, this.passing);
    this.aim = new Aim(navigator, this.passing);
    const { aim, corner, avoidance, passing, following, recovery } = this;
    this.thoughts = new ClassicInsight(
      { navigator, aim, corner, avoidance, passing, following, recovery },
      { ...this.own },
    );
  }

  /** Its aim, desired speed and waypoint as of the last `drive`, and what it is doing in words. */
  get insight(): Insight {
    return this.thoughts;
  }

  /** The settings in force. */
  get settings(): Readonly<ClassicSettings> {
    return this.current;
  }

  /** Sets the named settings, brought into range, and returns every other to what the driver was made with. */
  tune(tuning: DriverTuning): void {
    this.current = tunedSettings(this.own, tuning);
  }

  /** @internal From now on it passes no car, and leaves the gap to the queue's leader to the caller. */
  joinQueue(queue: Queue): void {
    this.approach.queue = queue;
  }

  /** One tick's controls. The object is reused: copy what you keep. */
  drive(senses: Senses): DriverControls {
    const { current: settings, approach } = this;
    this.navigator.update(senses, settings, this.aim);
    this.surroundings.update(senses, settings);
    this.avoidance.update(senses, settings, this.navigator.target);
    this.chooseAim(senses);
    this.corner.update(senses, settings, approach);
    this.following.update(senses, settings, approach);

    this.proposeSpeed(senses);
    this.limitForCorner(senses);
    this.limitForAvoidance();
    this.obeySpeedLimit();
    this.setControls(senses);
    this.easeBrakes(senses);
    this.brakeForHazard(senses);
    this.keepGap(senses);

    return this.isRecovering(senses) ? this.recovery.controls : this.controls.press();
  }

  private isRecovering(senses: Senses): boolean {
    const { approach, recovery, navigator } = this;
    approach.wantsToMove = this.current.speedLimit >= LEAST_LIMIT && !approach.queue?.isWaiting;
    const wasActive = recovery.isActive;
    const isActive = recovery.update(senses, approach);
    // It may have ended up well behind the waypoint that it was chasing.
    if (senses.track && wasActive && !isActive) navigator.lose();
    // With no track, a reset leaves it where it is, so it has to try another way.
    if (!senses.track && recovery.controls.reset) {
      navigator.retrace();
      this.surroundings.count = 0;
    }
    return isActive;
  }

  private chooseAim(senses: Senses): void {
    const { current: settings, navigator, avoidance, approach } = this;
    approach.update(senses, settings, this.following, this.passing);
    approach.extraReach = avoidance.away === 0 ? 0 : settings.avoidBrakingReach;
    // The preference is brought on to the road first, so that it can't use up the room for avoiding.
    const { low, high } = navigator.room;
    const preference = Math.min(high, Math.max(low, navigator.preference));
    this.passing.wish = Math.min(high, Math.max(low, preference + avoidance.shift));
    this.passing.update(senses, settings, approach);
    this.aim.update(senses, approach);
  }

  private proposeSpeed({ car, inTow, rays }: Senses): void {
    const { thoughts, current: settings } = this;
    thoughts.isInTow = inTow && (isTowedBy(rays[1], settings) || isTowedBy(rays[2], settings));
    thoughts.desiredSpeed = car.topSpeed + (thoughts.isInTow ? settings.slipstreamBoost : 0);
    thoughts.rule = thoughts.isInTow ? "tow" : "top";
  }

  private limitForCorner({ car }: Senses): void {
    const { thoughts, corner, aim } = this;
    if (corner.speed < thoughts.desiredSpeed) {
      thoughts.desiredSpeed = corner.speed;
      thoughts.rule = "corner";
    }
    const bearing = Math.abs(aim.bearing);
    if (bearing < SHARP_TURN || !this.current.cornerBraking) return;
    // Any faster, and its tightest circle would pass outside the aim.
    const turning = Math.sqrt((typicalGrip(car).lateral * aim.distance) / (2 * Math.min(1, bearing)));
    if (turning >= thoughts.desiredSpeed) return;
    thoughts.desiredSpeed = turning;
    thoughts.rule = "turn";
  }

  private limitForAvoidance(): void {
    const { thoughts, current: settings } = this;
    if (this.avoidance.away !== 0) thoughts.desiredSpeed -= settings.avoidSlowing;
    thoughts.desiredSpeed = Math.max(settings.crawlSpeed, thoughts.desiredSpeed);
  }

  private obeySpeedLimit(): void {
    const { thoughts, current: settings } = this;
    if (settings.speedLimit >= thoughts.desiredSpeed) return;
    thoughts.desiredSpeed = settings.speedLimit;
    thoughts.rule = "limit";
  }

  private setControls({ speed }: Senses): void {
    const { controls, current: settings } = this;
    const error = this.thoughts.desiredSpeed - speed;
    controls.pedal = error * (error > 0 ? settings.accelGain : settings.brakeGain);
    if (this.thoughts.desiredSpeed === 0) controls.pedal = -1;
    const steer = this.aim.bearing * settings.steerGain + this.avoidance.away * settings.avoidSteer;
    controls.steer = Math.min(1, Math.max(-1, steer));
  }

  /** Full brakes in mid-corner would take the grip that is turning the car. */
  private easeBrakes({ car }: Senses): void {
    const { controls } = this;
    const { gripUsed } = this.approach;
    if (gripUsed < TRAIL.from || this.avoidance.hit === "car") return;
    const spare = Math.sqrt(Math.max(TRAIL.least, 1 - gripUsed * gripUsed));
    controls.pedal = Math.max(controls.pedal, (-spare * typicalGrip(car).brake) / car.fullBrake);
  }

  /** This limits the pedal, not the desired speed: the gentle accelerator would lift long before there was any need. */
  private brakeForHazard({ speed }: Senses): void {
    const { thoughts, controls } = this;
    const { safeSpeed } = this.following;
    const error = safeSpeed - speed;
    const pedal = safeSpeed === 0 ? -1 : error * (error > 0 ? HAZARD_GAIN.accel : HAZARD_GAIN.brake);
    if (pedal >= Math.min(1, controls.pedal)) return;
    controls.pedal = pedal;
    thoughts.desiredSpeed = Math.min(thoughts.desiredSpeed, safeSpeed);
    thoughts.rule = "hazard";
  }

  private keepGap(senses: Senses): void {
    const { thoughts, following } = this;
    const isFollowing = this.controls.holdTo(following, senses);
    thoughts.isBraking = this.controls.pedal < 0;
    if (!isFollowing || !following.leader) return;
    thoughts.desiredSpeed = Math.min(thoughts.desiredSpeed, Math.max(0, following.leader.speed));
    thoughts.rule = "gap";
  }
}

function isTowedBy({ hit, velocity, direction }: Senses["rays"][number], settings: ClassicSettings): boolean {
  const speed = velocity.x * direction.x + velocity.y * direction.y + velocity.z * direction.z;
  return hit === "car" && speed >= settings.slipstreamSpeed;
}
