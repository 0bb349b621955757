import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { chooseCar } from "../car/choice.ts";
import type { CarChoice } from "../car/spec.ts";
import type { Vec3 } from "../math/vector.ts";
import { fitTrack } from "../race/fit-track.ts";
import { MOST_CARS } from "../race/plan.ts";
import { Course } from "../stepper/course.ts";
import { headingAt, poseIn } from "../stepper/position.ts";
import { gridSlots } from "../track/grid.ts";
import { describeValue } from "../track/keys.ts";
import type { Track } from "../track/types.ts";
import { disposer, type Part } from "./part.ts";
import { requireScene, requireTrack, warnOfUnknown } from "./show.ts";
import { TrackBodies } from "./track-bodies.ts";
import { TrackMeshes } from "./track-meshes.ts";

/** A track in your scene, made by `addTrack`. */
export interface SceneTrack extends Part {
  /** As it was laid. Give this one to drivers. */
  readonly track: Track;
  /** Named by what they show. Their materials are yours to change or replace. */
  readonly meshes: readonly Mesh[];
  /** Its colliders, on nodes named "road", "verge", "wall" and "obstacle". */
  readonly bodies: readonly PhysicsBody[];
  /** The first slots of the starting grid, pole first, as options for `addCar`. Throws if there is no room. */
  grid(count: number): { position: Vec3; heading: number }[];
  /** @internal */
  readonly laid: Course;
  /** @internal */
  showTime(time: number): void;
  /** @internal */
  isIn(scene: Scene): boolean;
  /**
   * Set by the race that is on it.
   * @internal
   */
  beforeRelease: (() => void) | undefined;
}

/** Options for `addTrack`. */
export interface SceneTrackOptions {
  /** False for colliders alone. */
  meshes?: boolean;
  /** The cars to fit its tightest corners to, as `createRace` does. A kart can take tighter ones than a truck. */
  car?: CarChoice | readonly CarChoice[];
}

/** Lays a track in a scene that has Havok: colliders with their surfaces, and meshes unless `meshes` is false. */
export function addTrack(scene: Scene, track: Track, options: SceneTrackOptions = {}): SceneTrack {
  requireScene(scene, "addTrack");
  requireTrack(track, "addTrack");
  warnOfUnknown(options, { meshes: true, car: true }, "addTrack");
  const specs = [options.car ?? []].flat().map((choice) => chooseCar(choice).spec);
  const fitted = specs.length > 0 ? fitTrack(track, specs) : track;
  const { line, obstacles } = fitted;
  const colliders = new TrackBodies(scene, line);
  const laid = new Course(colliders, fitted);
  const looks = options.meshes === false ? undefined : new TrackMeshes(scene, fitted);
  const course: SceneTrack = {
    track: fitted,
    laid,
    meshes: looks?.meshes ?? [],
    bodies: colliders.bodies,
    grid(count) {
      const most = gridSlots(line, obstacles, MOST_CARS);
      if (!Number.isInteger(count) || count < 0 || count > most.length) {
        throw new RangeError(`This track's grid holds up to ${most.length} cars, not ${describeValue(count)}`);
      }
      return most.slice(0, count).map((slot) => {
        const { x, y, z } = poseIn(line, slot).position;
        return { position: { x, y, z }, heading: headingAt(line, slot.distance) };
      });
    },
    showTime: (time) => looks?.showTime(time),
    isIn: (other) => colliders.areIn(other),
    beforeRelease: undefined,
    dispose: disposer(scene, () => {
      course.beforeRelease?.();
      colliders.dispose();
      looks?.dispose();
    }),
  };
  return course;
}
