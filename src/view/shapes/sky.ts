import { between, createRandom } from "../../math/random.ts";
import { clamp, lerp } from "../../math/scalar.ts";
import type { Theme } from "../../track/types.ts";
import { noise } from "../world/noise.ts";
import { type Palette, sunDirection } from "../world/palette.ts";
import { mix, type Paint, shade, WHITE } from "./paint.ts";
import { type Point, ring, Shape, type ShapeArrays } from "./shape.ts";

const UP = [0, 1, 0];
/** Degrees above the horizon. */
const LOW_SKY = 9;
const SNOW_LINE = 9.5;

/** A direction, from degrees clockwise of north and above the horizon. */
function toward(bearing: number, height: number): Point {
  const [around, up] = [(bearing * Math.PI) / 180, (height * Math.PI) / 180];
  return [Math.cos(up) * Math.sin(around), Math.sin(up), Math.cos(up) * Math.cos(around)];
}

/** A polygon on the sky whose corners are [bearing, height, colour]. */
function patch(shape: Shape, corners: readonly (readonly [number, number, Paint])[]): void {
  shape.join(corners.map(([bearing, height, paint]) => shape.vertex(toward(bearing, height), UP, paint)));
}

function skyAt(palette: Palette, height: number): Paint {
  const { haze, lowSky, zenith } = palette;
  if (height < 0) return lowlands(palette);
  if (height < LOW_SKY) return mix(haze, lowSky, height / LOW_SKY);
  return mix(lowSky, zenith, 1 - Math.exp((LOW_SKY - height) / 17));
}

function paintDome(shape: Shape, palette: Palette): void {
  const heights = [-90, -30, -5, 0, LOW_SKY, 16, 26, 40, 60, 90];
  const sun = sunDirection(palette);
  const corner = (bearing: number, height: number): [number, number, Paint] => {
    const facing = toward(bearing, height).reduce((sum, value, axis) => sum + value * sun[axis], 0);
    const glow = height > 0 && !palette.isOvercast ? 0.6 * Math.max(0, facing) ** 10 : 0;
    return [bearing, height, mix(skyAt(palette, height), palette.halo, glow)];
  };
  for (let bearing = 0; bearing < 360; bearing += 15) {
    for (let i = 1; i < heights.length; i++) {
      const [low, high] = [heights[i - 1], heights[i]];
      patch(shape, [
        corner(bearing, low),
        corner(bearing, high),
        corner(bearing + 15, high),
        corner(bearing + 15, low),
      ]);
    }
  }
}

/** Its radius is in degrees. */
function paintDisc(shape: Shape, bearing: number, height: number, radius: number, sides: number, paint: Paint): void {
  const widening = 1 / Math.cos((height * Math.PI) / 180);
  patch(
    shape,
    ring(sides, radius, [0, 0, 0]).map(([across, , up]) => [bearing + widening * across, height + up, paint]),
  );
}

function paintSunOrStars(shape: Shape, palette: Palette): void {
  const isNight = palette.darkness === 1;
  const random = createRandom(13);
  for (let star = 0; isNight && star < 420; star++) {
    const height = 7 + 70 * random() ** 1.7;
    const paint = mix(skyAt(palette, height), 0xe8eeff, between(random, 0.3, 1));
    paintDisc(shape, 360 * random(), height, between(random, 0.07, 0.15), 4, paint);
  }
  const paint = isNight ? 0xe6ecf8 : mix(palette.halo, WHITE, 0.7);
  paintDisc(shape, palette.sunBearing, palette.sunHeight, isNight ? 1.8 : 2.6, 16, paint);
}

function paintClouds(shape: Shape, palette: Palette): void {
  const random = createRandom(11);
  for (let cloud = 0; cloud < (palette.isOvercast ? 78 : 26); cloud++) {
    const base = 6 + 20 * random() ** 1.6;
    const middle = cloud * 13.85 + between(random, -5, 5);
    const size = between(random, 0.7, 1.3) * (0.7 + base / 15) * (palette.isOvercast ? 2 : 1);
    const top = mix(
      palette.cloud,
      palette.isOvercast ? skyAt(palette, base + size) : palette.haze,
      palette.isOvercast ? 0.75 : 0.15,
    );
    const underside = mix(skyAt(palette, base), palette.isOvercast ? palette.cloud : top, 0.62);
    for (const [shift, height] of [
      [-2.1, 0.55],
      [2.3, 0.5],
      [-0.7, 1.1],
      [0.9, 0.85],
    ]) {
      const radius = size * height * between(random, 0.8, 1.2);
      patch(
        shape,
        [-1, -0.75, -0.25, 0.35, 0.8, 1].map((along) => {
          const rise = Math.sqrt(1 - along * along);
          return [
            middle + shift * size + along * (radius + size),
            base + rise * radius,
            mix(underside, top, rise * Math.min(1, height + 0.2)),
          ];
        }),
      );
    }
  }
}

