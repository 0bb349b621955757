// One running of a championship, as plain data, and its table.
import { isLevel, type Level } from "../session/grid.ts";
import { fieldsOf, type RecordFormat } from "../storage/record.ts";

/** By place. Every race has as many cars, and the player has the last slot on its grid. */
const POINTS = [10, 8, 6, 5, 4, 3, 2, 1];
export const FIELD = POINTS.length;
export const PLAYER = FIELD - 1;

export interface Round {
  /** A bundled track's name, or a document's id. */
  readonly track: string;
  readonly name: string;
  /** Once it is raced: the slots of the cars that did not retire, the winner first. */
  readonly order?: readonly number[];
}

export interface Season {
  /** A preset's name, or a document's id. */
  readonly car: string;
  readonly level: Level;
  readonly rounds: readonly Round[];
  /** The player's best place in earlier seasons of this championship. */
  readonly best?: number;
}

export interface TableRow {
  readonly slot: number;
  /** For each round: undefined until it is raced. */
  readonly points: readonly (number | undefined)[];
  readonly total: number;
}

function isRound(data: unknown): data is Round {
  const { track, name, order = [] } = fieldsOf(data);
  const isSlot = (slot: unknown, place: number, all: unknown[]) =>
    typeof slot === "number" && slot in POINTS && all.indexOf(slot) === place;
  return typeof track === "string" && typeof name === "string" && Array.isArray(order) && order.every(isSlot);
}

export const SEASON_FORMAT: RecordFormat<Season> = {
  version: 1,
  read(data) {
    const { car, level, rounds, best } = fieldsOf(data);
    if (typeof car !== "string" || !isLevel(level) || !Array.isArray(rounds) || !rounds.every(isRound))
      return undefined;
    return { car, level, rounds, ...(typeof best === "number" && { best }) };
  },
};

/** The index of the first round that is yet to be raced; undefined once the season is over. */
export function nextRound({ rounds }: Season): number | undefined {
  const index = rounds.findIndex(({ order }) => !order);
  return index < 0 ? undefined : index;
}

/** The leader first. Equal totals are parted by most wins, then most seconds and so on, and then by the latest race. */
export function tableOf({ rounds }: Season): TableRow[] {
  const ranked = POINTS.map((_, slot) => {
    const points = rounds.map(({ order }) => order && (POINTS[order.indexOf(slot)] ?? 0));
    const scored = points.filter((some) => some !== undefined);
    const total = scored.reduce((sum, some) => sum + some, 0);
    return {
      row: { slot, points, total },
      ranks: [total, ...scored.toSorted((a, b) => b - a), ...scored.toReversed()],
    };
  });
  ranked.sort((a, b) => a.ranks.map((rank, i) => b.ranks[i] - rank).find((lead) => lead !== 0) ?? 0);
  return ranked.map(({ row }) => row);
}

/** From 1. */
export function playersPlace(season: Season): number {
  return 1 + tableOf(season).findIndex(({ slot }) => slot === PLAYER);
}

/** The player's best place at the end of a season, this one included if it is over. */
export function bestPlace(season: Season): number | undefined {
  return nextRound(season) === undefined ? Math.min(playersPlace(season), season.best ?? FIELD) : season.best;
}
