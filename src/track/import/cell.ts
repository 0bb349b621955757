/** How a table writes its numbers. */
export type DecimalMark = "." | ",";

const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = {
  ".": /^[+-]?[1-9]\d{0,2}(?:[, '’]\d{3})+(?:\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}(?:[. '’]\d{3})+(?:,\d*)?$/,
};
/** No number is longer, and the patterns here never meet a cell that would slow them. */
const LONGEST_NUMBER = 60;

/** A cell's number and the unit after it, spelt in ASCII with any minus sign in front. */
export function splitCell(cell: string): { digits: string; unit: string } {
  const text = cell
    .slice(0, LONGEST_NUMBER)
    .replace("º", "°")
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/[\u200b\ufeff]/g, "")
    .trim();
  const unit = /(?<=[\d)] ?)(?:[mck]?m|ft|rad|deg|°)$/i.exec(text)?.[0] ?? "";
  const digits = text.slice(0, text.length - unit.length).trim();
  return { digits: digits.replace(/^\((.*)\)$|^(.*\d)-$/, "-$1$2"), unit: unit.toLowerCase().replace("°", "deg") };
}

/** The number in a cell, or NaN. Its unit, if it has one, is the caller's to check. */
export function readNumber(cell: string, mark: DecimalMark): number {
  if (cell.length > LONGEST_NUMBER) return Number.NaN;
  if (mark === "." && PLAIN.test(cell)) return Number(cell);
  let { digits } = splitCell(cell);
  if (GROUPED[mark].test(digits)) digits = digits.replace(mark === "." ? /[, '’]/g : /[. '’]/g, "");
  if (mark === ",") digits = digits.includes(".") ? "" : digits.replace(",", ".");
  return PLAIN.test(digits) ? Number(digits) : Number.NaN;
}

export function isNumber(cell: string): boolean {
  return !Number.isNaN(readNumber(cell, ".")) || !Number.isNaN(readNumber(cell, ","));
}

/** Goes by the cells that only one mark explains: 1,5 is one, and 1,500 is not. */
export function findDecimalMark(cells: Iterable<string>, fallback: DecimalMark): DecimalMark {
  let lead = 0;
  for (const cell of cells) {
    lead += Number(Number.isNaN(readNumber(cell, ","))) - Number(Number.isNaN(readNumber(cell, ".")));
    if (Math.abs(lead) > 50) break;
  }
  if (lead === 0) return fallback;
  return lead > 0 ? "." : ",";
}
