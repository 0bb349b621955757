import { Engine } from "@babylonjs/core/Engines/engine.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { Scene } from "@babylonjs/core/scene.js";
import { isSoftwareRenderer } from "../quality.ts";

const NO_WEBGL = "This browser can't draw 3D graphics: WebGL 2 is missing or turned off.";

/** Whether graphics are drawn without a GPU. It is asked of a spare canvas, since smoothing is fixed with the context. */
export function probeSoftware(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) throw new Error(NO_WEBGL);
  const name = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return isSoftwareRenderer(String(name));
}

/** An empty scene on a new engine, with all that the view doesn't use turned off. */
export function createScene(canvas: HTMLCanvasElement, antialias: boolean): Scene {
  let engine: Engine;
  try {
    engine = new Engine(canvas, antialias, {
      alpha: false,
      stencil: false,
      audioEngine: false,
      powerPreference: "high-performance",
    });
  } catch (cause) {
    throw new Error(NO_WEBGL, { cause });
  }
  // Babylon would otherwise put the canvas first in the order of the Tab key.
  engine.canvasTabIndex = -1;
  // That map would keep every mesh that ever cast a shadow.
  const scene = new Scene(engine, { useMaterialMeshMap: false });
  scene.detachControl();
  // The sky covers whatever nothing else does.
  scene.autoClear = false;
  const inTurn = (a: SubMesh, b: SubMesh): number => a.getMesh().alphaIndex - b.getMesh().alphaIndex;
  scene.setRenderingOrder(0, inTurn, null, inTurn);
  return scene;
}

export function countObservers(scene: Scene): number {
  return [scene, scene.getEngine(), ...scene.cameras, ...scene.materials]
    .flatMap((owner) => Object.values(owner))
    .reduce((count: number, value) => count + (value instanceof Observable ? value.observers.length : 0), 0);
}
