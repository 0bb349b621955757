import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { CarFrame, RaceEvent } from "../race/frame.ts";
import { describeValue, unknownKeyMessage } from "../track/keys.ts";
import type { Track } from "../track/types.ts";
import type { Pose } from "../view/pose.ts";

/** A car from `addCar` or from `addReplay`. */
export interface ShownCar {
  readonly node: TransformNode;
  /**
   * How it is moving now.
   * @internal
   */
  readonly frame: CarFrame;
  /** @internal */
  readonly show: Show;
}

/** Cars that run on one clock: a scene's live ones, or a replay's. It is up to date before any other observer runs. */
export interface Show {
  readonly cars: readonly ShownCar[];
  /** Seconds since the green light; Infinity with no race. */
  readonly time: number;
  /** Seconds by which the cars have moved on since the last picture, and what happened in them. */
  readonly elapsed: number;
  readonly events: readonly RaceEvent[];
}

const shows = new WeakMap<Scene, Set<Show>>();

export function showsOf(scene: Scene): Set<Show> {
  const known = shows.get(scene) ?? new Set();
  shows.set(scene, known);
  return known;
}

export function requireCar(car: ShownCar, caller: string): void {
  if (!car?.show) throw new TypeError(`${caller} needs a car from addCar or addReplay`);
  if (car.node.isDisposed()) throw new Error(`${caller} was given a car that has been disposed`);
}

export function requireScene(scene: Scene, caller: string): void {
  if (!scene?.onBeforeRenderObservable) throw new TypeError(`${caller} needs a Babylon.js scene first`);
  if (scene.isDisposed) throw new Error(`${caller} was given a scene that has been disposed`);
}

export function requireTrack(track: Track, caller: string): void {
  if (!track?.line) throw new TypeError(`${caller} needs a track from parseTrack, bundledTrack or generateTrack`);
}

/** `known` lists every option, so that the compiler misses none. */
export function warnOfUnknown<Options extends object>(
  options: Options,
  known: Record<keyof Options, true>,
  caller: string,
): void {
  const names = Object.keys(known);
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(
      `${caller}'s options must be an object, not ${describeValue(options)}. They are ${names.join(", ")}`,
    );
  }
  for (const key of Object.keys(options)) {
    if (!names.includes(key)) console.warn(unknownKeyMessage(key, names, ` in ${caller}'s options`));
  }
}

/** Writes where a car is drawn into `out`. */
export function poseOf({ node }: ShownCar, out: Pose): Pose {
  const { position, rotationQuaternion } = node;
  const rotation = rotationQuaternion ?? node.absoluteRotationQuaternion;
  return out.blend(position, rotation, position, rotation, 1);
}
