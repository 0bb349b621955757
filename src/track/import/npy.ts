import { InputError } from "../../math/errors.ts";
import { requirePointCount } from "./line.ts";
import type { Table } from "./table.ts";
import { quoted } from "./text.ts";

const MAGIC = "\x93NUMPY";
const MAX_COLUMNS = 16;

const NUMBER_READERS: Readonly<Record<string, (view: DataView, at: number, little: boolean) => number>> = {
  f8: (view, at, little) => view.getFloat64(at, little),
  f4: (view, at, little) => view.getFloat32(at, little),
  i8: (view, at, little) => Number(view.getBigInt64(at, little)),
  i4: (view, at, little) => view.getInt32(at, little),
};

export function isNpy(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC;
}

/** Reads a NumPy array of numbers as a table with a row for each point. Pickled objects are never unpacked. */
export function readNpy(bytes: Uint8Array): Table {
  const cutShort = (): InputError => new InputError("The NumPy file is cut short.");
  if (bytes.length < 12) throw cutShort();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const [headerStart, headerLength] = bytes[6] === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  const start = headerStart + headerLength;
  if (start > bytes.length) throw cutShort();
  const header = String.fromCharCode(...bytes.subarray(headerStart, Math.min(start, 1000))).replaceAll('"', "'");
  const type = /'descr': *'?([^',]*)/.exec(header)?.[1] ?? "";
  const read = /^[<>=][fi][48]$/.test(type) && NUMBER_READERS[type.slice(1)];
  if (!read) {
    throw new InputError(`The NumPy array holds ${quoted(type)}, not plain numbers. Save it with astype(float).`);
  }
  const shape = /'shape': *\(([^)]*)\)/.exec(header)?.[1] ?? "";
  const sizes = shape.match(/\d+/g)?.map(Number) ?? [];
  const [count, width] = sizes;
  if (sizes.length !== 2 || count === 0 || width < 2 || width > MAX_COLUMNS) {
    throw new InputError(
      `The NumPy array has the shape ${quoted(`(${shape})`)}. A track has a row for each point, of 2 to ${MAX_COLUMNS} numbers.`,
    );
  }
  requirePointCount(count);
  const size = Number(type[2]);
  if (start + count * width * size > bytes.length) throw cutShort();
  const [rowStep, columnStep] = /'fortran_order': *True/.test(header) ? [1, count] : [width, 1];
  const rows = Array.from({ length: count }, (_, row) => ({
    line: row + 1,
    cells: Array.from({ length: width }, (_, column) =>
      String(read(view, start + (row * rowStep + column * columnStep) * size, type[0] !== ">")),
    ),
  }));
  return { rows, decimalMark: ".", warnings: [] };
}
