import { unzipSync } from "fflate";
import { InputError } from "../../math/errors.ts";
import { requireSize } from "./text.ts";

/** The KML inside a KMZ, which is how Google Earth saves by default. Anything that is no zip file passes through. */
export function unpack(bytes: Uint8Array): Uint8Array {
  requireSize(bytes.length);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b)
    throw new InputError("The file is compressed with gzip. Unpack it first.");
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b || bytes[2] !== 3 || bytes[3] !== 4) return bytes;
  let found = false;
  let isSpreadsheet = false;
  let files: Uint8Array[];
  try {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      isSpreadsheet ||= name.startsWith("xl/") || name === "content.xml";
      if (found || !/\.kml$/i.test(name)) return false;
      requireSize(originalSize);
      found = true;
      return true;
    };
    files = Object.values(unzipSync(bytes, { filter }));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("The file is a zip archive, and is damaged.");
  }
  if (files.length > 0) return files[0];
  throw new InputError(
    isSpreadsheet
      ? "The file is a spreadsheet. Save it as CSV."
      : "The file is a zip archive with no KML in it. Unpack it first.",
  );
}
