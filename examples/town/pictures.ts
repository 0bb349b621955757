// The town's textures, drawn on canvases.
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CELLS } from "./shapes.js";
import { BLOCK, FRONT, KERB, pick, random, STOP_LINE } from "./streets.js";

type Fill = (colour: string, x: number, y: number, width: number, height: number) => void;

/** A repeating picture that is `units` across. */
function picture(
  scene: Scene,
  pixels: number,
  units: number,
  draw: (fill: Fill, pen: CanvasRenderingContext2D) => void,
) {
  const texture = new DynamicTexture("picture", pixels, scene, true);
  const pen = texture.getContext() as CanvasRenderingContext2D;
  pen.scale(pixels / units, pixels / units);
  draw((colour, ...rectangle) => Object.assign(pen, { fillStyle: colour }).fillRect(...rectangle), pen);
  texture.update();
  texture.wrapU = texture.wrapV = DynamicTexture.WRAP_ADDRESSMODE;
  texture.anisotropicFilteringLevel = 16;
  return texture;
}

/** One junction, with half a block each way. */
export const streetPicture = (scene: Scene) =>
  picture(scene, 2048, BLOCK, (fill, pen) => {
    const half = BLOCK / 2;
    fill("#4b4d58", 0, 0, BLOCK, BLOCK);
    for (let n = 0; n < 30_000; n++)
      fill(pick(["#ffffff0c", "#00000016"]), BLOCK * random(), BLOCK * random(), 0.1, 0.1);
    pen.translate(half, half);
    for (let quarter = 0; quarter < 4; quarter++, pen.rotate(Math.PI / 2)) {
      for (const x of [-3, -1.4, 1.4, 3]) fill("#00000012", x - 0.3, 0, 0.6, half);
      for (const [colour, inset] of [
        ["#d9d2c6", 0],
        ["#aaa199", 0.3],
      ] as const) {
        pen.fillStyle = colour;
        pen.beginPath();
        pen.roundRect(KERB + inset, KERB + inset, BLOCK, BLOCK, 3 - inset);
        pen.fill();
      }
      for (let at = FRONT - 1; at < half; at += 1.25) {
        fill("#0000001c", at, KERB + 0.3, 0.06, half);
        fill("#0000001c", KERB + 0.3, at, half, 0.06);
      }
      for (let x = -5.75; x < 6; x += 1.2) fill("#ecebe4", x, KERB + 1.6, 0.65, 2.8);
      fill("#ecebe4", 0.3, STOP_LINE - 0.4, 4.1, 0.4);
      for (const x of [-0.22, 0.1]) fill("#f0c040", x, STOP_LINE - 0.4, 0.12, half);
      for (const x of [-4.5, 4.38]) fill("#dcdcd6", x, STOP_LINE - 0.4, 0.12, half);
    }
  });

/** A wall of windows or of shops, and the light that comes from it. */
export function wallPictures(
  scene: Scene,
  [x, y, width, height]: readonly [number, number, number, number],
  lit: number,
) {
  const rooms = Array.from({ length: CELLS * CELLS }, (_, n) => ({
    left: (n % CELLS) + x,
    top: Math.floor(n / CELLS) + y,
    light: random() < lit ? pick(["#ffc56a", "#f5a549", "#ffdf9e", "#c98538"]) : "#141c30",
  }));
  const bars = (fill: Fill, colour: string, left: number, top: number) => {
    fill(colour, left + width / 2 - 0.012, top, 0.024, height);
    fill(colour, left, top + 0.3 * height, width, 0.02);
  };
  const diffuseTexture = picture(scene, 1024, CELLS, (fill) => {
    fill("#e6e6e6", 0, 0, CELLS, CELLS);
    for (const { left, top } of rooms) {
      fill("#cfcfcf", left - x, top - y + 0.95, 1, 0.05);
      fill("#ffffff", left - 0.04, top - 0.04, width + 0.08, height + 0.09);
      fill("#00000038", left - 0.04, top + height + 0.05, width + 0.08, 0.025);
      fill("#2c3548", left, top, width, height);
      bars(fill, "#ffffff", left, top);
    }
  });
  const emissiveTexture = picture(scene, 1024, CELLS, (fill) => {
    fill("#000000", 0, 0, CELLS, CELLS);
    for (const { left, top, light } of rooms) {
      fill(light, left, top, width, height);
      fill("#00000050", left, top, width, height * 0.5 * random());
      bars(fill, "#000000", left, top);
    }
  });
  return { diffuseTexture, emissiveTexture, useEmissiveAsIllumination: true };
}
