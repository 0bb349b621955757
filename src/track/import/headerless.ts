import { InputError } from "../../math/errors.ts";
import { largest, median, smallest, spread } from "../../math/statistics.ts";
import { isNumber, readNumber } from "./cell.ts";
import { findColourColumn } from "./cones.ts";
import type { Table } from "./table.ts";

/** Wider than any road, so that a greater number is something else. */
const WIDEST = 40;

/** Whether two columns are degrees: as metres they would be a speck far from its origin. */
export function looksLikeDegrees(first: readonly number[], second: readonly number[]): boolean {
  const sizes = [first, second].map((values) => largest(values.map(Math.abs)));
  const speck = Math.max(spread(first), spread(second)) < 0.5;
  return speck && Math.max(...sizes) > 1 && Math.max(...sizes) <= 180 && Math.min(...sizes) <= 90;
}

/** Names the columns of a table that has no header, by their number and what they hold. */
export function guessTitles(table: Table, warnings: string[]): string[] {
  const colour = findColourColumn(table);
  if (colour !== undefined) {
    warnings.push("The table has no header, so the first two numbers of each cone are taken as x and y.");
    const { cells } = table.rows[0];
    // Any number before the colour is the cone's own, unless there is none after it.
    const from = cells.slice(colour).filter(isNumber).length >= 2 ? colour + 1 : 0;
    return cells.map((_, index) => ["x", "y"][index - from] ?? "-");
  }
  const { rows, decimalMark } = table;
  const count = median(rows.map(({ cells }) => cells.length));
  const all = Array.from({ length: Math.min(count, 9) }, (_, index) =>
    rows.map(({ cells }) => readNumber(cells[index] ?? "", decimalMark)).filter(Number.isFinite),
  );
  // An empty column is no coordinate, and nor is a row number or a time, which never comes back as a loop must.
  const rises = all.length > 2 && all[0].every((value, row) => row === 0 || value > all[0][row - 1]);
  const used = all.filter((values, index) => values.length > 0 && !(index === 0 && rises));
  const names = count > all.length ? undefined : nameColumns(used);
  if (!names) {
    throw new InputError(
      `The table has ${count} columns and no header to say what they are. Add one such as x,y,right,left, or name them with --columns.`,
    );
  }
  const titles = all.map((values) => names[used.indexOf(values)] ?? "-");
  if (names.length > 2 || rises) {
    warnings.push(
      `The table has no header, so its columns are taken as ${titles.join(",")}. If they are not, add a header or name them with --columns.`,
    );
  }
  return titles;
}

function nameColumns(columns: readonly number[][]): string[] | undefined {
  if (columns.length < 2) return undefined;
  const [first, second, third, fourth, fifth] = columns;
  const isWidth = (values: readonly number[]): boolean => smallest(values) > 0 && median(values) < WIDEST;
  if (looksLikeDegrees(first, second)) {
    const order = Math.abs(first[0]) > 90 ? ["lon", "lat"] : Math.abs(second[0]) > 90 ? ["lat", "lon"] : undefined;
    if (order) return columns.length === 3 ? [...order, "height"] : order;
    throw new InputError(
      "The table holds degrees but has no header to say which is the latitude, and the wrong guess would mirror the track. Add the header lat,lon or lon,lat, or give it with --columns.",
    );
  }
  const near = (one: readonly number[], other: readonly number[]): boolean =>
    median(one.map((value, row) => Math.abs(value - other[row]))) < Math.min(WIDEST, spread(one) / 4);
  switch (columns.length) {
    case 2:
      return ["x", "y"];
    case 3:
      return ["x", "y", isWidth(third) && spread(third) < spread(second) ? "width" : "z"];
    case 4:
      if (near(first, third) && near(second, fourth)) return ["right_x", "right_y", "left_x", "left_y"];
      return isWidth(third) && isWidth(fourth) ? ["x", "y", "right", "left"] : undefined;
    case 5:
      if (!isWidth(fourth)) return undefined;
      if (isWidth(third) && smallest(fifth) < 1) return ["x", "y", "right", "left", "bank"];
      return isWidth(fifth) ? ["x", "y", "z", "right", "left"] : undefined;
    case 6:
      // DeepRacer's: the centre, then both edges.
      if (near(first, third) && near(first, fifth) && near(second, fourth))
        return ["-", "-", "inner_x", "inner_y", "outer_x", "outer_y"];
      if (!near(first, fourth) || !near(second, fifth)) return undefined;
      return ["right_x", "right_y", "right_z", "left_x", "left_y", "left_z"];
    default:
      return undefined;
  }
}
