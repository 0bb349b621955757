import * as z from "zod/mini";
import { DEFAULT_PLAN, RAY_COUNTS } from "../../learning/trainer/plan.ts";
import type { RewardSettings } from "../../learning/types.ts";
import type { Address } from "../address.ts";
import { type Store, type StoredRecord, storedRecord } from "../storage/record.ts";
import type { TrackShelf } from "../tracks/track-shelf.ts";

/** In place of a track's id. */
export const GENERATED = "generated";
const FIRST_TRACK = "grand-prix";

/** What the user has chosen to train. */
export interface Choices {
  readonly track: string;
  readonly seed: number;
  readonly rays: number;
  readonly rayLength: number;
  readonly reward: RewardSettings;
}

type Asked = Pick<Address["race"], "trackId" | "seed">;

const schema = z.object({
  track: z.string(),
  seed: z.int().check(z.nonnegative()),
  rays: z.int().check(z.gte(RAY_COUNTS.least), z.lte(RAY_COUNTS.most)),
  rayLength: z.number().check(z.positive()),
  reward: z.record(z.enum(Object.keys(DEFAULT_PLAN.reward) as (keyof RewardSettings)[]), z.number()),
});

/** Each tab remembers its own choices, so that a reload comes back to them. */
export class ChoiceMemory {
  private readonly record: StoredRecord<Choices>;

  constructor(
    private readonly tracks: Pick<TrackShelf, "has">,
    tabStore: () => Store = () => sessionStorage,
  ) {
    this.record = storedRecord("training", { version: 1, read: (data) => schema.parse(data) }, tabStore);
  }

  /** What the address asks for, over what was last chosen, over the defaults. */
  recall(asked: Asked): Choices {
    const { seed, rays, rayLength, reward } = DEFAULT_PLAN;
    const last = this.record.load() ?? { track: FIRST_TRACK, seed, rays, rayLength, reward };
    const isThere = last.track === GENERATED || this.tracks.has(last.track);
    return { ...last, track: asked.trackId ?? (isThere ? last.track : FIRST_TRACK), seed: asked.seed ?? last.seed };
  }

  /** Gives the parameters of the address that would undo these choices. */
  keep(choices: Choices, asked: Asked): string[] {
    this.record.save(choices);
    return [...(asked.trackId === choices.track ? [] : ["track"]), ...(asked.seed === choices.seed ? [] : ["seed"])];
  }
}
