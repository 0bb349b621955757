import { clamp } from "../../math/scalar.ts";
import { type CarFrame, type Frame, SECTORS } from "../../race/frame.ts";
import type { Command } from "../../race/types.ts";
import type { Session } from "../session/types.ts";
import type { BestLaps, Lap } from "./best-laps.ts";
import { lapKey, startKey } from "./lap-key.ts";

/** Stretches into which a lap's trace is cut. */
const MARKS = 200;

export interface BestLap {
  readonly car: number;
  readonly time: number;
  readonly key: string;
}

class CarLaps {
  lapsDone = 0;
  trace: number[] = [];
  /** Where and when it was on the last tick: metres and seconds into the lap. */
  distance = 0;
  time = 0;
  tuned = false;
  /** Whether the lap in hand has been the player's alone, in a standard car, and never in slow motion. */
  counts = true;
  allCounted = true;
  best: Lap | undefined;
}

/** Times every car round the lap for the live delta, and keeps the player's records. */
export class LapTimer {
  /** The best lap set in this race, if it beat the one that was kept. */
  newRecord: (BestLap & { readonly stored: boolean }) | undefined;
  private cars: CarLaps[] = [];
  private kept: Lap | undefined;
  private keptStart: Lap | undefined;
  private earlier: Lap | undefined;
  /** The car that the player drives, or last drove: it is handed back at the flag, and its times still show. */
  private playersCar: number | undefined;
  private readonly listeners: ((lap: BestLap) => void)[] = [];
  private readonly ownListeners = new Set<(lap: BestLap) => void>();
  private readonly startListeners: ((lap: BestLap) => void)[] = [];

  constructor(
    private readonly session: Pick<Session, "on" | "race" | "player" | "setup" | "paused" | "timeScale">,
    private readonly bestLaps: BestLaps,
  ) {
    session.on("race", (race) => {
      this.cars = race.frame.cars.map(() => new CarLaps());
      const key = lapKey(race.track, session.setup.car);
      this.kept = bestLaps.get(key);
      this.keptStart = bestLaps.get(startKey(key));
      this.playersCar = undefined;
      this.earlier = bestLaps.getEarlier(key);
      this.newRecord = undefined;
    });
    session.on("command", (command) => {
      if (command.type === "takeOver") this.playersCar = command.car;
      this.noteTuning(command);
    });
    session.on("tick", (frame) => this.tick(frame));
  }

  /** Called on the tick that ends a record lap. */
  onBestLap(listener: (lap: BestLap) => void): void {
    this.listeners.push(listener);
  }

  /** Called on the tick that ends any lap that could be a record. Returns the function that stops it. */
  onOwnLap(listener: (lap: BestLap) => void): () => void {
    this.ownListeners.add(listener);
    return () => this.ownListeners.delete(listener);
  }

  /** Called on the tick that ends the player's best first lap. */
  onBestStart(listener: (lap: BestLap) => void): void {
    this.startListeners.push(listener);
  }

  /** The player's best lap on this track in this car. */
  get record(): Lap | undefined {
    return this.kept;
  }

  /** The player's record, or else the car's best in this race. */
  reference(car: number): Lap | undefined {
    return (car === this.playersCar ? this.kept : undefined) ?? this.cars[car].best;
  }

  /** What a lap, counted from 0, is measured against: the reference, but for the player's first their best first. */
  toBeat(car: number, lap: number): Lap | undefined {
    return (car === this.playersCar && lap === 0 ? this.keptStart : undefined) ?? this.reference(car);
  }

  /** The player's record under earlier rules, until they have one under today's. */
  earlierRecord(car: number): Lap | undefined {
    return car === this.playersCar && !this.kept ? this.earlier : undefined;
  }

  /** Whether every lap that a car has finished could have set a record. */
  allLapsCounted(car: number): boolean {
    return this.cars[car].allCounted;
  }

  /** Seconds behind the lap to beat, at the same place; negative when ahead. */
  delta(car: number): number | undefined {
    const { distance, time, lapsDone } = this.cars[car];
    const trace = this.toBeat(car, lapsDone)?.trace ?? [];
    if (trace.length < 2 || distance <= 0) return undefined;
    const mark = clamp(distance / this.session.race.track.length, 0, 1) * (trace.length - 1);
    const below = Math.min(Math.floor(mark), trace.length - 2);
    return time - (trace[below] + (trace[below + 1] - trace[below]) * (mark - below));
  }

  private noteTuning(command: Command): void {
    if (command.type !== "tuneCar") return;
    const tuned = Object.values(command.tuning).some((value) => value !== undefined);
    for (const laps of command.car === undefined ? this.cars : [this.cars[command.car]]) laps.tuned = tuned;
  }

  private tick(frame: Frame): void {
    const { length } = this.session.race.track;
    // A tick in a pause is a single step.
    const slowed = this.session.paused || this.session.timeScale < 1;
    for (const car of frame.cars) {
      const laps = this.cars[car.index];
      const { standing } = car;
      if (frame.time <= standing.startTime) continue;
      if (slowed || laps.tuned || car.index !== this.session.player) laps.counts = false;
      if (standing.laps.length > laps.lapsDone) this.endLap(car, laps);
      if (standing.status !== "racing") continue;

      const distance = standing.progress - laps.lapsDone * length;
      while (laps.trace.length < MARKS && distance > (laps.trace.length * length) / MARKS) {
        const mark = (laps.trace.length * length) / MARKS;
        const share = clamp((mark - laps.distance) / (distance - laps.distance || 1), 0, 1);
        laps.trace.push(laps.time + (standing.lapTime - laps.time) * share);
      }
      laps.distance = distance;
      laps.time = standing.lapTime;
    }
  }

  private endLap({ index, standing }: CarFrame, laps: CarLaps): void {
    const time = standing.laps[laps.lapsDone];
    const sectors = standing.sectors.slice(laps.lapsDone * SECTORS, (laps.lapsDone + 1) * SECTORS);
    const lap = { time, sectors, trace: laps.trace.length === MARKS ? [...laps.trace, time] : [] };
    if (time < (laps.best?.time ?? Infinity)) laps.best = lap;
    const key = lapKey(this.session.race.track, this.session.setup.car);
    if (laps.counts && time < (this.bestLaps.get(key)?.time ?? Infinity)) {
      this.kept = lap;
      this.newRecord = { car: index, time, key, stored: this.bestLaps.keep(key, lap) };
      for (const listener of this.listeners) listener(this.newRecord);
    }
    if (laps.counts) for (const listener of this.ownListeners) listener({ car: index, time, key });
    const start = { car: index, time, key: startKey(key) };
    // Every run of a stage is from rest, so its record is its best start too.
    const isFirstLap = laps.lapsDone === 0 && this.session.race.track.closed;
    if (laps.counts && isFirstLap && time < (this.bestLaps.get(start.key)?.time ?? Infinity)) {
      this.keptStart = lap;
      this.bestLaps.keep(start.key, lap);
      for (const listener of this.startListeners) listener(start);
    }
    laps.allCounted &&= laps.counts;
    Object.assign(laps, { lapsDone: laps.lapsDone + 1, trace: [], distance: 0, time: 0, counts: true });
  }
}
