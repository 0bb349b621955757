import { printable } from "../track/import/text.ts";

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => string | number;
  /** Text reads from the left; numbers, the default, line up on the right. */
  readonly left?: boolean;
}

export function formatTable<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string {
  const cells = [
    columns.map(({ title }) => title),
    ...rows.map((row) => columns.map(({ cell }) => printable(String(cell(row))))),
  ];
  const widths = columns.map((_, i) => Math.max(...cells.map((line) => line[i].length)));
  const align = (text: string, i: number): string =>
    columns[i].left ? text.padEnd(widths[i]) : text.padStart(widths[i]);
  return cells.map((line) => line.map(align).join("  ").trimEnd()).join("\n");
}

/** Seconds as 1:02.345. */
export function formatTime(seconds: number): string {
  const milliseconds = Math.round(seconds * 1000);
  return `${Math.floor(milliseconds / 60_000)}:${((milliseconds % 60_000) / 1000).toFixed(3).padStart(6, "0")}`;
}
