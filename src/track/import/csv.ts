import { InputError } from "../../math/errors.ts";
import { hypot } from "../../math/scalar.ts";
import { largest, median, spread, sum } from "../../math/statistics.ts";
import { atan } from "../../math/trig.ts";
import { DEGREE } from "../../math/units.ts";
import type { TrackPoint } from "../types.ts";
import { readNumber, splitCell } from "./cell.ts";
import { type Column, type Columns, likelyWord, type Role, readHeader } from "./columns.ts";
import { roadBetween } from "./cone-road.ts";
import { findCones } from "./cones.ts";
import { guessTitles, looksLikeDegrees } from "./headerless.ts";
import { type Line, pointBetween, straightness, turnArea } from "./line.ts";
import type { ParseOptions } from "./options.ts";
import { isOnEarth, project } from "./projection.ts";
import type { Table } from "./table.ts";
import { quoted } from "./text.ts";

const METRES_IN: Readonly<Record<string, number>> = { mm: 0.001, cm: 0.01, km: 1000, ft: 0.3048 };
/** Radians. No road is steeper, so banking that goes beyond it is in degrees. */
const STEEPEST_BANK = 0.8;

const OPTIONAL: readonly Role[] = ["z", "height", "width", "halfWidth", "left", "right", "bank"];
const Z_AXES: readonly Role[] = ["z", "leftZ", "rightZ"];
/** Metres. Beside a latitude and a longitude, an x that varies less than this is an acceleration. */
const SMALLEST_PLAN = 30;

/** The numbers in the column with a role, lengths in metres, if the table has it. */
type ColumnReader = (role: Role) => number[] | undefined;

/** A table's line, and what the options that follow need to know of it. */
export interface TableLine extends Line {
  /** Its heights are y, as a game engine has them, so the table may be left-handed or right-handed. */
  readonly isYUp?: boolean;
}

/** Reads a table as a line. `columns` names its columns in place of any header, and `mirror` turns a Y-up table's z round. */
export function lineFromTable(table: Table, { columns: given, mirror }: ParseOptions, warnings: string[]): TableLine {
  const titles = given ?? table.titles ?? guessTitles(table, warnings);
  const { columns, unknown } = readHeader(titles);
  requireEvenRows(table, Math.max(titles.length, given ? median(table.rows.map(({ cells }) => cells.length)) : 0));
  for (const role of OPTIONAL) {
    const column = columns[role];
    if (!column || table.rows.some(({ cells }) => cells[column.index])) continue;
    warnings.push(`The column ${quoted(column.title)} is empty, and is not used.`);
    delete columns[role];
  }
  const asGiven: ColumnReader = (role) => columns[role] && readColumn(table, columns[role]);
  const hasEdges = columns.leftX && columns.rightX;
  const yUp = hasYUp(asGiven, columns);
  // Only the axis is the wrong way round: what the table calls left is still the driver's left.
  const read: ColumnReader = (role) =>
    yUp && mirror && Z_AXES.includes(role) ? asGiven(role)?.map((z) => 0 - z) : asGiven(role);
  const line = hasEdges ? readEdges(read) : readCentre(read, columns, table, warnings);
  if (!line) {
    const found = titles.slice(0, 12).map(describeUnknown).join(", ");
    throw new InputError(
      `The table needs columns x and y, lat and lon, or both edges (left_x, left_y, right_x, right_y), but has ${found}. Rename them, or name them with --columns.`,
    );
  }
  if (yUp && !mirror) {
    warnings.push(
      "The table has y up, and is read as left-handed, like Babylon.js and Unity. If it is from three.js, Godot or glTF, its turns go the wrong way: use --mirror.",
    );
  }
  const cones = hasEdges ? undefined : findCones(table, columns, line);
  if (cones) return { points: roadBetween(cones, warnings), geographic: false, isExact: true, isYUp: yUp };
  if (!hasEdges) {
    addWidths(line.points, read, columns, warnings);
    if (columns.bank) addBanking(line.points, readColumn(table, columns.bank), columns.bank, warnings);
  }
  const ignored = unknown.filter((title) => title !== "-");
  if (ignored.length > 0) {
    const more = ignored.length > 8 ? ` and ${ignored.length - 8} more` : "";
    warnings.push(`Columns that are not used: ${ignored.slice(0, 8).map(describeUnknown).join(", ")}${more}.`);
  }
  const lineNumbers = table.rows.map((row) => row.line);
  return { ...line, points: line.geographic ? project(line.points) : line.points, lineNumbers, isYUp: yUp };
}

