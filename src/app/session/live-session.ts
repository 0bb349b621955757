import type { Driver } from "../../drivers/driver.ts";
import type { SpeedType } from "../../math/units.ts";
import { COUNTDOWN, type Frame, TICK } from "../../race/frame.ts";
import type { Command, Race, RaceOptions } from "../../race/types.ts";
import { conditionsOf } from "../../track/conditions.ts";
import type { Track } from "../../track/types.ts";
import type { RaceView } from "../../view/types.ts";
import { Clock } from "./clock.ts";
import { changedSetup, playerSlot, raceOptions } from "./grid.ts";
import { RemoteDrivers } from "./remote-drivers.ts";
import type { FrameSource, RaceSetup, Session, SessionEvents, TimedCommand } from "./types.ts";

/** Milliseconds of simulation in one frame, past which fast forward slows down and the page stays responsive. */
const SIMULATION_BUDGET = 50;
/** The weight of the newest frame in the timings. */
const SMOOTHING = 0.1;

interface SessionParts {
  view: RaceView;
  /** The player's keys, pad or fingers. */
  human: Pick<Driver, "drive">;
  /** Loads whatever a setup needs, before its race is made. */
  prepare?(setup: RaceSetup): Promise<void>;
  createRace(options: RaceOptions): Promise<Race>;
  showError(error: unknown): void;
  notify(message: string): void;
}

/** Runs the page's race. Nothing about the race may be read until `start` has succeeded once. */
export class LiveSession implements Session {
  setup: RaceSetup;
  race!: Race;
  player: number | null = null;
  hasDriven = false;
  isStarting = false;
  source: FrameSource | null = null;
  commands: TimedCommand[] = [];
  readonly timing = { simulation: 0, drawing: 0 };
  readonly view: RaceView;

  private readonly clock = new Clock();
  private readonly listeners = new Map<keyof SessionEvents, ((...values: never[]) => void)[]>();
  private readonly state = { paused: false, timeScale: 1, speedType: "KPH" as SpeedType };
  private remotes!: RemoteDrivers;
  private script: TimedCommand[] = [];
  private drawnTrack: Track | undefined;
  private starts = 0;
  private simulating = 0;
  /** Set by a single step, which should show where it ended. */
  private stepped = false;

  constructor(
    setup: RaceSetup,
    private readonly parts: SessionParts,
  ) {
    this.setup = setup;
    this.view = parts.view;
  }

  get frame(): Frame {
    return (this.source ?? this.race).frame;
  }

  get track(): Track {
    return (this.source ?? this.race).track;
  }

  get followed(): number {
    return this.view.followed;
  }

  set followed(index: number) {
    if (index === this.view.followed || !this.frame.cars[index]) return;
    this.view.followed = index;
    this.emit("change");
  }

  get paused(): boolean {
    return this.state.paused;
  }

  set paused(paused: boolean) {
    this.change("paused", paused);
  }

  get timeScale(): number {
    return this.state.timeScale;
  }

  set timeScale(scale: number) {
    if (Number.isFinite(scale) && scale >= 0) this.change("timeScale", scale);
  }

  get speedType(): SpeedType {
    return this.state.speedType;
  }

  set speedType(speedType: SpeedType) {
    this.change("speedType", speedType);
  }

  async start(changes: Partial<RaceSetup> = {}): Promise<boolean> {
    const setup = changedSetup(this.setup, changes);
    const ticket = ++this.starts;
    this.isStarting = true;
    let race: Race | undefined;
    try {
      await this.parts.prepare?.(setup);
      race = await this.parts.createRace({ ...raceOptions(setup), speedType: this.speedType });
      if (ticket === this.starts) {
        this.switchTo(setup, race);
        return true;
      }
    } catch (error) {
      this.showError(error);
    } finally {
      if (ticket === this.starts) this.isStarting = false;
    }
    if (race !== this.race) race?.dispose();
    return false;
  }

  command(command: Command): void {
    if (command.type === "takeOver" && this.player !== null) {
      if (this.player === command.car) return;
      this.command({ type: "handBack", car: this.player });
    }
    this.race.command(command);
    this.commands.push({ tick: this.race.frame.tick, command });
    const before = this.player;
    if (command.type === "takeOver") this.player = command.car;
    else if (command.type === "handBack" && command.car === this.player) this.player = null;
    this.emit("command", command);
    if (this.player !== before) this.emit("change");
  }

  step(): void {
    this.paused = true;
    if (!this.source) void this.advance(1);
  }

  async advance(ticks: number): Promise<void> {
    const { race } = this;
    for (let done = 0; done < ticks; done++) {
      while (this.remotes.waiting && race === this.race) await this.remotes.waiting;
      if (race !== this.race) return;
      this.tick();
    }
    this.stepped = true;
  }

  show(source: FrameSource | null): void {
    if (source === this.source) return;
    this.drawTrack((source ?? this.race).track);
    const old = this.source;
    this.source = source;
    this.view.conditions = conditionsOf(source ? (source.conditions ?? {}) : this.setup);
    old?.dispose?.();
    if (!source && this.player !== null) this.view.followed = this.player;
    if (!this.frame.cars[this.followed]) this.view.followed = 0;
    this.state.timeScale = 1;
    this.emit("change");
  }

