import type { Session } from "../session/types.ts";
import { LapRecords } from "../storage/lap-records.ts";
import { fieldsOf, type Store } from "../storage/record.ts";
import { lapKey } from "../timing/lap-key.ts";
import type { LapTimer } from "../timing/lap-timer.ts";
import { DriftScore } from "./drift-score.ts";

export const pointsText = (points: number): string => points.toLocaleString("en");

function readScore(data: unknown): { score: number } | undefined {
  const { score } = fieldsOf(data);
  return typeof score === "number" && score > 0 ? { score } : undefined;
}

/** Scores the live race in the drift mode, and keeps the best score for each track, car and number of laps. */
export class DriftJudge {
  /** Undefined in any other mode. */
  score: DriftScore | undefined;
  /** The best score as the race began. */
  toBeat: number | undefined;
  isNewRecord = false;
  private readonly records: LapRecords<{ score: number }>;

  constructor(session: Pick<Session, "on" | "race" | "setup">, timer: LapTimer, store?: () => Store) {
    this.records = new LapRecords("drift", { version: 1, read: readScore }, store);
    const key = () => lapKey(session.race.track, session.setup.car);
    session.on("race", ({ frame }) => {
      this.score = session.setup.mode === "drift" ? new DriftScore() : undefined;
      this.toBeat = this.score && this.best(key(), frame.laps);
      this.isNewRecord = false;
    });
    session.on("tick", ({ cars, events, laps }) => {
      const { score } = this;
      score?.update(cars[0], events);
      if (!score || !events.some(({ type }) => type === "finish")) return;
      this.isNewRecord = timer.allLapsCounted(0) && score.banked > (this.best(key(), laps) ?? 0);
      if (this.isNewRecord) this.records.save(`${key()}.laps-${laps}`, { score: score.banked });
    });
  }

  /** `key` is a `lapKey`. */
  best(key: string, laps: number): number | undefined {
    return this.records.load(`${key}.laps-${laps}`)?.score;
  }
}
