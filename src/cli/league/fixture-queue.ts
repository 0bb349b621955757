import type { Fixture } from "../../bots/league/league.ts";

interface TrackQueue {
  /** Last first. */
  readonly waiting: Fixture[];
  takers: number;
}

/** Deals out races. Each taker stays on one track while it can, as a track's colliders and racing lines are slow to prepare. */
export class FixtureQueue {
  private readonly tracks: TrackQueue[] = [];

  constructor(fixtures: readonly Fixture[]) {
    for (const fixture of fixtures.toReversed()) {
      this.tracks[fixture.track] ??= { waiting: [], takers: 0 };
      this.tracks[fixture.track].waiting.push(fixture);
    }
  }

  /** One taker's races, each chosen only when it is asked for. */
  *take(): Generator<Fixture> {
    const share = ({ waiting, takers }: TrackQueue): number => waiting.length / (takers + 1);
    for (;;) {
      const [track] = this.tracks.filter(({ waiting }) => waiting.length > 0).sort((a, b) => share(b) - share(a));
      if (!track) return;
      track.takers++;
      while (track.waiting.length > 0) yield track.waiting.pop() as Fixture;
    }
  }
}
