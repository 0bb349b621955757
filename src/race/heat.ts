import { tunedSpec } from "../car/tuning.ts";
import { type CarTuning, PRESET_NAMES } from "../car/types.ts";
import type { DriverControls } from "../drivers/driver.ts";
import { Hash } from "../math/hash.ts";
import { hypot } from "../math/scalar.ts";
import type { Havok } from "../physics/havok.ts";
import type { Contact } from "../physics/own-world.ts";
import type { BodyTag } from "../physics/world.ts";
import { Circuit } from "./circuit.ts";
import type { LoggedCommand } from "./commands.ts";
import { PARKED } from "./controls.ts";
import { Entry } from "./entry.ts";
import { COUNTDOWN, type Frame, type RaceEvent, STEPS_PER_TICK, TICK } from "./frame.ts";
import type { RacePlan } from "./plan.ts";
import { findSafeSlot } from "./safe-slot.ts";
import { Standings } from "./standings.ts";
import { Traffic } from "./traffic.ts";
import type { Command } from "./types.ts";

const COUNTDOWN_TICKS = Math.round(COUNTDOWN / TICK);

/** Cars of one preset get one spec, so that their drivers can share one plan. */
function tuneCars(entries: readonly Entry[], tuning: CarTuning): void {
  for (const preset of PRESET_NAMES) {
    const spec = tunedSpec(preset, tuning);
    for (const entry of entries) if (entry.preset === preset) entry.vehicle.fit(spec);
  }
}

/** One running of a race, from the grid on: the tick, and the commands between ticks. Seen as a `Frame`, it is read-only. */
export class Heat implements Frame {
  tick = 0;
  time = -COUNTDOWN;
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
  private readonly plan: RacePlan;
  private readonly circuit: Circuit;
  private readonly standings: Standings;
  private readonly traffic: Traffic;
  /** Events of commands, which are reported with the next tick's. */
  private readonly pending: RaceEvent[] = [];

  constructor(havok: Havok, plan: RacePlan) {
    this.plan = plan;
    this.laps = plan.laps;
    this.circuit = new Circuit(havok, plan.track);
    this.cars = plan.grid.map((_, index) => new Entry(this.circuit.world, plan, index));
    this.standings = new Standings(this.cars);
    this.order = this.standings.order;
    this.traffic = new Traffic(this.cars, plan.track.line);
    this.sense();
  }

  get obstacles(): Frame["obstacles"] {
    return this.circuit.obstacles;
  }

  step(given?: readonly (DriverControls | undefined)[]): void {
    if (this.events.length > 0) this.events.length = 0;
    if (this.pending.length > 0) this.events.push(...this.pending.splice(0));
    this.drive(given);
    for (let step = 1; step <= STEPS_PER_TICK; step++) this.stepPhysics(step < STEPS_PER_TICK);
    this.tick++;
    this.time = (this.tick - COUNTDOWN_TICKS) * TICK;
    this.score();
    this.sense();
    this.hearDrivers();
  }

  /** Applies a command that has been checked. */
  apply(command: Command): void {
    const everyone = "car" in command && command.car !== undefined ? [this.cars[command.car]] : this.cars;
    if (command.type === "dropObstacle") this.circuit.addObstacle(command.obstacle);
    const present = everyone.filter(({ onTrack }) => onTrack);
    if (command.type === "tuneCar") tuneCars(present, command.tuning);
    for (const entry of present) {
      if (command.type === "reset" && this.mayReset(entry)) this.reset(entry, this.pending);
      if (command.type === "retire") this.retire(entry, command.reason, this.pending);
      if (command.type === "takeOver" || command.type === "handBack")
        entry.seat.takenOver = command.type === "takeOver";
      if (command.type === "tuneDriver") entry.seat.driver?.tune?.(command.tuning);
    }
    this.log.push({ tick: this.tick, command });
    this.sense();
  }

  dispose(): void {
    this.circuit.world.dispose();
  }