function describeUnknown(title: string): string {
  const likely = likelyWord(title);
  return likely ? `${quoted(title)} (did you mean "${likely}"?)` : quoted(title);
}

function requireEvenRows({ rows }: Table, width: number): void {
  const long = rows.find(({ cells }) => cells.length > width);
  if (!long) return;
  throw new InputError(
    `Line ${long.line} has ${long.cells.length} cells, but there are ${width} columns. If the numbers have decimal commas, put semicolons between the cells.`,
  );
}

function readColumn({ rows, decimalMark }: Table, { index, title, unit }: Column): number[] {
  return rows.map(({ line, cells }) => {
    const cell = cells[index] ?? "";
    const value = readNumber(cell, decimalMark);
    const written = /\d$/.test(cell) ? "" : splitCell(cell).unit;
    if (Number.isFinite(value) && (written === "" || written === unit || (!unit && /^(?:m|deg)$/.test(written)))) {
      return value * (METRES_IN[unit ?? ""] ?? 1);
    }
    const place = `Line ${line}, column ${quoted(title)}`;
    if (cell === "") throw new InputError(`${place}: the cell is empty, and needs a number.`);
    if (Number.isFinite(value))
      throw new InputError(`${place}: ${quoted(cell)} is in a unit that the header does not name.`);
    const mark = /[.,]/.test(cell) ? ` (this table's decimal mark is "${decimalMark}")` : "";
    throw new InputError(`${place}: ${quoted(cell)} is not a number${mark}.`);
  });
}

function toPoints(east: readonly number[], north: readonly number[], up?: readonly number[]): TrackPoint[] {
  return east.map((x, row) => (up ? { x, z: north[row], y: up[row] } : { x, z: north[row] }));
}

/** Surveyors have z up and game engines y; a track is flatter than it is wide, which tells them apart. */
function isYUp(y?: readonly number[], z?: readonly number[]): boolean {
  return z !== undefined && (y === undefined || spread(y) < spread(z));
}

function holdsDegrees(x?: readonly number[], y?: readonly number[]): boolean {
  return x !== undefined && y !== undefined && looksLikeDegrees(x, y) && largest(y.map(Math.abs)) <= 90;
}

function hasYUp(read: ColumnReader, { leftX, rightX, x, latitude }: Columns): boolean {
  if (leftX && rightX) return isYUp(read("leftY"), read("leftZ"));
  return x !== undefined && !latitude && isYUp(read("y"), read("z")) && !holdsDegrees(read("x"), read("y"));
}

function readAxes(x?: number[], y?: number[], z?: number[], height?: number[]): TrackPoint[] | undefined {
  const [north, up] = isYUp(y, z) ? [z, y] : [y, z];
  return x && north && toPoints(x, north, up ?? height);
}

function readCentre(read: ColumnReader, columns: Columns, { rows }: Table, warnings: string[]): Line | undefined {
  const [x, y] = [read("x"), read("y")];
  if (x && y && holdsDegrees(x, y)) {
    warnings.push("x and y are too close together to be metres, and are taken as longitude and latitude.");
    return { points: toPoints(x, y, read("z") ?? read("height")), geographic: true };
  }
  const isPlan = x && (spread(x) > SMALLEST_PLAN || !columns.latitude);
  const inMetres = isPlan && readAxes(x, y, read("z"), read("height"));
  if (inMetres) return { points: inMetres, geographic: false };
  const [longitude, latitude] = [read("longitude"), read("latitude")];
  if (!longitude || !latitude) return undefined;
  const points = toPoints(longitude, latitude, read("height") ?? (x ? undefined : read("z")));
  const stray = points.findIndex((point) => !isOnEarth(point));
  if (stray < 0) return { points, geographic: true };
  throw new InputError(
    `Line ${rows[stray].line}: latitude ${latitude[stray]} and longitude ${longitude[stray]} are not a place in degrees.`,
  );
}

