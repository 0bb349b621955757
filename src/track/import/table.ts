import Papa from "papaparse";
import { InputError } from "../../math/errors.ts";
import { median } from "../../math/statistics.ts";
import { type DecimalMark, findDecimalMark, isNumber } from "./cell.ts";
import { countKnownTitles, isUnitsRow } from "./columns.ts";
import { requirePointCount } from "./line.ts";
import { lineFinder, quoted } from "./text.ts";

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  /** The header's titles, with the units from any row beneath them. */
  readonly titles?: readonly string[];
  readonly rows: readonly Row[];
  readonly decimalMark: DecimalMark;
  readonly warnings: readonly string[];
}

/** A comma comes late since it may be a decimal mark. A space stands for any run of them. */
const SEPARATORS = ["\t", ";", "|", ",", " "];
const MAX_COLUMNS = 2000;
const MAX_LINE_LENGTH = 50_000;
const MAX_LINES = 500_000;
/** Rows of titles and notes that may come before the numbers. */
const MAX_PREAMBLE = 500;

const isComment = (text: string): boolean => /^(?:#(?![A-Z/0]+[!?]|N\/A)|\/\/|%)/.test(text);

function isData(cells: readonly string[]): boolean {
  if (cells.length > MAX_COLUMNS || isComment(cells[0] ?? "")) return false;
  const numbers = cells.filter(isNumber).length;
  return numbers >= 2 && numbers >= cells.filter((cell) => cell !== "").length / 4;
}

/** Unless `strict`, the separator is only being tried, and may well leave a quote open. */
function splitRows(text: string, separator: string, strict = false): Row[] {
  const source = separator === " " ? text.replace(/[ \t]+/g, " ").replace(/^ /gm, "") : text;
  const lineAt = lineFinder(source);
  const rows: Row[] = [];
  let start = 0;
  Papa.parse<string[]>(source, {
    delimiter: separator,
    newline: "\n",
    // The fast mode splits every line before the first is counted.
    fastMode: false,
    step: ({ data, errors, meta }) => {
      const line = lineAt(start);
      start = meta.cursor;
      if (errors.some(({ code }) => code === "MissingQuotes") && strict)
        throw new InputError(`Line ${line}: a quote is opened and never closed.`);
      const cells = data.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"));
      while (cells.at(-1) === "") cells.pop();
      if (cells.length > 0) rows.push({ line, cells });
      requirePointCount(rows.length - MAX_PREAMBLE);
    },
  });
  return rows;
}

/** A quote that a comment leaves open would swallow the rows below. */
function withoutCommentQuotes(text: string): string {
  return text.replace(/^[ \t]*(?:#|\/\/).*$/gm, (comment) => comment.replaceAll('"', ""));
}

function findSeparator(text: string): string {
  const sample = text
    .slice(0, 200_000)
    .split("\n")
    .filter((line) => /\d/.test(line.slice(0, 200).normalize("NFKC")))
    .slice(0, MAX_PREAMBLE)
    .filter((_, index) => index < 40 || index % 10 === 0)
    .join("\n");
  const count = (separator: string, lines: string, test: (cells: readonly string[]) => boolean): number =>
    splitRows(lines, separator).filter((row) => test(row.cells)).length;
  const counts = SEPARATORS.map((separator) => count(separator, sample, isData));
  const most = Math.max(...counts);
  if (most === 0) return SEPARATORS.find((separator) => count(separator, text.slice(0, 2000), isHeader) > 0) ?? ",";
  return SEPARATORS[counts.findIndex((count) => count >= most * 0.8)];
}

/** The header is the row above the numbers that names the most columns; it may be written as a comment. */
function findTitles(preamble: readonly Row[], width: number, separator: string): readonly string[] | undefined {
  const candidates = preamble.map(({ cells }) => {
    const titles = [cells[0].replace(/^[#/%]+\s*/, ""), ...cells.slice(1)];
    if (separator !== " ") return titles;
    // "x (m)" is one title, and a lone "#" is none.
    return titles
      .join(" ")
      .trim()
      .replace(/ ([([])/g, "$1")
      .split(/[ ,;]+/);
  });
  const scores = candidates.map((titles) => (titles.length > MAX_COLUMNS ? 0 : countKnownTitles(titles)));
  const best = scores.lastIndexOf(Math.max(2, ...scores));
  if (best < 0) {
    const last = candidates.at(-1);
    const isPlain = last && !last.some(isNumber) && !isComment(preamble[preamble.length - 1].cells[0]);
    return isPlain && last.length >= width ? last : undefined;
  }
  const units = candidates[best + 1];
  return units && isUnitsRow(units)
    ? candidates[best].map((title, index) => `${title} ${units[index] ?? ""}`.trim())
    : candidates[best];
}

function requireTableShape(text: string): void {
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    if (end - start > MAX_LINE_LENGTH)
      throw new InputError(`Line ${line} is longer than a table's limit of ${MAX_LINE_LENGTH} characters.`);
    if (line > MAX_LINES) throw new InputError(`The file has more lines than a table's limit of ${MAX_LINES}.`);
    start = end;
  }
}

const usualWidth = (rows: readonly Row[]): number => median(rows.slice(-MAX_PREAMBLE).map(({ cells }) => cells.length));

function noteOtherTable(rows: readonly Row[], warnings: string[]): void {
  warnings.push(`Lines ${rows[0].line} to ${rows[rows.length - 1].line} are another table, and are left out.`);
}

/** Some loggers put a summary above the log. It has titles or a shape of its own, unlike points cut off by a stray line. */
function withoutTableAbove(rows: readonly Row[], warnings: string[]): readonly Row[] {
  const header = rows.slice(0, Math.min(MAX_PREAMBLE, rows.length / 2)).findLastIndex(({ cells }) => isHeader(cells));
  const above = rows.slice(0, Math.max(0, header));
  const numbers = above.filter(({ cells }) => isData(cells));
  if (numbers.length === 0 || above.some(({ cells }) => cells.join() === rows[header].cells.join())) return rows;
  const hasTitles = above.some(({ cells }) => !cells.some(isNumber) && cells.length === usualWidth(numbers));
  if (!hasTitles && usualWidth(numbers) === usualWidth(rows)) return rows;
  if (numbers.some(({ cells }) => isNumber(cells[0]))) noteOtherTable(above, warnings);
  return rows.slice(header);
}

/** Others put it below, after an empty line and a title. */
function withoutTableBelow(rows: readonly Row[], warnings: string[]): readonly Row[] {
  const earliest = Math.max(rows.length - MAX_PREAMBLE, rows.length / 2, 1);
  const title = rows.findIndex(
    ({ line, cells }, index) =>
      index >= earliest && line > rows[index - 1].line + 1 && !isComment(cells[0]) && !cells.some(isNumber),
  );
  if (title < 0) return rows;
  const [points, below] = [rows.slice(0, title), rows.slice(title)];
  const numbers = below.filter(({ cells }) => isData(cells));
  if (numbers.length === 0 || usualWidth(numbers) === usualWidth(points) || !points.some(({ cells }) => isData(cells)))
    return rows;
  noteOtherTable(below, warnings);
  return points;
}

/** Finds the header and the rows of numbers in a table, whatever separates its cells and surrounds it. */
export function readTable(source: string): Table {
  requireTableShape(source);
  const text = withoutCommentQuotes(source);
  const separator = findSeparator(text);
  const warnings: string[] = [];
  const all = withoutTableBelow(withoutTableAbove(splitRows(text, separator, true), warnings), warnings);
  const above = all.slice(0, MAX_PREAMBLE);
  // A line of notes can hold two numbers, but then a header follows it.
  const header = above.findIndex(({ cells }) => isHeader(cells));
  const headerFirst = header >= 0 && !above.slice(0, header).some(({ cells }) => isData(cells) && isNumber(cells[0]));
  const first = above.findIndex(({ cells }, index) => (!headerFirst || index > header) && isData(cells));
  if (first < 0) {
    throw new InputError(
      header >= 0
        ? "The table has a header but no rows of numbers."
        : `The file is not track JSON, GeoJSON, GPX, KML or a table of points, nor any other format that Whisker reads. It begins ${quoted(text.trim().split("\n", 1)[0])}.`,
    );
  }
  // A first row with a faulty cell is still a row, to be refused by name and not passed over as a title.
  const start = first > 0 && isDamagedRow(all[first - 1].cells, all[first].cells) ? first - 1 : first;
  const titles = findTitles(all.slice(0, start), all[first].cells.length, separator);
  const rows = all.slice(start).filter(({ cells }) => !isComment(cells[0]));
  const leaveOut = ({ line, cells }: Row): void => {
    if (warnings.length < 5)
      warnings.push(`Line ${line} (${quoted(cells.join(" ").trim())}) is no point, and is left out.`);
  };
  const note = titles ? undefined : all[start - 1];
  if (note?.cells.some(isNumber) && !isComment(note.cells[0])) leaveOut(note);
  while (rows.length > 1 && isFooter(rows[rows.length - 1].cells)) leaveOut(rows.splice(-1)[0]);
  requirePointCount(rows.length);
  const sample = rows.slice(0, 2000).flatMap(({ cells }) => cells.slice(0, 50));
  const commaIsLikely = separator !== "," && !sample.some((cell) => cell.includes("."));
  return { titles, rows, decimalMark: findDecimalMark(sample, commaIsLikely ? "," : "."), warnings };
}

function isHeader(cells: readonly string[]): boolean {
  return cells.length <= MAX_COLUMNS && !cells.some(isNumber) && countKnownTitles(cells) >= 2;
}

function isDamagedRow(cells: readonly string[], next: readonly string[]): boolean {
  if (isComment(cells[0]) || !cells.some(isNumber)) return false;
  return (
    isNumber(cells[0]) || (cells.length === next.length && /\d|^(?:$|[#?-]|nan$|n\/?a$|inf|null$)/i.test(cells[0]))
  );
}

function isFooter(cells: readonly string[]): boolean {
  return !cells.some(isNumber) || /^(?:grand )?(?:totals?|sum|average|mean)\b/i.test(cells.find((cell) => cell) ?? "");
}