/** A far-off line of hills, in degrees above the horizon. */
interface Ridge {
  readonly foot: number;
  readonly tallest: number;
  readonly paint: Paint;
  readonly footPaint: Paint;
  readonly flatTopped?: boolean;
  /** The colour of whatever rises above `SNOW_LINE`. */
  readonly snow?: Paint;
}

function paintRidge(shape: Shape, { foot, tallest, paint, footPaint, flatTopped, snow }: Ridge): void {
  const step = 4;
  const crest = (bearing: number): number => {
    const [x, , z] = toward(bearing, 0).map((value) => value * 500 + tallest * 977);
    const height = 0.65 * noise(x, z, 170) + 0.35 * noise(x, z, 41);
    return lerp(foot / 2, tallest, flatTopped ? clamp(height * 3 - 1, 0.2, 0.68) : height);
  };
  const base = (bearing: number): [number, number, Paint] => [bearing + step * 0.4, foot, footPaint];
  for (let bearing = 0; bearing < 360; bearing += step) {
    const [left, right] = [crest(bearing), crest(bearing + step)];
    const lit = shade(paint, right > left ? 1.04 : 0.97);
    patch(shape, [base(bearing), [bearing, left, lit], [bearing + step, right, lit]]);
    patch(shape, [base(bearing), [bearing + step, right, paint], base(bearing + step)]);
    if (snow === undefined || Math.max(left, right) < SNOW_LINE) continue;
    const cap = shade(snow, right > left ? 1 : 0.93);
    const hem = (height: number): number => height - 0.75 * Math.max(0, height - SNOW_LINE);
    patch(shape, [
      [bearing + step * 0.4, Math.min(hem(left), hem(right)) - 0.4, cap],
      [bearing, hem(left), cap],
      [bearing, left, cap],
      [bearing + step, right, cap],
      [bearing + step, hem(right), cap],
    ]);
  }
}

/** The land beyond the terrain, as seen from high up. */
function lowlands({ haze, grass, darkness, isOvercast }: Palette): Paint {
  return mix(haze, shade(grass[0], 1 - 0.85 * Math.sqrt(darkness)), isOvercast ? 0.12 : 0.36);
}

function paintTowers(shape: Shape, palette: Palette, tallest: number, strength: number): void {
  const random = createRandom(tallest);
  for (let bearing = 0; bearing < 360; ) {
    const end = bearing + between(random, 1, 2.6);
    const height = tallest * (0.2 + 0.8 * random() ** 2.5);
    const paint = mix(palette.haze, palette.skyline, strength * between(random, 0.8, 1));
    patch(shape, [
      [bearing, -0.5, palette.haze],
      [bearing, height, paint],
      [end, height, paint],
      [end, -0.5, palette.haze],
    ]);
    bearing = end;
  }
}

/** Everything too far away to move: sky, sun, clouds and skyline, as directions, to be painted in this order. */
export function buildSky(theme: Theme, palette: Palette): ShapeArrays {
  const shape = new Shape();
  paintDome(shape, palette);
  if (!palette.isOvercast) paintSunOrStars(shape, palette);
  paintClouds(shape, palette);
  if (theme === "city") {
    paintTowers(shape, palette, 8, 0.55);
    paintTowers(shape, palette, 5, 0.9);
  } else {
    const { haze, skyline, peaks } = palette;
    const snow = mix(palette.cloud, haze, palette.isOvercast ? 1 : 0.3);
    const flatTopped = theme === "speedway";
    paintRidge(shape, { foot: -1, tallest: peaks, paint: mix(haze, skyline, 0.55), footPaint: haze, flatTopped, snow });
    paintRidge(shape, {
      foot: -3,
      tallest: 0.65 * peaks,
      paint: mix(haze, skyline, 0.85),
      footPaint: mix(haze, skyline, 0.2),
      flatTopped,
    });
    paintRidge(shape, {
      foot: -6,
      tallest: 2,
      paint: mix(lowlands(palette), skyline, 0.3),
      footPaint: lowlands(palette),
    });
  }
  return shape.arrays();
}
