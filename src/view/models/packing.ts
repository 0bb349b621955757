import type { Paint } from "../shapes/paint.ts";

/** Flat-coloured triangles, which are drawn from both sides. */
export interface Triangles {
  /** x, y and z of each vertex. */
  readonly positions: Float32Array;
  /** Three vertices to a triangle. */
  readonly indices: Uint32Array;
  readonly colours: readonly Paint[];
}

/** A car's own body. Positions run from 0 to 1 across its size: left to right, ground to roof, and tail to nose. */
export interface PackedModel {
  readonly near: Triangles;
  readonly distant: Triangles;
  /** The z of its rear and front axles. They are equal if it doesn't say where they are. */
  readonly axles: readonly [number, number];
}

/** The most triangles in each form. A whole field of such cars must still be drawn without a GPU. */
export const MOST_TRIANGLES = { near: 6000, distant: 500 } as const;

/**
 * The version, then base64 of little-endian 16-bit words: the two axles, and for each form its counts of vertices and
 * triangles, three words to a vertex, and four to a triangle. A triangle's last is its colour, in 5, 6 and 5 bits.
 */
const PREFIX = "1:";
const FULL = 0xffff;

function packColour(paint: Paint): number {
  const channel = (shift: number, most: number): number => Math.round((((paint >> shift) & 255) * most) / 255);
  return (channel(16, 31) << 11) | (channel(8, 63) << 5) | channel(0, 31);
}

function unpackColour(word: number): Paint {
  const channel = (shift: number, most: number): number => Math.round((((word >> shift) & most) * 255) / most);
  return (channel(11, 31) << 16) | (channel(5, 63) << 8) | channel(0, 31);
}

const toWord = (share: number): number => Math.round(share * FULL);

function wordsOf({ positions, indices, colours }: Triangles): number[] {
  const used = [...new Set(indices)];
  const renumbered = new Map(used.map((vertex, i) => [vertex, i]));
  return [
    used.length,
    colours.length,
    ...used.flatMap((vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)].map(toWord)),
    ...colours.flatMap((colour, i) => [
      ...[...indices.subarray(3 * i, 3 * i + 3)].map((vertex) => renumbered.get(vertex) as number),
      packColour(colour),
    ]),
  ];
}

/** The text of a car file's `model`. */
export function packModel({ near, distant, axles }: PackedModel): string {
  const words = [...axles.map(toWord), ...wordsOf(near), ...wordsOf(distant)];
  return PREFIX + btoa(words.map((word) => String.fromCharCode(word & 255, word >> 8)).join(""));
}

/** Takes one form off the front of the words. */
function takeTriangles(words: number[], most: number): Triangles | undefined {
  const [vertices, count] = words.splice(0, 2);
  if (!(count > 0 && count <= most && 3 * vertices + 4 * count <= words.length)) return undefined;
  const positions = Float32Array.from(words.splice(0, 3 * vertices), (word) => word / FULL);
  const triangles = words.splice(0, 4 * count);
  const indices = Uint32Array.from(triangles.filter((_, i) => i % 4 < 3));
  const colours = triangles.filter((_, i) => i % 4 === 3).map(unpackColour);
  return indices.every((vertex) => vertex < vertices) ? { positions, indices, colours } : undefined;
}

function decode(base64: string): number[] {
  try {
    const bytes = atob(base64);
    return Array.from(
      { length: bytes.length >> 1 },
      (_, i) => bytes.charCodeAt(2 * i) | (bytes.charCodeAt(2 * i + 1) << 8),
    );
  } catch {
    return [];
  }
}

/** Undefined if the text is damaged, or of another version. */
export function unpackModel(text: string): PackedModel | undefined {
  if (!text.startsWith(PREFIX)) return undefined;
  const words = decode(text.slice(PREFIX.length));
  const [rear, front] = words.splice(0, 2);
  const near = takeTriangles(words, MOST_TRIANGLES.near);
  const distant = takeTriangles(words, MOST_TRIANGLES.distant);
  return near && distant && words.length === 0 ? { near, distant, axles: [rear / FULL, front / FULL] } : undefined;
}
