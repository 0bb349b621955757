import { DOMParser, type Element } from "@xmldom/xmldom";
import { InputError, messageOf } from "../../math/errors.ts";
import type { TrackPoint } from "../types.ts";
import { readNumber } from "./cell.ts";
import { requirePointCount } from "./line.ts";
import { isOnEarth } from "./projection.ts";
import { lineFinder, MAX_DEPTH, printable, quoted } from "./text.ts";

const MAX_ELEMENTS = 1_000_000;

/** Counts tags without building anything, so that a file past the limits is refused at once. */
function requireWithinLimits(text: string): void {
  const tag = /<!--|<!\[CDATA\[|<(\/?)([^\s<>!?/]+)(?:\s[^<>]*|\/)?>/g;
  let depth = 0;
  let points = 0;
  let elements = 0;
  for (let match = tag.exec(text); match; match = tag.exec(text)) {
    if (match[2] === undefined) {
      const end = text.indexOf(match[0] === "<!--" ? "-->" : "]]>", tag.lastIndex);
      if (end < 0) return;
      tag.lastIndex = end;
    } else if (match[1]) depth--;
    else {
      if (++elements > MAX_ELEMENTS) throw new InputError(`The file has more tags than the limit of ${MAX_ELEMENTS}.`);
      if (/(?:trkpt|rtept|coord)$/i.test(match[2])) requirePointCount(++points);
      if (!match[0].endsWith("/>") && ++depth > MAX_DEPTH) {
        throw new InputError(
          `Line ${lineFinder(text)(match.index)}: tags are nested deeper than the limit of ${MAX_DEPTH}.`,
        );
      }
    }
  }
}

/** Loggers often use these prefixes without declaring them. */
const PREFIXES = Object.fromEntries(
  ["gx", "kml", "atom", "xsi", "gpxx", "gpxtpx"].map((prefix) => [prefix, `urn:${prefix}`]),
);

/** The root element of a document. */
export function parseXml(text: string): Element {
  requireWithinLimits(text);
  let fault: string | undefined;
  const parser = new DOMParser({
    xmlns: PREFIXES,
    // What is less than fatal, such as a bare & in a name, leaves the coordinates whole.
    onError: (level, message, { locator }: { locator?: { lineNumber?: number } }) => {
      if (level === "fatalError") fault ??= `near line ${locator?.lineNumber || 1}: ${message}`;
    },
  });
  try {
    // The declaration has done its work by now, and is an error anywhere but at the very start.
    const root = parser.parseFromString(text.replace(/<\?xml\s[^<>\n]{0,200}\?>/i, ""), "text/xml").documentElement;
    if (root) return root;
  } catch (error) {
    fault ??= `(${messageOf(error)})`;
  }
  throw new InputError(`The XML is broken or cut short ${printable((fault ?? "").slice(0, 200))}`);
}

export const tagOf = (element: Element): string => (element.localName ?? "").toLowerCase();

export function childrenOf(parent: Element): Element[] {
  const children: Element[] = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === node.ELEMENT_NODE) children.push(node as Element);
  }
  return children;
}

/** The outermost elements below this one with any of these names. */
export function find(parent: Element, ...tags: string[]): Element[] {
  return childrenOf(parent).flatMap((child) => (tags.includes(tagOf(child)) ? [child] : find(child, ...tags)));
}

export function childText(parent: Element | undefined, tag: string): string | undefined {
  return (
    (parent &&
      childrenOf(parent)
        .find((child) => tagOf(child) === tag)
        ?.textContent?.trim()) ||
    undefined
  );
}

function toNumber(text = ""): number {
  return readNumber(text, text.includes(",") ? "," : ".");
}

export function toPlace(element: Element, longitude?: string, latitude?: string, height?: string): TrackPoint {
  const [x, z, y] = [toNumber(longitude), toNumber(latitude), toNumber(height)];
  if (isOnEarth({ x, z })) return Number.isFinite(y) ? { x, z, y } : { x, z };
  throw new InputError(
    `Line ${element.lineNumber}, <${printable(element.tagName.slice(0, 40))}>: longitude ${quoted(longitude ?? "")} and latitude ${quoted(latitude ?? "")} are not a place in degrees.`,
  );
}
