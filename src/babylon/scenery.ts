import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Track } from "../track/types.ts";
import { FINISH, finishOf, writeColour } from "../view/shapes/paint.ts";
import { PROPS } from "../view/shapes/props.ts";
import { buildSky } from "../view/shapes/sky.ts";
import { buildBanks } from "../view/world/banks.ts";
import { buildLand } from "../view/world/land.ts";
import type { Placement } from "../view/world/placer.ts";
import { roadwayOf } from "../view/world/roadway.ts";
import { plantScenery } from "../view/world/scenery.ts";
import { Sections } from "../view/world/sections.ts";
import { Terrain } from "../view/world/terrain.ts";
import { MeshSet } from "./mesh-set.ts";
import { disposer, type Part } from "./part.ts";
import { glowingMaterial, OWN_COLOURS, type Painter, plainMaterial } from "./plain-mesh.ts";
import { requireScene, requireTrack } from "./show.ts";

/** What lies round a track, made by `addScenery`. */
export interface Scenery extends Part {
  /** "land", "sky", and one or two with thin instances for each kind of tree, stand or building. */
  readonly meshes: readonly Mesh[];
}

const TINTED = [FINISH.tint, FINISH.facade].map(finishOf);
const tinted: Painter = (paint, finish) => (TINTED.includes(finish) ? paint : undefined);
const untinted: Painter = (paint, finish) => (TINTED.includes(finish) ? undefined : paint);
/** How far off the sky is, as a share of what the camera can see. */
const SKY = 0.95;

function plant(mesh: Mesh, places: readonly Placement[], hasTint: boolean): void {
  const [matrices, tints] = [16, 4].map((size) => new Float32Array(size * places.length).fill(1));
  for (const [i, { x, y, z, heading, scale, slope, tint }] of places.entries()) {
    const turn = Quaternion.FromEulerAngles(0, heading, 0);
    Matrix.Compose(Vector3.FromArray(scale), turn, new Vector3(x, y, z)).copyToArray(matrices, 16 * i);
    for (const axis of [16 * i, 16 * i + 8])
      matrices[axis + 1] = matrices[axis] * slope[0] + matrices[axis + 2] * slope[1];
    writeColour(tint, tints, 4 * i);
  }
  mesh.thinInstanceSetBuffer("matrix", matrices, 16);
  if (hasTint) mesh.thinInstanceSetBuffer("color", tints, 4);
}

/** The game's land, trees, stands and sky for a track's theme. They are for show, and have no colliders. */
export function addScenery(scene: Scene, track: Track): Scenery {
  requireScene(scene, "addScenery");
  requireTrack(track, "addScenery");
  const set = new MeshSet(scene);
  const roadway = roadwayOf(track);
  const terrain = new Terrain(roadway);
  const banks = new Sections();
  buildBanks(roadway, terrain, banks);
  set.add("land", [...buildLand(roadway, terrain), ...banks.arrays()], plainMaterial("land", scene), OWN_COLOURS);

  const placements = plantScenery(roadway, terrain);
  const material = set.keep(plainMaterial("scenery", scene));
  for (const prop of new Set(placements.map((place) => place.prop))) {
    const places = placements.filter((place) => place.prop === prop);
    const shape = PROPS[prop]().arrays();
    for (const painter of [tinted, untinted]) {
      const mesh = set.add(prop, [shape], material, painter);
      if (mesh) plant(mesh, places, painter === tinted);
    }
  }

  const air = glowingMaterial("sky", scene);
  air.backFaceCulling = air.fogEnabled = false;
  air.disableDepthWrite = true;
  const sky = set.add("sky", [buildSky(track.theme, roadway.palette)], air, OWN_COLOURS) as Mesh;
  sky.infiniteDistance = true;
  sky.isPickable = sky.receiveShadows = false;
  const observer = scene.onBeforeCameraRenderObservable.add(({ maxZ }) => sky.scaling.setAll(SKY * (maxZ || 1e4)));
  set.keep({ dispose: () => observer.remove(true) });
  return { meshes: set.meshes, dispose: disposer(scene, () => set.dispose()) };
}