  private drive(given: readonly (DriverControls | undefined)[] | undefined): void {
    const { cars } = this;
    const isHeld = this.tick < COUNTDOWN_TICKS;
    for (let i = 0; i < cars.length; i++) {
      const entry = cars[i];
      if (!entry.onTrack) continue;
      entry.move(isHeld ? PARKED : entry.seat.ask(entry.sensor.senses, given?.[i]));
      entry.vehicle.applyForces();
    }
  }

  /** A large field outgrows the processor's cache, so each car gets its next forces while its state is still there. */
  private stepPhysics(anotherFollows: boolean): void {
    const { cars } = this.traffic;
    const { world } = this.circuit;
    world.step();
    for (let i = 0; i < cars.length; i++) cars[i].vehicle.readMotion();
    world.forEachContact(this.noteContact);
    if (anotherFollows) for (let i = 0; i < cars.length; i++) cars[i].vehicle.applyForces();
  }

  private readonly noteContact = (contact: Contact): void => {
    this.noteTouch(contact.a, contact.b, contact);
    this.noteTouch(contact.b, contact.a, contact);
  };

  private noteTouch(own: BodyTag, other: BodyTag, { point, normal, impulse }: Contact): void {
    if (own.kind !== "car" || other.kind === "road" || other.kind === "verge") return;
    const entry = this.cars[own.index];
    if (entry.isRacing) entry.tally.touch(other, this.tick);
    const { body, spec, scrape } = entry.vehicle;
    const push = impulse / spec.mass;
    if (other.kind !== "car") scrape.touch(body, normal, push);
    const strength = other.kind === "car" ? push : hypot(push, scrape.loss);
    this.events.push({ type: "contact", car: own.index, against: other.kind, point: { ...point }, strength });
  }

  private score(): void {
    const { cars } = this;
    const wasOver = this.phase === "finished";
    let anyRacing = false;
    for (let i = 0; i < cars.length; i++) {
      const entry = cars[i];
      if (!entry.onTrack) continue;
      entry.trackPosition.update(entry.vehicle.body);
      if (!wasOver) this.hash.addVector(entry.position);
      if (!wasOver) this.hash.addVector(entry.velocity);
      if (this.tick > COUNTDOWN_TICKS) this.watch(entry);
      anyRacing ||= entry.isRacing;
    }
    if (wasOver) return;
    this.racedTicks = this.tick;
    // To the nearest tick.
    const timeIsUp = this.time + TICK / 2 > this.plan.timeLimit;
    if (!anyRacing || timeIsUp) this.phase = "finished";
    else if (this.tick >= COUNTDOWN_TICKS) this.phase = "racing";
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
    const needsReset = marshal.needsReset(vehicle, trackPosition, entry.seat.takenOver);
    if (marshal.isNearlyStalled && this.traffic.isQueueing(entry)) marshal.excuseWait();
    if (!entry.isRacing && marshal.hasStopped && this.phase !== "finished") this.takeOffTrack(entry);
    else if (marshal.isStalled && entry.isRacing && this.plan.retireStalled)
      this.retire(entry, "made no progress for a minute", this.events);
    else if (needsReset) this.reset(entry, this.events);
  }

  private sense(): void {
    const { cars } = this.traffic;
    for (let i = 0; i < cars.length; i++) {
      const { senses } = cars[i].sensor;
      cars[i].sense();
      senses.time = this.time;
      senses.obstacles = this.circuit.obstacles;
    }
    this.traffic.showRivals();
  }

  /** Turns what drivers asked for, or did wrong, into commands, so that a replay needs no driver. */
  private hearDrivers(): void {
    const { cars } = this;
    for (let car = 0; car < cars.length; car++) {
      const { seat, onTrack, isRacing } = cars[car];
      if (!onTrack) continue;
      if (seat.fault !== undefined && isRacing) this.apply({ type: "retire", car, reason: seat.fault });
      else if (seat.wantsReset && this.mayReset(cars[car])) this.apply({ type: "reset", car });
      seat.wantsReset = false;
    }
  }

  private mayReset({ marshal, trackPosition }: Entry): boolean {
    return this.time > 0 && !marshal.isJustPutBack(trackPosition);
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
    entry.onTrack = false;
    entry.rememberPose();
    this.traffic.remove(entry);
    this.circuit.world.remove(entry.vehicle.body.id);
  }
}
