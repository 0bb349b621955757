import type { Primitive, Texture } from "@gltf-transform/core";
import { InputError } from "../../math/errors.ts";
import { clamp, wrap } from "../../math/scalar.ts";
import type { Paint } from "../shapes/paint.ts";

/** Texels along the side to which a texture is shrunk. Each triangle takes only one. */
const TEXELS = 512;
/** glTF's factors and vertex colours are linear, while its textures and our paints are not. */
const GAMMA = 2.2;

/** The colour of a triangle, from the numbers of its three vertices. */
export type Painter = (corners: readonly number[]) => Paint;

async function decode(texture: Texture): Promise<Uint8ClampedArray> {
  const picture = await createImageBitmap(new Blob([new Uint8Array(texture.getImage() ?? [])])).catch(() => {
    throw new InputError("One of this model's textures can't be read. Export them as PNG or JPEG.");
  });
  const pen = new OffscreenCanvas(TEXELS, TEXELS).getContext("2d") as OffscreenCanvasRenderingContext2D;
  // Many models take flat colours from a small palette, whose neighbours must not blend.
  pen.imageSmoothingEnabled = picture.width > TEXELS;
  pen.drawImage(picture, 0, 0, TEXELS, TEXELS);
  picture.close();
  return pen.getImageData(0, 0, TEXELS, TEXELS).data;
}

const decoded = new WeakMap<Texture, Uint8ClampedArray>();

function meanOf(primitive: Primitive, attribute: string, corners: readonly number[]): number[] | undefined {
  const accessor = primitive.getAttribute(attribute);
  if (!accessor) return undefined;
  const [a, b, c] = corners.map((corner) => accessor.getElement(corner, [] as number[]));
  return a.map((value, i) => (value + b[i] + c[i]) / 3);
}

/** Multiplies the material's colour, the vertices' and the texture's, at the middle of each triangle. */
export async function painterOf(primitive: Primitive): Promise<Painter> {
  const material = primitive.getMaterial();
  const factor = material?.getBaseColorFactor() ?? [1, 1, 1];
  const texture = material?.getBaseColorTexture();
  if (texture && !decoded.has(texture)) decoded.set(texture, await decode(texture));
  const texels = texture && decoded.get(texture);
  const coordinates = `TEXCOORD_${material?.getBaseColorTextureInfo()?.getTexCoord() ?? 0}`;
  return (corners) => {
    const vertex = meanOf(primitive, "COLOR_0", corners) ?? [1, 1, 1];
    const [u, v] = (meanOf(primitive, coordinates, corners) ?? [0, 0]).map((at) => Math.floor(wrap(at, 1) * TEXELS));
    const channel = (i: number): number =>
      Math.round((texels?.[4 * (v * TEXELS + u) + i] ?? 255) * clamp(factor[i] * vertex[i], 0, 1) ** (1 / GAMMA));
    return (channel(0) << 16) | (channel(1) << 8) | channel(2);
  };
}
