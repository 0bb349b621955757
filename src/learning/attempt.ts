import type { Controls } from "../car/types.ts";
import type { Senses } from "../drivers/driver.ts";
import { square } from "../math/scalar.ts";
import type { Entry } from "../race/entry.ts";
import { TICK } from "../race/frame.ts";
import type { OwnHeat } from "../race/own-heat.ts";
import { ACTION_SCHEMES } from "./actions.ts";
import { raysOf } from "./observation.ts";
import type { Scenario } from "./scenarios.ts";
import type { EnvironmentSettings, Episode } from "./types.ts";

/** Metres that count as progress. */
const PROGRESS = 1;

export const isTruncation = (ending: Episode["ending"]): boolean => ending === "seconds" || ending === "laps";
export const isFailure = (ending: Episode["ending"]): boolean =>
  ending !== null && ending !== "finish" && !isTruncation(ending);

/** One episode as it is driven: a heat whose first car is scored step by step. */
export class Attempt {
  readonly scenario: Scenario;
  readonly heat: OwnHeat;
  readonly senses: Senses;
  /** The last one taken. */
  readonly action: Float32Array;
  /** Steer, accel, brake and handbrake for each step, from which it can be run again. */
  readonly log: number[] = [];
  ending: Episode["ending"] = null;
  private readonly settings: EnvironmentSettings;
  private readonly entry: Entry;
  private readonly controls: [Required<Controls>] = [{ steer: 0, accel: 0, brake: 0, handbrake: 0 }];
  private readonly origin: number;
  private readonly laps: number[] = [];
  private steps = 0;
  private edgeTicks = 0;
  private reward = 0;
  private distance = 0;
  private lapBegan = 0;
  private farthest = 0;
  private farthestAt = 0;

  constructor(heat: OwnHeat, scenario: Scenario, settings: EnvironmentSettings) {
    this.heat = heat;
    this.scenario = scenario;
    this.settings = settings;
    [this.entry] = heat.cars;
    const { sensor } = this.entry.car;
    sensor.setExtraRays(raysOf(settings.observation));
    sensor.sense();
    this.senses = sensor.senses;
    this.action = new Float32Array(ACTION_SCHEMES[settings.action.controls].names.length);
    this.origin = this.entry.trackPosition.progress;
  }

  get episode(): Episode {
    const { ending, steps, reward, distance, contacts } = this;
    const { offRoadTicks, resets } = this.entry.tally;
    const { track } = this.scenario;
    const seconds = this.heat.time;
    return {
      track,
      ending,
      steps,
      seconds,
      reward,
      distance,
      laps: [...this.laps],
      offRoad: offRoadTicks * TICK,
      contacts,
      resets,
    };
  }

  private get contacts(): number {
    return this.entry.tally.wallContacts + this.entry.tally.carContacts;
  }

  /** Holds an action for one step, and returns its reward. */
  step(action: Float32Array): number {
    const { tally } = this.entry;
    const { distance, contacts, edgeTicks } = this;
    const { offRoadTicks } = tally;
    const swerve = square(action[0] - this.action[0]);
    this.action.set(action);
    const beyondEdge = this.drive();
    this.steps++;
    this.ending = this.findEnding(beyondEdge);
    const weights = this.settings.reward;
    const reward =
      weights.progress * (this.distance - distance) +
      weights.time * this.settings.action.repeat * TICK +
      weights.edge * (this.edgeTicks - edgeTicks) * TICK +
      weights.offRoad * (tally.offRoadTicks - offRoadTicks) * TICK +
      weights.contact * (this.contacts - contacts) +
      weights.steering * swerve +
      (isFailure(this.ending) ? weights.failure : 0);
    this.reward += reward;
    return reward;
  }

  /** Returns the most metres by which the car's centre was past the road's edge. */
  private drive(): number {
    const { heat, controls } = this;
    const { car, trackPosition } = this.entry;
    const { repeat, creep, controls: scheme } = this.settings.action;
    const [held] = controls;
    ACTION_SCHEMES[scheme].apply(this.action, this.senses, held, creep);
    this.log.push(held.steer, held.accel, held.brake, held.handbrake);
    let beyondEdge = -Infinity;
    for (let tick = 1; tick <= repeat; tick++) {
      car.sensor.casts = tick === repeat ? "all" : heat.cars.length > 1 ? "seven" : "none";
      heat.step(controls);
      beyondEdge = Math.max(beyondEdge, trackPosition.lost ? Infinity : trackPosition.beyondEdge);
      if (trackPosition.beyondEdge > -this.senses.width / 2) this.edgeTicks++;
      this.noteProgress();
    }
    return beyondEdge;
  }

  private noteProgress(): void {
    const { progress } = this.entry.trackPosition;
    const { time } = this.heat;
    const before = this.distance;
    this.distance = progress - this.origin;
    if (this.distance > this.farthest + PROGRESS) {
      this.farthest = this.distance;
      this.farthestAt = time;
    }
    const past = this.distance - (this.laps.length + 1) * this.scenario.plan.track.length;
    if (past < 0) return;
    const crossed = time - (TICK * past) / (this.distance - before);
    this.laps.push(crossed - this.lapBegan);
    this.lapBegan = crossed;
  }

  private findEnding(beyondEdge: number): Episode["ending"] {
    const { offRoad, contact, stall, seconds, laps } = this.settings.ending;
    // To the nearest tick.
    const time = this.heat.time + TICK / 2;
    if (contact && this.contacts > 0) return "contact";
    if (offRoad !== null && beyondEdge > offRoad) return "offRoad";
    if (!this.entry.isRacing) return "finish";
    if (stall !== null && time - this.farthestAt > stall) return "stall";
    if (laps !== null && this.distance >= laps * this.scenario.plan.track.length) return "laps";
    return seconds !== null && time > seconds ? "seconds" : null;
  }
}
