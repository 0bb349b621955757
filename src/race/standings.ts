import type { Entry } from "./entry.ts";
import type { Frame, Standing } from "./frame.ts";

/** Metres between the places at which times are noted. */
const TIMING_STEP = 10;
/** Metres by which a car must be clear for a pass to count, so that running side by side counts for nothing. */
const CLEAR_AHEAD = 4.5;

type Ranks = Readonly<Record<Standing["status"], number>>;
const LIVE_RANKS: Ranks = { finished: 0, racing: 1, retired: 2 };
/** In the end, all who did not finish are ranked by distance. */
const FINAL_RANKS: Ranks = { finished: 0, racing: 1, retired: 1 };

/** Cars that started at different times compare by the time that they have lost so far, until the race is over. */
function ranksAbove({ standing: a }: Entry, { standing: b }: Entry, ranks: Ranks, byTime: boolean): boolean {
  if (a.status !== b.status && ranks[a.status] !== ranks[b.status]) return ranks[a.status] < ranks[b.status];
  if (a.status === "finished") return a.finishTime < b.finishTime;
  const areTimed = byTime && a.status === "racing" && a.progress > 0 && b.progress > 0;
  return areTimed && a.gap !== b.gap ? a.gap < b.gap : a.progress > b.progress;
}

/** Positions, gaps and overtakes. The order barely changes in a tick, so each sort is an insertion sort. */
export class Standings {
  /** Car indices, leader first. */
  readonly order: number[];
  private readonly entries: readonly Entry[];
  /** The order as far as completed passes have changed it. */
  private readonly settled: Entry[];
  /** The least time in which any car has reached each timing step, and how many of them each car has reached. */
  private readonly quickest: number[] = [];
  private readonly reached: number[];
  private readonly isOneByOne: boolean;
  /** The farthest that any car has got, in timing steps, and when. It stands in for the first place not yet passed. */
  private readonly front = { steps: 0, time: 0 };

  constructor(entries: readonly Entry[], isOneByOne: boolean) {
    this.isOneByOne = isOneByOne;
    this.reached = entries.map(() => 0);
    this.entries = entries;
    this.order = entries.map((entry) => entry.index);
    this.settled = [...entries];
  }

  update(race: Pick<Frame, "time" | "phase">): void {
    this.rank(race.phase === "finished" ? FINAL_RANKS : LIVE_RANKS);
    if (!this.isOneByOne) this.countOvertakes();
    this.measureGaps(race);
  }

  private rank(ranks: Ranks): void {
    const { order, entries } = this;
    const byTime = this.isOneByOne && ranks === LIVE_RANKS;
    for (let i = 1; i < order.length; i++) {
      const index = order[i];
      let at = i;
      for (; at > 0 && ranksAbove(entries[index], entries[order[at - 1]], ranks, byTime); at--)
        order[at] = order[at - 1];
      order[at] = index;
    }
    for (let i = 0; i < order.length; i++) entries[order[i]].standing.position = i + 1;
  }

  private countOvertakes(): void {
    const { settled } = this;
    for (let i = 1; i < settled.length; i++) {
      const behind = settled[i];
      const ahead = settled[i - 1];
      if (behind.standing.progress <= ahead.standing.progress + CLEAR_AHEAD) continue;
      if (behind.isRacing && ahead.isRacing) behind.tally.overtakes++;
      settled[i] = ahead;
      settled[i - 1] = behind;
    }
  }

  private measureGaps(clock: { readonly time: number }): void {
    const { entries, quickest, reached, front, order } = this;
    const winner = entries[order[0]].standing;
    for (let i = 0; i < order.length; i++) {
      const { standing } = entries[order[i]];
      if (standing.status === "finished") standing.gap = standing.finishTime - winner.finishTime;
      if (standing.status === "retired" || standing.progress < 0) continue;
      const steps = standing.progress / TIMING_STEP;
      const behind = Math.floor(steps);
      const time = clock.time - standing.startTime;
      for (; reached[order[i]] <= behind; reached[order[i]]++) {
        const step = reached[order[i]];
        quickest[step] = step < quickest.length ? Math.min(quickest[step], time) : time;
      }
      if (steps > front.steps) {
        front.steps = steps;
        front.time = time;
      }
      if (standing.status !== "racing") continue;
      const isPassed = behind + 1 < quickest.length;
      const next = isPassed ? quickest[behind + 1] : front.time;
      const share = (steps - behind) / (isPassed ? 1 : front.steps - behind || 1);
      const passed = quickest[behind] + (next - quickest[behind]) * share;
      standing.gap = i === 0 && !this.isOneByOne ? 0 : Math.max(0, time - passed);
    }
  }
}
