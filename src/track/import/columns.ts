import { distance } from "fastest-levenshtein";
import { InputError } from "../../math/errors.ts";
import { quoted } from "./text.ts";

/** Each meaning of a column, with its names in lower case, less units, filler words and punctuation. */
const NAMES = {
  x: /^(?:x|px|cx|east|easting)$/,
  y: /^(?:y|py|cy|north|northing)$/,
  z: /^(?:z|pz|cz)$/,
  height: /^(?:ele|elev|elevation|alt|altitude|height)$/,
  latitude: /^(?:lat|latitude)$/,
  longitude: /^(?:lon|lng|long|longitude)$/,
  width: /^(?:w|width|fullwidth|totalwidth|widthtotal)$/,
  halfWidth: /^(?:halfwidth|widthhalf)$/,
  left: /^(?:(?:w|width|d|dist|distance|halfwidth)?left|left(?:w|width|dist|distance|halfwidth)|wl|lw|widthl|lwidth)$/,
  right:
    /^(?:(?:w|width|d|dist|distance|halfwidth)?right|right(?:w|width|dist|distance|halfwidth)|wr|rw|widthr|rwidth)$/,
  bank: /^(?:bank|banking|camber|superelevation)$/,
  leftX: /^(?:leftx|xleft|lx|xl|innerx|xinner)$/,
  leftY: /^(?:lefty|yleft|ly|yl|innery|yinner)$/,
  leftZ: /^(?:leftz|zleft|lz|zl|innerz|zinner)$/,
  rightX: /^(?:rightx|xright|rx|xr|outerx|xouter)$/,
  rightY: /^(?:righty|yright|ry|yr|outery|youter)$/,
  rightZ: /^(?:rightz|zright|rz|zr|outerz|zouter)$/,
} as const;

export type Role = keyof typeof NAMES;
export type Columns = Partial<Record<Role, Column>>;

export interface Column {
  readonly index: number;
  /** As the file has it. */
  readonly title: string;
  readonly unit?: string;
}

const FILLER =
  /^(?:tr|track|road|centre|center|(?:centre|center)line|line|ref|pos|position|coord|coordinate|gps|world|utm|bound|bounds|boundary|border|edge|side|angle|in|to|of|the)$/;

const UNITS: readonly (readonly [string, RegExp])[] = [
  ["m", /^(?:m|met(?:re|er)s?)$/],
  ["mm", /^mm$/],
  ["cm", /^cm$/],
  ["km", /^km$/],
  ["ft", /^(?:ft|feet)$/],
  ["rad", /^rad(?:ians?|s)?$/],
  ["deg", /^deg(?:rees?|s)?$/],
  ["%", /^(?:percent|pct)$/],
];

function wordsOf(title: string): string[] {
  const spelt = title.slice(0, 80).replace(/[°º]/g, " deg ").replace("%", " percent ").normalize("NFKD");
  return (
    spelt
      .replace(/\p{M}/gu, "")
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  );
}

const unitOf = (word: string): string | undefined => UNITS.find(([, pattern]) => pattern.test(word))?.[0];

function readTitle(title: string): { name: string; role?: Role; unit?: string } {
  const words = wordsOf(title);
  const unit = words.map(unitOf).findLast((found) => found !== undefined);
  const name = words.filter((word) => !unitOf(word) && !FILLER.test(word)).join("");
  // Run together, as in "trackwidth" or "xpos", the filler is not a word of its own.
  const bare = name.replace(/^(?:track|road|pos|gps)|pos$/, "").replace(/^wtr/, "w");
  const role = (Object.keys(NAMES) as Role[]).find((key) => NAMES[key].test(bare));
  return { name, role, unit };
}

/** Whether a row holds nothing but units, as some tables have under their header. */
export function isUnitsRow(cells: readonly string[]): boolean {
  const titles = cells.map(readTitle);
  return titles.some(({ unit }) => unit !== undefined) && titles.every(({ role }) => role === undefined);
}

const OFTEN_MISSPELT = ["width", "left", "right", "bank", "banking", "height", "elevation", "latitude", "longitude"];

/** The word that an unknown title was probably meant to hold. */
export function likelyWord(title: string): string | undefined {
  const words = wordsOf(title).filter((word) => word.length > 3 && !readTitle(word).role);
  const sorted = (word: string): string => [...word].sort().join("");
  return OFTEN_MISSPELT.find((known) =>
    words.some((word) => distance(word, known) === 1 || sorted(word) === sorted(known)),
  );
}

export function countKnownTitles(titles: readonly string[]): number {
  return titles.filter((title) => readTitle(title).role !== undefined).length;
}

/** Finds what each column of a header means, and which titles mean nothing here. */
export function readHeader(titles: readonly string[]): { columns: Columns; unknown: string[] } {
  const columns: Columns = {};
  const unknown: string[] = [];
  const read = titles.map(readTitle);
  // TUM's 3D tracks give the road's three angles as theta, mu and phi; alone, phi is often a heading.
  const hasEulerAngles = read.some(({ name }) => name === "mu") && read.some(({ name }) => name === "theta");
  read.forEach(({ name, role: named, unit }, index) => {
    const role = hasEulerAngles && name === "phi" ? "bank" : named;
    const title = titles[index];
    if (role === undefined) {
      if (title !== "") unknown.push(title);
      return;
    }
    const earlier = columns[role];
    // Loggers give a height from GPS and another from air pressure.
    if (earlier && role === "height") unknown.push(title);
    else if (earlier) {
      throw new InputError(
        `Columns ${earlier.index + 1} (${quoted(earlier.title)}) and ${index + 1} (${quoted(title)}) mean the same. Remove or rename one.`,
      );
    } else columns[role] = { index, title, unit };
  });
  return { columns, unknown };
}
