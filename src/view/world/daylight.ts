import type { Conditions, TimeOfDay } from "../../track/conditions.ts";
import type { Track } from "../../track/types.ts";
import { grey, mix, type Paint, shade } from "../shapes/paint.ts";
import { type Palette, paletteOf } from "./palette.ts";

/** What each time of day changes in a theme's palette. At night the moon stands in for the sun. */
const HOURS: Readonly<Record<TimeOfDay, Partial<Palette>>> = {
  day: {},
  dusk: {
    zenith: 0x2c4290,
    lowSky: 0xd48ea0,
    haze: 0xeeaa88,
    sunlight: 0xe8883c,
    skylight: 0x76709c,
    groundlight: 0x665868,
    sunHeight: 13,
    halo: 0xffcf70,
    cloud: 0xffc4a0,
    darkness: 0.45,
    skyline: 0x6c5a94,
  },
  night: {
    zenith: 0x050a20,
    lowSky: 0x14224e,
    haze: 0x1e2e58,
    sunlight: 0x1a243a,
    skylight: 0x303c66,
    groundlight: 0x242a44,
    sunHeight: 24,
    halo: 0x3c5088,
    cloud: 0x32416c,
    darkness: 1,
    skyline: 0x0c1632,
  },
};

/** A city's own lights stain its night sky. */
const CITY_GLOW: Partial<Palette> = { lowSky: 0x282452, haze: 0x48345a, skyline: 0x181630, groundlight: 0x3a3448 };

function underCloud(palette: Palette): Palette {
  const dull = (paint: Paint, factor: number): Paint => shade(mix(paint, grey(paint), 0.55), factor);
  const haze = dull(mix(palette.haze, palette.lowSky, 0.5), 0.8 + 0.15 * palette.darkness);
  return {
    ...palette,
    haze,
    lowSky: shade(haze, 0.88),
    zenith: dull(mix(haze, palette.zenith, 0.3), 0.62),
    cloud: shade(haze, 0.74),
    skyline: mix(haze, dull(palette.skyline, 0.7), 0.45),
    sunlight: dull(palette.sunlight, 0.22),
    skylight: dull(palette.skylight, palette.isSnowy ? 1.2 : 1.05),
    groundlight: dull(palette.groundlight, 0.9),
    darkness: Math.max(0.15, palette.darkness),
    isOvercast: true,
  };
}

/** A track's palette, with the light and the sky of a time and a weather. Its ground is the same in all. */
export function paletteUnder(track: Track, { time = "day", weather = "dry" }: Conditions): Palette {
  const palette = { ...paletteOf(track), ...HOURS[time], ...(time === "night" && track.theme === "city" && CITY_GLOW) };
  return weather === "rain" ? underCloud(palette) : palette;
}

/** Whether what falls from the sky is water. */
export function isRaining({ isOvercast, isSnowy }: Palette): boolean {
  return isOvercast && !isSnowy;
}

/** Whether it is dark enough for lamps to light the ground. */
export function isLampLit({ darkness }: Palette): boolean {
  return darkness > 0.3;
}
