import { Rotation, Vector } from "../../math/vector.ts";
import { type Frame, TICK } from "../../race/frame.ts";
import { type GhostLap, GhostRecorder } from "../../race/replay/ghost.ts";
import type { Session } from "../session/types.ts";
import { lapKey, startKey } from "../timing/lap-key.ts";
import type { BestLap } from "../timing/lap-timer.ts";
import { GhostStore } from "./ghost-store.ts";

interface Laps {
  readonly lap?: GhostLap;
  /** From a standing start. */
  readonly start?: GhostLap;
}

/** Laps to race in place of the player's own. */
export interface ChosenLaps {
  get(key: string): Laps | undefined;
  watch(listener: () => void): void;
}

/** Traces the player's laps, keeps the best, and sends that or a medal's lap round beside them. */
export class GhostCar {
  shown = true;
  private readonly session: Session;
  private readonly store = new GhostStore();
  private readonly pose = { position: new Vector(), rotation: new Rotation() };
  private traced: { car: number; recorder: GhostRecorder } | undefined;
  private best: (Laps & { key: string }) | undefined;

  constructor(
    session: Session,
    private readonly chosenLaps?: ChosenLaps,
  ) {
    this.session = session;
    chosenLaps?.watch(() => {
      this.best = undefined;
    });
    session.on("race", () => {
      this.traced = undefined;
      this.best = undefined;
    });
    session.on("tick", (frame) => this.trace(frame));
    session.on("draw", (frame, _, blend) => {
      const { player } = session;
      const car = player !== null && this.place(frame, blend) && frame.cars[player];
      session.view.ghost = car ? { preset: car.preset, model: car.model, ...this.pose } : null;
    });
  }

  /** Call it on the tick that ends the lap. */
  keep({ car, time, key }: BestLap): void {
    // This may come before the tick's own listener.
    this.trace(this.session.race.frame);
    const lap = this.traced?.car === car ? this.traced.recorder.lastLap(time) : undefined;
    if (!lap) return;
    this.store.save(key, lap);
    this.best = undefined;
  }

  private trace(frame: Frame): void {
    const { player } = this.session;
    if (player === null || frame.time < frame.cars[player].standing.startTime) return;
    if (this.traced?.car !== player) this.traced = { car: player, recorder: new GhostRecorder() };
    this.traced.recorder.follow(frame.cars[player], frame.tick);
  }

  private place(frame: Frame, blend: number): boolean {
    const { player, source, track, setup } = this.session;
    if (!this.shown || source || player === null || setup.mode === "convoy" || setup.mode === "drift") return false;
    const { standing } = frame.cars[player];
    if (standing.status !== "racing") return false;
    const key = lapKey(track, setup.car);
    if (this.best?.key !== key) this.best = { key, ...(this.chosenLaps?.get(key) ?? this.open(key)) };
    if (frame.time <= standing.startTime) return false;
    const time = standing.lapTime - (1 - blend) * TICK;
    const lap = (standing.laps.length === 0 && this.best.start) || this.best.lap;
    return lap?.poseAt(time, this.pose.position, this.pose.rotation) ?? false;
  }

  private open(key: string): Laps {
    const ghost = this.store.load(key);
    if (ghost?.isEarlier) this.session.notify("The ghost's lap was set under earlier rules.");
    return { lap: ghost?.lap, start: this.store.load(startKey(key))?.lap };
  }
}
