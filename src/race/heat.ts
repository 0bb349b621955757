import { tunedSpec } from "../car/tuning.ts";
import type { CarTuning } from "../car/types.ts";
import type { DriverControls } from "../drivers/driver.ts";
import { Hash } from "../math/hash.ts";
import type { Vec3 } from "../math/vector.ts";
import { PARKED } from "../stepper/controls.ts";
import type { DrivenCar } from "../stepper/driven-car.ts";
import { type Rules, Stepper, type Touched } from "../stepper/stepper.ts";
import type { LoggedCommand } from "./commands.ts";
import { Entry } from "./entry.ts";
import { COUNTDOWN_TICKS, type Frame, type RaceEvent, TICK } from "./frame.ts";
import { FrameWriter } from "./frame-writer.ts";
import type { RacePlan } from "./plan.ts";
import { RunOut } from "./run-out.ts";
import { findSafeSlot } from "./safe-slot.ts";
import { Standings } from "./standings.ts";
import { Starter } from "./starter.ts";
import type { Command } from "./types.ts";
import type { Venue } from "./venue.ts";

/** Cars that shared a spec still do, so that their drivers can share one plan. */
function tuneCars(entries: readonly Entry[], tuning: CarTuning): void {
  for (const own of new Set(entries.map(({ chosen }) => chosen.spec))) {
    const spec = tunedSpec(own, tuning);
    for (const { chosen, vehicle } of entries) if (chosen.spec === own) vehicle.fit(spec);
  }
}

/** One running of a race, from the grid on: its rules, as a layer over the stepper, and the commands between ticks. */
export class Heat implements Rules {
  phase: Frame["phase"] = "countdown";
  readonly laps: number;
  readonly cars: readonly Entry[];
  readonly order: readonly number[];
  readonly events: RaceEvent[] = [];
  /** Of all motion up to the end of the race. */
  readonly hash = new Hash();
  /** Ticks up to the end of the race. */
  racedTicks = 0;
  /** Every command, a driver's own resets and faults included. The marshals' follow from the motion, and are not logged. */
  readonly log: LoggedCommand[] = [];
  /** Whoever steps the world runs this, with `beginTick` before each tick and `endTick` after it. */
  readonly stepper: Stepper;
  /** Each is called at the end of every tick. */
  readonly watchers = new Set<() => void>();
  readonly plan: RacePlan;
  /** Ticks before the green light. */
  private readonly countdown: number;
  private readonly venue: Venue;
  private readonly standings: Standings;
  private readonly starter: Starter | undefined;
  private readonly writer: FrameWriter;
  /** Events of commands, which are reported with the next tick's. */
  private readonly pending: RaceEvent[] = [];
  /** The controls passed to this tick. */
  private given: readonly (DriverControls | undefined)[] | undefined;

  constructor(venue: Venue, plan: RacePlan) {
    this.plan = plan;
    this.laps = plan.laps;
    this.countdown = plan.isRolling ? 0 : COUNTDOWN_TICKS;
    if (plan.isRolling) this.phase = "racing";
    this.venue = venue;
    this.stepper = new Stepper(venue.world, { course: venue.course, rules: this, countdown: this.countdown });
    this.cars = plan.grid.map((_, index) => new Entry(venue, plan, index));
    for (const { car } of this.cars) this.stepper.add(car);
    const isOneByOne = plan.startInterval > 0;
    this.starter = isOneByOne ? new Starter(this.cars, plan.grid[0].slot, plan.startInterval) : undefined;
    this.standings = new Standings(this.cars, isOneByOne);
    this.order = this.standings.order;
    this.writer = new FrameWriter(this);
    this.refresh();
  }

  get frame(): Frame {
    return this.writer.frame;
  }

  get tick(): number {
    return this.stepper.ticks;
  }

  get time(): number {
    return this.stepper.time;
  }

  get obstacles(): Frame["obstacles"] {
    return this.venue.course.obstacles;
  }

  beginTick(given?: readonly (DriverControls | undefined)[]): void {
    if (this.events.length > 0) this.events.length = 0;
    if (this.pending.length > 0) this.events.push(...this.pending.splice(0));
    this.given = given;
  }

  endTick(): void {
    this.writer.write();
    this.applyDriverRequests();
    if (this.watchers.size > 0) for (const watcher of this.watchers) watcher();
  }

  /** Applies a command that has been checked. */
  apply(command: Command): void {
    const everyone = "car" in command && command.car !== undefined ? [this.cars[command.car]] : this.cars;
    if (command.type === "dropObstacle") this.venue.course.addObstacle(command.obstacle);
    const present = everyone.filter(({ onTrack }) => onTrack);
    if (command.type === "tuneCar") tuneCars(present, command.tuning);
    for (const entry of present) {
      if (command.type === "reset" && this.mayReset(entry)) this.reset(entry, this.pending);
      if (command.type === "retire") this.retire(entry, command.reason, this.pending);
      if (command.type === "takeOver" || command.type === "handBack")
        entry.seat.takenOver = command.type === "takeOver";
      if (command.type === "tuneDriver") entry.seat.tune(command.tuning);
    }
    this.log.push({ tick: this.tick, command });
    this.refresh();
  }

