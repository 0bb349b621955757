import type { Frame } from "../../race/frame.ts";
import { versusSlots } from "../versus/players.ts";
import type { Session } from "./types.ts";

/** Ticks from the player's finish to the results, so that a key meant for the car presses no button. */
const RESULTS_DELAY = 90;

/** Hands the player's car back at the flag, and says when the results are due. */
export class FinishWatcher {
  /** Whether this race has come to its results. */
  resultsDue = false;
  /** The car that the player drove to its end, and the tick on which that came. */
  private finish: { car: number; tick: number } | undefined;
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly session: Session) {
    session.on("race", () => {
      this.finish = undefined;
      this.resultsDue = false;
    });
    session.on("tick", (frame) => this.tick(frame));
  }

  /** The car that the player drives, or drove to its end; in a replay, the one that they drove in it. */
  get playersCar(): number | null {
    const { source, player } = this.session;
    return source ? (source.playersCar ?? null) : (this.finish?.car ?? player);
  }

  /** Whether the player has finished, and the results are yet to open. */
  get finishing(): boolean {
    return this.finish !== undefined && !this.resultsDue;
  }

  /** Called once for each race. */
  onResultsDue(listener: () => void): void {
    this.listeners.push(listener);
  }

  private tick({ cars, events, tick }: Frame): void {
    const { session } = this;
    const { player } = session;
    const playerIsDone =
      player !== null &&
      (cars[player].standing.status === "retired" ||
        events.some(({ type, car }) => type === "finish" && car === player));
    if (playerIsDone) {
      this.finish ??= { car: player, tick };
      session.command({ type: "handBack", car: player });
    }
    const pair = versusSlots(session.setup);
    if (pair.length > 0 && pair.every((car) => cars[car].standing.status !== "racing"))
      this.finish ??= { car: pair[0], tick };
    const due = this.finish ? tick >= this.finish.tick + RESULTS_DELAY : session.race.over;
    if (this.resultsDue || !due) return;
    this.resultsDue = true;
    for (const listener of this.listeners) listener();
  }
}
