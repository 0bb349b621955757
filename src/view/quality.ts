import type { Theme } from "../track/types.ts";
import type { CameraName, QualityLevel } from "./types.ts";

/** The side of a square map, in texels and in metres. */
export interface MapSize {
  readonly texels: number;
  readonly span: number;
}

export interface QualitySettings {
  /** The most pixels drawn, and the most for each CSS pixel across. */
  readonly pixels: number;
  readonly pixelRatio: number;
  /** Metres to which the world is drawn. */
  readonly range: number;
  /** The scenery's shadow map. With none, only cars have shadows. */
  readonly shadowMap: MapSize | undefined;
  /** The maps for the cars' shadows, which are otherwise soft patches, and for the light of lamps. */
  readonly carShadowMap: MapSize | undefined;
  readonly lampMap: MapSize;
  /** Whether paint mirrors the sky, and lights glow by day too. */
  readonly isGlossy: boolean;
  /** Drops of rain round the camera. */
  readonly drops: number;
  /** Metres within which cars and crowds are drawn in full, in a field of view of one radian. */
  readonly detail: number;
  /** The most puffs of smoke and dust at once. */
  readonly puffs: number;
}

export const QUALITY_SETTINGS: Readonly<Record<QualityLevel, QualitySettings>> = {
  low: {
    pixels: 1280 * 800,
    pixelRatio: 1.5,
    range: 380,
    shadowMap: undefined,
    carShadowMap: undefined,
    lampMap: { texels: 512, span: 360 },
    isGlossy: false,
    drops: 1200,
    detail: 20,
    puffs: 90,
  },
  medium: {
    pixels: 1920 * 1200,
    pixelRatio: 2,
    range: 740,
    shadowMap: { texels: 2048, span: 440 },
    carShadowMap: undefined,
    lampMap: { texels: 1024, span: 560 },
    isGlossy: false,
    drops: 3000,
    detail: 110,
    puffs: 300,
  },
  high: {
    pixels: 3840 * 2160,
    pixelRatio: 2,
    range: 920,
    shadowMap: { texels: 4096, span: 640 },
    carShadowMap: { texels: 2048, span: 90 },
    lampMap: { texels: 1536, span: 720 },
    isGlossy: true,
    drops: 5000,
    detail: 240,
    puffs: 700,
  },
};

/** Metres to which the world is drawn. */
export function rangeFor(level: QualityLevel, camera: CameraName, theme: Theme): number {
  const { range } = QUALITY_SETTINGS[level];
  // A long lens has little in its picture, and would show where the world ends.
  if (camera === "tv") return Math.min(1.6 * range, QUALITY_SETTINGS.high.range);
  // In a street, most of what is far away is hidden.
  return theme === "city" && level === "low" ? 0.85 * range : range;
}

const LEVELS: readonly QualityLevel[] = ["low", "medium", "high"];
/** Seconds over which the frame rate is judged. */
const TRIAL = 2.5;
/** Frames a second below which quality drops, and above which it may rise. */
const TOO_SLOW = 42;
const SMOOTH = 57;
/** Seconds: one frame counts for no more, so that a stall or a hidden tab isn't taken for a slow machine. */
const LONGEST_FRAME = 0.1;

export function isSoftwareRenderer(name: string): boolean {
  return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name);
}

/** Chooses the best level that runs smoothly. It never returns to one that was too slow, so it can't flip to and fro. */
export class AutoQuality {
  private index: number;
  private highest: number;
  private seconds = 0;
  private frames = 0;

  constructor(software: boolean) {
    this.index = software ? 0 : 1;
    this.highest = software ? 0 : LEVELS.length - 1;
  }

  get level(): QualityLevel {
    return LEVELS[this.index];
  }

  /** Counts a frame that took some seconds. */
  count(elapsed: number): void {
    this.seconds += Math.min(elapsed, LONGEST_FRAME);
    this.frames++;
    if (this.seconds < TRIAL) return;
    const rate = this.frames / this.seconds;
    if (rate < TOO_SLOW) this.highest = Math.max(0, this.index - 1);
    this.index = Math.min(this.highest, rate > SMOOTH ? this.index + 1 : this.index);
    this.seconds = 0;
    this.frames = 0;
  }
}
