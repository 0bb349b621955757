import { distance } from "fastest-levenshtein";
import { pathText, type TrackFault } from "./track-error.ts";
import type { TrackWarning } from "./types.ts";

type KeyPath = TrackFault["path"];

const MOST_WARNINGS = 20;
const LONGEST_QUOTE = 40;
/** Words that people reach for, which no spelling distance would find. */
const SYNONYMS = new Map([
  ["height", "y"],
  ["elevation", "y"],
  ["altitude", "y"],
  ["camber", "bank"],
  ["title", "name"],
  ["r", "radius"],
  ["w", "width"],
  ["weight", "mass"],
  ["tires", "tyres"],
  ["preset", "extends"],
]);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A user's text, short enough for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** A JSON value in words, for a message. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return `the text ${quote(value)}`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return isRecord(value) ? "an object" : String(value);
}

/** Zod's wording of a fault, from what was wanted. */
export function must(wanted: string): { error(issue: { input?: unknown }): string } {
  return {
    error: ({ input }) =>
      input === undefined ? `is missing; it must be ${wanted}` : `must be ${wanted}, not ${describeValue(input)}`,
  };
}

function likelyKey(key: string, known: readonly string[]): string | undefined {
  const typed = key.slice(0, LONGEST_QUOTE).toLowerCase();
  const synonym = SYNONYMS.get(typed);
  if (synonym && known.includes(synonym)) return synonym;
  const slips = (word: string): number => distance(typed, word.toLowerCase());
  const words = known.filter((word) => word.length > 1).sort((a, b) => slips(a) - slips(b));
  return words.find((word) => slips(word) <= 2 || typed.startsWith(word.toLowerCase()));
}

/** The warning for a key that is not among the `known`. `where` follows the key, as in " in points[2]". */
export function unknownKeyMessage(key: string, known: readonly string[], where: string): string {
  const likely = likelyKey(key, known);
  return `Unknown key ${quote(key)}${where} is ignored.${likely ? ` Did you mean "${likely}"?` : ""}`;
}

/** Brings keys to their proper case, and gathers the unknown ones so that a slip on every point is one warning. */
export class KeyReader {
  readonly faults: TrackFault[] = [];
  private readonly strays = new Map<string, { key: string; path: KeyPath; known: readonly string[]; count: number }>();
  private readonly homeOf: (key: string) => string | undefined;

  /** `homeOf` says where a key belongs that the format has elsewhere, as in 'in "tyres"'. */
  constructor(homeOf: (key: string) => string | undefined = () => undefined) {
    this.homeOf = homeOf;
  }

  /** A copy with only the known keys. Anything but an object is left for the schema to refuse. */
  read(value: unknown, known: readonly string[], path: KeyPath): unknown {
    if (!isRecord(value)) return value;
    const copy: Record<string, unknown> = {};
    for (const [key, field] of Object.entries(value)) {
      const typed = key.trim().toLowerCase();
      if (field === undefined || typed === "$schema") continue;
      const name = known.includes(typed) ? typed : known.find((word) => word.toLowerCase() === typed);
      if (name === undefined) this.noteStray(key, known, path);
      else if (name in copy) this.faults.push({ path: [...path, name], message: "is given twice, in different cases" });
      // JSON cannot write -0, so keeping one would make a saved track differ from this one.
      else copy[name] = field === 0 ? 0 : field;
    }
    return copy;
  }

  warnings(): TrackWarning[] {
    const warnings = [...this.strays.values()].slice(0, MOST_WARNINGS).map(({ key, path, known, count }) => {
      const where = path.length > 0 ? ` in ${pathText(path)}${count > 1 ? ` and ${count - 1} more` : ""}` : "";
      const home = this.homeOf(key);
      if (home) return { message: `The key ${quote(key)}${where} is ignored. It belongs ${home}.` };
      return { message: unknownKeyMessage(key, known, where) };
    });
    const rest = this.strays.size - warnings.length;
    return rest > 0 ? [...warnings, { message: `${rest} more unknown keys are ignored.` }] : warnings;
  }

  /** The unknown key that was probably meant as this missing one. */
  misspellingOf(path: KeyPath): string | undefined {
    if (path.length !== 1) return undefined;
    const atTop = [...this.strays.values()].filter((stray) => stray.path.length === 0).slice(0, MOST_WARNINGS);
    return atTop.find(({ key, known }) => likelyKey(key, known) === path[0])?.key;
  }

  noteStray(key: string, known: readonly string[], path: KeyPath): void {
    const id = `${path[0] ?? ""}/${key}`;
    const stray = this.strays.get(id);
    if (stray) stray.count++;
    else this.strays.set(id, { key, path, known, count: 1 });
  }
}
