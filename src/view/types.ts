import type { CarModel, PresetName } from "../car/types.ts";
import type { Quat, Vec3 } from "../math/vector.ts";
import type { Frame } from "../race/frame.ts";
import type { Conditions } from "../track/conditions.ts";
import type { CentreLine, Track } from "../track/types.ts";

export const CAMERAS = ["chase", "bonnet", "overhead", "orbit", "tv"] as const;
export type CameraName = (typeof CAMERAS)[number];

export const QUALITIES = ["auto", "low", "medium", "high"] as const;
/** `auto` starts low on a software renderer, and follows the frame rate. */
export type Quality = (typeof QUALITIES)[number];
export type QualityLevel = Exclude<Quality, "auto">;

export interface RaceViewOptions {
  /** `auto` by default. */
  quality?: Quality;
}

/** A see-through car that is no part of the race. World coordinates. */
export interface GhostPose {
  readonly preset: PresetName;
  readonly model: CarModel;
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
}

/** A stretch of a line to follow. */
export interface Guide {
  readonly line: CentreLine;
  /** Its first sample. */
  readonly from: number;
  /** For each sample from there: 0 where the car may go faster, rising to 1 and over where it must brake. */
  readonly urgency: ArrayLike<number>;
}

/** What the last frame drew, and what the view holds. */
export interface ViewStats {
  /** Frames drawn so far. */
  readonly frames: number;
  /** While shaders are being compiled, parts of the picture are left out. */
  readonly compiling: boolean;
  readonly drawCalls: number;
  readonly triangles: number;
  readonly meshes: number;
  readonly textures: number;
  readonly materials: number;
  readonly observers: number;
  /** One for each ray drawn; markers and aim lines aren't counted. */
  readonly rayLines: number;
  /** The level in use, whatever was asked for. */
  readonly quality: QualityLevel;
}

/** Draws a race on a canvas. It has no loop of its own, and changes nothing that it is shown. */
export interface RaceView {
  /** The index of the car that the camera follows. */
  followed: number;
  /** `orbit` is turned by dragging on the canvas; the wheel zooms it and `overhead`. */
  camera: CameraName;
  /** Every car's rays and aim line, and the followed car's racing line and path. */
  rays: boolean;
  /** The waypoint spheres, with the followed car's current one picked out. */
  waypoints: boolean;
  /** A line laid on the road. */
  guide: Guide | null;
  /** Whether the camera looks back over the followed car, whichever camera is chosen. */
  looksBehind: boolean;
  /** Drawn as given, so blend it first. It is read on every draw, and may be updated in place. */
  ghost: GhostPose | null;
  /** Colours as #rrggbb, by car index, in place of those cars' own. Replace the map to change them. */
  bodyColours: ReadonlyMap<number, string>;
  quality: Quality;
  /** The light, and whether rain falls. A wet road comes from the track. */
  conditions: Conditions;
  /** Builds the world for a track, and releases the last one. */
  setTrack(track: Track): void;
  /**
   * Draws one picture. `blend` runs from 0 at the cars' previous poses to 1 at their current ones, and `elapsed` is
   * the real seconds since the last picture. Smoke and sparks follow the frame's own time, so they freeze in a pause.
   */
  draw(frame: Frame, blend: number, elapsed: number): void;
  /** The point of the road or run-off under a pointer event's `clientX` and `clientY`, or null. */
  roadPointAt(clientX: number, clientY: number): Vec3 | null;
  /** Fits the picture to the canvas. The view does this by itself whenever the canvas changes size. */
  resize(): void;
  stats(): ViewStats;
  dispose(): void;
}
