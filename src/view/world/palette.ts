import { extentOf } from "../../track/geometry/series.ts";
import { SURFACE_LIST, SURFACES } from "../../track/surfaces.ts";
import type { CentreLine, Theme, Track } from "../../track/types.ts";
import { groundBeside } from "../../track/verges.ts";
import type { Paint } from "../shapes/paint.ts";

/** A theme's light, weather and ground. */
export interface Palette {
  readonly zenith: Paint;
  /** The sky a little above the horizon. */
  readonly lowSky: Paint;
  /** The sky at the horizon, into which everything far away fades. */
  readonly haze: Paint;
  /** The sun's light, and the sky's from above and the ground's from below, which add to it. */
  readonly sunlight: Paint;
  readonly skylight: Paint;
  readonly groundlight: Paint;
  /** Degrees above the horizon, and clockwise from north. */
  readonly sunHeight: number;
  readonly sunBearing: number;
  /** The glow round the sun or the moon, and the lit side of clouds and far snow. */
  readonly halo: Paint;
  readonly cloud: Paint;
  /** 0 by day, and 1 at night. */
  readonly darkness: number;
  /** Whether cloud hides the sky, and rain or snow falls from it. */
  readonly isOvercast: boolean;
  readonly skyline: Paint;
  /** The grass between the road and its barriers. */
  readonly verge: Paint;
  readonly kerb: Paint;
  /** The ground blends between these two. */
  readonly grass: readonly [Paint, Paint];
  readonly rock: Paint;
  /** Metres by which the land far from the road rises. */
  readonly hills: number;
  /** Degrees to which the skyline rises. */
  readonly peaks: number;
  /** Roughly the share of the land that is wooded, and the share of its trees that are conifers. */
  readonly woods: number;
  readonly conifers: number;
  /** The height above which snow lies on the land. */
  readonly snowLine: number;
  readonly hasCrops: boolean;
  readonly hasCentreLine: boolean;
  /** Whether snow hides the crops and parks, and lies on the trees. */
  readonly isSnowy: boolean;
}

export const CONCRETE = 0xc4c2bb;
export const STEEL = 0x8e98a3;
export const CHARCOAL = 0x23262e;
export const TIMBER = 0x9a7550;

const COUNTRYSIDE: Palette = {
  zenith: 0x2f7fe0,
  lowSky: 0x9ccdf4,
  haze: 0xcfe7f5,
  sunlight: 0x786b4e,
  skylight: 0xa3b0c9,
  groundlight: 0xa2a69a,
  sunHeight: 42,
  sunBearing: 215,
  halo: 0xfff6dc,
  cloud: 0xffffff,
  darkness: 0,
  isOvercast: false,
  skyline: 0x6f9cc0,
  verge: 0x6fb046,
  kerb: 0xe0342c,
  grass: [0x559c40, 0x94bd4c],
  rock: 0x978f80,
  hills: 85,
  peaks: 10,
  woods: 0.43,
  conifers: 0.38,
  snowLine: Infinity,
  hasCrops: true,
  hasCentreLine: false,
  isSnowy: false,
};

/** A low sun over snow, for any theme. */
const WINTER: Partial<Palette> = {
  zenith: 0x4c86d0,
  lowSky: 0xb4cfea,
  haze: 0xe2eaf3,
  sunlight: 0x6a5e48,
  skylight: 0xaab6d0,
  groundlight: 0xb4bccc,
  sunHeight: 30,
  skyline: 0xa4b8d4,
  verge: 0xa3b08c,
  grass: [0xdde5f0, 0xf2f5fa],
  rock: 0x8c919c,
  conifers: 0.7,
  hasCrops: false,
  isSnowy: true,
};

export const PALETTES: Readonly<Record<Theme, Palette>> = {
  countryside: COUNTRYSIDE,
  city: {
    ...COUNTRYSIDE,
    zenith: 0x3f84dc,
    lowSky: 0xc2d8ee,
    haze: 0xfbdfc4,
    sunlight: 0x7e643c,
    skylight: 0xa8abc9,
    groundlight: 0xaea09c,
    sunHeight: 38,
    sunBearing: 245,
    skyline: 0xb9aec4,
    verge: 0x6fa84c,
    grass: [0x979ea0, 0xa6aca8],
    rock: 0x9a9792,
    hills: 0,
    hasCrops: false,
    hasCentreLine: true,
  },
  speedway: {
    ...COUNTRYSIDE,
    zenith: 0x1f78d8,
    lowSky: 0x9ad0f2,
    haze: 0xdcecf0,
    sunlight: 0x76684c,
    skylight: 0xa5aec6,
    groundlight: 0xaca394,
    sunHeight: 48,
    sunBearing: 150,
    skyline: 0xc4937f,
    verge: 0x74ad48,
    kerb: 0x2465d6,
    grass: [0x72a848, 0xb4ba5c],
    rock: 0xb58a62,
    hills: 26,
  },
  forest: {
    ...COUNTRYSIDE,
    zenith: 0x3a82d2,
    lowSky: 0xa8d2ea,
    haze: 0xd2e6e2,
    sunlight: 0x84704a,
    skylight: 0x9cacbe,
    groundlight: 0x98a290,
    sunHeight: 46,
    sunBearing: 200,
    skyline: 0x5a8e96,
    verge: 0x7a9c44,
    grass: [0x4f8a3e, 0x86a446],
    rock: 0x8d8c84,
    hills: 70,
    woods: 0.8,
    conifers: 0.7,
    hasCrops: false,
  },
  snow: { ...COUNTRYSIDE, ...WINTER, verge: 0xd3dcdc, peaks: 17, woods: 0.58, conifers: 0.85 },
};

/** Metres by which a stage must climb to be in the mountains, and by which the snow lies above its highest point. */
const MOUNTAIN = { climb: 120, snow: 45 } as const;

/** It is winter where snow lies beside most of the road, and a stage that climbs far is in the mountains. */
export function paletteOf({ theme, line }: Track): Palette {
  const snowy = line.surface.filter((surface) => groundBeside(SURFACE_LIST[surface]) === SURFACES.snow);
  const palette =
    snowy.length > line.count / 2 && theme !== "snow" ? { ...PALETTES[theme], ...WINTER } : PALETTES[theme];
  if (!isCountryRoad(theme, line)) return palette;
  const [lowest, highest] = extentOf(line.y);
  const mountains = { peaks: 19, conifers: 0.85, snowLine: highest + MOUNTAIN.snow, hasCrops: false };
  return { ...palette, hasCentreLine: true, ...(highest - lowest > MOUNTAIN.climb && mountains) };
}

export function isRural(theme: Theme): boolean {
  return theme !== "city" && theme !== "speedway";
}

/** Whether a track is a road closed for the day, with none of a circuit's buildings. */
export function isCountryRoad(theme: Theme, { closed }: CentreLine): boolean {
  return !closed && isRural(theme);
}

/** The unit vector toward the sun. */
export function sunDirection({ sunHeight, sunBearing }: Palette): [number, number, number] {
  const height = (sunHeight * Math.PI) / 180;
  const bearing = (sunBearing * Math.PI) / 180;
  return [Math.cos(height) * Math.sin(bearing), Math.sin(height), Math.cos(height) * Math.cos(bearing)];
}
