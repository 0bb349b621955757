import { type Document, type JSONDocument, Logger, WebIO } from "@gltf-transform/core";
import { InputError } from "../../math/errors.ts";

const GLB_MAGIC = "glTF";
/** Extensions without which the triangles can't be read. Any other only changes how they look. */
const COMPRESSION = /draco|meshopt/;
/** The most elements in one accessor. Room is made for all that a file claims, before any is read. */
const MOST_ELEMENTS = 6_000_000;

export const DAMAGED = "This glTF model is damaged.";
export const TOO_LARGE = "This model is too large. Export it with fewer than a million triangles.";

/** A .glb is a header of 12 bytes, then chunks that each start with a length and a type: JSON, and perhaps binary. */
function split(bytes: Uint8Array): JSONDocument {
  const text = (part: Uint8Array): string => new TextDecoder().decode(part);
  if (text(bytes.subarray(0, 4)) !== GLB_MAGIC) return { json: JSON.parse(text(bytes)), resources: {} };
  const end = 20 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
  return { json: JSON.parse(text(bytes.subarray(20, end))), resources: { "@glb.bin": bytes.slice(end + 8) } };
}

function open(bytes: Uint8Array): JSONDocument {
  try {
    const file = split(bytes);
    if (file.json.asset.version.startsWith("2.")) return file;
  } catch {
    // It is refused below, as another version is.
  }
  throw new InputError("This is not a glTF 2 model. Choose a .glb or .gltf file.");
}

/** Reads a .glb, or a .gltf with everything in it. The reader is handed the file's parts, and so fetches nothing. */
export function readGltf(bytes: Uint8Array): Promise<Document> {
  const { json, resources } = open(bytes);
  const compression = json.extensionsRequired?.find((name) => COMPRESSION.test(name));
  if (compression) throw new InputError(`This model is compressed with ${compression}. Export it without compression.`);
  const outside = [...(json.buffers ?? []), ...(json.images ?? [])].find(({ uri }) => uri && !uri.startsWith("data:"));
  if (outside)
    throw new InputError(`This model needs another file, ${JSON.stringify(outside.uri)}. Export it as one .glb file.`);
  if (json.accessors?.some(({ count }) => count > MOST_ELEMENTS)) throw new InputError(TOO_LARGE);
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .readJSON({ json: { ...json, extensionsRequired: [], extensionsUsed: [] }, resources });
}
