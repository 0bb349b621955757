import type { Element } from "@xmldom/xmldom";
import { unzipSync } from "fflate";
import { InputError } from "../../math/errors.ts";
import { hasLines, linksIn } from "./kml.ts";
import { quoted, readText, requireSize } from "./text.ts";
import { parseXml } from "./xml.ts";

const MAX_DOCUMENTS = 1000;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3 && bytes[3] === 4;
}

/** A path inside the archive, in lower case and with no dots to go up by. One that leaves the archive has none. */
function resolve(path: string): string | undefined {
  const folders: string[] = [];
  for (const folder of path.toLowerCase().split(/[/\\]/)) {
    if (folder === "..") {
      if (folders.pop() === undefined) return undefined;
    } else if (folder !== "." && folder !== "") folders.push(folder);
  }
  return folders.join("/");
}

function unescaped(href: string): string {
  try {
    return decodeURIComponent(href);
  } catch {
    return href;
  }
}

function targetOf(href: string, from: string): string | undefined {
  const isAbsolute = /^(?:[a-z][\w+.-]*:|[/\\])/i.test(href);
  return isAbsolute ? undefined : resolve(`${from}/../${unescaped(href.split("#", 1)[0])}`);
}

/** The KML files of an archive, by their paths. */
function unzip(bytes: Uint8Array): Map<string, Uint8Array> {
  let [count, size, isSpreadsheet] = [0, 0, false];
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    isSpreadsheet ||= name.startsWith("xl/") || name === "content.xml";
    // macOS adds a file of attributes for each real one.
    if (!/\.kml$/i.test(name) || /(?:^|\/)\._/.test(name)) return false;
    if (++count > MAX_DOCUMENTS) throw new InputError(`The KMZ has more KML files than the limit of ${MAX_DOCUMENTS}.`);
    size += originalSize;
    requireSize(size);
    return true;
  };
  let files: [string, Uint8Array][];
  try {
    files = Object.entries(unzipSync(bytes, { filter }));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("The file is a zip archive, and is damaged.");
  }
  if (files.length > 0) return new Map(files.map(([name, content]) => [resolve(name) ?? name, content]));
  throw new InputError(
    isSpreadsheet
      ? "The file is a spreadsheet. Save it as CSV."
      : "The file is a zip archive with no KML in it. Unpack it first.",
  );
}

/** The documents of a KMZ, as Google Earth saves by default: the main one and those it links to, or else all. */
export function readKmz(bytes: Uint8Array): Element[] {
  const files = unzip(bytes);
  const roots = new Map<string, Element>();
  const open = (path: string): void => {
    const content = files.get(path);
    if (!content || roots.has(path)) return;
    try {
      roots.set(path, parseXml(readText(content)));
    } catch (error) {
      if (error instanceof InputError && files.size > 1) error.message = `${quoted(path)}: ${error.message}`;
      throw error;
    }
  };
  const paths = [...files.keys()];
  open(paths.find((path) => path === "doc.kml") ?? paths.find((path) => !path.includes("/")) ?? paths[0]);
  for (const [path, root] of roots) for (const href of linksIn(root)) open(targetOf(href, path) ?? path);
  if (![...roots.values()].some(hasLines)) paths.forEach(open);
  return [...roots.values()];
}
