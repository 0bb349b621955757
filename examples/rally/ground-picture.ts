// The ground as seen from above, painted on a canvas.
import { BOGS, beyond, heightAt, LAKE, lane, ROAD_WIDTH, ramp, SIZE } from "./land.js";

const TEXELS = 2048;
/** The land's own colours change slowly, so they are worked out coarsely and stretched. */
const COARSE = 160;

let seed = 1;
/** The same numbers on every visit. */
export function random(): number {
  seed = (seed * 16807) % 2147483647;
  return seed / 2147483647;
}

const blend = (from: number[], to: number[], share: number) =>
  from.map((value, i) => value + ((to[i] ?? 0) - value) * share);

function paintLand(): OffscreenCanvas {
  const image = new ImageData(COARSE, COARSE);
  for (let i = 0; i < COARSE * COARSE; i++) {
    const [x, z] = [((i % COARSE) + 0.5) / COARSE - 0.5, 0.5 - (Math.floor(i / COARSE) + 0.5) / COARSE];
    const place = { x: x * SIZE, z: z * SIZE };
    const height = heightAt(place) + 6 * random();
    const grass = blend(
      [112, 134, 66],
      [178, 160, 78],
      0.5 + 0.3 * Math.sin(40 * x) * Math.sin(33 * z) + 0.2 * random(),
    );
    const slope = blend(grass, [122, 116, 118], ramp(24, 38, height));
    const snow = Math.max(ramp(40, 50, height), ramp(24, 6, beyond(LAKE, place) + 9 * random()));
    image.data.set([...blend(slope, [240, 245, 252], snow), 255], 4 * i);
  }
  const canvas = new OffscreenCanvas(COARSE, COARSE);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export function paintGround(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: TEXELS, height: TEXELS });
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.drawImage(paintLand(), 0, 0, TEXELS, TEXELS);
  pen.setTransform(TEXELS / SIZE, 0, 0, -TEXELS / SIZE, TEXELS / 2, TEXELS / 2);
  pen.lineCap = pen.lineJoin = "round";

  const stroke = (points: { x: number; z: number }[], width: number, colour: string) => {
    Object.assign(pen, { lineWidth: width, strokeStyle: colour }).beginPath();
    for (const { x, z } of points) pen.lineTo(x, z);
    pen.stroke();
  };
  const blot = ({ x, z }: { x: number; z: number }, radius: number, colour: string) =>
    stroke(
      [
        { x, z },
        { x: x + 0.01, z },
      ],
      2 * radius,
      colour,
    );
  const within = ({ x, z, radius }: typeof LAKE) => {
    const [angle, reach] = [2 * Math.PI * random(), radius * Math.sqrt(random())];
    return { x: x + reach * Math.sin(angle), z: z + reach * Math.cos(angle) };
  };

  stroke(lane, ROAD_WIDTH + 2, "#8a7d55a0");
  for (const [width, colour] of [
    [ROAD_WIDTH, "#b9a584"],
    [5.6, "#a48f70"],
    [3.4, "#bfad8d"],
    [1, "#b0a074"],
  ] as const)
    stroke(lane, width, colour);
  for (const bog of BOGS) {
    blot(bog, bog.radius - 2, "#5f432b");
    for (let i = 0; i < 400; i++) blot(within(bog), 0.4 + 1.6 * random(), i % 2 ? "#4a321f90" : "#73533590");
    for (let i = 0; i < 12; i++) blot(within(bog), 0.4 + random(), "#7f8c96");
  }
  blot(LAKE, LAKE.radius, "#8cc6e8");
  for (let i = 0; i < 160; i++) blot(within(LAKE), 2 + 6 * random(), i % 2 ? "#ffffff1c" : "#4f9fd424");
  for (let i = 0; i < 70; i++) {
    const start = within({ ...LAKE, radius: LAKE.radius - 14 });
    stroke([start, within({ ...start, radius: 7 }), within({ ...start, radius: 14 })], 0.2, "#ffffffb0");
  }
  return canvas;
}
