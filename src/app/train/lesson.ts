import type { Bot } from "../../bots/bot.ts";
import { practiceTrack } from "../../learning/practice-track.ts";
import { DEFAULT_PLAN, STEPS } from "../../learning/trainer/plan.ts";
import type { Havok } from "../../physics/havok.ts";
import type { Library } from "../documents/library.ts";
import type { TrackChoice } from "../session/types.ts";
import type { Choices } from "./choice-memory.ts";
import { Crowd } from "./crowd.ts";
import { KeptBot } from "./kept-bot.ts";
import { TrainingRun } from "./run.ts";

/** How many times real time the crowd drives. Unless it is flat out, the training keeps to the same clock. */
export const PACES = { slow: 1, fast: 4, flatOut: 4 } as const;
export type Pace = keyof typeof PACES | "paused";
/** Seconds that a crowd is given before a much newer network replaces it, and that its last crash is left in view. */
const SHORTEST_OUTING = 14;
const LINGER = 2;
/** Generations by which a network must be newer, at the least, to replace a crowd that is still driving. */
const NEWER = 3;
/** Steps that a frame may take. A slow machine shows a slower crowd. */
const MOST_STEPS = 4;

interface LessonParts {
  readonly havok: Havok;
  readonly library: Library;
  onError(error: unknown): void;
}

/** One driver's training as the page has it: the run, the crowd that shows it, and the bot that it is kept as. */
export class Lesson {
  readonly run: TrainingRun;
  readonly crowd: Crowd;
  /** Where the crowd drives, and the bot is raced. */
  readonly shown: TrackChoice;
  /** How far the crowd is through its step. */
  blend = 0;
  private pace: Pace = "paused";
  /** The generations that the crowd's clock has paid for. */
  private due = 1;
  private emptySince = 0;
  private readonly kept: KeptBot;

  /** With no track it trains on generated circuits, and shows one that it has never seen. */
  constructor(
    readonly choices: Choices,
    chosen: TrackChoice | undefined,
    parts: LessonParts,
  ) {
    const { seed, rays, rayLength, reward } = choices;
    const plan = { ...DEFAULT_PLAN, seed, rays, rayLength, reward, tracks: chosen ? [chosen.track.file] : [] };
    this.shown = chosen ?? { track: practiceTrack(seed), trackId: undefined };
    this.kept = new KeptBot(parts.library);
    this.run = new TrainingRun(plan, {
      onError: parts.onError,
      onGeneration: ({ trial }) => {
        // Unasked, so that a reload loses nothing.
        if (trial?.cleanLaps && trial === this.run.trainer.best?.trial) this.keep();
      },
    });
    this.crowd = new Crowd(parts.havok, this.shown.track, this.run.trainer.settings);
    this.crowd.setOff(this.run.network, 0);
  }

  setPace(pace: Pace): void {
    const { run } = this;
    this.pace = pace;
    this.due = run.history.length + 1;
    run.runTo(pace === "flatOut" ? Infinity : pace === "paused" ? 0 : this.due);
  }

  /** Moves on by some real seconds, and returns the crowd's. */
  advance(realSeconds: number): number {
    const { crowd, run, pace } = this;
    if (pace === "paused") return 0;
    const steps = Math.min(MOST_STEPS, (PACES[pace] * realSeconds) / crowd.stepSeconds);
    for (this.blend += steps; this.blend >= 1; this.blend--) {
      crowd.step();
      if (crowd.count("driving") > 0) this.emptySince = crowd.time;
      if (this.isOutingOver()) this.setOff();
    }
    this.due = Math.min(this.due + (PACES[pace] * realSeconds) / crowd.stepSeconds / STEPS, run.history.length + 2);
    if (pace !== "flatOut") run.runTo(Math.floor(this.due));
    return steps * crowd.stepSeconds;
  }

  /** Puts the best so far among the user's things. */
  keep(): Bot | undefined {
    const source = this.run.trainer.bot();
    return source === undefined ? undefined : this.kept.save(source);
  }

  dispose(): void {
    this.run.dispose();
    this.crowd.dispose();
  }

  private isOutingOver(): boolean {
    const { time, setOffAt, generation } = this.crowd;
    const isStale = this.run.history.length >= generation + Math.max(NEWER, generation);
    return time - this.emptySince > LINGER || (isStale && time - setOffAt > SHORTEST_OUTING);
  }

  private setOff(): void {
    this.crowd.setOff(this.run.network, this.run.history.length);
    this.emptySince = this.crowd.time;
  }
}
