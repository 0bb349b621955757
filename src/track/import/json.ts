// The main file of jsonc-parser hides its imports from bundlers, so package.json sends them to its modules.
import { type ParseErrorCode, printParseErrorCode, visit } from "#jsonc";
import { InputError } from "../../math/errors.ts";
import { lineFinder, MAX_DEPTH, quoted } from "./text.ts";

export type JsonPath = readonly (string | number)[];

export interface JsonDocument {
  readonly value: unknown;
  /** The text it came from, if it did, in which to find a fault's line. */
  readonly text?: string;
  readonly warnings: readonly string[];
}

/** Whether the first thing after any comments opens an object, or a list of lists or objects. */
export function looksLikeJson(text: string): boolean {
  const comment = /\s*(?:\/\/.*|#.*|\/\*[\s\S]*?\*\/)/y;
  let start = 0;
  while (comment.test(text)) start = comment.lastIndex;
  return /^(?:\{|\[\s*(?:[[\]{"/\d-]|$))/.test(text.slice(start).trimStart());
}

const SYNTAX_FAULTS: Readonly<Record<string, string>> = {
  InvalidSymbol: "keys and text go in straight double quotes, and numbers are written like -0.5",
  InvalidNumberFormat: "this is not a number",
  PropertyNameExpected: "a key in double quotes belongs here",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a } is missing",
  CloseBracketExpected: "a ] is missing",
  EndOfFileExpected: "there is more after the last bracket",
  UnexpectedEndOfComment: "a comment is never closed",
  UnexpectedEndOfString: "a closing quote is missing",
  UnexpectedEndOfNumber: "a number is cut short",
};

function syntaxFault(text: string, code: ParseErrorCode, offset: number, length: number): InputError {
  const cause = SYNTAX_FAULTS[printParseErrorCode(code)] ?? "this text holds a character that JSON does not allow";
  const place = offset < text.length ? `at ${quoted(text.slice(offset, offset + length))}` : "where the file ends";
  return new InputError(`Line ${lineFinder(text)(offset)} is not valid JSON ${place}: ${cause}.`);
}

/** Reads JSON, allowing comments, trailing commas and the no-break spaces of text copied from a page. */
export function readJson(source: string): JsonDocument {
  const text = withPlainSpaces(source);
  const warnings: string[] = [];
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = "";
  const add = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else if (key !== "__proto__") parent[key] = value;
  };
  const begin = (container: unknown[] | Record<string, unknown>, line: number): void => {
    add(container);
    if (open.push(container) > MAX_DEPTH + 1) {
      throw new InputError(`Line ${line + 1}: brackets are nested deeper than the limit of ${MAX_DEPTH}.`);
    }
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin({}, line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (name, _offset, _length, line) => {
        key = name;
        if (warnings.length < 10 && Object.hasOwn(open[open.length - 1], name)) {
          warnings.push(`Line ${line + 1}: the key ${quoted(name)} is given twice, and the later one is used.`);
        }
      },
      onLiteralValue: add,
      onError: (code, offset, length) => {
        throw syntaxFault(text, code, offset, length);
      },
    },
    { allowTrailingComma: true },
  );
  return { value: root[0], text, warnings };
}

function withPlainSpaces(text: string): string {
  const uncommented = text.replace(/^[ \t]*#.*$/gm, "");
  if (!uncommented.includes("\u00a0")) return uncommented;
  return uncommented.replace(/"(?:[^"\\\n]|\\.){0,2000}"?|\u00a0/g, (match) => (match === "\u00a0" ? " " : match));
}

/** The line of each path in the text, or of the nearest thing around it that the text has. */
export function linesOf(text: string, paths: readonly JsonPath[]): number[] {
  const keyOf = (path: JsonPath): string => path.join("\n").toLowerCase();
  const ancestry = paths.map((path) => [...path.map((_, cut) => keyOf(path.slice(0, path.length - cut))), ""]);
  const wanted = new Set(ancestry.flat());
  const found = new Map<string, number>();
  const note = (_offset: number, _length: number, line: number, _column: number, path: () => JsonPath): void => {
    const key = keyOf(path());
    if (wanted.has(key)) found.set(key, line + 1);
  };
  visit(
    text,
    { onObjectBegin: note, onArrayBegin: note, onLiteralValue: (_value, ...place) => note(...place) },
    { allowTrailingComma: true },
  );
  return ancestry.map((keys) => keys.map((key) => found.get(key)).find((line) => line !== undefined) ?? 1);
}