  on<Name extends keyof SessionEvents>(name: Name, listener: SessionEvents[Name]): () => void {
    // Replaced, never changed, so that a listener may stop listening while it is being called.
    const all = () => this.listeners.get(name) ?? [];
    this.listeners.set(name, [...all(), listener]);
    return () =>
      this.listeners.set(
        name,
        all().filter((other) => other !== listener),
      );
  }

  showError(error: unknown): void {
    this.parts.showError(error);
  }

  notify(message: string): void {
    this.parts.notify(message);
  }

  /** Moves on by the real seconds since the last call, and draws. */
  animate(elapsed: number): void {
    const seconds = this.clock.measure(elapsed);
    const simulated = this.paused ? 0 : seconds * this.timeScale;
    const blend = this.source ? this.source.advance(simulated) : this.simulate(simulated);
    const began = performance.now();
    this.emit("draw", this.frame, seconds, blend);
    this.view.draw(this.frame, blend, seconds);
    this.timing.drawing += (performance.now() - began - this.timing.drawing) * SMOOTHING;
    this.timing.simulation += (this.simulating - this.timing.simulation) * SMOOTHING;
    this.simulating = 0;
  }

  private simulate(seconds: number): number {
    if (!this.paused) {
      this.stepped = false;
      this.clock.add(seconds);
      this.runDueTicks();
    }
    return this.stepped ? 1 : this.clock.blend;
  }

  /** Until the player's own countdown there is nothing to do, so the race runs as fast as it can. */
  private get isWaitingToStart(): boolean {
    const { cars, time } = this.race.frame;
    const car = cars[this.player ?? -1];
    return car?.onTrack === true && time + TICK / 2 < car.standing.startTime - COUNTDOWN;
  }

  private runDueTicks(): void {
    const began = performance.now();
    const deadline = began + SIMULATION_BUDGET - this.simulating;
    while ((this.clock.tickIsDue || this.isWaitingToStart) && !this.remotes.waiting && !this.paused && !this.source) {
      this.clock.spendTick();
      this.tick();
      if (performance.now() > deadline) break;
    }
    this.simulating += performance.now() - began;
  }

  private tick(): void {
    const { race, player, remotes } = this;
    if (player !== null) {
      const controls = this.parts.human.drive(race.senses(player));
      this.hasDriven ||= Boolean(controls.steer || controls.accel || controls.brake || controls.handbrake);
      remotes.controls[player] = controls;
    }
    this.emit("controls", remotes.controls);
    race.step(remotes.controls);
    this.emit("tick", race.frame);
    this.prepareTick();
  }

  /** Applies the setup's commands that have come due, then asks the remote drivers. */
  private prepareTick(): void {
    while (this.script.length > 0 && this.script[0].tick <= this.race.frame.tick) {
      try {
        this.command((this.script.shift() as TimedCommand).command);
      } catch (error) {
        this.showError(error);
      }
    }
    this.remotes.ask();
    this.remotes.waiting?.then(() => this.runDueTicks()).catch((error) => this.showError(error));
  }

  /** Whatever can fail comes first, while the old race still stands. */
  private switchTo(setup: RaceSetup, race: Race): void {
    const drivers = setup.connect?.(race) ?? [];
    const remotes = new RemoteDrivers(race, drivers, (car, reason) => this.command({ type: "retire", car, reason }));
    try {
      this.drawTrack(race.track);
    } catch (error) {
      remotes.dispose();
      if (this.race) this.drawTrack(this.track);
      throw error;
    }
    const old = { race: this.race, remotes: this.remotes, source: this.source };
    Object.assign(this, { setup, race, remotes, source: null, player: null, hasDriven: false, commands: [] });
    Object.assign(this.state, { paused: false, timeScale: 1 });
    this.clock.reset();
    this.view.conditions = conditionsOf(setup);
    old.source?.dispose?.();
    const slot = playerSlot(setup);
    this.view.followed = slot ?? 0;
    this.emit("race", race);
    old.remotes?.dispose();
    old.race?.dispose();

    if (slot !== null) this.command({ type: "takeOver", car: slot });
    this.script = (setup.commands ?? []).toSorted((a, b) => a.tick - b.tick);
    this.prepareTick();
    this.emit("change");
  }

  private drawTrack(track: Track): void {
    if (track === this.drawnTrack) return;
    this.drawnTrack = undefined;
    this.view.setTrack(track);
    this.drawnTrack = track;
  }

  private change<Name extends keyof typeof this.state>(name: Name, value: (typeof this.state)[Name]): void {
    if (this.state[name] === value) return;
    this.state[name] = value;
    this.emit("change");
  }

  /** One listener's fault stops neither the others nor the race. */
  private emit<Name extends keyof SessionEvents>(name: Name, ...values: Parameters<SessionEvents[Name]>): void {
    for (const listener of this.listeners.get(name) ?? []) {
      try {
        listener(...(values as never[]));
      } catch (error) {
        reportError(error);
      }
    }
  }
}
