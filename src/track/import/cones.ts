// Formula Student marks a track with cones: blue on the left, yellow on the right, and orange at the start.

import { InputError } from "../../math/errors.ts";
import { sum } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { readNumber } from "./cell.ts";
import type { Columns } from "./columns.ts";
import type { Line } from "./line.ts";
import { projectionAmong } from "./projection.ts";
import type { Table } from "./table.ts";

type ConeKind = "left" | "right" | "start" | "other";

/** The cones of each kind. */
export type Cones = Readonly<Record<Exclude<ConeKind, "other">, readonly TrackPoint[]>>;

const MAX_CONES = 5000;
/** Columns searched for colours. */
const MOST_COLUMNS = 20;

/** A centre line's rows may say "left" and "right" too, of its corners, so those words count only under such a title. */
const SIDE_TITLE = /side|cone|bound|edge|colou?r/i;

function kindOf(label = "", title = ""): ConeKind {
  const word = label
    .slice(0, 40)
    .toLowerCase()
    .replace(/cones?|[^a-z]/g, "");
  if (word === "blue" || word === "yellow") return word === "blue" ? "left" : "right";
  if ((word === "left" || word === "right") && SIDE_TITLE.test(title)) return word;
  return /orange|^(?:car)?start$/.test(word) ? "start" : "other";
}

const hasBothSides = (kinds: readonly ConeKind[]): boolean =>
  ["left", "right"].every((side) => sum(kinds.map((kind) => Number(kind === side))) >= kinds.length / 5);

/** The first column that names colours or sides, if the table has one. */
export function findColourColumn({ rows, titles }: Table): number | undefined {
  const sample = rows.slice(0, MAX_CONES);
  const indexes = Array.from({ length: Math.min(MOST_COLUMNS, rows[0].cells.length) }, (_, index) => index);
  return indexes.find((index) => hasBothSides(sample.map(({ cells }) => kindOf(cells[index], titles?.[index]))));
}

/** The kinds that `left` and `right` give, if they are flags and not widths. */
function flaggedKinds({ rows, decimalMark }: Table, { left, right }: Columns): ConeKind[] | undefined {
  if (!left || !right) return undefined;
  const flag = (cell = ""): number =>
    /^(?:true|false|)$/i.test(cell) ? Number(/^t/i.test(cell)) : readNumber(cell, decimalMark);
  const flags = rows.map(({ cells }) => `${flag(cells[left.index])}${flag(cells[right.index])}`);
  if (!flags.every((pair) => /^(?:00|01|10)$/.test(pair))) return undefined;
  const kinds = flags.map((pair): ConeKind => (pair === "10" ? "left" : pair === "01" ? "right" : "other"));
  return hasBothSides(kinds) ? kinds : undefined;
}

/** Sorts a table's points into cones, if it lists cones. A column of colours says so, or flags for left and right. */
export function findCones(table: Table, columns: Columns, { points, geographic }: Line): Cones | undefined {
  const colour = findColourColumn(table);
  const coloured =
    colour === undefined ? undefined : table.rows.map(({ cells }) => kindOf(cells[colour], table.titles?.[colour]));
  const sides = flaggedKinds(table, columns) ?? coloured;
  if (!sides) return undefined;
  const toMetres = geographic ? projectionAmong(points) : (cones: TrackPoint[]) => cones;
  const of = (kind: ConeKind, kinds?: readonly ConeKind[]) =>
    toMetres(points.filter((_, row) => kinds?.[row] === kind));
  const cones = { left: of("left", sides), right: of("right", sides), start: of("start", coloured) };
  if (points.length > MAX_CONES) throw new InputError(`The table has more cones than the limit of ${MAX_CONES}.`);
  return cones;
}