/** The middle of two edges. Which is the left goes by where they lie, so "inner" and "outer" serve as well. */
function readEdges(read: ColumnReader): Line | undefined {
  const left = readAxes(read("leftX"), read("leftY"), read("leftZ"));
  const right = readAxes(read("rightX"), read("rightY"), read("rightZ"));
  if (!left || !right) return undefined;
  const middle = left.map((point, row) => pointBetween(point, right[row], 0.5));
  const points = middle.map((point, row) => {
    const [before, after] = [middle[Math.max(0, row - 1)], middle[Math.min(middle.length - 1, row + 1)]];
    const [aheadX, aheadZ] = [after.x - before.x, after.z - before.z];
    const [acrossX, acrossZ] = [right[row].x - left[row].x, right[row].z - left[row].z];
    // Measured square to the line, since the two points of a row need not be abreast.
    const rightward = (acrossX * aheadZ - acrossZ * aheadX) / hypot(aheadX, aheadZ) || hypot(acrossX, acrossZ);
    const edged: TrackPoint = { x: tidy(point.x), z: tidy(point.z), width: tidy(Math.abs(rightward)) };
    if (point.y !== undefined) edged.y = tidy(point.y);
    const rise = (left[row].y ?? Number.NaN) - (right[row].y ?? Number.NaN);
    if (Number.isFinite(rise / rightward)) edged.bank = tidy(atan(rise / rightward) / DEGREE);
    return edged;
  });
  return { points, geographic: false };
}

const tidy = (value: number): number => Math.round(value * 10_000) / 10_000 + 0;

function addWidths(points: readonly TrackPoint[], read: ColumnReader, columns: Columns, warnings: string[]): void {
  const widths = {
    width: read("width") ?? read("halfWidth")?.map((half) => half * 2),
    left: read("left"),
    right: read("right"),
  };
  for (const key of ["width", "left", "right"] as const) {
    const values = widths[key];
    // Some files give one side as an offset, negative throughout.
    const sign = key !== "width" && values?.every((value) => value < 0) ? -1 : 1;
    values?.forEach((value, row) => {
      points[row][key] = value * sign;
    });
  }
  const lone = columns.left && columns.right ? undefined : (columns.left ?? columns.right);
  if (lone)
    warnings.push(`The table has ${quoted(lone.title)} but nothing for the other side, which gets half the width.`);
}

function addBanking(
  points: readonly TrackPoint[],
  values: number[],
  { title, unit }: Column,
  warnings: string[],
): void {
  const steepest = largest(values.map(Math.abs));
  const guessRadians = unit === undefined && steepest > 0 && steepest < STEEPEST_BANK;
  if (guessRadians) {
    warnings.push(
      `${quoted(title)} names no unit and stays small, so it is taken as radians. For degrees, call it bank_deg.`,
    );
  }
  const toDegrees = (value: number): number => {
    if (unit === "%") return tidy(atan(value / 100) / DEGREE);
    return unit === "rad" || guessRadians ? tidy(value / DEGREE) : value;
  };
  const degrees = values.map(toDegrees);
  degrees.forEach((bank, row) => {
    points[row].bank = bank;
  });
  const leans = points.slice(1, -1).map((point, row) => {
    const bend = straightness(points[row], point, points[row + 2]);
    const turn = Math.sign(turnArea(points[row], point, points[row + 2])) * Math.sqrt(Math.max(0, 1 - bend));
    return turn * degrees[row + 1];
  });
  if (sum(leans) < -0.8 * sum(leans.map(Math.abs))) {
    warnings.push(
      `${quoted(title)} tilts the corners outward. Banking is positive with the left edge higher: check the column's sign.`,
    );
  }
}