  /** For a car that is about to stop existing, finished or not. */
  withdraw(car: number, reason: string): void {
    const entry = this.cars[car];
    if (entry.isRacing) this.apply({ type: "retire", car, reason });
    else if (entry.onTrack) this.takeOffTrack(entry);
  }

  controlsFor({ index, startDelay, sensor }: DrivenCar): Readonly<DriverControls> {
    if (this.tick < this.countdown + startDelay) return PARKED;
    const { seat, runOut } = this.cars[index];
    const controls = seat.ask(this.given?.[index]);
    return runOut ? runOut.limit(controls, sensor.senses) : controls;
  }

  onTouch({ index }: DrivenCar, other: Touched, point: Readonly<Vec3>, strength: number): void {
    const entry = this.cars[index];
    if (entry.isRacing) entry.tally.touch(other, this.tick);
    this.events.push({ type: "contact", car: index, against: other.kind, point: { ...point }, strength });
  }

  onMoved(): void {
    const { cars } = this;
    const wasOver = this.phase === "finished";
    let anyRacing = false;
    for (let i = 0; i < cars.length; i++) {
      const entry = cars[i];
      if (!entry.onTrack) continue;
      if (!wasOver) this.hash.addVector(entry.vehicle.body.position);
      if (!wasOver) this.hash.addVector(entry.vehicle.body.velocity);
      if (this.hasStarted(entry)) this.watch(entry);
      anyRacing ||= entry.isRacing;
    }
    if (wasOver) return;
    this.starter?.update(this.tick - this.countdown);
    this.racedTicks = this.tick;
    // To the nearest tick.
    const timeIsUp = this.time + TICK / 2 > this.plan.timeLimit;
    if (!anyRacing || timeIsUp) this.phase = "finished";
    else if (this.tick >= this.countdown) this.phase = "racing";
    this.standings.update(this);
    if (timeIsUp) for (const entry of cars) if (entry.isRacing) entry.stopRacing();
  }

  private watch(entry: Entry): void {
    const { vehicle, trackPosition, marshal, tally } = entry;
    if (entry.isRacing) {
      tally.update(vehicle, trackPosition);
      entry.standing.update(trackPosition, this);
      if (!entry.isRacing) entry.stopRacing();
    }
    // One that the time limit stopped drives on to the end too.
    if (!this.plan.track.closed && trackPosition.progress >= this.plan.track.length)
      entry.runOut ??= this.runOutFor(entry);
    const needsReset = marshal.needsReset(vehicle, trackPosition, entry.seat.isPerson);
    if (marshal.isNearlyStalled && this.isQueueing(entry)) marshal.excuseWait();
    const { mayBeRemoved } = entry.seat;
    if (mayBeRemoved && !entry.isRacing && marshal.hasStopped && this.phase !== "finished") this.takeOffTrack(entry);
    else if (mayBeRemoved && marshal.isStalled && entry.isRacing && this.plan.retireStalled)
      this.retire(entry, "made no progress for a minute", this.events);
    else if (needsReset && this.plan.marshals) this.reset(entry, this.events);
  }

  private hasStarted({ car }: Entry): boolean {
    return this.tick > this.countdown + car.startDelay;
  }

  private runOutFor({ vehicle }: Entry): RunOut {
    const ahead = this.cars.filter(({ onTrack, runOut }) => onTrack && runOut);
    return new RunOut(this.plan.track.line, vehicle.facts.length, ahead.length, this.venue.roomToPark);
  }

  private isQueueing({ marshal }: Entry): boolean {
    return this.cars.some((other) => other.onTrack && marshal.isWaitingFor(other.marshal, other.trackPosition));
  }

  /** After a change between two ticks. */
  private refresh(): void {
    this.stepper.sense();
    this.writer.write();
  }

  /** Turns what drivers asked for, or did wrong, into commands, so that a replay needs no driver. */
  private applyDriverRequests(): void {
    const { cars } = this;
    for (let car = 0; car < cars.length; car++) {
      const { seat, onTrack, isRacing } = cars[car];
      if (!onTrack) continue;
      if (seat.fault !== undefined && isRacing) this.apply({ type: "retire", car, reason: seat.fault });
      else if (seat.wantsReset && this.mayReset(cars[car])) this.apply({ type: "reset", car });
      seat.wantsReset = false;
    }
  }

  private mayReset(entry: Entry): boolean {
    return this.hasStarted(entry) && !entry.marshal.isJustPutBack(entry.trackPosition);
  }

  private reset(entry: Entry, events: RaceEvent[]): void {
    entry.putIn(findSafeSlot(this.plan.track.line, this.obstacles, entry, this.cars));
    if (entry.isRacing) entry.tally.resets++;
    events.push({ type: "reset", car: entry.index });
  }

  private retire(entry: Entry, reason: string, events: RaceEvent[]): void {
    if (!entry.isRacing) return;
    entry.standing.status = "retired";
    entry.tally.error = reason;
    this.takeOffTrack(entry);
    events.push({ type: "retire", car: entry.index, reason });
  }

  private takeOffTrack(entry: Entry): void {
    this.stepper.remove(entry.car);
    this.venue.remove(entry.car);
  }
}
