/** The one picture that holds all lettering and barrier faces: rows 8 times as wide as high, which repeat sideways. */
export const ATLAS = { width: 512, rowHeight: 64, rows: 21 } as const;

export const ADVERTS = 6;

export const ROW = {
  /** The first of the adverts, and the game's own name. */
  advert: 0,
  chequer: ADVERTS,
  /** They point toward greater u. */
  chevrons: 7,
  tyres: 8,
  guardRail: 9,
  concrete: 10,
  whiteWall: 11,
  /** Four boards side by side. */
  boards: 12,
  /** 0 to 9 across the row, black on white. */
  digits: 13,
  /** Two rows high, and mostly clear. */
  fence: 14,
  start: 16,
  finish: 17,
  /** Four boards side by side: the two splits, the end of the road, and a chevron that points toward greater u. */
  stageBoards: 18,
  stoneWall: 19,
  bales: 20,
} as const;

/** Metres before a corner, as written on the boards. */
export const BOARD_DISTANCES = [50, 100, 150];

/** The v coordinate a fraction of the way down a row, a little inside it so that its neighbours don't bleed in. */
export function rowV(row: number, fraction: number): number {
  return (row + 0.04 + 0.92 * fraction) / ATLAS.rows;
}
